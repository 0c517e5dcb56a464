//! The standing ladders: entering a bot, each ladder's copy in memory, and the director task that plays the games. The
//! ratings and the choice of games are in `domain::ladder`.

mod cache;
mod director;
mod pace;
mod pair;
mod replays;

use std::sync::Arc;

use boardwire_games::GameKind;
use boardwire_protocol::Error;
use boardwire_protocol::api::{Ladder, LadderStatus};
use uuid::Uuid;

pub(crate) use replays::GameFilter;

use crate::domain::ladder::{LadderState, MOST_BOTS};
use crate::sessions::Services;
use crate::support::errors::{limit_reached, not_allowed, upgrade_under_way};
use cache::LadderCache;

#[derive(Clone, Copy)]
pub(crate) struct LadderSettings {
    /// The part of all the machine's cores that the ladders may use, from 0, which turns them off, to 1.
    pub share: f64,
    pub cpu_ms: u32,
}

pub(crate) struct Ladders {
    services: Arc<Services>,
    settings: LadderSettings,
    cache: LadderCache,
}

impl Ladders {
    pub(crate) fn start(services: Arc<Services>, settings: LadderSettings) -> Arc<Ladders> {
        let ladders = Arc::new(Ladders { cache: LadderCache::new(services.clone()), services, settings });
        if ladders.are_on() {
            tokio::spawn(director::keep_directing(ladders.clone()));
        }
        ladders
    }

    fn are_on(&self) -> bool {
        self.settings.share > 0.0 && self.services.host.sandbox().is_ok()
    }

    pub(crate) async fn enter(&self, owner: Uuid, bot: Uuid) -> Result<(), Error> {
        let Services { store, host, games, coordinator, .. } = &*self.services;
        let game = games.current(host.runnable_bot(store, owner, bot).await?.game)?;
        if !self.are_on() {
            return Err(not_allowed("this server's ladders are turned off"));
        }
        // An old node would save a version without entering it.
        if !store.keep_out_old_nodes().await? {
            return Err(upgrade_under_way("ladders"));
        }
        if !store.enter_ladder(bot).await? {
            return Err(limit_reached(format!("the ladder of {game} is full: it takes {MOST_BOTS} bots")));
        }
        coordinator.note_bot_changed(bot).await
    }

    pub(crate) async fn withdraw(&self, owner: Uuid, bot: Uuid) -> Result<(), Error> {
        self.services.store.own_bot(owner, bot).await?;
        self.services.store.leave_ladder(bot).await?;
        self.services.coordinator.note_bot_changed(bot).await
    }

    /// It may be a moment old, but shows every change that this process has made to a bot.
    pub(crate) async fn state(&self, game: GameKind) -> Result<Arc<LadderState>, Error> {
        self.cache.for_readers(game).await
    }

    pub(crate) fn table(&self, game: GameKind, state: &LadderState) -> Ladder {
        let mut table = state.table(game.game_id(), self.settings.cpu_ms);
        if !self.are_on() {
            table.status = LadderStatus::Off;
        }
        table
    }
}
