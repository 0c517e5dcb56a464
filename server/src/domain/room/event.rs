use boardwire_games::opening::Choice;
use boardwire_games::{Cell, GameFault, Move, Outcome, Position, Seat, Turn};
use boardwire_protocol::{BotWait, Offer, RatingChange, RoomId};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::Cause;
use super::chat::ChatEntry;
use super::occupant::Occupant;
use super::settings::Settings;
use crate::support::time::UnixMs;

/// Something that happened in a room. Events carry no timers: those start when the event is applied, which is after
/// it has been stored, so a slow disk or a restart is charged to no one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    /// Stored in the room's log.
    Fact(Fact),
    /// A game file's [`Fact::Played`], with the position that it leads to, so that applying it runs no JavaScript.
    Computed {
        played: Fact,
        position: Box<Position>,
    },
    /// A game file's [`Fact::TookBack`], likewise.
    Rewound {
        took_back: Fact,
        position: Box<Position>,
    },
    /// Stored by replacing the room's log with a record.
    Ended(Ending),
    /// Stored with the room's chat.
    Said(ChatEntry),

    // The rest need no write of their own.
    /// A game file's turn has all its moves. It changes nothing: the room's owner plays the turn on a copy of the
    /// position, and commits what [`Room::adopt_turn`](super::Room::adopt_turn) makes of that.
    TurnReady {
        moves: Turn,
        clocks: [u32; 2],
    },
    Chose {
        seat: Seat,
        chosen: Move,
        spent_ms: u32,
    },
    /// A bot has asked the server's engine to choose its step, which stops its clock.
    LeftToTheEngine {
        seat: Seat,
        spent_ms: u32,
    },
    Offered {
        seat: Seat,
        offer: Offer,
    },
    /// The other seat turned this seat's offer down.
    Refused {
        seat: Seat,
        offer: Offer,
    },
    /// The offer lapsed, or its maker withdrew it.
    Withdrawn {
        seat: Seat,
        offer: Offer,
    },
    /// The seat's player chose to stop following the finished game, and so will answer no offer.
    WalkedAway(Seat),
    Rematched(RoomId),
    /// This player deleted their account.
    Forgot(Uuid),
    Presence {
        seat: Seat,
        connected: bool,
    },
    /// Each seat's network delay, which is not charged to its clock.
    Lag([u32; 2]),
    /// The hosted bots have begun to wait for something, or have stopped.
    BotWait(Option<BotWait>),
    /// The room was read back from storage, and waits for its players.
    Restored,
    /// The server lost touch with a player. The room waits for its players, and then the turn starts again.
    Interrupted,
    /// The wait that `Restored` or `Interrupted` began is over.
    Resumed,
    /// A write failed, so time stops until one works.
    Stalled,
}

/// An entry in a room's log. Its JSON is a storage format: changing it takes a migration.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Fact {
    Opened(Box<Settings>),
    Reserved {
        seat: Seat,
        occupant: Box<Occupant>,
    },
    Seated {
        seat: Seat,
        occupant: Box<Occupant>,
    },
    Unseated {
        seat: Seat,
    },
    Started {
        at: UnixMs,
    },
    Played {
        moves: Turn,
        clocks: [u32; 2],
    },
    /// A step of an opening rule. `clocks` are by the seats before any exchange that it causes.
    Stepped {
        choice: Choice,
        cells: Vec<Cell>,
        clocks: [u32; 2],
    },
    /// The game goes back to the start of `turn`.
    TookBack {
        turn: u32,
        clocks: [u32; 2],
    },
    /// Ends a stall. It is stored because storing it is the proof that writes work.
    Recovered,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ending {
    pub outcome: Outcome,
    pub forfeit_cause: Option<Cause>,
    /// With [`Cause::GameFault`]: the file, the line and the fault, in words that anyone may read.
    pub fault: Option<String>,
    /// The same with the error's own words, which may quote a secret. It is only for the log, once the game is over.
    pub full_fault: Option<GameFault>,
    pub clocks: [u32; 2],
    /// Who caused an abort.
    pub aborted_by: [bool; 2],
    /// Filled in by the transaction that stores the result.
    pub ratings: Option<[RatingChange; 2]>,
}

impl Event {
    pub(crate) fn fact(&self) -> Option<&Fact> {
        match self {
            Event::Fact(fact) | Event::Computed { played: fact, .. } | Event::Rewound { took_back: fact, .. } => {
                Some(fact)
            }
            _ => None,
        }
    }
}

impl From<Fact> for Event {
    fn from(fact: Fact) -> Event {
        Event::Fact(fact)
    }
}
