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
    /// Of each seat's moves. `None` if they were secret, and made by a player from outside the run.
    digests: [Option<u64>; 2],
}

impl GameEnd {
    pub(super) fn new(
        history: impl Iterator<Item = Turn>,
        is_known: [bool; 2],
        result: &Outcome,
        ratings: Option<[RatingChange; 2]>,
    ) -> GameEnd {
        let (mut hashers, mut turns) = ([DefaultHasher::new(), DefaultHasher::new()], 0);
        for turn in history {
            turn.iter().zip(&mut hashers).for_each(|(played, hasher)| played.hash(hasher));
            turns += 1;
        }
        let digests = [0, 1].map(|seat| is_known[seat].then(|| hashers[seat].finish()));
        GameEnd { result: result.clone(), ratings, turns, digests }
    }

    /// Says how this differs from what was `announced`, if it does.
    pub(super) fn agrees_with(&self, announced: &GameEnd) -> Result<()> {
        let GameEnd { result, ratings, turns, digests } = announced;
        ensure!(self.turns == *turns, "{} turns, but {turns} were announced", self.turns);
        let mut known = self.digests.iter().zip(digests).filter_map(|(own, other)| own.zip(*other));
        ensure!(known.all(|(own, other)| own == other), "other moves than were announced");
        ensure!(self.result == *result, "the result {:?}, but {result:?} was announced", self.result);
        ensure!(self.ratings == *ratings, "the ratings {:?}, but {ratings:?} were announced", self.ratings);
        Ok(())
    }
}
