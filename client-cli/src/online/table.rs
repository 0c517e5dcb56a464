//! Follows one room at a time on a server: the one wished for, and then its rematches.

use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use boardwire_client::{Client, Event};
use boardwire_games::GameKind;
use boardwire_protocol::message::Ticket;
use boardwire_protocol::request::{AboutOffer, InRoom, Say};
use boardwire_protocol::{ChatLine, Error, ErrorCode, Message, Offer, Request, RoomId, State, Status, printable};
use tokio::time::timeout;

use super::saved::{Saved, Slot, Whereabouts};
use super::wish::Wish;
use super::{arrival, news};
use crate::advice::{GET_AN_ACCOUNT, explain};
use crate::clock_text;
use crate::driver::{Action, Table};
use crate::view::{Game, Online, Remark, View};

const LEAVING_TIMEOUT: Duration = Duration::from_secs(3);

pub(crate) struct OnlineTable {
    client: Client,
    wish: Wish,
    whereabouts: Whereabouts,
    slot: Option<Slot>,
    room: Option<RoomId>,
    last_chat: Option<ChatLine>,
    rematch_declined: bool,
    /// Whether the server is putting requests off and that has been said.
    delayed: bool,
    remarks: Vec<Remark>,
}

impl OnlineTable {
    pub(super) fn new(
        client: Client,
        whereabouts: Whereabouts,
        wish: Wish,
        slot: Option<Slot>,
        remarks: Vec<Remark>,
    ) -> Self {
        let (room, last_chat, rematch_declined, delayed) = (None, None, false, false);
        let mut table =
            OnlineTable { client, wish, whereabouts, slot, room, last_chat, rematch_declined, delayed, remarks };
        table.save();
        table
    }

    pub(super) fn in_room(mut self, room: RoomId) -> Self {
        self.room = Some(room);
        let chat = self.state().map(|state| state.chat.clone()).unwrap_or_default();
        self.catch_up_on(&chat);
        self
    }

    fn catch_up_on(&mut self, chat: &[ChatLine]) {
        self.remarks.extend(news::chat_since(self.last_chat.as_ref(), chat));
        self.last_chat = chat.last().cloned();
    }

    /// Someone who watches their own game from a second copy must not play it, or resign it by leaving.
    fn is_watching(&self) -> bool {
        matches!(self.wish, Wish::Watch(_))
    }

    fn state(&self) -> Option<&State> {
        Some(self.client.room(self.room?)?.state())
    }

    fn status(&self) -> Option<Status> {
        self.state().filter(|state| state.seat.is_some() && !self.is_watching()).map(|state| state.status)
    }

    fn notice(&mut self, text: impl Into<String>) {
        self.remarks.push(Remark::Notice(text.into()));
    }

    fn save(&mut self) {
        let welcome = self.client.welcome();
        let (token, name, bot) = (welcome.token.clone(), welcome.player.name.clone(), welcome.player.bot);
        let saved = Saved { token, name, bot, whereabouts: self.whereabouts.clone() };
        if let Some(Err(error)) = self.slot.as_mut().map(|slot| slot.write(&saved)) {
            self.slot = None;
            self.remarks.push(arrival::unsaved(&error));
        }
    }

    fn receive(&mut self, message: &Message) -> Result<()> {
        match message {
            Message::State(state) => return self.follow(state),
            Message::Queued(ticket) => return self.check_ticket(Some(ticket)),
            Message::Unqueued(_) => return self.check_ticket(None),
            _ => {}
        }
        let Some(state) = self.state().filter(|state| message.room() == Some(state.room)) else { return Ok(()) };
        let (seat, remark, last_chat) = (state.seat, news::about(message, state), state.chat.last().cloned());
        self.remarks.extend(remark);
        match message {
            Message::Chat(_) => {
                self.remarks.extend(last_chat.as_ref().map(news::chat_line));
                self.last_chat = last_chat;
            }
            Message::Declined(news) if news.offer == Offer::Rematch => self.rematch_declined = true,
            Message::Offered(news) if news.offer == Offer::Rematch => self.rematch_declined = false,
            Message::Rematched(news) if seat.is_none() => self.client.send(Wish::Watch(news.next_room).request())?,
            _ => {}
        }
        Ok(())
    }

    /// A player has one ticket, so waiting on after another copy has replaced or withdrawn it would never end.
    fn check_ticket(&self, ticket: Option<&Ticket>) -> Result<()> {
        let is_waiting = self.room.is_none() && self.client.is_settled();
        ensure!(
            !(is_waiting && self.wish.is_thwarted_by(ticket)),
            "this search was ended from another place where you are logged in"
        );
        Ok(())
    }

    /// Whether to move on to this room. A game in play is never left for another.
    fn comes_next(&self, state: &State) -> bool {
        let Some(current) = self.state() else { return self.room.is_none() && self.wish.is_met_in(state) };
        // A rematch's state can come before the news of it.
        let is_new_seat = !self.is_watching() && state.seat.is_some() && state.status != Status::Finished;
        let could_be_rematch = is_new_seat && current.status == Status::Finished && current.game == state.game;
        could_be_rematch || current.next_room == Some(state.room)
    }

    fn follow(&mut self, state: &State) -> Result<()> {
        if self.room != Some(state.room) {
            if !self.comes_next(state) {
                return Ok(());
            }
            self.leave_room()?;
            self.room = Some(state.room);
        }
        self.catch_up_on(&state.chat);
        let hosting = self.whereabouts.hosting.take().filter(|_| state.status == Status::Waiting);
        self.whereabouts = Whereabouts { game: Some(state.game.clone()), room: Some(state.room), hosting };
        self.save();
        Ok(())
    }

    fn leave_room(&mut self) -> Result<()> {
        (self.last_chat, self.rematch_declined, self.whereabouts.room) = (None, false, None);
        let Some(room) = self.room.take() else { return Ok(()) };
        Ok(self.client.send(Request::Leave(InRoom::new(room.to_string())))?)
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
            (_, ErrorCode::AccountRequired) => Err(anyhow!("{cause}; {GET_AN_ACCOUNT}")),
            (Request::Queue(_) | Request::Create(_) | Request::Join(_) | Request::Watch(_), _) => Err(anyhow!(cause)),
            // These lost a race with something that the player is about to see anyway.
            (Request::Leave(_) | Request::Unqueue, _) | (_, ErrorCode::GameOver | ErrorCode::WrongTurn) => Ok(()),
            _ => {
                self.remarks.push(Remark::Refusal(cause));
                Ok(())
            }
        }
    }

    fn why_waiting(&self) -> String {
        match &self.wish {
            _ if !self.client.is_connected() => "Reconnecting.".into(),
            Wish::Queue(queue) if self.room.is_none() => match queue.game.parse::<GameKind>() {
                Ok(game) => {
                    let clock = clock_text::describe(queue.clock.unwrap_or(game.default_clock()));
                    let rated = if self.wish.is_rated() { ", rated" } else { "" };
                    format!("Waiting for an opponent: {}, {clock}{rated}.", game.name())
                }
                Err(_) => "Waiting for an opponent.".into(),
            },
            _ => format!("Connected to {}.", self.client.server()),
        }
    }

    /// Withdraws the ticket first, because a match may already be on its way.
    async fn give_up_seat(&mut self) -> Result<()> {
        if self.room.is_none() && matches!(self.wish, Wish::Queue(_)) {
            self.client.send(Request::Unqueue)?;
        }
        while !self.client.is_settled() {
            self.changed().await?;
        }
        let Some(named) = self.room.map(|room| InRoom::new(room.to_string())) else { return Ok(()) };
        let mut asked_in = None;
        // A waiting room can start while its host is leaving, and then it takes a resignation after all.
        while let Some(status @ (Status::Waiting | Status::Playing)) = self.status() {
            if asked_in.replace(status) != Some(status) {
                let give_up = if status == Status::Waiting { Request::Leave } else { Request::Resign };
                self.client.send(give_up(named.clone()))?;
            }
            self.changed().await?;
        }
        Ok(())
    }
}

impl Table for OnlineTable {
    fn view(&self) -> Result<View> {
        let Some(room) = self.room.and_then(|id| self.client.room(id)) else {
            return Ok(View::Waiting(self.why_waiting()));
        };
        let online = Online {
            link: self.client.server().room_link(room.state().room),
            link_is_local: self.client.server().is_loopback(),
            connected: self.client.is_connected(),
            rematch_declined: self.rematch_declined,
        };
        let game = Game { online: Some(online), ..Game::new(room.clone())? };
        Ok(View::Game(Box::new(if self.is_watching() {
            Game { mine: [false; 2], chosen: [None; 2], ..game }
        } else {
            game
        })))
    }

    fn take_remarks(&mut self) -> Vec<Remark> {
        std::mem::take(&mut self.remarks)
    }

    async fn changed(&mut self) -> Result<()> {
        match self.client.next().await.map_err(|error| explain(self.client.server(), error))? {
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

    fn act(&mut self, action: Action) -> Result<()> {
        let Some(id) = self.room else { return Ok(()) };
        let room = id.to_string();
        let sent = match action {
            Action::Move(_, chosen) => self.client.play(id, chosen),
            Action::Resign(_) => self.client.send(Request::Resign(InRoom::new(room))),
            Action::Offer(offer) => self.client.send(Request::Offer(AboutOffer::new(room, offer))),
            Action::Decline(offer) => self.client.send(Request::Decline(AboutOffer::new(room, offer))),
            Action::Say(text) => self.client.send(Request::Chat(Say::new(room, text))),
            Action::NextOpponent => {
                self.leave_room()?;
                self.client.send(self.wish.request())
            }
            Action::GoTo(_) => Ok(()),
        };
        self.remarks.extend(sent.err().map(|error| Remark::Refusal(error.to_string())));
        Ok(())
    }

    async fn leave(&mut self) {
        // If the server did not hear, the seat is still taken, and the saved player is the way back to it.
        if let Ok(Ok(())) = timeout(LEAVING_TIMEOUT, self.give_up_seat()).await
            && let Some(slot) = self.slot.take()
        {
            slot.vacate();
        }
    }
}
