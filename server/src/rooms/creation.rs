//! Creating rooms: from the queue, by invitation, for a back end, as a rematch or in a tournament. All claim their seats
//! the same way.

use std::sync::Arc;

use boardwire_games::Seat;
use boardwire_protocol::request::Create;
use boardwire_protocol::{Error, RoomId};
use futures::future::OptionFuture;
use rand::RngExt;
use tokio::sync::oneshot;
use uuid::Uuid;

use super::RoomManager;
use super::actor::RoomActor;
use super::environment::News;
use super::journal::game_of;
use super::keys_in_use::KeyLock;
use super::limits::RoomCount;
use super::mailbox::Mailbox;
use super::request::{Envelope, RoomRequest};
use super::roster::Seating;
use crate::catalogue::threads::{Lane, run_rules};
use crate::domain::hosted_bot::check_suits;
use crate::domain::room::{Event, Fact, Occupant, Room, RoomKey, Settings, Setup, check_level};
use crate::net::connection::Reply;
use crate::support::errors::{account_required, bad_message, no_such_player, no_such_room, unavailable};
use crate::support::time::{Timestamp, UnixMs};

pub(crate) struct RoomPlan {
    pub settings: Settings,
    pub seats: [Option<Occupant>; 2],
    /// The only player who may take each empty seat.
    pub reserved: [Option<Occupant>; 2],
    /// The game that this is the rematch of.
    pub previous: Option<RoomId>,
}

/// A room whose players are claimed, but which no one hears of until it is stored.
pub(crate) struct ClaimedRoom {
    manager: Arc<RoomManager>,
    plan: RoomPlan,
    mailbox: Mailbox,
    counted: RoomCount,
}

impl RoomManager {
    pub(crate) async fn create(self: &Arc<RoomManager>, request: &Create, reply: Reply) {
        let host = request.seat.unwrap_or(Seat::BOTH[usize::from(self.random().is_multiple_of(2))]);
        let key = RoomKey::of_create(request, reply.player().id);
        let lock = OptionFuture::from(key.map(|key| self.keys_in_use.lock(key))).await;
        let claimed = match self.claim_invite(request, host, &reply).await {
            Ok(claimed) => claimed,
            Err(error) => return self.refuse_unless_repeated(lock, error, reply).await,
        };
        let manager = self.clone();
        self.spawn(async move {
            match claimed.store().await {
                Ok(mut actor) => {
                    actor.audience.add(Some(host), reply.connection());
                    reply.answer(&actor.state_for(Some(host)));
                    actor.spawn();
                }
                Err(error) => manager.refuse_unless_repeated(lock, error, reply).await,
            }
        });
    }

    /// A `create` fails if another with the same key has opened a room since the key was looked up.
    async fn refuse_unless_repeated(self: &Arc<RoomManager>, lock: Option<KeyLock>, error: Error, reply: Reply) {
        let Some(lock) = lock else { return reply.refuse(error) };
        match self.store.room_with_key(&lock.key).await {
            Ok(None) => reply.refuse(error),
            Ok(Some(room)) if self.is_in_memory(room) => {
                self.post(room, Envelope { request: RoomRequest::Watch, at: Timestamp::now(), reply })
            }
            // The room may be on another node, where the next attempt will find it.
            _ => reply.refuse(unavailable()),
        }
    }

    async fn claim_invite(
        self: &Arc<RoomManager>,
        request: &Create,
        host: Seat,
        reply: &Reply,
    ) -> Result<ClaimedRoom, Error> {
        let (player, game) = (reply.player(), self.games.named(&request.game)?);
        let mut settings = Settings::for_invite(game, request, host, self.random())?;
        reply.connection().supports().check(settings.opening_rule)?;
        settings.key = RoomKey::of_create(request, player.id).map(Box::new);
        let (mut seats, mut reserved) = ([None, None], [None, None]);
        if let Some(id) = request.opponent.as_ref().and_then(|opponent| opponent.player.as_ref()) {
            // The socket's node has checked the challenge, and has put the player's id in place of a name.
            let (challenged, _) = self.store.find_player(id.parse().ok(), "").await?.ok_or_else(no_such_player)?;
            self.check_not_blocked(player.id, challenged.id).await?;
            reserved[host.other()] = Some(Occupant::new(&challenged, None));
        } else if let Some(opponent) = &request.opponent {
            let bot = match (opponent.level, opponent.bot) {
                (Some(level), None) => Occupant::built_in(check_level("opponent.level", game, level)?),
                (None, Some(bot)) => Some(self.invite_bot(player.id, bot, &settings).await?),
                _ => None,
            };
            let unclear = || {
                bad_message("opponent.level: expected easy, medium or hard, or else opponent.bot or opponent.player")
            };
            seats[host.other()] = Some(bot.ok_or_else(unclear)?);
        }
        if settings.rated && player.guest {
            return Err(account_required());
        }
        seats[host] = Some(self.occupant(player, &settings).await?);
        self.claim_room(RoomPlan { reserved, ..RoomPlan::new(settings, seats) })
    }

    /// The newest version of one of the owner's bots, to play the owner.
    pub(super) async fn invite_bot(&self, owner: Uuid, bot: Uuid, settings: &Settings) -> Result<Occupant, Error> {
        let bot = self.host.runnable_bot(&self.store, owner, bot).await?;
        check_suits(bot.game, settings.game, settings.clock)?;
        Ok(Occupant::new(&bot.player, bot.player.rating))
    }

    /// Starts a game that its players did not ask for. They hear of it by its `state`.
    pub(crate) async fn open_arranged(
        self: &Arc<RoomManager>,
        settings: Settings,
        seats: [Occupant; 2],
    ) -> Result<RoomId, Error> {
        self.claim_room(RoomPlan::new(settings, seats.map(Some)))?.start().await
    }

    /// Opens a room that only these players can join. It goes on even if the caller stops waiting.
    pub(crate) async fn open_reserved(
        self: &Arc<RoomManager>,
        settings: Settings,
        players: [Occupant; 2],
    ) -> Result<RoomId, Error> {
        let claimed =
            self.claim_room(RoomPlan { reserved: players.map(Some), ..RoomPlan::new(settings, [None, None]) })?;
        let (done, opened) = oneshot::channel();
        self.spawn(async move { drop(done.send(claimed.start().await)) });
        opened.await.map_err(|_| unavailable())?
    }

    /// Claims the players if there is room for one more game.
    pub(super) fn claim_room(self: &Arc<RoomManager>, plan: RoomPlan) -> Result<ClaimedRoom, Error> {
        let claimed = self.claim_seats(plan, |plan, has_a_room| {
            self.room_counter.check(&self.caps, plan.is_bot_game(), has_a_room)
        })?;
        claimed.plan.claimed_seats().for_each(|(_, occupant)| self.environment.note_seated(occupant.id, occupant.bot));
        Ok(claimed)
    }

    /// Claims all of the plan's players, or none. `check` is also told whether one of them has another room.
    pub(crate) fn claim_seats(
        self: &Arc<RoomManager>,
        mut plan: RoomPlan,
        check: impl FnOnce(&RoomPlan, bool) -> Result<(), Error>,
    ) -> Result<ClaimedRoom, Error> {
        if plan.settings.is_of_a_file() {
            plan.settings.seed = Some(Box::new(self.rng.lock().random::<[u8; 32]>().into()));
        }
        let mut roster = self.roster.lock();
        plan.claimed_seats().try_for_each(|(_, occupant)| roster.check_may_sit(occupant.id, occupant.bot))?;
        check(&plan, plan.claimed_seats().any(|(_, occupant)| roster.rooms(occupant.id).len() > 0))?;
        let mailbox = self.registry.register_new(|| self.random());
        for (seat, occupant) in plan.claimed_seats() {
            roster.claim(occupant.id, Seating { room: mailbox.room, seat, signals: mailbox.signals.clone() });
        }
        Ok(ClaimedRoom { manager: self.clone(), counted: self.room_counter.enter(plan.is_bot_game()), plan, mailbox })
    }
}

impl RoomPlan {
    pub(crate) fn new(settings: Settings, seats: [Option<Occupant>; 2]) -> RoomPlan {
        RoomPlan { settings, seats, reserved: [None, None], previous: None }
    }

    async fn set_up(&self, manager: &RoomManager) -> Result<Setup, Error> {
        let (game, settings) = (game_of(&manager.games, &self.settings).await?, self.settings.clone());
        let has_started = self.seats.iter().all(Option::is_some);
        let setup = run_rules(game, Lane::Turn, move || settings.set_up(game, has_started)).await;
        setup.unwrap_or_else(|| Ok(Setup::stopped(game))).map_err(|_| unavailable())
    }

    fn is_bot_game(&self) -> bool {
        self.seats.iter().flatten().any(|occupant| occupant.level().is_some())
    }
    fn claimed_seats(&self) -> impl Iterator<Item = (Seat, &Occupant)> {
        let seated = Seat::BOTH.into_iter().filter_map(|seat| Some((seat, self.seats[seat].as_ref()?)));
        seated.filter(|(_, occupant)| occupant.level().is_none())
    }

    fn facts(&self) -> Vec<Fact> {
        let mut facts = vec![Fact::Opened(Box::new(self.settings.clone()))];
        for seat in Seat::BOTH {
            facts.extend(self.reserved[seat].clone().map(|it| Fact::Reserved { seat, occupant: Box::new(it) }));
            facts.extend(self.seats[seat].clone().map(|occupant| Fact::Seated { seat, occupant: Box::new(occupant) }));
        }
        if self.seats.iter().all(Option::is_some) {
            facts.push(Fact::Started { at: UnixMs::now() });
        }
        facts
    }
}

impl ClaimedRoom {
    pub(crate) fn room(&self) -> RoomId {
        self.mailbox.room
    }

    /// Stores the room and starts its task.
    pub(crate) async fn start(self) -> Result<RoomId, Error> {
        let room = self.room();
        self.store().await?.spawn();
        Ok(room)
    }

    /// If the room cannot be stored, its players are freed.
    pub(super) async fn store(self) -> Result<Box<RoomActor>, Error> {
        let (id, ClaimedRoom { manager, plan, mailbox, counted }) = (self.room(), self);
        let facts = plan.facts();
        let stored = async {
            let room = Room::open(id, plan.settings.clone(), plan.set_up(&manager).await?, Timestamp::now());
            manager.journal.open(id, &facts, plan.previous).await.map(|()| room)
        };
        let mut room = match stored.await {
            Ok(room) => room,
            Err(error) => {
                plan.claimed_seats().for_each(|(_, occupant)| manager.roster.lock().release(occupant.id, id));
                manager.refuse_all(mailbox, &no_such_room());
                return Err(error);
            }
        };
        plan.claimed_seats().for_each(|(_, occupant)| manager.roster.lock().confirm_claim(occupant.id));
        let now = Timestamp::now();
        facts.into_iter().for_each(|fact| room.apply(&Event::Fact(fact), now));
        room.invitees().for_each(|player| manager.environment.report(News::InvitationsChanged(player)));
        tracing::debug!(room = %id, game = %plan.settings.game, "room opened");
        Ok(RoomActor::new(manager, room, mailbox, Some(counted)))
    }
}
