//! The plain-text games in progress. They are kept in memory only, few enough and briefly enough to bound it.

use std::sync::Arc;

use boardwire_games::Position;
use boardwire_protocol::RoomId;
use hashlink::LruCache;
use parking_lot::Mutex;

use crate::limits::Address;
use crate::time::Timestamp;

const MAX_GAMES: usize = 10_000;
const IDLE_LIFE_MS: u32 = 30 * 60_000;

/// Locked while the bot thinks, so that two requests for one game take turns.
type Game = Arc<tokio::sync::Mutex<Position>>;

pub(in crate::http) struct PlainGames {
    games: Mutex<LruCache<RoomId, (Game, Timestamp)>>,
    last_started: Mutex<LruCache<Address, RoomId>>,
}

impl Default for PlainGames {
    fn default() -> PlainGames {
        PlainGames { games: Mutex::new(LruCache::new(MAX_GAMES)), last_started: Mutex::new(LruCache::new(MAX_GAMES)) }
    }
}

impl PlainGames {
    /// When full, this drops the game that was used longest ago.
    pub(super) fn add(&self, position: Position, address: Address, now: Timestamp) -> RoomId {
        let id = RoomId::from_bits(rand::random());
        self.games.lock().insert(id, (Arc::new(position.into()), now));
        self.last_started.lock().insert(address, id);
        id
    }

    pub(super) fn last_started_from(&self, address: Address) -> Option<RoomId> {
        self.last_started.lock().get(&address).copied()
    }

    pub(super) fn get(&self, id: RoomId, now: Timestamp) -> Option<Game> {
        let mut games = self.games.lock();
        let (game, _) = games.remove(&id).filter(|&(_, used_at)| now.ms_since(used_at) < IDLE_LIFE_MS)?;
        games.insert(id, (game.clone(), now));
        Some(game)
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use boardwire_games::GameKind;

    use super::*;

    #[test]
    fn games_expire_when_idle_and_the_stalest_make_room() {
        let (games, start) = (PlainGames::default(), Timestamp::default());
        let position = Position::new(GameKind::TIC_TAC_TOE, GameKind::TIC_TAC_TOE.layout(None, 0).unwrap()).unwrap();
        let add = || games.add(position.clone(), IpAddr::from([127, 0, 0, 1]).into(), start);
        let (played, crowded_out, idle) = (add(), add(), add());
        assert!(games.get(played, start + 1).is_some());
        (3..=MAX_GAMES).for_each(|_| _ = add());
        let alive = [played, crowded_out, idle].map(|id| games.get(id, start + IDLE_LIFE_MS).is_some());
        assert_eq!((alive, games.games.lock().len()), ([true, false, false], MAX_GAMES - 1));
    }
}
