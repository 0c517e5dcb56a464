//! A bot that watches the featured game, and then the next.

use std::rc::Rc;
use std::time::Duration;

use boardwire_protocol::message::Welcome;
use boardwire_protocol::{Message, Request, RoomId};
use tokio::time::Instant;

use super::bot::Role;
use super::follower::{Follower, in_room};
use super::run::Run;

/// How often to look for a game while there is none.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

pub(super) struct Spectator {
    run: Rc<Run>,
    follower: Option<Follower>,
    has_asked: bool,
    to_leave: Option<RoomId>,
    last_room: Option<RoomId>,
}

impl Spectator {
    pub(super) fn new(run: Rc<Run>) -> Spectator {
        Spectator { run, follower: None, has_asked: false, to_leave: None, last_room: None }
    }

    fn move_on(&mut self) {
        self.last_room = self.follower.take().map(|follower| follower.room);
        (self.to_leave, self.has_asked) = (self.last_room, false);
    }
}

impl Role for Spectator {
    fn disconnected(&mut self) {
        if let Some(follower) = &mut self.follower {
            follower.connection_lost();
        }
    }

    fn connected(&mut self, _: &Welcome) {
        self.ask_again();
    }

    fn handle_message(&mut self, message: &Message, now: Instant) {
        let Some(follower) = &mut self.follower else { return };
        let is_over = if let Message::Error(error) = message {
            self.run.stats.borrow_mut().refused(error.code);
            error.room.as_deref() == Some(follower.room.as_str())
        } else {
            message.room() == Some(follower.room)
                && follower.handle_message(message, &mut self.run.stats.borrow_mut(), now)
        };
        if is_over {
            self.move_on();
        }
    }

    fn ask_again(&mut self) {
        self.has_asked = false;
    }

    fn next_request(&mut self, _: Instant) -> Option<Request> {
        if let Some(room) = self.to_leave.take() {
            return Some(Request::Leave(in_room(room)));
        }
        if self.follower.is_none() && !self.run.is_stopping() {
            let featured = self.run.games.borrow_mut().featured();
            let unseen = featured.filter(|log| Some(log.borrow().room) != self.last_room);
            self.follower = unseen.map(|log| Follower::new(log, None));
        }
        let room = self.follower.as_ref()?.room;
        (!std::mem::replace(&mut self.has_asked, true)).then(|| Request::Watch(in_room(room)))
    }

    fn wake_at(&self, now: Instant) -> Option<Instant> {
        self.follower.is_none().then(|| now + POLL_INTERVAL)
    }

    fn expects_news(&self) -> bool {
        self.follower.as_ref().is_some_and(Follower::is_behind)
    }

    fn is_in_game(&self) -> bool {
        self.follower.is_some()
    }

    fn is_idle(&self) -> bool {
        self.follower.is_none()
    }
}

impl Drop for Spectator {
    fn drop(&mut self) {
        if let Some(follower) = &self.follower {
            follower.give_up_watching(&mut self.run.stats.borrow_mut(), Instant::now());
        }
    }
}
