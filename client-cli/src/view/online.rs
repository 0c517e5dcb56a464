//! What only a game on a server has.

use std::time::Instant;

use boardwire_protocol::{Cause, Player, RoomId};

use super::Game;

#[derive(Clone, Default)]
pub(crate) struct Online {
    pub link: String,
    pub link_is_local: bool,
    pub connected: bool,
    pub rematch_declined: bool,
    /// Why the server would refuse this player's chat, once that is known.
    pub chat_refusal: Option<&'static str>,
    /// Whether the player is here for a whole tournament, whose next game comes by itself.
    pub attends_tournament: bool,
    pub countdown: Option<Countdown>,
}

/// Until a tournament game that is due is forfeited.
#[derive(Clone, Copy)]
pub(crate) struct Countdown {
    pub tournament: RoomId,
    /// Whether it is this player who is missing, and not the opponent.
    pub is_own: bool,
    /// Goes up each time that the reminder should be repeated.
    pub stage: usize,
    pub forfeit_at: Instant,
    pub holds_until: Instant,
}

impl Countdown {
    /// Whether the tournament is waiting for this player now.
    pub(crate) fn is_due(&self) -> bool {
        self.is_own && Instant::now() < self.holds_until
    }
}

impl Game {
    /// Says why there is no chat for these controls, if there is none.
    pub(crate) fn check_chat(&self) -> Result<(), &'static str> {
        self.online.as_ref().ok_or("there is no chat in a local game")?.chat_refusal.map_or(Ok(()), Err)
    }

    /// The other player of an online game.
    pub(crate) fn opponent(&self) -> Option<&Player> {
        self.state().players[self.you()?.other()].as_ref().filter(|_| self.online.is_some())
    }

    /// The player for whom a free seat is reserved.
    pub(crate) fn invited(&self) -> Option<&Player> {
        let mut seats = self.state().reserved.iter().flatten().zip(&self.state().players);
        seats.find_map(|(reserved, seated)| reserved.as_ref().filter(|_| seated.is_none()))
    }

    pub(crate) fn was_declined(&self) -> bool {
        self.state().forfeit_code == Some(Cause::Declined)
    }

    pub(crate) fn tournament_game_is_due(&self) -> bool {
        self.online.as_ref().and_then(|online| online.countdown).is_some_and(|countdown| countdown.is_due())
    }

    /// Whether the room waits for someone to take a seat, and not for a seated player to return.
    pub(crate) fn has_free_seat(&self) -> bool {
        self.state().players.contains(&None)
    }

    /// Whether waiting for a rematch is pointless.
    pub(crate) fn rematch_is_off(&self) -> bool {
        let is_off = |online: &Online| online.rematch_declined || self.state().connected != [true; 2];
        let is_off = self.state().tournament.is_some() || self.online.as_ref().is_some_and(is_off);
        is_off && self.state().next_room.is_none()
    }

    pub(crate) fn awaits_next_game(&self) -> bool {
        self.is_finished() && self.online.as_ref().is_some_and(|online| online.attends_tournament)
    }
}
