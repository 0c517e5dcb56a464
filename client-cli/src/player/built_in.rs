//! One of Boardwire's own levels as a player.

use boardwire_games::{Level, Move};
use tokio::task::spawn_blocking;

use super::{Cause, Player, Question, Reply};

pub(super) struct BuiltIn {
    pub level: Level,
    pub seed: u64,
}

impl Player for BuiltIn {
    fn choose<'a>(&'a mut self, question: &'a Question) -> Reply<'a, Move> {
        let (BuiltIn { level, seed }, Question { seat, time, .. }) = (&*self, question);
        let (position, seat, level, time, seed) = (question.position.clone(), *seat, *level, *time, *seed);
        let pending_move = spawn_blocking(move || boardwire_bot::choose_move(&position, seat, level, time, seed));
        Box::pin(async { pending_move.await.ok().flatten().ok_or_else(|| Cause::Unable("it found no move".into())) })
    }
}
