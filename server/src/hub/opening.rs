//! How rooms come to be: from the queue, by invitation, as a rematch or in a tournament. All claim their players the same way.

use std::sync::Arc;

use boardwire_games::Seat;
use boardwire_protocol::request::{Create, Opponents, Queue};
use boardwire_protocol::{Error, Message, Player, RoomId};
use uuid::Uuid;

use super::Hub;
use super::caps::Entry;
use super::directory::Mailbox;
use super::driver::Driver;
use super::mail::{Ask, Mail};
use super::own_bots::runnable_bot;
use crate::connection::Reply;
use crate::hosting::check_suits;
use crate::lobby::{Lobby, Seating};
use crate::matchmaking::{Pair, Seek};
use crate::metrics;
use crate::refusal::{account_required, bad_message, no_such_room, unavailable};
use crate::room::{Event, Fact, Occupant, Room, Settings, check_clock};
use crate::time::{Timestamp, UnixMs};

pub(super) struct Plan {
    pub settings: Settings,
    pub seats: [Option<Occupant>; 2],
    /// The game that this is the rematch of.
    pub previous: Option<RoomId>,
}

/// A room whose players are claimed, but which no one hears of until it is stored.
pub(super) struct Opening {
    hub: Arc<Hub>,
    plan: Plan,
    mailbox: Mailbox,
    counted: Entry,
}

pub(crate) fn seek_of(request: &Queue) -> Result<Seek, Error> {
    let game = request.game.parse()?;
    Ok(Seek { game, clock: check_clock(game, request.clock)?, rated: request.rated.unwrap_or(false) })
}

/// An opening that could not be stored, and has yet to be given up.
pub(super) struct Failed(Opening, Error);

impl Hub {
    pub(crate) fn queue(self: &Arc<Hub>, request: &Queue, reply: Reply, now: Timestamp) {
        let seek = match seek_of(request).and_then(|seek| self.check_has_room().map(|()| seek)) {
            Ok(seek) => seek,
            Err(error) => return reply.refuse(error),
        };
        let mut lobby = self.lobby.lock();
        if let Some(pair) = lobby.queue(reply, seek, request.opponents == Some(Opponents::People), now) {
            self.open_match(&mut lobby, pair);
        }
    }

    pub(crate) fn unqueue(self: &Arc<Hub>, reply: Reply, at: Timestamp) {
        let mut lobby = self.lobby.lock();
        match lobby.unqueue(reply.player().id) {
            Some(room) => self.post(room, Mail { ask: Ask::LateUnqueue, at, reply }),
            None => reply.answer(&Message::Ok),
        }
    }

    pub(crate) fn sweep_queues(self: &Arc<Hub>) {
        let mut lobby = self.lobby.lock();
        for pair in lobby.sweep_queues(Timestamp::now()) {
            self.open_match(&mut lobby, pair);
        }
    }

    pub(super) fn open_match(self: &Arc<Hub>, lobby: &mut Lobby, pair: Pair) {
        let Seek { game, clock, rated } = pair[0].seek;
        let settings = Settings::for_queue(game, clock, rated, self.random());
        let seats = pair.each_ref().map(|ticket| Some(ticket.player.clone()));
        // A ticket is withdrawn as soon as its holder has no seat to spare.
        let opening = self.claim_checked_room(lobby, Plan { settings, seats, previous: None });
        let (room, now) = (opening.mailbox.room, Timestamp::now());
        pair.iter().for_each(|ticket| metrics::time_queue_wait(now.since(ticket.since)));
        pair.iter().for_each(|ticket| lobby.note_match(ticket.player.id, room));
        self.spawn(async move {
            match opening.store().await {
                Ok(driver) => driver.spawn(),
                Err(failed) => {
                    pair.into_iter().for_each(|ticket| failed.0.hub.lobby.lock().requeue(ticket, room));
                    failed.give_up();
                }
            }
        });
    }

    pub(crate) async fn create(self: &Arc<Hub>, request: &Create, reply: Reply) {
        let host = request.seat.unwrap_or(Seat::BOTH[usize::from(self.random().is_multiple_of(2))]);
        let opening = match self.claim_invite(request, host, reply.player()).await {
            Ok(opening) => opening,
            Err(error) => return reply.refuse(error),
        };
        self.spawn(async move {
            match opening.store().await {
                Ok(mut driver) => {
                    driver.audience.add(Some(host), reply.connection());
                    reply.answer(&driver.state_for(Some(host)));
                    driver.spawn();
                }
                Err(failed) => reply.refuse(failed.give_up()),
            }
        });
    }

    async fn claim_invite(self: &Arc<Hub>, request: &Create, host: Seat, player: &Player) -> Result<Opening, Error> {
        let settings = Settings::for_invite(request, host, self.random())?;
        let mut seats = [None, None];
        if let Some(opponent) = &request.opponent {
            let bot = match (opponent.level, opponent.bot) {
                (Some(level), None) => Occupant::built_in(level),
                (None, Some(bot)) => Some(self.invite_bot(player.id, bot, &settings).await?),
                _ => None,
            };
            let unclear = || bad_message("opponent.level: expected easy, medium or hard, or else opponent.bot");
            seats[host.other()] = Some(bot.ok_or_else(unclear)?);
        }
        if settings.rated && player.guest {
            return Err(account_required());
        }
        self.refresh_past(player).await?;
        let mut lobby = self.lobby.lock();
        seats[host] = Some(lobby.occupant(player, settings.game, settings.rated));
        self.claim_room(&mut lobby, Plan { settings, seats, previous: None })
    }

    /// The newest version of one of the owner's bots, to play the owner.
    pub(super) async fn invite_bot(&self, owner: Uuid, bot: Uuid, settings: &Settings) -> Result<Occupant, Error> {
        let bot = runnable_bot(&self.store, &self.host, owner, bot).await?;
        check_suits(bot.game, settings.game, settings.clock)?;
        Ok(Occupant::new(&bot.player, bot.player.rating))
    }

    /// Starts a game that its players did not ask for. They hear of it by its `state`.
    pub(crate) async fn open_arranged(
        self: &Arc<Hub>,
        settings: Settings,
        seats: [Occupant; 2],
    ) -> Result<RoomId, Error> {
        let opening =
            self.claim_room(&mut self.lobby.lock(), Plan { settings, seats: seats.map(Some), previous: None })?;
        let driver = opening.store().await.map_err(|failed| failed.give_up())?;
        let room = driver.room.id();
        driver.spawn();
        Ok(room)
    }

    /// Claims all of the plan's players, or none.
    pub(super) fn claim_room(self: &Arc<Hub>, lobby: &mut Lobby, plan: Plan) -> Result<Opening, Error> {
        plan.claimed_seats().try_for_each(|(_, occupant)| lobby.check_may_sit(occupant.id, occupant.bot))?;
        let has_a_room = plan.claimed_seats().any(|(_, occupant)| !lobby.seatings(occupant.id).is_empty());
        self.census.check(&self.caps, plan.is_bot_game(), has_a_room)?;
        Ok(self.claim_checked_room(lobby, plan))
    }

    fn claim_checked_room(self: &Arc<Hub>, lobby: &mut Lobby, plan: Plan) -> Opening {
        let mailbox = self.directory.register_new(|| self.random());
        for (seat, occupant) in plan.claimed_seats() {
            lobby.claim(
                occupant.id,
                occupant.bot,
                Seating { room: mailbox.room, seat, doorbell: mailbox.doorbell.clone() },
            );
        }
        Opening { hub: self.clone(), counted: self.census.enter(plan.is_bot_game()), plan, mailbox }
    }
}

impl Plan {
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
            facts.extend(self.seats[seat].clone().map(|occupant| Fact::Seated { seat, occupant: Box::new(occupant) }));
        }
        if self.seats.iter().all(Option::is_some) {
            facts.push(Fact::Started { at: UnixMs::now() });
        }
        facts
    }
}

impl Opening {
    pub(super) async fn store(self) -> Result<Box<Driver>, Box<Failed>> {
        let (id, facts) = (self.mailbox.room, self.plan.facts());
        let Ok(mut room) = Room::open(id, self.plan.settings.clone(), Timestamp::now()) else {
            return Err(Failed(self, unavailable()).into());
        };
        if let Err(error) = self.hub.journal.open(id, &facts, self.plan.previous).await {
            return Err(Failed(self, error).into());
        }
        self.plan.claimed_seats().for_each(|(_, occupant)| self.hub.lobby.lock().confirm_claim(occupant.id));
        let now = Timestamp::now();
        facts.into_iter().for_each(|fact| room.apply(&Event::Fact(fact), now));
        tracing::debug!(room = %id, game = %self.plan.settings.game, "room opened");
        Ok(Driver::new(self.hub, room, self.mailbox, Some(self.counted)))
    }
}

impl Failed {
    /// Frees the players, and returns what to tell whoever asked for the room.
    pub(super) fn give_up(self) -> Error {
        let Failed(Opening { hub, plan, mailbox, .. }, error) = self;
        for (_, occupant) in plan.claimed_seats() {
            hub.lobby.lock().release(occupant.id, mailbox.room);
        }
        hub.turn_away(mailbox, &no_such_room());
        error
    }
}
