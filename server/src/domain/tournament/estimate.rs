//! How long a tournament will take, roughly: from bots that answer at once to bots that use all their time.

use boardwire_games::{Clock, Family, GameKind};
use boardwire_protocol::api::Estimate;

use super::{Rules, Stage, TournamentState};

/// Assumptions, not measurements: what a person takes over a move, and what the server adds to a bot's.
const PERSON_MOVE_MS: u64 = 5_000;
const OVERHEAD_MS: u64 = 5;

impl Rules {
    /// For this many hosted bots and other entrants, on this many workers.
    pub(crate) fn estimate(&self, bots: usize, people: usize, workers: usize) -> Estimate {
        // Nothing says how long a game file's games are, so they are taken to be long, and played in turns.
        let built_in = self.game.built_in();
        let moves_each: u64 = match built_in.map(GameKind::family) {
            Some(Family::TicTacToe) => 4,
            Some(Family::Gomoku) => 20,
            _ => 30,
        };
        let allowed_ms = match self.clock {
            Clock::Increment { initial_ms, increment_ms } => {
                u64::from(initial_ms) / moves_each + u64::from(increment_ms)
            }
            other => other.starting_ms().into(),
        };
        let person_ms = moves_each * allowed_ms.min(PERSON_MOVE_MS);
        let people_in_turn =
            if built_in.is_some_and(GameKind::is_simultaneous) { people.min(1) } else { people.min(2) };
        let rounds = self.rounds(bots + people);
        let legs = rounds * self.games_per_meeting();
        let seconds = |thinking_ms: u64| {
            let bot_ms = if bots == 0 { 0 } else { moves_each * (thinking_ms + OVERHEAD_MS) };
            // A round lasts as long as its slowest game, or as the bots' work shared among the workers.
            let slowest_ms = (people_in_turn as u64 * person_ms).max(2 * bot_ms);
            let round_ms = slowest_ms.max(bots as u64 * bot_ms / workers as u64);
            (legs as u64 * round_ms).div_ceil(1_000) as u32
        };
        let games = legs * ((bots + people) / 2);
        let mut estimate = Estimate::new(rounds as u32, games as u32, seconds(allowed_ms.min(self.cpu_ms.into())));
        estimate.least_seconds = seconds(0);
        estimate
    }
}

impl TournamentState {
    pub(super) fn estimate(&self, workers: usize) -> Estimate {
        let bots = self.entrants.iter().filter(|entrant| entrant.player.owner.is_some()).count();
        let mut whole = self.rules().estimate(bots, self.entrants.len() - bots, workers);
        if matches!(self.header.stage, Stage::Finished | Stage::Cancelled) {
            return Estimate::new(self.rounds.len() as u32, self.games.len() as u32, 0);
        }
        let left = whole.games.saturating_sub(self.games.iter().filter(|game| game.verdict.is_some()).count() as u32);
        for seconds in [&mut whole.seconds, &mut whole.least_seconds] {
            *seconds = (u64::from(*seconds) * u64::from(left)).div_ceil(whole.games.max(1).into()) as u32;
        }
        whole
    }
}
