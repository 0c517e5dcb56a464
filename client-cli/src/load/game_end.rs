//! How a game ended, small enough to keep for every game of a run. Everyone must be told the same.

use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Result, ensure};
use boardwire_games::{Outcome, Turn};
use boardwire_protocol::RatingChange;

#[derive(Clone)]
pub(super) struct GameEnd {
    pub result: Outcome,
    pub ratings: Option<[RatingChange; 2]>,
    turns: usize,
    history_digest: u64,
}

impl GameEnd {
    pub(super) fn new(history: &[Turn], result: &Outcome, ratings: Option<[RatingChange; 2]>) -> GameEnd {
        let mut hasher = DefaultHasher::new();
        history.hash(&mut hasher);
        GameEnd { result: result.clone(), ratings, turns: history.len(), history_digest: hasher.finish() }
    }

    /// Says how this differs from what was `announced`, if it does.
    pub(super) fn agrees_with(&self, announced: &GameEnd) -> Result<()> {
        let GameEnd { result, ratings, turns, history_digest } = announced;
        ensure!(self.turns == *turns, "{} turns, but {turns} were announced", self.turns);
        ensure!(self.history_digest == *history_digest, "other moves than were announced");
        ensure!(self.result == *result, "the result {:?}, but {result:?} was announced", self.result);
        ensure!(self.ratings == *ratings, "the ratings {:?}, but {ratings:?} were announced", self.ratings);
        Ok(())
    }
}
