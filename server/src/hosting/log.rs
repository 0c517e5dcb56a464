//! What a bot printed in one game, within a bound.

use boardwire_games::Seat;
use boardwire_protocol::api::{BotFailure, BotLog, TurnLog};
use boardwire_sandbox::{Answer, Fault, FaultKind};

use crate::room::Cause;

const BYTES_PER_GAME: usize = 128 * 1024;
const DROPPED: &str = "[dropped: the game's log is full]\n";

#[derive(Clone)]
pub(crate) struct GameLog {
    pub log: BotLog,
    bytes: usize,
    /// How many of the first turns have lost their output.
    dropped: usize,
}

impl GameLog {
    pub(crate) fn new(seat: Seat, version: Option<u32>) -> GameLog {
        GameLog { log: BotLog::new(seat, version), bytes: 0, dropped: 0 }
    }

    /// The earliest output goes first, since what led up to the end is what its author wants to see.
    pub(crate) fn add(&mut self, turn: u32, answer: Answer) {
        if let Err(fault) = &answer.outcome {
            self.log.failure.get_or_insert_with(|| BotFailure::new(turn, fault.message.clone(), fault.line));
        }
        // After a failed write the same turn is asked again.
        if self.log.turns.last().is_some_and(|last| last.turn == turn) {
            return;
        }
        self.bytes += answer.log.len();
        self.log.turns.push(TurnLog::new(turn, answer.cpu.as_micros() as f32 / 1_000.0, answer.log));
        for early in &mut self.log.turns[self.dropped..] {
            if self.bytes <= BYTES_PER_GAME {
                break;
            }
            self.dropped += 1;
            self.bytes -= early.output.len();
            if !early.output.is_empty() {
                early.output = DROPPED.into();
            }
        }
    }
}

pub(crate) fn cause_of(fault: &Fault) -> Cause {
    match fault.kind {
        FaultKind::Unavailable => Cause::CannotRun,
        FaultKind::Cpu => Cause::Cpu,
        FaultKind::Sleep => Cause::Sleep,
        FaultKind::Memory => Cause::Memory,
        FaultKind::Output => Cause::Output,
        FaultKind::Answer => Cause::Answer,
        _ => Cause::Crash,
    }
}
