//! A room as an event-sourced state machine without I/O: [`Room::decide`] turns a command into events, [`Room::apply`]
//! is the only mutator, and [`Room::deadline`] says when time alone will cause something.

mod apply;
mod chat;
mod clocks;
mod deadline;
mod decide;
mod event;
mod occupant;
mod offers;
mod opening_rule;
mod record;
mod replay;
mod reservations;
mod settings;
mod takebacks;
#[cfg(test)]
mod tests;
mod view;

use boardwire_games::{Level, Outcome, Position, Seat, Turn};
use boardwire_protocol::{BotWait, RatingChange, RoomId, Status};
use uuid::Uuid;

pub(crate) use boardwire_protocol::Cause;
pub(crate) use chat::{CHAT_LINES_KEPT, ChatEntry, ChatKey};
pub(crate) use decide::Command;
pub(crate) use event::{Ending, Event, Fact};
pub(crate) use occupant::Occupant;
pub(crate) use opening_rule::StepRequest;
pub(crate) use record::Record;
pub(crate) use settings::{
    Origin, RoomKey, Settings, Setup, check_clock, check_level, check_opening_rule, default_layout,
};
pub(crate) use view::{Announcement, public_fault, turn_view};

use crate::support::time::{Timestamp, UnixMs};
use chat::Chat;
use clocks::Clocks;
use offers::Offers;
use takebacks::Takebacks;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Room {
    id: RoomId,
    settings: Settings,
    seats: [Option<Occupant>; 2],
    /// Until the game begins: the only player who may take each seat.
    reserved: Option<Box<[Option<Occupant>; 2]>>,
    position: Position,
    /// Shown in place of a game file's position until the game starts.
    preview: Option<Box<Position>>,
    /// A restored game file's turns, until they have all been played on `position`.
    unreplayed: Option<Vec<Turn>>,
    /// Moves chosen for the current turn and still secret.
    pending: Turn,
    /// Whether each seat has had a move played or has taken a step. The moves of a fixed opening do not count.
    moved: [bool; 2],
    clocks: Clocks,
    absent_since: [Option<Timestamp>; 2],
    /// Whether each player has chosen to stop following the finished game.
    walked_away: [bool; 2],
    bot_wait: Option<BotWait>,
    offers: Offers,
    /// `None` until there has been one.
    takebacks: Option<Box<Takebacks>>,
    chat: Chat,
    opened_at: Timestamp,
    started_at: Option<UnixMs>,
    outcome: Option<Outcome>,
    forfeit_cause: Option<Cause>,
    fault: Option<String>,
    ratings: Option<[RatingChange; 2]>,
    next_room: Option<RoomId>,
}

/// Stored facts that no room could have produced.
#[derive(Debug, thiserror::Error)]
#[error("the stored game is inconsistent: {0}")]
pub(crate) struct Inconsistent(String);

impl Inconsistent {
    pub(crate) fn no_settings() -> Inconsistent {
        Inconsistent("its log does not begin with its settings".into())
    }
}

impl Room {
    /// A room with no one seated yet.
    pub(crate) fn open(id: RoomId, settings: Settings, Setup { position, preview }: Setup, now: Timestamp) -> Room {
        Room {
            id,
            position,
            preview,
            unreplayed: None,
            clocks: Clocks::new(settings.clock, now),
            settings,
            seats: [None, None],
            reserved: None,
            pending: [None; 2],
            moved: [false; 2],
            absent_since: [None; 2],
            walked_away: [false; 2],
            offers: Offers::default(),
            takebacks: None,
            bot_wait: None,
            chat: Chat::default(),
            opened_at: now,
            started_at: None,
            outcome: None,
            forfeit_cause: None,
            fault: None,
            ratings: None,
            next_room: None,
        }
    }

    pub(crate) fn id(&self) -> RoomId {
        self.id
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    /// The number of turns completed.
    pub(crate) fn turn(&self) -> u32 {
        self.unreplayed.as_ref().map_or(self.position.turn(), |turns| turns.len() as u32)
    }

    fn turns(&self) -> impl Iterator<Item = Turn> {
        let played = self.unreplayed.is_none().then(|| self.position.turns());
        played.into_iter().flatten().chain(self.unreplayed.iter().flatten().copied())
    }

    pub(crate) fn status(&self) -> Status {
        match (&self.outcome, self.started_at) {
            (Some(_), _) => Status::Finished,
            (None, Some(_)) => Status::Playing,
            (None, None) => Status::Waiting,
        }
    }

    /// Whether the room closed before its game began.
    pub(crate) fn is_cancelled(&self) -> bool {
        self.outcome.is_some() && self.started_at.is_none()
    }

    pub(crate) fn occupant(&self, seat: Seat) -> Option<&Occupant> {
        self.seats[seat].as_ref()
    }

    /// The seats held by players who connect, as opposed to bots that the server runs.
    pub(crate) fn remote_seats(&self) -> impl Iterator<Item = (Seat, Uuid)> + use<> {
        self.seats_where(|occupant| !occupant.is_server_bot())
    }

    /// The seats that count towards a player's limit on rooms: all but the built-in bots'.
    pub(crate) fn claimed_seats(&self) -> impl Iterator<Item = (Seat, Uuid)> + use<> {
        self.seats_where(|occupant| occupant.level().is_none())
    }

    fn seats_where(&self, wanted: fn(&Occupant) -> bool) -> impl Iterator<Item = (Seat, Uuid)> + use<> {
        let held = |seat| self.occupant(seat).filter(|occupant| wanted(occupant)).map(|it| (seat, it.id));
        Seat::BOTH.map(held).into_iter().flatten()
    }

    /// Whether a built-in or a hosted bot has the seat.
    pub(crate) fn is_server_bot(&self, seat: Seat) -> bool {
        self.occupant(seat).is_some_and(Occupant::is_server_bot)
    }

    /// Everyone whom the room shows by name, some perhaps more than once.
    pub(crate) fn people(&self) -> impl Iterator<Item = Uuid> {
        self.claimed_seats().map(|(_, player)| player).chain(self.chat.speakers())
    }

    pub(crate) fn seat_of(&self, player: Uuid) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.occupant(seat).is_some_and(|occupant| occupant.id == player))
    }

    pub(crate) fn built_in_level(&self, seat: Seat) -> Option<Level> {
        self.occupant(seat)?.level()
    }

    /// Whether the turn is waiting for a move from this seat.
    pub(crate) fn lacks_move_from(&self, seat: Seat) -> bool {
        self.status() == Status::Playing && self.position.awaits(seat) && self.pending[seat].is_none()
    }

    /// Whether the last write failed and none has been seen to work since.
    pub(crate) fn is_stalled(&self) -> bool {
        self.clocks.retry_at.is_some()
    }

    pub(crate) fn turn_began(&self) -> Timestamp {
        self.clocks.turn_began
    }

    /// What the seat had on its clock when this turn began.
    pub(crate) fn banked_ms(&self, seat: Seat) -> u32 {
        self.clocks.banked[seat]
    }

    /// Whether no awaited seat has yet to make its first move, for which the game's own clock does not run.
    fn is_on_the_clock(&self) -> bool {
        let has_begun = |seat| self.moved[seat] || !self.position.awaits(seat);
        if self.settings.clock.is_real_time() { self.clocks.ticking } else { Seat::BOTH.into_iter().all(has_begun) }
    }

    fn clocks_are_running(&self) -> bool {
        let in_play = self.status() == Status::Playing && self.position.outcome().is_none();
        in_play && self.is_on_the_clock() && !self.clocks.is_held() && !self.waits_only_for_a_bot()
    }

    fn waits_only_for_a_bot(&self) -> bool {
        self.bot_wait.is_some() && !Seat::BOTH.into_iter().any(|seat| self.can_be_late(seat))
    }

    fn remaining(&self, now: Timestamp) -> [u32; 2] {
        let counting = |seat| self.clocks_are_running() && self.position.awaits(seat);
        Seat::BOTH.map(|seat| self.clocks.remaining(seat, counting(seat).then_some(now)))
    }
}
