//! Counts what the simulation exists to bring about, so that it cannot pass by doing nothing.

use std::fmt;

use boardwire_games::Reason;
use boardwire_protocol::ErrorCode;

const AT_LEAST: u64 = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sight {
    Request,
    Turn,
    Tick,
    Ending(Reason),
    Refusal(ErrorCode),
    Match,
    Rematch,
    RatedResult,
    DiscardedRoom,
    TurnSeenBySpectator,
    RepeatedMove,
    OwnSecretShown,
    MoveAtTheDeadline,
    TicketWithdrawn,
    UnqueueTooLate,
    FailedWrite,
    FailedMatch,
    GameRestored,
    CrashBeforeTelling,
}

const WANTED: &[Sight] = &[
    Sight::Request,
    Sight::Turn,
    Sight::Tick,
    Sight::Ending(Reason::Line),
    Sight::Ending(Reason::BoardFull),
    Sight::Ending(Reason::Collision),
    Sight::Ending(Reason::Resigned),
    Sight::Ending(Reason::Timeout),
    Sight::Ending(Reason::Agreed),
    Sight::Ending(Reason::Abandoned),
    Sight::Ending(Reason::Aborted),
    Sight::Refusal(ErrorCode::AlreadyPlaying),
    Sight::Refusal(ErrorCode::RoomFull),
    Sight::Refusal(ErrorCode::GameOver),
    Sight::Refusal(ErrorCode::WrongTurn),
    Sight::Refusal(ErrorCode::NotYourTurn),
    Sight::Refusal(ErrorCode::AlreadyMoved),
    Sight::Refusal(ErrorCode::OffBoard),
    Sight::Refusal(ErrorCode::CellTaken),
    Sight::Refusal(ErrorCode::Unavailable),
    Sight::Match,
    Sight::Rematch,
    Sight::RatedResult,
    Sight::DiscardedRoom,
    Sight::TurnSeenBySpectator,
    Sight::RepeatedMove,
    Sight::OwnSecretShown,
    Sight::MoveAtTheDeadline,
    Sight::TicketWithdrawn,
    Sight::UnqueueTooLate,
    Sight::FailedWrite,
    Sight::FailedMatch,
    Sight::GameRestored,
    Sight::CrashBeforeTelling,
];

pub(super) struct Sights([u64; WANTED.len()]);

impl Default for Sights {
    fn default() -> Sights {
        Sights([0; _])
    }
}

impl Sights {
    pub(super) fn note(&mut self, sight: Sight) {
        if let Some(index) = WANTED.iter().position(|&wanted| wanted == sight) {
            self.0[index] += 1;
        }
    }

    pub(super) fn note_if(&mut self, is_seen: bool, sight: Sight) {
        if is_seen {
            self.note(sight);
        }
    }

    pub(super) fn add(&mut self, other: &Sights) {
        self.0.iter_mut().zip(other.0).for_each(|(count, more)| *count += more);
    }

    pub(super) fn too_rare(&self) -> Vec<Sight> {
        WANTED.iter().zip(self.0).filter(|&(_, count)| count < AT_LEAST).map(|(&sight, _)| sight).collect()
    }
}

impl fmt::Display for Sights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        WANTED.iter().zip(self.0).try_for_each(|(sight, count)| writeln!(f, "{count:>10} {sight:?}"))
    }
}
