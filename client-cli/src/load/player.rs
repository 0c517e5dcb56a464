//! A bot that queues, plays the game, and queues again.

use std::collections::VecDeque;
use std::rc::Rc;

use boardwire_games::Seat;
use boardwire_protocol::message::Welcome;
use boardwire_protocol::{Error, ErrorCode, Message, Request, RoomId, State, Status};
use tokio::time::Instant;

use super::active_game::ActiveGame;
use super::bot::Role;
use super::follower::{Follower, in_room};
use super::queue_state::QueueState;
use super::run::Run;

/// As many as a bot may sit in at once.
const ENDINGS_REMEMBERED: usize = 16;

pub(super) struct Player {
    run: Rc<Run>,
    /// One at most, unless a `queue` that had to be repeated worked both times.
    games: Vec<ActiveGame>,
    ended: VecDeque<RoomId>,
    to_leave: Vec<RoomId>,
    queue: QueueState,
    seeking_since: Option<Instant>,
}

impl Player {
    pub(super) fn new(run: Rc<Run>) -> Player {
        let (games, ended, to_leave, queue) = Default::default();
        Player { run, games, ended, to_leave, queue, seeking_since: None }
    }

    fn find(&self, room: RoomId) -> Option<usize> {
        self.games.iter().position(|game| game.follower.room == room)
    }

    fn handle_state(&mut self, state: &State, now: Instant) {
        let room = state.room;
        if let Some(index) = self.find(room) {
            // Only a room that was stalled or moved sends its state unasked.
            if self.games[index].is_current() {
                self.run.stats.borrow_mut().record_disruption(now);
            }
        } else if !self.ended.contains(&room) {
            if let Some(seat) = state.seat {
                self.join_game(state, seat, now);
            }
        } else if state.status != Status::Finished {
            self.run.stats.borrow_mut().mismatch(format_args!("room {room}: a game that had ended is in play again"));
        }
    }

    fn join_game(&mut self, state: &State, seat: Seat, now: Instant) {
        if !self.queue.matched() {
            self.run.stats.borrow_mut().second_game(state.room);
        }
        if let Some(since) = self.seeking_since.take() {
            self.run.stats.borrow_mut().matched(now - since);
        }
        if state.status == Status::Finished {
            self.run.stats.borrow_mut().record_disruption(now);
        }
        let run = &self.run;
        let joined = run.games.borrow_mut().join(state, &run.args, &run.game, &run.name, &run.stats.borrow(), now);
        match joined {
            Ok(log) => self.games.push(ActiveGame::new(Follower::new(log, Some(seat)), seat)),
            Err(fault) => self.run.fail(fault),
        }
    }

    fn leave_game(&mut self, index: usize, now: Instant) {
        let game = self.games.remove(index);
        let room = game.follower.room;
        self.to_leave.extend(game.ended_unseen.then_some(room));
        self.ended.truncate(ENDINGS_REMEMBERED - 1);
        self.ended.push_front(room);
        self.run.games.borrow_mut().leave(room, &mut self.run.stats.borrow_mut(), now);
    }

    fn refused(&mut self, error: &Error, now: Instant) {
        // These lost a race with the end of the game, or with a match.
        if matches!(error.code, ErrorCode::GameOver | ErrorCode::AlreadyPlaying) {
            return;
        }
        self.run.stats.borrow_mut().refused(error.code);
        let Some(room) = &error.room else {
            if self.games.is_empty() {
                self.queue.unqueued();
                let refusal = boardwire_client::Error::Refused(error.clone());
                self.run.fail(anyhow::Error::from(refusal).context("cannot queue"));
            }
            return;
        };
        let Some(index) = room.parse().ok().and_then(|room| self.find(room)) else { return };
        self.games[index].follower.refused(error.code, &mut self.run.stats.borrow_mut());
        if error.code == ErrorCode::NoSuchRoom {
            self.leave_game(index, now);
        }
    }
}

impl Role for Player {
    fn disconnected(&mut self) {
        self.games.iter_mut().for_each(ActiveGame::connection_lost);
        self.to_leave.clear();
    }

    fn connected(&mut self, welcome: &Welcome) {
        self.ask_again();
        for game in &mut self.games {
            game.ended_unseen = !welcome.rooms.contains(&game.follower.room);
        }
        let is_new = |&room: &RoomId| self.find(room).is_none() && !self.ended.contains(&room);
        let is_held = welcome.ticket.is_some() || welcome.rooms.iter().any(is_new);
        self.queue.resumed(is_held);
    }

    fn handle_message(&mut self, message: &Message, now: Instant) {
        match message {
            Message::Error(error) => self.refused(error, now),
            Message::Queued(_) => self.queue.queued(),
            Message::Unqueued(_) | Message::Pong => self.queue.unqueued(),
            Message::State(state) => self.handle_state(state, now),
            _ => {}
        }
        let Some(index) = message.room().and_then(|room| self.find(room)) else { return };
        let is_over = self.games[index].follower.handle_message(message, &mut self.run.stats.borrow_mut(), now);
        if is_over { self.leave_game(index, now) } else { self.games[index].react(message, now) }
    }

    fn ask_again(&mut self) {
        self.games.iter_mut().for_each(|game| game.ask_again(Instant::now()));
        self.queue.mark_in_doubt();
    }

    fn next_request(&mut self, now: Instant) -> Option<Request> {
        let is_stopping = self.run.is_stopping();
        if let Some(room) = self.to_leave.pop() {
            Some(Request::Leave(in_room(room)))
        } else if self.games.is_empty() {
            if !is_stopping {
                self.seeking_since.get_or_insert(now);
            }
            self.queue.next_request(&self.run.args, is_stopping)
        } else {
            self.games.iter_mut().find_map(|game| game.next_request(is_stopping, now))
        }
    }

    fn wake_at(&self, now: Instant) -> Option<Instant> {
        self.games.iter().filter_map(|game| game.wake_at(now)).min()
    }

    fn expects_news(&self) -> bool {
        self.queue.expects_news() || self.games.iter().any(ActiveGame::expects_news)
    }

    fn is_in_game(&self) -> bool {
        !self.games.is_empty()
    }

    fn is_idle(&self) -> bool {
        self.games.is_empty() && self.queue.is_idle()
    }
}

impl Drop for Player {
    /// A wait that never ended is timed too, so that a server that has stopped matching shows in the results.
    fn drop(&mut self) {
        if let Some(since) = self.seeking_since {
            self.run.stats.borrow_mut().matched(since.elapsed());
        }
    }
}
