//! Handles the server's messages and the connection's events.

use std::time::Duration;

use anyhow::{Result, anyhow};
use boardwire_client::Event;
use boardwire_protocol::message::Ticket;
use boardwire_protocol::request::{Create, Opponent};
use boardwire_protocol::{Error, ErrorCode, Message, Offer, Request, State, Status, printable};
use tokio::time::Instant;

use super::{OnlineBackend, Rematch};
use crate::errors::GET_AN_ACCOUNT;
use crate::online::goal::Goal;
use crate::online::news;
use crate::online::saved::Location;
use crate::view::Notification;

const WAIT_FOR_TOURNAMENT_GAME: Duration = Duration::from_secs(2);

impl OnlineBackend {
    pub(super) fn handle_event(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Message(message) => self.receive(&message)?,
            Event::Refused { request, error } => self.refused(&request, &error)?,
            Event::Delayed(error) if !self.delayed => {
                self.delayed = true;
                self.notice(format!("Trying again shortly: {}.", printable(&error.message)));
            }
            Event::Disconnected(cause) => self.notice(format!("Connection lost: {cause}. Trying to get back.")),
            Event::Reconnected => {
                self.notice("Connected again.");
                self.save();
            }
            _ => {}
        }
        self.delayed &= !self.client.is_settled();
        Ok(())
    }

    fn receive(&mut self, message: &Message) -> Result<()> {
        match message {
            Message::State(state) => return self.follow(state),
            Message::Queued(ticket) => self.check_ticket(Some(ticket)),
            Message::Unqueued(_) => self.check_ticket(None),
            Message::Invitation(_) => self.tell_of_invitations(),
            Message::Tournament(news) => self.handle_tournament_news(news),
            _ => {}
        }
        let Some(state) = self.state().filter(|state| message.room() == Some(state.room)) else { return Ok(()) };
        let is_withdrawing = self.rematch == Rematch::Withdrawing;
        let (seat, last_chat) = (state.seat, state.chat.last().cloned());
        let notification = news::about(message, state, is_withdrawing);
        self.notifications.extend(notification);
        match message {
            Message::Chat(_) => {
                self.notifications.extend(last_chat.as_ref().map(news::chat_line));
                self.last_chat = last_chat;
            }
            Message::Declined(news) if news.offer == Offer::Rematch && seat == Some(news.seat) => {
                self.rematch = if is_withdrawing { Rematch::Possible } else { Rematch::Declined };
            }
            Message::Offered(news) if news.offer == Offer::Rematch => self.rematch = Rematch::Possible,
            Message::Rematched(news) if seat.is_none() => self.client.send(Goal::Watch(news.next_room).request())?,
            _ => {}
        }
        Ok(())
    }

    /// A player has one ticket, so waiting on after another process has replaced or withdrawn it would never end.
    fn check_ticket(&mut self, ticket: Option<&Ticket>) {
        let is_waiting = self.room.is_none() && self.client.is_settled();
        let has_conflict = is_waiting && self.goal.conflicts_with(ticket);
        self.search_ends_at = has_conflict.then(|| Instant::now() + WAIT_FOR_TOURNAMENT_GAME);
    }

    /// Whether to move on to this room. A game in play is never left for another.
    fn comes_next(&self, state: &State) -> bool {
        let Some(current) = self.state() else {
            return self.room.is_none() && (self.goal.matches_room(state) || self.is_tournament_game_to_play(state));
        };
        if matches!(self.goal, Goal::Tournament(_)) || self.is_tournament_game_to_play(state) {
            return current.status == Status::Finished && self.is_tournament_game_to_play(state);
        }
        // A rematch's state can come before the news of it.
        let is_new_seat = !self.is_watching() && state.seat.is_some() && state.status != Status::Finished;
        let could_be_rematch = is_new_seat && current.status == Status::Finished && current.game == state.game;
        could_be_rematch || current.next_room == Some(state.room)
    }

    fn is_tournament_game_to_play(&self, state: &State) -> bool {
        match self.goal {
            Goal::Tournament(_) if self.goal.matches_room(state) => true,
            _ => self.is_own_tournament_game(state) && !self.is_watching(),
        }
    }

    fn follow(&mut self, state: &State) -> Result<()> {
        if self.is_own_tournament_game(state) && self.room != Some(state.room) {
            self.countdown = None;
        }
        if self.room != Some(state.room) {
            if !self.comes_next(state) {
                if self.is_tournament_game_to_play(state) {
                    self.next_game = Some(state.room);
                } else if self.is_own_tournament_game(state) {
                    self.notice(format!("Your tournament game has begun. Run `boardwire join {}` now.", state.room));
                }
                return Ok(());
            }
            self.leave_room()?;
            (self.room, self.search_ends_at) = (Some(state.room), None);
        }
        self.catch_up_on(&state.chat);
        let hosting = self.location.hosting.take().filter(|_| state.status == Status::Waiting);
        self.location = Location { game: Some(state.game.clone()), room: Some(state.room), hosting };
        self.save();
        Ok(())
    }

    fn refused(&mut self, request: &Request, error: &Error) -> Result<()> {
        // The server's messages count rows from the top, which the board on the screen may not.
        let cause = match error.code {
            ErrorCode::CellTaken if !self.client.welcome().player.bot => "that cell is already taken".into(),
            ErrorCode::ForbiddenMove if !self.client.welcome().player.bot => "that point is forbidden for black".into(),
            _ => printable(&error.message),
        };
        match (request, error.code) {
            (Request::Watch(_), ErrorCode::NoSuchRoom) if self.room.is_some() => {
                Err(anyhow!("the server no longer has this game"))
            }
            (Request::Join(named), ErrorCode::RoomFull) => {
                Err(anyhow!("{cause}; you can follow it with `boardwire watch {}`", named.room))
            }
            (
                Request::Create(Create { opponent: Some(Opponent { player: Some(name), .. }), .. }),
                ErrorCode::NotFound,
            ) => Err(anyhow!("no account is named {}. To invite a guest, run `boardwire host`", printable(name))),
            (Request::Chat(said), _) => {
                self.notifications.push(Notification::ChatRefused { text: said.text.clone(), cause });
                Ok(())
            }
            (_, ErrorCode::AccountRequired) => Err(anyhow!("{cause}; {GET_AN_ACCOUNT}")),
            (Request::Queue(_) | Request::Create(_) | Request::Join(_) | Request::Watch(_), _) => Err(anyhow!(cause)),
            // These lost a race with something that the player is about to see anyway.
            (Request::Leave(_) | Request::Unqueue, _) | (_, ErrorCode::GameOver | ErrorCode::WrongTurn) => Ok(()),
            _ => {
                if matches!(request, Request::Offer(about) if about.offer == Offer::Rematch) {
                    self.rematch = Rematch::Declined;
                }
                self.notifications.push(Notification::Refusal(cause));
                Ok(())
            }
        }
    }
}
