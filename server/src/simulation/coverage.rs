//! Counts the situations that the simulation should reach, so that it cannot pass by doing nothing.

use std::fmt;

use boardwire_games::Reason;
use boardwire_protocol::ErrorCode;

const AT_LEAST: u64 = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Situation {
    Request,
    Turn,
    Tick,
    Step,
    ExchangeOfSeats,
    RepeatedStep,
    OpeningRestored,
    Ending(Reason),
    Refusal(ErrorCode),
    Match,
    Rematch,
    RatedResult,
    DiscardedRoom,
    TurnSeenBySpectator,
    RepeatedMove,
    Takeback,
    TakebackRestored,
    UndoneMoveRefused,
    MoveChosenAgain,
    OwnSecretShown,
    MoveKeptSecret,
    GameFault,
    GameFileRestored,
    MoveAtTheDeadline,
    TicketWithdrawn,
    UnqueueTooLate,
    FailedWrite,
    FailedMatch,
    GameRestored,
    CrashBeforeTelling,
}

const WANTED: &[Situation] = &[
    Situation::Request,
    Situation::Turn,
    Situation::Tick,
    Situation::Step,
    Situation::ExchangeOfSeats,
    Situation::RepeatedStep,
    Situation::OpeningRestored,
    Situation::Ending(Reason::Passes),
    Situation::Ending(Reason::Line),
    Situation::Ending(Reason::BoardFull),
    Situation::Ending(Reason::Collision),
    Situation::Ending(Reason::Rules),
    Situation::Ending(Reason::Resigned),
    Situation::Ending(Reason::Timeout),
    Situation::Ending(Reason::Agreed),
    Situation::Ending(Reason::Abandoned),
    Situation::Ending(Reason::Aborted),
    Situation::Refusal(ErrorCode::AlreadyPlaying),
    Situation::Refusal(ErrorCode::RoomFull),
    Situation::Refusal(ErrorCode::GameOver),
    Situation::Refusal(ErrorCode::WrongTurn),
    Situation::Refusal(ErrorCode::NotYourTurn),
    Situation::Refusal(ErrorCode::AlreadyMoved),
    Situation::Refusal(ErrorCode::OffBoard),
    Situation::Refusal(ErrorCode::CellTaken),
    Situation::Refusal(ErrorCode::IllegalMove),
    Situation::Refusal(ErrorCode::Unavailable),
    Situation::Match,
    Situation::Rematch,
    Situation::RatedResult,
    Situation::DiscardedRoom,
    Situation::TurnSeenBySpectator,
    Situation::RepeatedMove,
    Situation::Takeback,
    Situation::TakebackRestored,
    Situation::UndoneMoveRefused,
    Situation::MoveChosenAgain,
    Situation::OwnSecretShown,
    Situation::MoveKeptSecret,
    Situation::GameFault,
    Situation::GameFileRestored,
    Situation::MoveAtTheDeadline,
    Situation::TicketWithdrawn,
    Situation::UnqueueTooLate,
    Situation::FailedWrite,
    Situation::FailedMatch,
    Situation::GameRestored,
    Situation::CrashBeforeTelling,
];

pub(super) struct Coverage([u64; WANTED.len()]);

impl Default for Coverage {
    fn default() -> Coverage {
        Coverage([0; _])
    }
}

impl Coverage {
    pub(super) fn note(&mut self, situation: Situation) {
        if let Some(index) = WANTED.iter().position(|&wanted| wanted == situation) {
            self.0[index] += 1;
        }
    }

    pub(super) fn note_if(&mut self, is_seen: bool, situation: Situation) {
        if is_seen {
            self.note(situation);
        }
    }

    pub(super) fn add(&mut self, other: &Coverage) {
        self.0.iter_mut().zip(other.0).for_each(|(count, more)| *count += more);
    }

    pub(super) fn too_rare(&self) -> Vec<Situation> {
        WANTED.iter().zip(self.0).filter(|&(_, count)| count < AT_LEAST).map(|(&situation, _)| situation).collect()
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        WANTED.iter().zip(self.0).try_for_each(|(situation, count)| writeln!(f, "{count:>10} {situation:?}"))
    }
}
