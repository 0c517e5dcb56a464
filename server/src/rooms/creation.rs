//! How rooms come to be: from the queue, by invitation, as a rematch or in a tournament. All claim their players the same way.

use std::sync::Arc;

use boardwire_games::Seat;
use boardwire_protocol::request::Create;
use boardwire_protocol::{Error, Player, RoomId};
use uuid::Uuid;

use super::Hub;
use super::actor::Driver;
use super::limits::Entry;
use super::registry::Mailbox;
use super::roster::Seating;
use crate::domain::hosted_bot::check_suits;
use crate::domain::room::{Event, Fact, Occupant, Room, Settings};
use crate::net::connection::Reply;
use crate::support::errors::{account_required, bad_message, no_such_room, unavailable};
use crate::support::time::{Timestamp, UnixMs};

pub(crate) struct Plan {
    pub settings: Settings,
    pub seats: [Option<Occupant>; 2],
    /// The game that this is the rematch of.
    pub previous: Option<RoomId>,
}

/// A room whose players are claimed, but which no one hears of until it is stored.
pub(crate) struct Opening {
    hub: Arc<Hub>,
    plan: Plan,
    mailbox: Mailbox,
    counted: Entry,
}

impl Hub {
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
                Err(error) => reply.refuse(error),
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
        seats[host] = Some(self.occupant(player, &settings).await?);
        self.claim_room(Plan { settings, seats, previous: None })
    }

    /// The newest version of one of the owner's bots, to play the owner.
    pub(super) async fn invite_bot(&self, owner: Uuid, bot: Uuid, settings: &Settings) -> Result<Occupant, Error> {
        let bot = self.host.runnable_bot(&self.store, owner, bot).await?;
        check_suits(bot.game, settings.game, settings.clock)?;
        Ok(Occupant::new(&bot.player, bot.player.rating))
    }

    /// Starts a game that its players did not ask for. They hear of it by its `state`.
    pub(crate) async fn open_arranged(
        self: &Arc<Hub>,
        settings: Settings,
        seats: [Occupant; 2],
    ) -> Result<RoomId, Error> {
        self.claim_room(Plan { settings, seats: seats.map(Some), previous: None })?.start().await
    }

    /// Claims the players if there is room for one more game.
    pub(super) fn claim_room(self: &Arc<Hub>, plan: Plan) -> Result<Opening, Error> {
        let opening =
            self.claim_seats(plan, |plan, has_a_room| self.census.check(&self.caps, plan.is_bot_game(), has_a_room))?;
        opening.plan.claimed_seats().for_each(|(_, occupant)| self.environment.note_seated(occupant.id, occupant.bot));
        Ok(opening)
    }

    /// Claims all of the plan's players, or none. `check` is also told whether one of them has another room.
    pub(crate) fn claim_seats(
        self: &Arc<Hub>,
        plan: Plan,
        check: impl FnOnce(&Plan, bool) -> Result<(), Error>,
    ) -> Result<Opening, Error> {
        let mut roster = self.roster.lock();
        plan.claimed_seats().try_for_each(|(_, occupant)| roster.check_may_sit(occupant.id, occupant.bot))?;
        check(&plan, plan.claimed_seats().any(|(_, occupant)| roster.rooms(occupant.id).len() > 0))?;
        let mailbox = self.directory.register_new(|| self.random());
        for (seat, occupant) in plan.claimed_seats() {
            roster.claim(occupant.id, Seating { room: mailbox.room, seat, doorbell: mailbox.doorbell.clone() });
        }
        Ok(Opening { hub: self.clone(), counted: self.census.enter(plan.is_bot_game()), plan, mailbox })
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
    pub(super) async fn store(self) -> Result<Box<Driver>, Error> {
        let (id, Opening { hub, plan, mailbox, counted }) = (self.room(), self);
        let facts = plan.facts();
        let stored = async {
            let room = Room::open(id, plan.settings.clone(), Timestamp::now()).map_err(|_| unavailable())?;
            hub.journal.open(id, &facts, plan.previous).await.map(|()| room)
        };
        let mut room = match stored.await {
            Ok(room) => room,
            Err(error) => {
                plan.claimed_seats().for_each(|(_, occupant)| hub.roster.lock().release(occupant.id, id));
                hub.turn_away(mailbox, &no_such_room());
                return Err(error);
            }
        };
        plan.claimed_seats().for_each(|(_, occupant)| hub.roster.lock().confirm_claim(occupant.id));
        let now = Timestamp::now();
        facts.into_iter().for_each(|fact| room.apply(&Event::Fact(fact), now));
        tracing::debug!(room = %id, game = %plan.settings.game, "room opened");
        Ok(Driver::new(hub, room, mailbox, Some(counted)))
    }
}
