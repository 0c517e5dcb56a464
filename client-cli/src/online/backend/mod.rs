//! Follows one room at a time on a server: the one that was asked for, and then its rematches.

mod events;
mod game_info;
mod leaving;
mod social;
mod tournament_news;

use anyhow::{Result, bail};
use boardwire_client::{Client, Room};
use boardwire_protocol::api::{ChatAccess, ServerInfo};
use boardwire_protocol::request::{AboutOffer, InRoom, Say};
use boardwire_protocol::{ChatLine, Offer, Request, RoomId, State, Status};
use futures::future::OptionFuture;
use tokio::task::{JoinHandle, JoinSet};
use tokio::time::{Instant, sleep_until};

use super::goal::Goal;
use super::saved::{Location, SavedGuest, Slot};
use super::{moderation, news, resume};
use crate::errors::explain;
use crate::game_loop::{Action, Backend};
use crate::view::{Countdown, Game, Notification, Online, View};
use crate::wording;
use game_info::GameInfoLookup;

const SEARCH_ENDED: &str =
    "this search was ended from another place where you are logged in, or the server no longer offers the game";

pub(crate) struct OnlineBackend {
    client: Client,
    goal: Goal,
    location: Location,
    slot: Option<Slot>,
    room: Option<RoomId>,
    game_info: GameInfoLookup,
    /// The room as it was when the player left it, kept so that it can be shown one last time.
    last_seen: Option<Room>,
    /// A tournament's next game, which can be announced before this one's result.
    next_game: Option<RoomId>,
    countdown: Option<Countdown>,
    /// When to give up on a search whose ticket is gone. A tournament game takes the ticket just before it is
    /// announced.
    search_ends_at: Option<Instant>,
    last_chat: Option<ChatLine>,
    rematch: Rematch,
    /// Whether the user has been told that the server is delaying requests.
    delayed: bool,
    /// The invitations that the user has been told of.
    told_invitations: Vec<RoomId>,
    http_calls: JoinSet<Notification>,
    chat: ChatAccess,
    chat_lookup: Option<JoinHandle<Result<ServerInfo>>>,
    notifications: Vec<Notification>,
}

/// What has become of this player's own offer of a rematch.
#[derive(Clone, Copy, PartialEq)]
enum Rematch {
    Possible,
    Withdrawing,
    Declined,
}

impl OnlineBackend {
    pub(super) fn new(
        client: Client,
        location: Location,
        goal: Goal,
        slot: Option<Slot>,
        notifications: Vec<Notification>,
    ) -> Self {
        let mut backend = OnlineBackend {
            chat: ChatAccess::Everyone,
            chat_lookup: social::look_up_chat(&client),
            client,
            goal,
            location,
            slot,
            room: None,
            game_info: GameInfoLookup::default(),
            last_seen: None,
            next_game: None,
            countdown: None,
            search_ends_at: None,
            last_chat: None,
            rematch: Rematch::Possible,
            delayed: false,
            told_invitations: Vec::new(),
            http_calls: JoinSet::new(),
            notifications,
        };
        backend.save();
        backend.tell_of_invitations();
        backend
    }

    pub(super) fn in_room(mut self, room: RoomId) -> Self {
        self.room = Some(room);
        let chat = self.state().map(|state| state.chat.clone()).unwrap_or_default();
        self.catch_up_on(&chat);
        self
    }

    fn catch_up_on(&mut self, chat: &[ChatLine]) {
        self.notifications.extend(news::chat_since(self.last_chat.as_ref(), chat));
        self.last_chat = chat.last().cloned();
    }

    /// Someone who watches their own game from a second process must not play it, or resign it by leaving.
    fn is_watching(&self) -> bool {
        matches!(self.goal, Goal::Watch(_))
    }

    fn state(&self) -> Option<&State> {
        Some(self.client.room(self.room?)?.state())
    }

    fn notice(&mut self, text: impl Into<String>) {
        self.notifications.push(Notification::Notice(text.into()));
    }

    fn save(&mut self) {
        let welcome = self.client.welcome();
        let (token, name, bot) = (welcome.token.clone(), welcome.player.name.clone(), welcome.player.bot);
        let saved = SavedGuest { token, name, bot, location: self.location.clone() };
        if let Some(Err(error)) = self.slot.as_mut().map(|slot| slot.write(&saved)) {
            self.slot = None;
            self.notifications.push(resume::save_failed_notice(&error));
        }
    }

    /// The game that is about to be shown, if its name and rules have yet to be fetched.
    fn game_to_look_up(&self) -> Option<&str> {
        let queued = if let Goal::Queue(queue) = &self.goal { Some(&queue.game) } else { None };
        let game = self.state().map(|state| &state.game).or(queued.filter(|_| self.room.is_none()))?;
        self.game_info.must_fetch(game).then_some(game)
    }

    fn why_waiting(&self) -> String {
        match &self.goal {
            _ if !self.client.is_connected() => "Reconnecting.".into(),
            Goal::Tournament(_) => wording::NEXT_GAME.into(),
            Goal::Queue(queue) if self.room.is_none() => match self.game_info.get(&queue.game) {
                Some(game) => {
                    let (clock, rated) = (queue.clock.unwrap_or(game.clock), self.goal.is_rated());
                    format!(
                        "Waiting for an opponent: {}.",
                        wording::terms(&game.name, queue.opening_rule, clock, rated)
                    )
                }
                None if self.game_to_look_up().is_some() => format!("Connected to {}.", self.client.server()),
                None => "Waiting for an opponent.".into(),
            },
            _ => format!("Connected to {}.", self.client.server()),
        }
    }
}

impl Backend for OnlineBackend {
    fn view(&self) -> Result<View> {
        let room = self.last_seen.as_ref().or_else(|| self.client.room(self.room?));
        let Some(room) = room.filter(|_| self.game_to_look_up().is_none()) else {
            return Ok(View::Waiting(self.why_waiting()));
        };
        let online = Online {
            link: self.client.server().room_link(room.state().room),
            link_is_local: self.client.server().is_loopback(),
            connected: self.client.is_connected(),
            rematch_declined: self.rematch == Rematch::Declined,
            chat_refusal: self.chat_refusal(),
            attends_tournament: matches!(self.goal, Goal::Tournament(_)),
            countdown: self.countdown,
        };
        let game = Game::new(room.clone())?.described(self.game_info.get(&room.state().game).as_ref());
        let game = Game { online: Some(online), ..game };
        Ok(View::Game(Box::new(if self.is_watching() {
            Game { mine: [false; 2], chosen: [None; 2], ..game }
        } else {
            game
        })))
    }

    fn take_notifications(&mut self) -> Vec<Notification> {
        std::mem::take(&mut self.notifications)
    }

    async fn changed(&mut self) -> Result<()> {
        if let Some(game) = self.game_to_look_up().map(String::from) {
            self.game_info.fetch(self.client.server(), game).await;
            return Ok(());
        }
        let is_over = self.state().is_some_and(|state| state.status == Status::Finished);
        if let Some(next) = self.next_game.take_if(|_| is_over) {
            self.leave_room()?;
            self.room = Some(next);
            return Ok(());
        }
        tokio::select! {
            biased;
            event = self.client.next() => self.handle_event(event.map_err(|error| explain(self.client.server(), error))?),
            Some(answer) = self.http_calls.join_next() => {
                self.notifications.push(answer?);
                Ok(())
            }
            Some(info) = OptionFuture::from(self.chat_lookup.as_mut()) => {
                (self.chat, self.chat_lookup) = (info?.map_or(self.chat, |info| info.chat), None);
                Ok(())
            }
            Some(()) = OptionFuture::from(self.search_ends_at.map(sleep_until)) => bail!(SEARCH_ENDED),
        }
    }

    fn act(&mut self, action: Action) -> Result<()> {
        if let Action::AcceptInvitation(room) | Action::DeclineInvitation(room) = action {
            return self.answer_invitation(room, action == Action::AcceptInvitation(room));
        }
        let Some(id) = self.room else { return Ok(()) };
        let room = id.to_string();
        if action == Action::Decline(Offer::Rematch) {
            self.rematch = Rematch::Withdrawing;
        }
        let sent = match action {
            Action::Move(_, chosen) => self.client.play(id, chosen),
            Action::Step(choice, cells) => self.client.take_step(id, choice, &cells),
            Action::Resign(_) => self.client.send(Request::Resign(InRoom::new(room))),
            Action::Offer(offer) => self.client.send(Request::Offer(AboutOffer::new(room, offer))),
            Action::Decline(offer) => self.client.send(Request::Decline(AboutOffer::new(room, offer))),
            Action::Say(text) => self.client.send(Request::Chat(Say::new(room, text))),
            Action::NextOpponent => {
                self.leave_room()?;
                self.client.send(self.goal.request())
            }
            Action::BlockOpponent => {
                // From now on the room's state leaves the opponent's lines out.
                let me = self.client.welcome().player.id;
                self.last_chat =
                    self.state().and_then(|state| state.chat.iter().rfind(|line| line.from.id == me).cloned());
                self.moderate_opponent(moderation::block);
                Ok(())
            }
            Action::ReportOpponent(reason) => {
                self.moderate_opponent(move |client, opponent| moderation::report(client, opponent, Some(id), reason));
                Ok(())
            }
            _ => Ok(()),
        };
        self.notifications.extend(sent.err().map(|error| Notification::Refusal(error.to_string())));
        Ok(())
    }

    async fn leave(&mut self) {
        self.leave_server().await;
        while let Some(Ok(answer)) = self.http_calls.join_next().await {
            self.notifications.push(answer);
        }
    }
}
