//! Running tournaments: the requests that change one, and the task that plays it out. The logic is in `contest`.

mod desk;
mod director;
mod export;
mod openings;

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use axum::body::Bytes;
use boardwire_protocol::api::{BotCode, Estimate, NewTournament, Tournament};
use boardwire_protocol::{Error, ErrorCode, Player, RoomId};
use parking_lot::Mutex;
use uuid::Uuid;

pub(crate) use export::{games_csv, standings_csv};

use crate::contest::{Contest, Rules};
use crate::refusal::{bad_message, limit_reached, unavailable};
use crate::service::Service;
use crate::store::{Edit, StoreError};
use crate::time::UnixMs;
use desk::Desk;

const UNFINISHED_PER_ORGANISER: u32 = 10;
/// However fast games end, a follower is answered at most twice a second.
const SHORTEST_POLL: Duration = Duration::from_millis(500);
const LONGEST_POLL: Duration = Duration::from_secs(25);

pub(crate) struct Tournaments {
    service: Arc<Service>,
    /// A tournament is in memory while it runs or a request is about it.
    desks: Mutex<HashMap<RoomId, Weak<Desk>>>,
}

impl Tournaments {
    /// Takes up every tournament that was under way. Their rooms must have been restored.
    pub(crate) async fn resume(service: Arc<Service>) -> Result<Arc<Tournaments>, StoreError> {
        let tournaments = Tournaments { service, desks: Mutex::default() };
        for id in tournaments.service.store.tournaments_under_way().await? {
            director::spawn(tournaments.desk(id));
        }
        Ok(Arc::new(tournaments))
    }

    fn desk(&self, id: RoomId) -> Arc<Desk> {
        let mut desks = self.desks.lock();
        desks.get(&id).and_then(Weak::upgrade).unwrap_or_else(|| {
            let desk = Arc::new(Desk::new(self.service.hub.clone(), id));
            desks.retain(|_, desk| desk.strong_count() > 0);
            desks.insert(id, Arc::downgrade(&desk));
            desk
        })
    }

    pub(crate) async fn create(&self, organiser: Uuid, request: &NewTournament) -> Result<Bytes, Error> {
        let (id, rules) = (RoomId::from_bits(rand::random()), Rules::new(request)?);
        if !self.service.store.add_tournament(id, organiser, &rules, UNFINISHED_PER_ORGANISER, UnixMs::now()).await? {
            let message = format!("you have {UNFINISHED_PER_ORGANISER} unfinished tournaments; cancel one first");
            return Err(limit_reached(message));
        }
        self.json(id, None).await
    }

    pub(crate) fn estimate(&self, request: &NewTournament, bots: usize, people: usize) -> Result<Estimate, Error> {
        let rules = Rules::new(request)?;
        if bots.saturating_add(people) > rules.max_entrants() {
            return Err(bad_message(format!("this format takes at most {} entrants", rules.max_entrants())));
        }
        Ok(rules.estimate(bots, people, self.service.host.workers()))
    }

    /// The tournament as JSON. With `after`, first waits a while for another revision than that.
    pub(crate) async fn json(&self, id: RoomId, after: Option<u32>) -> Result<Bytes, Error> {
        let desk = self.desk(id);
        if let Some(after) = after {
            let began = tokio::time::Instant::now();
            loop {
                tokio::time::sleep(SHORTEST_POLL).await;
                if desk.open().await?.revision() != after || began.elapsed() >= LONGEST_POLL {
                    break;
                }
            }
        }
        Ok(desk.open().await?.json(self.service.host.workers()))
    }

    pub(crate) async fn view(&self, id: RoomId) -> Result<Tournament, Error> {
        Ok(self.desk(id).open().await?.contest().view(self.service.host.workers()))
    }

    pub(crate) async fn enter(&self, id: RoomId, caller: Player, bot: Option<Uuid>) -> Result<Bytes, Error> {
        let (player, game) = match bot {
            Some(bot) => self.service.runnable_bot(caller.id, bot).await.map(|bot| (bot.player, Some(bot.game)))?,
            None => (caller, None),
        };
        self.edit(id, Edit::Enter(player.id), move |contest| {
            let rules = contest.rules();
            game.map_or(Ok(()), |game| crate::hosting::check_suits(game, rules.game, rules.clock))?;
            contest.check_entry(&player)
        })
        .await
    }

    pub(crate) async fn withdraw(&self, id: RoomId, caller: Uuid, player: Uuid) -> Result<Bytes, Error> {
        self.edit(id, Edit::Withdraw(player), move |contest| contest.check_withdrawal(caller, player)).await
    }

    pub(crate) async fn start(&self, id: RoomId, caller: Uuid) -> Result<Bytes, Error> {
        let hosts_bots = self.service.host.sandbox().is_ok();
        self.edit(id, Edit::Start, move |contest| contest.check_start(caller, hosts_bots)).await
    }

    pub(crate) async fn cancel(&self, id: RoomId, caller: Uuid) -> Result<Bytes, Error> {
        self.edit(id, Edit::Cancel, move |contest| contest.check_cancellation(caller)).await
    }

    pub(crate) async fn shared_code(&self, id: RoomId, caller: Uuid, bot: Uuid) -> Result<BotCode, Error> {
        let version = self.desk(id).open().await?.contest().shared_version(caller, bot)?;
        let program = self.service.store.program(bot, version).await?;
        Ok(program.ok_or_else(|| Error::new(ErrorCode::NotFound, "that version is no longer kept"))?.into())
    }

    /// In a task of its own, so that a caller who hangs up cannot leave a started tournament without its director.
    async fn edit(
        &self,
        id: RoomId,
        edit: Edit,
        check: impl FnOnce(&Contest) -> Result<(), Error> + Send + 'static,
    ) -> Result<Bytes, Error> {
        let desk = self.desk(id);
        let editing = tokio::spawn(async move {
            let mut file = desk.open().await?;
            check(file.contest())?;
            file.mark_stale();
            desk.hub.store.edit_tournament(id, edit, UnixMs::now()).await?;
            if edit == Edit::Start {
                director::spawn(desk.clone());
            }
            Ok::<_, Error>(())
        });
        editing.await.map_err(|_| unavailable())??;
        self.json(id, None).await
    }
}
