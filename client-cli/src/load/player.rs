//! A bot that queues, plays the game, and queues again.

use std::collections::VecDeque;
use std::rc::Rc;

use boardwire_games::Seat;
use boardwire_protocol::message::Welcome;
use boardwire_protocol::{Error, ErrorCode, Message, Request, RoomId, State, Status};
use tokio::time::Instant;

use super::bot::Role;
use super::follower::{Follower, in_room};
use super::run::Run;
use super::seated::Seated;
use super::seeker::Seeker;

/// As many as a bot may sit in at once.
const ENDINGS_REMEMBERED: usize = 16;

pub(super) struct Player {
    run: Rc<Run>,
    /// One at most, unless a `queue` that had to be repeated worked both times.
    games: Vec<Seated>,
    ended: VecDeque<RoomId>,
    to_leave: Vec<RoomId>,
    seeker: Seeker,
    seeking_since: Option<Instant>,
}

impl Player {
    pub(super) fn new(run: Rc<Run>) -> Player {
        let (games, ended, to_leave, seeker) = Default::default();
        Player { run, games, ended, to_leave, seeker, seeking_since: None }
    }

    fn find(&self, room: RoomId) -> Option<usize> {
        self.games.iter().position(|game| game.follower.room == room)
    }

    fn hear_state(&mut self, state: &State, now: Instant) {
        let room = state.room;
        if let Some(index) = self.find(room) {
            // Only a room that was stalled or moved sends its state unasked.
            if self.games[index].is_current() {
                self.run.tally.borrow_mut().upset(now);
            }
        } else if !self.ended.contains(&room) {
            state.seat.into_iter().for_each(|seat| self.sit_down(state, seat, now));
        } else if state.status != Status::Finished {
            self.run.tally.borrow_mut().mismatch(format_args!("room {room}: a game that had ended is in play again"));
        }
    }

    fn sit_down(&mut self, state: &State, seat: Seat, now: Instant) {
        if !self.seeker.matched() {
            self.run.tally.borrow_mut().second_game(state.room);
        }
        if let Some(since) = self.seeking_since.take() {
            self.run.tally.borrow_mut().matched(now - since);
        }
        if state.status == Status::Finished {
            self.run.tally.borrow_mut().upset(now);
        }
        match self.run.games.borrow_mut().join(state, &self.run, now) {
            Ok(ledger) => self.games.push(Seated::new(Follower::new(ledger, Some(seat)), seat)),
            Err(fault) => self.run.fail(fault),
        }
    }

    fn get_up(&mut self, index: usize, now: Instant) {
        let game = self.games.remove(index);
        let room = game.follower.room;
        self.to_leave.extend(game.ended_unseen.then_some(room));
        self.ended.truncate(ENDINGS_REMEMBERED - 1);
        self.ended.push_front(room);
        self.run.games.borrow_mut().leave(room, &mut self.run.tally.borrow_mut(), now);
    }

    fn refused(&mut self, error: &Error, now: Instant) {
        // These lost a race with the end of the game, or with a match.
        if matches!(error.code, ErrorCode::GameOver | ErrorCode::AlreadyPlaying) {
            return;
        }
        self.run.tally.borrow_mut().refused(error.code);
        let Some(room) = &error.room else {
            if self.games.is_empty() {
                self.seeker.unqueued();
                let refusal = boardwire_client::Error::Refused(error.clone());
                self.run.fail(anyhow::Error::from(refusal).context("cannot queue"));
            }
            return;
        };
        let Some(index) = room.parse().ok().and_then(|room| self.find(room)) else { return };
        self.games[index].follower.refused(error.code, &mut self.run.tally.borrow_mut());
        if error.code == ErrorCode::NoSuchRoom {
            self.get_up(index, now);
        }
    }
}

impl Role for Player {
    fn disconnected(&mut self) {
        self.games.iter_mut().for_each(Seated::lose_touch);
        self.to_leave.clear();
    }

    fn connected(&mut self, welcome: &Welcome) {
        self.ask_again();
        for game in &mut self.games {
            game.ended_unseen = !welcome.rooms.contains(&game.follower.room);
        }
        let is_new = |&room: &RoomId| self.find(room).is_none() && !self.ended.contains(&room);
        let is_held = welcome.ticket.is_some() || welcome.rooms.iter().any(is_new);
        self.seeker.resumed(is_held);
    }

    fn hear(&mut self, message: &Message, now: Instant) {
        match message {
            Message::Error(error) => self.refused(error, now),
            Message::Queued(_) => self.seeker.queued(),
            Message::Unqueued(_) | Message::Pong => self.seeker.unqueued(),
            Message::State(state) => self.hear_state(state, now),
            _ => {}
        }
        let Some(index) = message.room().and_then(|room| self.find(room)) else { return };
        let is_over = self.games[index].follower.hear(message, &mut self.run.tally.borrow_mut(), now);
        if is_over { self.get_up(index, now) } else { self.games[index].react(message, now) }
    }

    fn ask_again(&mut self) {
        self.games.iter_mut().for_each(|game| game.ask_again(Instant::now()));
        self.seeker.doubt();
    }

    fn next_request(&mut self, now: Instant) -> Option<Request> {
        let is_stopping = self.run.is_stopping();
        if let Some(room) = self.to_leave.pop() {
            Some(Request::Leave(in_room(room)))
        } else if self.games.is_empty() {
            if !is_stopping {
                self.seeking_since.get_or_insert(now);
            }
            self.seeker.next_request(&self.run.args, is_stopping)
        } else {
            self.games.iter_mut().find_map(|game| game.next_request(is_stopping, now))
        }
    }

    fn wake_at(&self, now: Instant) -> Option<Instant> {
        self.games.iter().filter_map(|game| game.wake_at(now)).min()
    }

    fn expects_news(&self) -> bool {
        self.seeker.expects_news() || self.games.iter().any(Seated::expects_news)
    }

    fn is_in_game(&self) -> bool {
        !self.games.is_empty()
    }

    fn is_idle(&self) -> bool {
        self.games.is_empty() && self.seeker.is_idle()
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
