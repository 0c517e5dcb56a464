//! What a tournament needs done now. The answer follows from what is stored, so a step that fails or is lost in a
//! crash is simply asked for again.

use std::collections::HashSet;

use boardwire_games::{Outcome, Reason, Seat};
use boardwire_protocol::{Player, RoomId};

use super::waits::Wait;
use super::{Attendance, Game, Stage, TournamentState, Verdict, Waits};
use crate::domain::room::Cause;
use crate::support::time::Timestamp;

const WAIT_MS: u32 = 60_000;
/// For an entrant who also missed their last game, so that they do not hold up every round for a minute.
const SHORT_WAIT_MS: u32 = 2_000;

/// Games are named by their index.
#[derive(Debug, PartialEq)]
pub(crate) enum Step {
    /// Pair the next round, or finish if there is none.
    NextRound,
    Open(usize),
    /// Decide a game without playing it.
    Settle(usize, Verdict),
    /// Forfeit the game of an entrant who has withdrawn during it.
    Dismiss(RoomId, Seat),
    CallOff(RoomId),
}

impl TournamentState {
    /// At most `bot_games` games between two hosted bots are open at once: more would only share the same workers.
    pub(crate) fn steps(
        &self,
        waits: &mut Waits,
        now: Timestamp,
        bot_games: usize,
        attendance: impl Fn(&Player) -> Attendance,
    ) -> Vec<Step> {
        let before = std::mem::take(&mut waits.0);
        let live = || self.games.iter().filter(|game| game.live_room().is_some());
        if self.header.stage != Stage::Running {
            return live().filter_map(Game::live_room).map(Step::CallOff).collect();
        }
        let between_bots = |game: &Game| game.seats.iter().all(|&it| self.entrants[it].player.owner.is_some());
        let mut slots_left = bot_games.saturating_sub(live().filter(|game| between_bots(game)).count());
        let (mut steps, mut engaged) = (Vec::new(), HashSet::new());

        for (index, game) in self.games.iter().enumerate().filter(|(_, game)| game.verdict.is_none()) {
            // The second game of a meeting waits for the first.
            if game.seats.map(|entrant| engaged.insert(entrant)).contains(&false) {
                continue;
            }
            let withdrawn = game.seats.map(|entrant| self.entrants[entrant].withdrawn);
            if let Some(room) = game.room {
                steps.extend(Seat::BOTH.into_iter().find(|&seat| withdrawn[seat]).map(|it| Step::Dismiss(room, it)));
            } else if withdrawn.contains(&true) || !between_bots(game) || slots_left > 0 {
                let present = game.seats.map(|entrant| attendance(&self.entrants[entrant].player));
                let wait = self.wait(game, before.get(&index), present, now);
                slots_left -= usize::from(between_bots(game) && !withdrawn.contains(&true));
                steps.extend((wait.left_ms == 0).then(|| open_or_forfeit(index, wait.attendance, withdrawn)));
                waits.0.insert(index, wait);
            }
        }
        if engaged.is_empty() { vec![Step::NextRound] } else { steps }
    }

    fn wait(&self, game: &Game, before: Option<&Wait>, present: [Attendance; 2], now: Timestamp) -> Wait {
        let withdrawn = game.seats.map(|entrant| self.entrants[entrant].withdrawn);
        // No one waits for an entrant who has withdrawn. Their opponent need only be connected to get the point.
        let attendance = Seat::BOTH.map(|seat| match present[seat] {
            _ if withdrawn[seat] => Attendance::Ready,
            Attendance::Busy if withdrawn[seat.other()] => Attendance::Ready,
            other => other,
        });
        let seen =
            Seat::BOTH.map(|seat| attendance[seat] != Attendance::Away || before.is_some_and(|it| it.seen[seat]));
        let allowed_ms = |seat: Seat| match attendance[seat] {
            Attendance::Ready => 0,
            _ if !seen[seat] && self.missed_last_game(game.seats[seat]) => SHORT_WAIT_MS,
            _ => WAIT_MS,
        };
        let since = before.map_or(now, |wait| wait.since);
        let left_ms = allowed_ms(Seat::First).max(allowed_ms(Seat::Second)).saturating_sub(now.ms_since(since));
        Wait { since, attendance, seen, left_ms }
    }

    fn missed_last_game(&self, entrant: usize) -> bool {
        let mut own = self.games.iter().rev().filter(|game| game.seats.contains(&entrant));
        own.find_map(|game| Some((game, game.verdict?))).is_some_and(|(game, verdict)| {
            verdict.cause == Some(Cause::NoShow) && verdict.winner.is_none_or(|seat| game.seats[seat] != entrant)
        })
    }
}

fn open_or_forfeit(game: usize, attendance: [Attendance; 2], withdrawn: [bool; 2]) -> Step {
    let losses = Seat::BOTH.map(|seat| withdrawn[seat] || attendance[seat] != Attendance::Ready);
    let Some(outcome) = Outcome::from_losses(losses, Reason::Forfeit) else { return Step::Open(game) };
    let cause = match attendance {
        [Attendance::Away, _] | [_, Attendance::Away] => Cause::NoShow,
        [Attendance::Busy, _] | [_, Attendance::Busy] => Cause::Busy,
        _ => Cause::Withdrew,
    };
    Step::Settle(game, Verdict::new(&outcome, Some(cause)))
}
