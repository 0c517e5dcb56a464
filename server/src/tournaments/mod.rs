//! Running tournaments: the requests that change one, and the director task that plays it out. The rules are in
//! `domain::tournament`.

mod cache;
mod director;
mod export;
mod snapshot;

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use boardwire_protocol::api::{Estimate, NewTournament, Tournament};
use boardwire_protocol::{Error, ErrorCode, Player, RoomId};
use hashlink::LruCache;
use parking_lot::Mutex;
use tokio::sync::mpsc;
use uuid::Uuid;

pub(crate) use export::{games_csv, standings_csv};
pub(crate) use snapshot::Encoded;

use crate::domain::hosted_bot::{Program, check_suits};
use crate::domain::tournament::{Rules, TournamentState};
use crate::rooms::RoomManager;
use crate::sessions::{Broadcast, Services};
use crate::store::{Edit, StoreError};
use crate::support::errors::{bad_message, limit_reached, unavailable};
use crate::support::time::UnixMs;
use cache::TournamentCache;

const UNFINISHED_PER_ORGANISER: u32 = 10;
/// This many recently requested tournaments stay in memory, so that the next request need not encode one again.
const KEPT_IN_MEMORY: usize = 8;
/// Edits use optimistic locking: one is decided again if another was stored first.
const EDIT_ATTEMPTS: u32 = 50;
/// However fast games end, a follower is answered at most twice a second.
const SHORTEST_POLL: Duration = Duration::from_millis(500);
const LONGEST_POLL: Duration = Duration::from_secs(25);

pub(crate) struct Tournaments {
    services: Arc<Services>,
    /// A tournament is in memory while it runs, while a request is about it, or while it is among `latest`.
    caches: Mutex<HashMap<RoomId, Weak<TournamentCache>>>,
    latest: Mutex<LruCache<RoomId, Arc<TournamentCache>>>,
}

impl Tournaments {
    /// Starts a director for each tournament that arrives on `to_direct`.
    pub(crate) fn new(
        services: Arc<Services>,
        mut to_direct: mpsc::UnboundedReceiver<(RoomId, Arc<RoomManager>)>,
    ) -> Arc<Tournaments> {
        let latest = Mutex::new(LruCache::new(KEPT_IN_MEMORY));
        let tournaments = Arc::new(Tournaments { services, caches: Mutex::default(), latest });
        let directing = tournaments.clone();
        tokio::spawn(async move {
            while let Some((id, manager)) = to_direct.recv().await {
                director::spawn(directing.cache(id), manager);
            }
        });
        tournaments
    }

    fn cache(&self, id: RoomId) -> Arc<TournamentCache> {
        let mut caches = self.caches.lock();
        caches.get(&id).and_then(Weak::upgrade).unwrap_or_else(|| {
            let cache = Arc::new(TournamentCache::new(self.services.clone(), id));
            caches.retain(|_, cache| cache.strong_count() > 0);
            caches.insert(id, Arc::downgrade(&cache));
            cache
        })
    }

    fn rules(&self, request: &NewTournament) -> Result<Rules, Error> {
        Rules::new(self.services.games.named(&request.game)?, request)
    }

    pub(crate) async fn create(&self, organiser: Uuid, request: &NewTournament) -> Result<Encoded, Error> {
        let (id, rules) = (RoomId::from_bits(rand::random()), self.rules(request)?);
        self.services.store.check_every_node_knows(rules.opening_rule).await?;
        if !self.services.store.add_tournament(id, organiser, &rules, UNFINISHED_PER_ORGANISER, UnixMs::now()).await? {
            let message = format!("you have {UNFINISHED_PER_ORGANISER} unfinished tournaments; cancel one first");
            return Err(limit_reached(message));
        }
        self.encoded(id, None, None).await
    }

    pub(crate) fn estimate(&self, request: &NewTournament, bots: usize, people: usize) -> Result<Estimate, Error> {
        let rules = self.rules(request)?;
        if bots.saturating_add(people) > rules.max_entrants() {
            return Err(bad_message(format!("this format takes at most {} entrants", rules.max_entrants())));
        }
        Ok(rules.estimate(bots, people, self.services.host.workers()))
    }

    /// With `after`, long-polls for a revision other than that one. With `from_round`, may leave out earlier rounds.
    pub(crate) async fn encoded(
        &self,
        id: RoomId,
        after: Option<u32>,
        from_round: Option<u32>,
    ) -> Result<Encoded, Error> {
        let (cache, began) = (self.cache(id), tokio::time::Instant::now());
        let snapshot = match after {
            None => cache.snapshot().await?,
            Some(after) => loop {
                tokio::time::sleep(SHORTEST_POLL).await;
                let snapshot = cache.snapshot_for_follower(after).await?;
                if snapshot.view.revision != after || began.elapsed() >= LONGEST_POLL {
                    break snapshot;
                }
            },
        };
        self.latest.lock().insert(id, cache);
        snapshot.encoded(from_round).await
    }

    pub(crate) async fn view(&self, id: RoomId) -> Result<Arc<Tournament>, Error> {
        Ok(self.cache(id).snapshot().await?.view.clone())
    }

    pub(crate) async fn enter(&self, id: RoomId, caller: Player, bot: Option<Uuid>) -> Result<Encoded, Error> {
        let (player, game) = match bot {
            Some(bot) => {
                let bot = self.services.host.runnable_bot(&self.services.store, caller.id, bot).await?;
                (bot.player, Some(bot.game))
            }
            None => (caller, None),
        };
        self.edit(id, move |state| {
            let rules = state.rules();
            game.map_or(Ok(()), |game| check_suits(game, rules.game, rules.clock))?;
            state.check_entry(&player).map(|()| Edit::Enter(player.id))
        })
        .await
    }

    pub(crate) async fn withdraw(&self, id: RoomId, caller: Uuid, player: Uuid) -> Result<Encoded, Error> {
        self.edit(id, move |state| {
            let is_removal = state.check_withdrawal(caller, player)?;
            Ok(if is_removal { Edit::Remove(player) } else { Edit::Withdraw(player) })
        })
        .await
    }

    pub(crate) async fn readmit(&self, id: RoomId, caller: Uuid, account: Uuid) -> Result<Encoded, Error> {
        self.edit(id, move |state| state.check_readmission(caller).map(|()| Edit::Readmit(account))).await
    }

    pub(crate) async fn start(&self, id: RoomId, caller: Uuid) -> Result<Encoded, Error> {
        let (hosts_bots, games) = (self.services.host.sandbox().is_ok(), self.services.games.clone());
        self.edit(id, move |state| {
            state.check_start(caller, hosts_bots)?;
            games.current(state.rules().game).map(|_| Edit::Start)
        })
        .await
    }

    pub(crate) async fn cancel(&self, id: RoomId, caller: Uuid) -> Result<Encoded, Error> {
        self.edit(id, move |state| state.check_cancellation(caller).map(|()| Edit::Cancel)).await
    }

    pub(crate) async fn shared_code(&self, id: RoomId, caller: Uuid, bot: Uuid) -> Result<Program, Error> {
        let version = self.cache(id).open().await?.state().shared_version(caller, bot)?;
        let program = self.services.store.program(bot, version).await?;
        program.ok_or_else(|| Error::new(ErrorCode::NotFound, "that version is no longer kept"))
    }

    /// In a task of its own, so that a caller who hangs up cannot leave a started tournament without its director.
    async fn edit(
        &self,
        id: RoomId,
        decide: impl Fn(&TournamentState) -> Result<Edit, Error> + Send + 'static,
    ) -> Result<Encoded, Error> {
        let cache = self.cache(id);
        let editing = tokio::spawn(async move {
            let Services { store, coordinator, .. } = &*cache.services;
            for _ in 0..EDIT_ATTEMPTS {
                let mut cached = cache.open().await?;
                let edit = decide(cached.state())?;
                cached.mark_stale();
                let stored = store.edit_tournament(id, Some(cached.state().header.edits), edit, UnixMs::now()).await;
                if edit == Edit::Start && stored.as_ref().map_or_else(StoreError::is_in_doubt, |&done| done) {
                    coordinator.assign_director(id);
                }
                if stored? {
                    if let Edit::Remove(player) = edit {
                        coordinator.broadcast(Broadcast::to_entrant(cached.state().news_of_removal(player)?));
                    }
                    return Ok(());
                }
            }
            Err(unavailable())
        });
        editing.await.map_err(|_| unavailable())??;
        self.encoded(id, None, None).await
    }
}
