//! What a room does with each request.

use boardwire_games::{IllegalMove, Seat};
use boardwire_protocol::{Error, ErrorCode, Offer, Status};
use uuid::Uuid;

use super::RoomActor;
use crate::domain::matchmaking::check_may_sit;
use crate::domain::room::{ChatEntry, Command, Event, Occupant, Origin, check_level};
use crate::net::connection::{Reply, Signal};
use crate::rooms::creation::RoomPlan;
use crate::rooms::environment::News;
use crate::rooms::limits::watching_too_many;
use crate::rooms::request::{ChatRequest, Envelope, RoomRequest};
use crate::support::errors::{bad_message, no_such_room, not_a_player, one_line, upgrade_under_way};
use crate::support::metrics;
use crate::support::time::{Timestamp, UnixMs};

impl RoomActor {
    pub(super) async fn answer(&mut self, Envelope { request, at, reply }: Envelope) {
        if self.room.is_cancelled() {
            return reply.refuse(no_such_room());
        }
        if let RoomRequest::Move { chosen, .. } = &request
            && let Err(wrong_form) = self.room.position().kind().check_form(chosen.get())
        {
            return reply.refuse(wrong_form.into());
        }
        // Only moves are frequent; boxing the rest keeps every room's task small.
        let result = match (request, self.room.seat_of(reply.player().id)) {
            (RoomRequest::Move { turn, chosen, takebacks }, Some(seat)) => {
                self.note_lag();
                let turn_before = self.room.position().turn();
                let command = Command::Move { seat, turn, chosen: chosen.get(), takebacks, thinking_ms: None };
                let result = self.perform(command, at).await;
                if self.room.position().turn() > turn_before {
                    metrics::time_move(Timestamp::now().since(at));
                }
                result
            }
            (RoomRequest::Step(step), Some(seat)) => return Box::pin(self.take_step(seat, *step, reply, at)).await,
            (RoomRequest::Step(_), None) => Err(not_a_player()),
            (RoomRequest::ImpossibleAction, _) if self.room.settings().is_of_a_file() => {
                Err(IllegalMove::NotLegal.into())
            }
            (RoomRequest::ImpossibleAction, _) => Err(bad_message("move: only a game file takes an action")),
            (RoomRequest::Watch, seat) | (RoomRequest::Join, seat @ Some(_)) => return self.watch(seat, reply),
            (RoomRequest::Resume, seat) => return self.resume(seat, reply),
            (RoomRequest::Join, None) => return Box::pin(self.join(reply, at)).await,
            (RoomRequest::Leave, seat) => Box::pin(self.leave(seat, &reply, at)).await,
            (RoomRequest::Chat(line), seat) => match self.remark(seat, &reply, &line) {
                Ok(remark) => Box::pin(self.commit(vec![Event::Said(remark)])).await,
                Err(error) => Err(error),
            },
            (RoomRequest::Resign, Some(seat)) => self.perform(Command::Resign(seat), at).await,
            (RoomRequest::Offer(offer), Some(seat)) => Box::pin(self.offer(seat, &reply, offer, at)).await,
            (RoomRequest::OfferTakeback(seen), Some(seat)) => Box::pin(self.offer_takeback(seat, seen, at)).await,
            (RoomRequest::Decline(offer), Some(seat)) => self.perform(Command::Decline(seat, offer), at).await,
            (RoomRequest::LateUnqueue, _) if self.room.status() == Status::Finished => Ok(()),
            (RoomRequest::LateUnqueue, _) => Err(Error::new(ErrorCode::AlreadyPlaying, "your game has already begun")),
            (
                RoomRequest::Move { .. }
                | RoomRequest::Resign
                | RoomRequest::Offer(_)
                | RoomRequest::OfferTakeback(_)
                | RoomRequest::Decline(_),
                None,
            ) => Err(not_a_player()),
        };
        reply.finish(result);
    }

    fn watch(&mut self, seat: Option<Seat>, reply: Reply) {
        let connection = reply.connection();
        if !self.audience.has(seat, connection) && connection.rooms_followed() >= self.manager.caps.watched_rooms {
            return reply.refuse(watching_too_many(&self.manager.caps));
        }
        self.forget_deleted_accounts();
        self.note_return(seat, &reply);
        self.audience.add(seat, connection);
        if self.room.status() == Status::Finished {
            self.audience.keep_until_it_leaves(connection);
        }
        reply.answer(&self.state_for(seat));
    }

    fn resume(&mut self, seat: Option<Seat>, reply: Reply) {
        let connection = reply.connection();
        match seat {
            Some(seat) => self.follow_again(seat, &reply),
            None if self.audience.has(None, connection) => {}
            None => {
                self.audience.add(None, connection);
                connection.send(&self.state_for(None));
            }
        }
        reply.finish(Ok(()));
    }

    fn forget_deleted_accounts(&mut self) {
        let is_deleted = |player: &_| self.manager.deleted_lately.lock().contains_key(player);
        for player in self.room.people().filter(is_deleted).collect::<Vec<_>>() {
            if self.room.status() == Status::Finished {
                self.manager.roster.lock().release(player, self.room.id());
            }
            self.apply_and_tell(&[Event::Forgot(player)]);
        }
    }

    async fn join(&mut self, reply: Reply, at: Timestamp) {
        match self.sit(&reply, at).await {
            Ok(seat) => {
                self.audience.add(Some(seat), reply.connection());
                reply.answer(&self.state_for(Some(seat)));
                self.update_presence();
            }
            Err(error) => reply.refuse(error),
        }
    }

    async fn sit(&mut self, reply: &Reply, at: Timestamp) -> Result<Seat, Error> {
        let player = reply.player();
        let (seat, is_invited) = (self.room.seat_to_take(player.id)?, self.room.reserved_seat_of(player.id).is_some());
        reply.connection().supports().check(self.room.settings().opening_rule)?;
        if matches!(self.room.settings().origin, Origin::Invite { .. }) {
            self.check_may_meet(seat.other(), player.id).await?;
        }
        let occupant = self.manager.occupant(player, self.room.settings()).await?;
        let events = self.room.decide(Command::Sit { occupant, at: UnixMs::now() }, at)?;
        let connections = {
            let mut roster = self.manager.roster.lock();
            roster.check_may_sit(player.id, player.bot)?;
            roster.claim(player.id, self.seating(seat));
            roster.connections(player.id).to_vec()
        };
        self.manager.environment.note_seated(player.id, player.bot);
        // Any of the player's connections that were watching are about to get their own seat's view instead.
        let watching: Vec<_> = connections.into_iter().filter(|it| self.audience.has(None, it)).collect();
        watching.iter().for_each(|connection| self.audience.remove(connection));

        if let Err(error) = self.commit(events).await {
            self.manager.roster.lock().release(player.id, self.room.id());
            for connection in watching {
                self.audience.add(None, &connection);
                connection.send(&self.state_for(None));
            }
            return Err(error);
        }
        self.manager.roster.lock().confirm_claim(player.id);
        if is_invited {
            self.manager.environment.report(News::InvitationsChanged(player.id));
        }
        Ok(seat)
    }

    async fn leave(&mut self, seat: Option<Seat>, reply: &Reply, at: Timestamp) -> Result<(), Error> {
        if let Some(seat) = seat {
            self.perform(Command::Leave(seat), at).await?;
            if self.room.occupant(seat).is_none() {
                self.audience.remove_seat(seat);
                self.manager.roster.lock().release(reply.player().id, self.room.id());
            }
        } else if let Some(reserved) = self.room.reserved_seat_of(reply.player().id) {
            self.perform(Command::Leave(reserved), at).await?;
        }
        self.audience.remove(reply.connection());
        if let Some(seat) = seat {
            self.note_if_left(seat);
        }
        Ok(())
    }

    /// The chat line, if it may be said.
    pub(super) fn remark(&mut self, seat: Option<Seat>, reply: &Reply, line: &ChatRequest) -> Result<ChatEntry, Error> {
        match seat {
            Some(seat) => self.follow_again(seat, reply),
            None if self.audience.has(None, reply.connection()) => {}
            None => return Err(Error::new(ErrorCode::NotAPlayer, "watch the room before you chat in it")),
        }
        let occupant = seat.and_then(|seat| self.room.occupant(seat));
        let from = occupant.map_or_else(|| reply.player().clone(), Occupant::player);
        let remark =
            self.room.chat_entry(from, &one_line("text", &line.text, self.manager.caps.chat_chars)?, line.key)?;
        if seat.is_none() {
            self.charge_for_spectators_line()?;
        }
        Ok(remark)
    }

    async fn offer(&mut self, seat: Seat, reply: &Reply, offer: Offer, at: Timestamp) -> Result<(), Error> {
        if offer == Offer::Rematch && self.room.is_open_to_a_rematch() {
            reply.connection().supports().check(self.room.settings().opening_rule)?;
            check_may_sit(self.manager.environment.rooms_of(reply.player().id).await?.into_iter(), reply.player().bot)?;
            self.check_may_meet(seat.other(), reply.player().id).await?;
            self.follow_again(seat, reply);
            // The connection that made the other offer may have closed since.
            if !self.audience.supports_at(seat.other()).covers(self.room.settings().opening_rule) {
                self.note(Command::WithdrawRematch(seat.other()));
            }
            if self.room.is_willing_to_rematch(seat.other()) {
                return self.rematch().await;
            }
        }
        self.perform(Command::Offer(seat, offer), at).await
    }

    async fn offer_takeback(&mut self, seat: Seat, seen: Option<u32>, at: Timestamp) -> Result<(), Error> {
        let command = Command::OfferTakeback(seat, seen);
        // A node of release 0.1.0 could not take over a room that has stored one.
        if !self.room.decide(command.clone(), at)?.is_empty() && !self.manager.store.keep_out_old_nodes().await? {
            return Err(upgrade_under_way("takebacks"));
        }
        self.perform(command, at).await
    }

    /// Checks that no block stands between the player and any person in that seat.
    async fn check_may_meet(&self, seat: Seat, player: Uuid) -> Result<(), Error> {
        match self.room.occupant(seat).filter(|occupant| !occupant.is_server_bot()) {
            Some(opponent) => self.manager.check_not_blocked(opponent.id, player).await,
            None => Ok(()),
        }
    }

    /// A player who acts in a finished room hears from it again, until they next move on.
    fn follow_again(&mut self, seat: Seat, reply: &Reply) {
        self.note_return(Some(seat), reply);
        self.seat_in_audience(seat, reply.connection());
    }

    /// Marks a player as present in their finished game. The connection is about to follow it.
    fn note_return(&mut self, seat: Option<Seat>, reply: &Reply) {
        if let Some(seat) = seat.filter(|_| self.room.status() == Status::Finished) {
            self.manager.roster.lock().linger(reply.player().id, self.seating(seat));
            // Presence is checked again afterwards, in case the connection has closed meanwhile.
            self.mailbox.signals.signal(Signal::Attendance);
            if reply.connection().supports().covers(self.room.settings().opening_rule) {
                self.note(Command::Presence { seat, connected: true });
            }
        }
    }

    async fn rematch(&mut self) -> Result<(), Error> {
        let game = self.manager.games.current(self.room.settings().game)?;
        let settings = self.room.settings().for_rematch(game, self.manager.random());
        let mut seats = Seat::BOTH.map(|seat| self.room.occupant(self.room.present_seat(seat.other())).cloned());
        for occupant in seats.iter_mut().flatten() {
            if let Some(owner) = occupant.owner {
                *occupant = self.manager.invite_bot(owner, occupant.id, &settings).await?;
            } else if let Some(level) = occupant.level() {
                check_level("opponent.level", game, level)?;
            } else if !occupant.is_server_bot() {
                *occupant = self.manager.occupant(&occupant.player(), &settings).await?;
            }
        }
        let next = self
            .manager
            .claim_room(RoomPlan { previous: Some(self.room.id()), ..RoomPlan::new(settings, seats) })?
            .store()
            .await?;
        self.apply_and_tell(&[Event::Rematched(next.room.id())]);
        next.spawn();
        Ok(())
    }
}
