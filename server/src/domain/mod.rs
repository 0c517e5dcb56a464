//! The rules of rooms, matchmaking, tournaments, ladders and ratings, as logic without I/O.

pub(crate) mod blocks;
pub(crate) mod confusables;
pub(crate) mod hosted_bot;
pub(crate) mod ladder;
pub(crate) mod matchmaking;
pub(crate) mod rating;
pub(crate) mod room;
pub(crate) mod supports;
pub(crate) mod tournament;
