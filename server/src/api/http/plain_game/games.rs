//! The plain-text games in progress, bounded in number and dropped when idle.

use std::sync::Arc;

use boardwire_games::{GameKind, Position};
use boardwire_protocol::{Error, RoomId};
use hashlink::LruCache;
use parking_lot::Mutex;

use crate::net::limits::Address;
use crate::store::Store;
use crate::support::time::UnixMs;

const MAX_GAMES: usize = 10_000;
const IDLE_LIFE_MS: i64 = 30 * 60_000;

pub(crate) enum PlainGames {
    InMemory(Box<Mutex<InMemory>>),
    /// In a cluster the next request may come to any node.
    Shared(Arc<Store>),
}

pub(crate) struct InMemory {
    games: LruCache<RoomId, (Position, UnixMs)>,
    last_started: LruCache<Address, RoomId>,
}

pub(super) fn empty_board() -> Position {
    let game = GameKind::TIC_TAC_TOE;
    game.layout(None, 0).and_then(|layout| Position::new(game, layout)).expect("the default board is valid")
}

impl PlainGames {
    pub(crate) fn new(store: &Arc<Store>) -> PlainGames {
        if store.is_shared() { PlainGames::Shared(store.clone()) } else { PlainGames::in_memory() }
    }

    fn in_memory() -> PlainGames {
        let memory = InMemory { games: LruCache::new(MAX_GAMES), last_started: LruCache::new(MAX_GAMES) };
        PlainGames::InMemory(Box::new(Mutex::new(memory)))
    }

    /// When full, this drops a stale game.
    pub(super) async fn add(&self, address: Address, now: UnixMs) -> Result<RoomId, Error> {
        let id = RoomId::from_bits(rand::random());
        match self {
            PlainGames::InMemory(memory) => {
                let mut memory = memory.lock();
                memory.games.insert(id, (empty_board(), now));
                memory.last_started.insert(address, id);
            }
            PlainGames::Shared(store) => store.add_plain_game(id, address.to_string(), MAX_GAMES, now).await?,
        }
        Ok(id)
    }

    pub(super) async fn last_started_from(&self, address: Address) -> Result<Option<RoomId>, Error> {
        match self {
            PlainGames::InMemory(memory) => Ok(memory.lock().last_started.get(&address).copied()),
            PlainGames::Shared(store) => Ok(store.last_plain_game_from(address.to_string()).await?),
        }
    }

    pub(super) async fn get(&self, id: RoomId, now: UnixMs) -> Result<Option<Position>, Error> {
        let used_since = UnixMs(now.0 - IDLE_LIFE_MS);
        Ok(match self {
            PlainGames::InMemory(memory) => {
                memory.lock().games.get(&id).filter(|game| game.1 > used_since).map(|game| game.0.clone())
            }
            PlainGames::Shared(store) => store.plain_game(id, used_since).await?.and_then(|turns| {
                let mut position = empty_board();
                turns.into_iter().try_for_each(|turn| position.play(turn).map(drop)).ok().map(|()| position)
            }),
        })
    }

    /// Returns `false` if another request has moved since `before` was read.
    pub(super) async fn advance(
        &self,
        id: RoomId,
        before: &Position,
        after: &Position,
        now: UnixMs,
    ) -> Result<bool, Error> {
        Ok(match self {
            PlainGames::InMemory(memory) => {
                let mut memory = memory.lock();
                let game = memory.games.get_mut(&id).filter(|game| game.0.turn() == before.turn());
                game.map(|game| *game = (after.clone(), now)).is_some()
            }
            PlainGames::Shared(store) => store.advance_plain_game(id, before.history(), after.history(), now).await?,
        })
    }
}

#[cfg(test)]
mod tests {
    use boardwire_games::Cell;

    use super::*;

    #[tokio::test]
    async fn games_expire_when_idle_and_the_stalest_make_room() {
        let (games, address) = (PlainGames::in_memory(), Address::example(1));
        let add = async || games.add(address, UnixMs(0)).await.unwrap();
        let (played, crowded_out, idle) = (add().await, add().await, add().await);
        let mut after = empty_board();
        after.play_next(Cell::new(0, 0).into()).unwrap();
        let advance = async || games.advance(played, &empty_board(), &after, UnixMs(1)).await.unwrap();
        assert_eq!([advance().await, advance().await], [true, false]);
        for _ in 3..=MAX_GAMES {
            add().await;
        }
        let is_kept = async |id, at| games.get(id, UnixMs(at)).await.unwrap().is_some();
        assert_eq!([is_kept(played, IDLE_LIFE_MS).await, is_kept(crowded_out, 0).await], [true, false]);
        assert_eq!([is_kept(idle, IDLE_LIFE_MS - 1).await, is_kept(idle, IDLE_LIFE_MS).await], [true, false]);
    }
}
