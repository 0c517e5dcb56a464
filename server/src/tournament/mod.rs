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
/// An edit is checked again if another got in first.
const EDIT_ATTEMPTS: u32 = 50;
/// However fast games end, a follower is answered at most twice a second.
const SHORTEST_POLL: Duration = Duration::from_millis(500);
const LONGEST_POLL: Duration = Duration::from_secs(25);

pub(crate) struct Tournaments {
    service: Arc<Service>,
    /// A tournament is in memory while it runs or a request is about it.
    desks: Mutex<HashMap<RoomId, Weak<Desk>>>,
}

impl Tournaments {
    /// Directs each tournament that falls to this process, now and later.
    pub(crate) fn new(service: Arc<Service>) -> Arc<Tournaments> {
        let tournaments = Arc::new(Tournaments { service, desks: Mutex::default() });
        let directing = tournaments.clone();
        tokio::spawn(async move {
            while let Some((id, venue)) = directing.service.next_to_direct().await {
                director::spawn(directing.desk(id), venue);
            }
        });
        tournaments
    }

    fn desk(&self, id: RoomId) -> Arc<Desk> {
        let mut desks = self.desks.lock();
        desks.get(&id).and_then(Weak::upgrade).unwrap_or_else(|| {
            let desk = Arc::new(Desk::new(self.service.clone(), id));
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
        check: impl Fn(&Contest) -> Result<(), Error> + Send + 'static,
    ) -> Result<Bytes, Error> {
        let desk = self.desk(id);
        let editing = tokio::spawn(async move {
            for _ in 0..EDIT_ATTEMPTS {
                let mut file = desk.open().await?;
                check(file.contest())?;
                file.mark_stale();
                let stored = desk
                    .service
                    .store
                    .edit_tournament(id, Some(file.contest().heading.edits), edit, UnixMs::now())
                    .await;
                if edit == Edit::Start && stored.as_ref().map_or_else(StoreError::is_in_doubt, |&done| done) {
                    desk.service.note_tournament_started(id);
                }
                if stored? {
                    return Ok(());
                }
            }
            Err(unavailable())
        });
        editing.await.map_err(|_| unavailable())??;
        self.json(id, None).await
    }
}
