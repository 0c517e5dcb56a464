//! A bot that queues, plays one game, and queues again.

use std::rc::Rc;

use boardwire_games::Seat;
use boardwire_protocol::message::Welcome;
use boardwire_protocol::request::Queue;
use boardwire_protocol::{Error, ErrorCode, Message, Request, State, Status};
use tokio::time::Instant;

use super::bot::Role;
use super::follower::{Follower, in_room};
use super::run::Run;
use super::seated::Seated;

pub(super) struct Player {
    run: Rc<Run>,
    game: Option<Seated>,
    ticket: Ticket,
    seeking_since: Option<Instant>,
    /// A request about a room other than the game's.
    errand: Option<Box<Request>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Ticket {
    None,
    Held,
    Withdrawing,
}

impl Player {
    pub(super) fn new(run: Rc<Run>) -> Player {
        Player { run, game: None, ticket: Ticket::None, seeking_since: None, errand: None }
    }

    fn sit_down(&mut self, state: &State, seat: Seat, now: Instant) {
        if self.game.is_some() {
            self.run.tally.borrow_mut().error("second_game");
            self.errand = Some(Box::new(Request::Resign(in_room(state.room))));
            return;
        }
        self.ticket = Ticket::None;
        if let Some(since) = self.seeking_since.take() {
            self.run.tally.borrow_mut().matched(now - since);
        }
        match self.run.games.borrow_mut().join(state, &self.run, now) {
            Ok(ledger) => self.game = Some(Seated::new(Follower::new(ledger, Some(seat)), seat)),
            Err(fault) => self.run.fail(fault),
        }
    }

    fn get_up(&mut self, now: Instant) {
        let Some(game) = self.game.take() else { return };
        if game.ended_unseen {
            self.errand = Some(Box::new(Request::Leave(in_room(game.follower.room))));
        }
        self.run.games.borrow_mut().leave(game.follower.room, &mut self.run.tally.borrow_mut(), now);
    }

    fn refused(&mut self, error: &Error, now: Instant) {
        // These lost a race with the end of the game, or `unqueue` with a match.
        if matches!(error.code, ErrorCode::GameOver | ErrorCode::AlreadyPlaying)
            && (error.room.is_some() || self.run.is_stopping())
        {
            return;
        }
        self.run.tally.borrow_mut().refused(error.code);
        let Some(game) = self.game.as_mut().filter(|game| error.room.as_deref() == Some(game.follower.room.as_str()))
        else {
            if error.room.is_none() && self.game.is_none() {
                self.ticket = Ticket::None;
                self.run
                    .fail(anyhow::Error::from(boardwire_client::Error::Refused(error.clone())).context("cannot queue"));
            }
            return;
        };
        game.follower.refused(error.code, &mut self.run.tally.borrow_mut());
        if error.code == ErrorCode::NoSuchRoom {
            self.get_up(now);
        }
    }

    fn seek(&mut self, now: Instant) -> Option<Request> {
        match (self.ticket, self.run.is_stopping()) {
            (Ticket::None, false) => {
                self.ticket = Ticket::Held;
                self.seeking_since.get_or_insert(now);
                let mut queue = Queue::new(self.run.args.game.id().into());
                queue.clock = self.run.args.clock;
                Some(Request::Queue(queue))
            }
            // Just closing could leave behind a game that was already on its way.
            (Ticket::Held, true) => {
                self.ticket = Ticket::Withdrawing;
                Some(Request::Unqueue)
            }
            _ => None,
        }
    }
}

impl Role for Player {
    fn disconnected(&mut self) {
        if let Some(game) = &mut self.game {
            game.lose_touch();
        }
    }

    fn connected(&mut self, welcome: &Welcome) {
        self.ask_again();
        match &mut self.game {
            Some(game) => game.ended_unseen = !welcome.rooms.contains(&game.follower.room),
            None if welcome.ticket.is_some() || !welcome.rooms.is_empty() => self.ticket = Ticket::Held,
            None => self.ticket = Ticket::None,
        }
    }

    fn hear(&mut self, message: &Message, now: Instant) {
        let room = self.game.as_ref().map(|game| game.follower.room);
        match message {
            Message::Error(error) => self.refused(error, now),
            Message::Unqueued(_) => self.ticket = Ticket::None,
            Message::State(state) if Some(state.room) != room && state.status == Status::Playing => {
                state.seat.into_iter().for_each(|seat| self.sit_down(state, seat, now));
            }
            _ => {}
        }
        let Some(game) = self.game.as_mut().filter(|game| message.room() == Some(game.follower.room)) else { return };
        let is_over = game.follower.hear(message, &mut self.run.tally.borrow_mut(), now);
        if is_over { self.get_up(now) } else { game.react(message, now) }
    }

    fn ask_again(&mut self) {
        match &mut self.game {
            Some(game) => game.ask_again(Instant::now()),
            None => self.ticket = Ticket::None,
        }
    }

    fn next_request(&mut self, now: Instant) -> Option<Request> {
        self.errand.take().map(|errand| *errand).or_else(|| match &mut self.game {
            Some(game) => game.next_request(self.run.is_stopping(), now),
            None => self.seek(now),
        })
    }

    fn wake_at(&self, now: Instant) -> Option<Instant> {
        self.game.as_ref()?.wake_at(now)
    }

    fn is_in_game(&self) -> bool {
        self.game.is_some()
    }

    fn is_idle(&self) -> bool {
        self.game.is_none() && self.ticket == Ticket::None
    }
}

impl Drop for Player {
    /// A server that has stopped matching must show in the times.
    fn drop(&mut self) {
        if let Some(since) = self.seeking_since {
            self.run.tally.borrow_mut().matched(since.elapsed());
        }
    }
}
