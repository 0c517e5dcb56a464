//! What a tournament needs done now. The answer follows from what is stored, so a step that fails or is lost in a
//! crash is simply asked for again.

use std::collections::{HashMap, HashSet};

use boardwire_games::{Outcome, Reason, Seat};
use boardwire_protocol::{Player, RoomId};

use super::{Contest, Game, Stage, Verdict};
use crate::room::Cause;
use crate::time::Timestamp;

const PATIENCE_MS: u32 = 60_000;
/// For one who did not come to their last game either, so that an empty chair does not cost a minute a round.
const SHORT_PATIENCE_MS: u32 = 2_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Attendance {
    Ready,
    Busy,
    Away,
}

/// Games are named by their index.
#[derive(Debug, PartialEq)]
pub(crate) enum Step {
    /// Pair the next round, or finish if there is none.
    NextRound,
    Open(usize),
    /// Decide a game without playing it.
    Settle(usize, Verdict),
    Dismiss(RoomId, Seat),
    CallOff(RoomId),
}

/// Since when each game has been due. It is not stored: after a restart everyone gets their time again.
#[derive(Default)]
pub(crate) struct Waits(HashMap<usize, Timestamp>);

impl Contest {
    /// At most `bot_games` games between two hosted bots are open at once: more would only share the same workers.
    pub(crate) fn steps(
        &self,
        waits: &mut Waits,
        now: Timestamp,
        bot_games: usize,
        attendance: impl Fn(&Player) -> Attendance,
    ) -> Vec<Step> {
        let live = || self.games.iter().filter(|game| game.live_room().is_some());
        if self.heading.stage != Stage::Running {
            return live().filter_map(Game::live_room).map(Step::CallOff).collect();
        }
        let between_bots = |game: &Game| game.seats.iter().all(|&it| self.entrants[it].player.owner.is_some());
        let mut places_left = bot_games.saturating_sub(live().filter(|game| between_bots(game)).count());
        let (mut steps, mut engaged, before) = (Vec::new(), HashSet::new(), std::mem::take(&mut waits.0));

        for (index, game) in self.games.iter().enumerate().filter(|(_, game)| game.verdict.is_none()) {
            // The second game of a meeting waits for the first.
            if game.seats.map(|entrant| engaged.insert(entrant)).contains(&false) {
                continue;
            }
            let withdrawn = game.seats.map(|entrant| self.entrants[entrant].withdrawn);
            if let Some(room) = game.room {
                steps.extend(Seat::BOTH.into_iter().find(|&seat| withdrawn[seat]).map(|it| Step::Dismiss(room, it)));
            } else if let Some(outcome) = Outcome::from_losses(withdrawn, Reason::Forfeit) {
                steps.push(Step::Settle(index, Verdict::new(&outcome, Some(Cause::Withdrew))));
            } else if !between_bots(game) || places_left > 0 {
                let since = *waits.0.entry(index).or_insert(before.get(&index).copied().unwrap_or(now));
                let present = game.seats.map(|entrant| attendance(&self.entrants[entrant].player));
                places_left -= usize::from(between_bots(game));
                steps.extend(self.open_or_forfeit(index, present, now.ms_since(since)));
            }
        }
        if engaged.is_empty() { vec![Step::NextRound] } else { steps }
    }

    fn open_or_forfeit(&self, index: usize, present: [Attendance; 2], waited_ms: u32) -> Option<Step> {
        let Some(outcome) = Outcome::from_losses(present.map(|it| it != Attendance::Ready), Reason::Forfeit) else {
            return Some(Step::Open(index));
        };
        let patience_ms = |seat: Seat| match present[seat] {
            Attendance::Ready => 0,
            Attendance::Away if self.missed_last_game(self.games[index].seats[seat]) => SHORT_PATIENCE_MS,
            Attendance::Away | Attendance::Busy => PATIENCE_MS,
        };
        let cause = if present.contains(&Attendance::Away) { Cause::NoShow } else { Cause::Busy };
        let out_of_time = Seat::BOTH.into_iter().all(|seat| waited_ms >= patience_ms(seat));
        out_of_time.then(|| Step::Settle(index, Verdict::new(&outcome, Some(cause))))
    }

    fn missed_last_game(&self, entrant: usize) -> bool {
        let mut own = self.games.iter().rev().filter(|game| game.seats.contains(&entrant));
        own.find_map(|game| Some((game, game.verdict?))).is_some_and(|(game, verdict)| {
            verdict.cause == Some(Cause::NoShow) && verdict.winner.is_none_or(|seat| game.seats[seat] != entrant)
        })
    }
}
