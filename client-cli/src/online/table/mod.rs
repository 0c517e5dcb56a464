//! Follows one room at a time on a server: the one wished for, and then its rematches.

mod hearing;
mod leaving;
mod tournament_news;

use anyhow::{Context, Result};
use boardwire_client::{Client, Room};
use boardwire_games::GameKind;
use boardwire_protocol::request::{AboutOffer, InRoom, Say};
use boardwire_protocol::{ChatLine, Offer, Request, RoomId, State, Status};
use tokio::time::{Instant, timeout_at};

use super::saved::{Saved, Slot, Whereabouts};
use super::wish::Wish;
use super::{arrival, news};
use crate::advice::explain;
use crate::driver::{Action, Table};
use crate::view::{Countdown, Game, Online, Remark, View};
use crate::{clock_text, words};

const SEARCH_ENDED: &str = "this search was ended from another place where you are logged in";

pub(crate) struct OnlineTable {
    client: Client,
    wish: Wish,
    whereabouts: Whereabouts,
    slot: Option<Slot>,
    room: Option<RoomId>,
    /// The room as it was on leaving for good, which is still to be shown once.
    last_seen: Option<Room>,
    /// A tournament's next game, which can be told before the end of this one is.
    next_game: Option<RoomId>,
    countdown: Option<Countdown>,
    /// When to give up on a search whose ticket is gone. A tournament game takes the ticket a moment before it is told.
    search_ends_at: Option<Instant>,
    last_chat: Option<ChatLine>,
    rematch: Rematch,
    /// Whether the server is putting requests off and that has been said.
    delayed: bool,
    remarks: Vec<Remark>,
}

/// What has become of this player's own offer of a rematch.
#[derive(Clone, Copy, PartialEq)]
enum Rematch {
    Possible,
    Withdrawing,
    Declined,
}

impl OnlineTable {
    pub(super) fn new(
        client: Client,
        whereabouts: Whereabouts,
        wish: Wish,
        slot: Option<Slot>,
        remarks: Vec<Remark>,
    ) -> Self {
        let mut table = OnlineTable {
            client,
            wish,
            whereabouts,
            slot,
            room: None,
            last_seen: None,
            next_game: None,
            countdown: None,
            search_ends_at: None,
            last_chat: None,
            rematch: Rematch::Possible,
            delayed: false,
            remarks,
        };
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

    fn why_waiting(&self) -> String {
        match &self.wish {
            _ if !self.client.is_connected() => "Reconnecting.".into(),
            Wish::Tournament(_) => words::NEXT_GAME.into(),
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
}

impl Table for OnlineTable {
    fn view(&self) -> Result<View> {
        let Some(room) = self.last_seen.as_ref().or_else(|| self.client.room(self.room?)) else {
            return Ok(View::Waiting(self.why_waiting()));
        };
        let online = Online {
            link: self.client.server().room_link(room.state().room),
            link_is_local: self.client.server().is_loopback(),
            connected: self.client.is_connected(),
            rematch_declined: self.rematch == Rematch::Declined,
            attends_tournament: matches!(self.wish, Wish::Tournament(_)),
            countdown: self.countdown,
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
        let is_over = self.state().is_some_and(|state| state.status == Status::Finished);
        if let Some(next) = self.next_game.take_if(|_| is_over) {
            self.leave_room()?;
            self.room = Some(next);
            return Ok(());
        }
        let event = match self.search_ends_at {
            Some(end) => timeout_at(end, self.client.next()).await.ok().context(SEARCH_ENDED)?,
            None => self.client.next().await,
        };
        self.hear(event.map_err(|error| explain(self.client.server(), error))?)
    }

    fn act(&mut self, action: Action) -> Result<()> {
        let Some(id) = self.room else { return Ok(()) };
        let room = id.to_string();
        if action == Action::Decline(Offer::Rematch) {
            self.rematch = Rematch::Withdrawing;
        }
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
        self.depart().await;
    }
}
