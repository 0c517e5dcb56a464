//! How much the rooms of one server may take.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use boardwire_protocol::Error;

use crate::net::limits::Rate;
use crate::support::errors::rate_limited;
use crate::support::metrics::count_limited;

const TRY_AGAIN_MS: u32 = 5_000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct RoomLimits {
    /// Waiting and live rooms.
    pub rooms: usize,
    /// Of those, games against a built-in bot.
    pub bot_games: usize,
    /// For one connection.
    pub watched_rooms: usize,
    pub chat_chars: usize,
    /// For all of one room's spectators together. `None` when rate limits are off.
    pub spectator_chat_rate: Option<Rate>,
    /// The most of a connection's lag that one move gets back.
    pub lag_credit_ms: u32,
}

impl Default for RoomLimits {
    fn default() -> RoomLimits {
        RoomLimits {
            rooms: 100_000,
            bot_games: 1_000,
            watched_rooms: 256,
            chat_chars: 500,
            spectator_chat_rate: None,
            lag_credit_ms: 500,
        }
    }
}

/// Counts the waiting and live rooms.
#[derive(Default)]
pub(super) struct RoomCounter {
    rooms: AtomicUsize,
    bot_games: AtomicUsize,
}

/// Counts one room for as long as it lives.
pub(super) struct RoomCount {
    room_counter: Arc<RoomCounter>,
    is_bot_game: bool,
}

impl RoomCounter {
    pub(super) fn rooms(&self) -> usize {
        self.rooms.load(Ordering::Relaxed)
    }

    /// The last quarter of each cap is kept for those who have no room yet, so that a few bots cannot take them all.
    pub(super) fn check(&self, caps: &RoomLimits, is_bot_game: bool, has_a_room: bool) -> Result<(), Error> {
        let share = |cap: usize| if has_a_room { cap - cap / 4 } else { cap };
        if self.rooms() >= share(caps.rooms) {
            Err(full("max_rooms", "rooms"))
        } else if is_bot_game && self.bot_games.load(Ordering::Relaxed) >= share(caps.bot_games) {
            Err(full("max_bot_games", "games against its bots"))
        } else {
            Ok(())
        }
    }

    pub(super) fn enter(self: &Arc<RoomCounter>, is_bot_game: bool) -> RoomCount {
        self.rooms.fetch_add(1, Ordering::Relaxed);
        self.bot_games.fetch_add(is_bot_game.into(), Ordering::Relaxed);
        RoomCount { room_counter: self.clone(), is_bot_game }
    }
}

impl Drop for RoomCount {
    fn drop(&mut self) {
        self.room_counter.rooms.fetch_sub(1, Ordering::Relaxed);
        self.room_counter.bot_games.fetch_sub(self.is_bot_game.into(), Ordering::Relaxed);
    }
}

pub(super) fn full(limit: &'static str, of_what: &str) -> Error {
    count_limited(limit);
    rate_limited(format!("the server has all the {of_what} that it can take; try again soon"), TRY_AGAIN_MS)
}

pub(crate) fn watching_too_many(caps: &RoomLimits) -> Error {
    count_limited("max_watched_rooms");
    rate_limited(format!("a connection may follow {} rooms; leave one first", caps.watched_rooms), 1_000)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_quarter_is_for_those_without_a_room() {
        let (room_counter, caps) =
            (Arc::<RoomCounter>::default(), RoomLimits { bot_games: 8, ..RoomLimits::default() });
        let admits = || [true, false].map(|has_a_room| room_counter.check(&caps, true, has_a_room).is_ok());
        let mut games = Vec::new();
        for (count, admitted) in [(5, [true, true]), (6, [false, true]), (8, [false, false]), (0, [true, true])] {
            games.resize_with(count, || room_counter.enter(true));
            assert_eq!(admits(), admitted);
        }
    }
}
