//! Each ladder's copy in memory. Readers and the director share it, and it is fitted again only after new results.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use boardwire_games::{GameId, GameKind};
use boardwire_protocol::Error;
use parking_lot::Mutex;

use crate::domain::ladder::{Entry, Fit, LadderState};
use crate::sessions::Services;
use crate::support::errors::unavailable;
use crate::support::time::UnixMs;

/// Readers are given a copy for this long before the store is asked whether it has changed.
const FRESH_FOR: Duration = Duration::from_millis(250);
/// A copy also lasts this many times as long as it took to make, so that a large ladder cannot keep a core busy.
pub(super) const REST_FACTOR: u32 = 10;

pub(super) struct LadderCache {
    services: Arc<Services>,
    /// A slot stays locked while it is filled, so that a crowd of readers causes one fit.
    slots: Mutex<HashMap<GameId, Arc<tokio::sync::Mutex<Option<Snapshot>>>>>,
}

#[derive(Clone)]
struct Snapshot {
    game: GameKind,
    state: Arc<LadderState>,
    last_game: Option<i64>,
    bot_changes: u64,
    fresh_until: Instant,
}

impl LadderCache {
    pub(super) fn new(services: Arc<Services>) -> LadderCache {
        LadderCache { services, slots: Mutex::default() }
    }

    pub(super) async fn for_readers(&self, game: GameKind) -> Result<Arc<LadderState>, Error> {
        let bot_changes = *self.services.registry.bot_changes.borrow();
        self.get(game, |it| it.bot_changes >= bot_changes && Instant::now() < it.fresh_until).await
    }

    pub(super) async fn up_to_date(&self, game: GameKind) -> Result<Arc<LadderState>, Error> {
        self.get(game, |_| false).await
    }

    async fn get(&self, game: GameKind, will_do: impl Fn(&Snapshot) -> bool) -> Result<Arc<LadderState>, Error> {
        let slot = self.slots.lock().entry(game.game_id()).or_default().clone();
        let mut slot = slot.lock_owned().await;
        let earlier = slot.clone().filter(|it| it.game == game);
        if let Some(earlier) = earlier.as_ref().filter(|it| will_do(it)) {
            return Ok(earlier.state.clone());
        }
        // In a task of its own, so that readers who hang up cannot start one fit after another and finish none.
        let services = self.services.clone();
        let filling = async move { read(&services, game, earlier).await.map(|it| slot.insert(it).state.clone()) };
        tokio::spawn(filling).await.map_err(|_| unavailable())?
    }
}

async fn read(services: &Services, game: GameKind, earlier: Option<Snapshot>) -> Result<Snapshot, Error> {
    // What says whether there is news is read first, so that a copy is never marked as newer than it is.
    let (began, store, bot_changes) = (Instant::now(), &services.store, *services.registry.bot_changes.borrow());
    let last_game = store.last_ladder_game(game).await?;
    let hosted = store.ladder_entries(game.game_id(), UnixMs::now()).await?;
    let entries = Vec::from_iter(Entry::levels(game.levels()).chain(hosted));

    let state = match earlier.map(|it| (it.last_game == last_game, it.state)) {
        Some((true, earlier)) if earlier.entries == entries => Ok(earlier),
        Some((true, earlier)) if earlier.fit.is_of(&entries) => {
            tokio::task::spawn_blocking(move || Arc::new(LadderState::new(entries, earlier.fit.clone()))).await
        }
        earlier => {
            let matchups = store.ladder_matchups(game).await?;
            let fit = move || {
                let fit = Fit::new(&entries, &matchups(), earlier.as_ref().map(|(_, it)| &*it.fit));
                Arc::new(LadderState::new(entries, Arc::new(fit)))
            };
            tokio::task::spawn_blocking(fit).await
        }
    };
    let fresh_until = Instant::now() + FRESH_FOR.max(began.elapsed() * REST_FACTOR);
    Ok(Snapshot { game, state: state.map_err(|_| unavailable())?, last_game, bot_changes, fresh_until })
}
