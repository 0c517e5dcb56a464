//! What the table makes of each thing that the server says.

use std::time::Duration;

use anyhow::{Result, anyhow};
use boardwire_client::Event;
use boardwire_protocol::message::Ticket;
use boardwire_protocol::{Error, ErrorCode, Message, Offer, Request, State, Status, printable};
use tokio::time::Instant;

use super::{OnlineTable, Rematch};
use crate::advice::GET_AN_ACCOUNT;
use crate::online::news;
use crate::online::saved::Whereabouts;
use crate::online::wish::Wish;
use crate::view::Remark;

const WAIT_FOR_TOURNAMENT_GAME: Duration = Duration::from_secs(2);

impl OnlineTable {
    pub(super) fn hear(&mut self, event: Event) -> Result<()> {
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
            Message::Tournament(news) => self.hear_from_tournament(news),
            _ => {}
        }
        let Some(state) = self.state().filter(|state| message.room() == Some(state.room)) else { return Ok(()) };
        let is_withdrawing = self.rematch == Rematch::Withdrawing;
        let (seat, last_chat) = (state.seat, state.chat.last().cloned());
        let remark = news::about(message, state, is_withdrawing);
        self.remarks.extend(remark);
        match message {
            Message::Chat(_) => {
                self.remarks.extend(last_chat.as_ref().map(news::chat_line));
                self.last_chat = last_chat;
            }
            Message::Declined(news) if news.offer == Offer::Rematch && seat == Some(news.seat) => {
                self.rematch = if is_withdrawing { Rematch::Possible } else { Rematch::Declined };
            }
            Message::Offered(news) if news.offer == Offer::Rematch => self.rematch = Rematch::Possible,
            Message::Rematched(news) if seat.is_none() => self.client.send(Wish::Watch(news.next_room).request())?,
            _ => {}
        }
        Ok(())
    }

    /// A player has one ticket, so waiting on after another copy has replaced or withdrawn it would never end.
    fn check_ticket(&mut self, ticket: Option<&Ticket>) {
        let is_waiting = self.room.is_none() && self.client.is_settled();
        let is_thwarted = is_waiting && self.wish.is_thwarted_by(ticket);
        self.search_ends_at = is_thwarted.then(|| Instant::now() + WAIT_FOR_TOURNAMENT_GAME);
    }

    /// Whether to move on to this room. A game in play is never left for another.
    fn comes_next(&self, state: &State) -> bool {
        let Some(current) = self.state() else {
            return self.room.is_none() && (self.wish.is_met_in(state) || self.is_tournament_game_to_play(state));
        };
        if matches!(self.wish, Wish::Tournament(_)) || self.is_tournament_game_to_play(state) {
            return current.status == Status::Finished && self.is_tournament_game_to_play(state);
        }
        // A rematch's state can come before the news of it.
        let is_new_seat = !self.is_watching() && state.seat.is_some() && state.status != Status::Finished;
        let could_be_rematch = is_new_seat && current.status == Status::Finished && current.game == state.game;
        could_be_rematch || current.next_room == Some(state.room)
    }

    fn is_tournament_game_to_play(&self, state: &State) -> bool {
        match self.wish {
            Wish::Tournament(_) if self.wish.is_met_in(state) => true,
            _ => self.is_called_to(state) && !self.is_watching(),
        }
    }

    fn follow(&mut self, state: &State) -> Result<()> {
        if self.is_called_to(state) && self.room != Some(state.room) {
            self.countdown = None;
        }
        if self.room != Some(state.room) {
            if !self.comes_next(state) {
                if self.is_tournament_game_to_play(state) {
                    self.next_game = Some(state.room);
                } else if self.is_called_to(state) {
                    self.notice(format!("Your tournament game has begun. Run `boardwire join {}` now.", state.room));
                }
                return Ok(());
            }
            self.leave_room()?;
            (self.room, self.search_ends_at) = (Some(state.room), None);
        }
        self.catch_up_on(&state.chat);
        let hosting = self.whereabouts.hosting.take().filter(|_| state.status == Status::Waiting);
        self.whereabouts = Whereabouts { game: Some(state.game.clone()), room: Some(state.room), hosting };
        self.save();
        Ok(())
    }

    fn refused(&mut self, request: &Request, error: &Error) -> Result<()> {
        let cause = printable(&error.message);
        match (request, error.code) {
            (Request::Watch(_), ErrorCode::NoSuchRoom) if self.room.is_some() => {
                Err(anyhow!("the server no longer has this game"))
            }
            (Request::Join(named), ErrorCode::RoomFull) => {
                Err(anyhow!("{cause}; you can follow it with `boardwire watch {}`", named.room))
            }
            (Request::Chat(said), _) => {
                self.remarks.push(Remark::Unsaid { text: said.text.clone(), cause });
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
                self.remarks.push(Remark::Refusal(cause));
                Ok(())
            }
        }
    }
}
