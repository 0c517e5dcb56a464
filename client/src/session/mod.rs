//! What a client remembers across connections, and what it sends to pick up where it left off. No I/O.

#[cfg(test)]
mod tests;

use std::time::Duration;

use boardwire_protocol::message::{Invitation, Welcome};
use boardwire_protocol::request::{InRoom, MakeMove, Queue};
use boardwire_protocol::{ErrorCode, Message, Offer, Request, RoomId, State, Status};
use rand::distr::{Alphanumeric, SampleString};
use tokio::time::Instant;

use crate::error::Error;
use crate::event::Event;
use crate::outbox::Outbox;
use crate::room::Room;

/// Beyond this the oldest room is forgotten, a finished one first. A player can sit in 16 at most.
const MAX_ROOMS: usize = 64;
const RETRY_PAUSE_MS: u32 = 500;
const KEY_LENGTH: usize = 22;

#[derive(Default)]
pub(crate) struct Session {
    pub(crate) outbox: Outbox,
    pub(crate) invitations: Vec<Invitation>,
    rooms: Vec<Room>,
    /// The ticket that the server has confirmed and not yet matched.
    ticket: Option<Queue>,
    /// The id of a `queue` or `create` that was answered `unavailable`, and may have worked all the same.
    doubtful: Option<i64>,
}

impl Session {
    pub(crate) fn room(&self, id: RoomId) -> Option<&Room> {
        self.rooms.iter().find(|room| room.state().room == id)
    }

    pub(crate) fn send(&mut self, mut request: Request) -> Result<(), Error> {
        self.make_repeatable(&mut request);
        match &request {
            // Sent again later, the older request would undo the newer.
            Request::Move(new) => self.outbox.discard(|old| match old {
                Request::Move(old) => old.room == new.room,
                Request::Offer(old) => old.room == new.room && old.offer == Offer::Takeback,
                _ => false,
            }),
            Request::Step(new) => self.outbox.discard(|old| matches!(old, Request::Step(old) if old.room == new.room)),
            Request::Queue(_) | Request::Unqueue => {
                self.outbox.discard(|old| matches!(old, Request::Queue(_) | Request::Unqueue));
                self.ticket = None;
            }
            _ => {}
        }
        self.outbox.push(request.clone())?;
        self.mark_pending(&request, true);
        Ok(())
    }

    /// Adds what lets the server tell a request that is sent again from a new one.
    fn make_repeatable(&self, request: &mut Request) {
        let key = || Alphanumeric.sample_string(&mut rand::rng(), KEY_LENGTH);
        let takebacks = |room: &str| self.room(room.parse().ok()?)?.state().takebacks;
        match request {
            Request::Chat(say) => say.key = Some(say.key.take().unwrap_or_else(key)),
            Request::Create(create) => create.key = Some(create.key.take().unwrap_or_else(key)),
            Request::Move(made) => made.takebacks = made.takebacks.or_else(|| takebacks(&made.room)),
            Request::Offer(about) | Request::Decline(about) if about.offer == Offer::Takeback => {
                about.takebacks = about.takebacks.or_else(|| takebacks(&about.room));
            }
            _ => {}
        }
    }

    /// Takes in a message, and returns what the application should hear of it.
    pub(crate) fn receive(&mut self, re: Option<i64>, message: Message, now: Instant) -> Option<Event> {
        let answered = re.and_then(|id| Some((id, self.outbox.settle(id)?)));
        match (message, answered) {
            (Message::Error(error), Some((id, request))) => Some(self.refused(id, request, error, now)),
            // The request has since been replaced by a newer one.
            (Message::Error(_), None) if re.is_some() => None,
            (message, answered) => {
                match answered {
                    Some((_, Request::Queue(queue))) => self.ticket = Some(queue),
                    Some((_, Request::Leave(left))) => self.forget(&left),
                    None => self.queue_again_if_missed(&message),
                    _ => {}
                }
                self.apply(&message).then_some(Event::Message(message))
            }
        }
    }

    pub(crate) fn stop_times(&mut self) {
        self.rooms.iter_mut().for_each(Room::stop_times);
    }

    /// Works out what a new connection has to ask for again.
    pub(crate) fn resume(&mut self, welcome: &Welcome) -> Result<(), Error> {
        self.outbox.send_all_again();
        // The server repeats those that still hold.
        self.invitations.clear();
        if welcome.rooms.iter().any(|&id| self.room(id).is_none()) {
            // A seat that the client did not know of means that the request worked and only its answer was lost.
            self.outbox.discard(|request| matches!(request, Request::Queue(_) | Request::Create(_)));
            self.ticket = None;
        }
        if let Some(queue) = self.ticket.take_if(|_| welcome.ticket.is_none()) {
            self.outbox.push(Request::Queue(queue))?;
        }
        // The server resumes only seats in open rooms: not what was being watched, nor a game that has since ended.
        let ids = self.rooms.iter().map(|room| room.state().room);
        let dropped: Vec<RoomId> = ids.filter(|id| !welcome.rooms.contains(id)).collect();
        dropped.into_iter().try_for_each(|id| self.ask_for_state(id))
    }

    fn refused(&mut self, id: i64, request: Request, error: boardwire_protocol::Error, now: Instant) -> Event {
        // Rate-limited chat is reported as refused, since a retry would deliver it late.
        let is_chat = matches!(request, Request::Chat(_));
        if error.code == ErrorCode::Unavailable && matches!(request, Request::Queue(_) | Request::Create(_)) {
            self.doubtful = Some(id);
        }
        let is_passing = match error.code {
            ErrorCode::Unavailable => true,
            ErrorCode::RateLimited => !is_chat,
            // The first attempt worked, and its `state` is on the way.
            ErrorCode::AlreadyPlaying => self.doubtful == Some(id) && !self.is_seated(),
            _ => false,
        };
        if is_passing {
            let pause = Duration::from_millis(error.retry_after_ms.unwrap_or(RETRY_PAUSE_MS).into());
            self.outbox.hold(id, request, now + pause);
            return Event::Delayed(error);
        }
        self.mark_pending(&request, false);
        if let (Request::Watch(gone) | Request::Leave(gone), ErrorCode::NoSuchRoom) = (&request, error.code) {
            self.forget(gone);
        }
        Event::Refused { request, error }
    }

    fn is_seated(&self) -> bool {
        self.rooms.iter().any(|room| is_open_seat(room.state()))
    }

    /// In an outage a ticket's game can be aborted before it is heard of.
    fn queue_again_if_missed(&mut self, message: &Message) {
        if let Message::State(state) = message
            && state.seat.is_some()
            && state.status == Status::Finished
            && self.room(state.room).is_none()
            && let Some(queue) = self.ticket.take()
        {
            // If the outbox is full, the application has already been told of the backlog.
            let _ = self.outbox.push(Request::Queue(queue));
        }
    }

    /// False for an event that does not fit its room, whose state is then asked for instead.
    fn apply(&mut self, message: &Message) -> bool {
        match message {
            Message::State(state) => self.replace(state),
            Message::Unqueued(_) => self.ticket = None,
            Message::Invitation(invitation) => {
                self.invitations.retain(|known| known.room != invitation.room);
                self.invitations.push((**invitation).clone());
                self.invitations.drain(..self.invitations.len().saturating_sub(MAX_ROOMS));
            }
            Message::InvitationClosed(closed) => self.invitations.retain(|known| known.room != closed.room),
            _ => {
                if let Some(id) = message.room()
                    && self.room_mut(id).is_some_and(|room| !room.apply(message))
                {
                    // If the outbox is full, the room's next event will not fit either and will ask again.
                    let _ = self.ask_for_state(id);
                    return false;
                }
            }
        }
        true
    }

    fn replace(&mut self, state: &State) {
        let room = Room::from(state.clone());
        if let Some(known) = self.room_mut(state.room) {
            let lost = lost_move(known, &room);
            *known = room;
            if let Some(lost) = lost.filter(|lost| !self.outbox.requests().any(|sent| sent == lost)) {
                // If the outbox is full, the room shows no move pending and the player is asked again.
                let _ = self.outbox.push(lost);
            }
        } else {
            if is_open_seat(state) {
                self.ticket = None;
                self.doubtful.take().and_then(|id| self.outbox.settle(id));
            }
            if self.rooms.len() == MAX_ROOMS {
                let finished = self.rooms.iter().position(|room| room.state().status == Status::Finished);
                self.rooms.remove(finished.unwrap_or(0));
            }
            self.rooms.push(room);
        }
        let plays: Vec<Request> = self
            .outbox
            .requests()
            .filter(|sent| matches!(sent, Request::Move(_) | Request::Step(_)))
            .cloned()
            .collect();
        plays.iter().for_each(|request| self.mark_pending(request, true));
    }

    /// If `request` is the move or the step that its room awaits, sets whether the room shows it as pending.
    fn mark_pending(&mut self, request: &Request, is_pending: bool) {
        match request {
            Request::Move(made) => {
                if let Some(room) = self.room_in_play(&made.room)
                    && (u64::from(room.state().turn), room.state().takebacks) == (made.turn, made.takebacks)
                {
                    room.set_pending(is_pending.then_some(made.chosen));
                }
            }
            Request::Step(taken) => {
                if let Some(room) = self.room_in_play(&taken.room).filter(|room| room.steps_taken() == taken.step) {
                    room.set_step_pending(is_pending);
                }
            }
            _ => {}
        }
    }

    fn room_in_play(&mut self, named: &str) -> Option<&mut Room> {
        self.room_mut(named.parse().ok()?).filter(|room| room.state().status == Status::Playing)
    }

    fn ask_for_state(&mut self, id: RoomId) -> Result<(), Error> {
        let room = InRoom::new(id.to_string());
        let settles_it =
            |sent: &Request| matches!(sent, Request::Watch(named) | Request::Leave(named) if *named == room);
        if self.outbox.requests().any(settles_it) { Ok(()) } else { self.outbox.push(Request::Watch(room)) }
    }

    fn forget(&mut self, named: &InRoom) {
        self.rooms.retain(|room| named.room.parse() != Ok(room.state().room));
    }

    fn room_mut(&mut self, id: RoomId) -> Option<&mut Room> {
        self.rooms.iter_mut().find(|room| room.state().room == id)
    }
}

fn is_open_seat(state: &State) -> bool {
    state.seat.is_some() && state.status != Status::Finished
}

/// A secret move that the server acknowledged and then lost in a crash. In real time it is left to the player, since
/// sending it would set the snakes off before they are ready.
fn lost_move(before: &Room, now: &Room) -> Option<Request> {
    let state = now.state();
    let is_same_turn = (state.turn, state.takebacks) == (before.state().turn, before.state().takebacks);
    let is_asked_again = now.awaited_seat().is_some() && is_same_turn;
    let chosen = before.state().pending.filter(|_| is_asked_again && !state.clock.is_real_time())?;
    let mut lost = MakeMove::new(state.room.to_string(), state.turn.into(), chosen);
    lost.takebacks = state.takebacks;
    Some(Request::Move(lost))
}
