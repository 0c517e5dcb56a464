//! What a bot printed in one game, within a bound.

use std::collections::BTreeMap;

use boardwire_games::Seat;
use boardwire_protocol::api::{BotFailure, BotLog, TurnLog};
use boardwire_sandbox::{Answer, Fault, FaultKind};

use crate::domain::room::Cause;

const BYTES_PER_GAME: usize = 128 * 1024;
const DROPPED: &str = "[dropped: the game's log is full]\n";

pub(crate) struct GameLog {
    pub log: BotLog,
    bytes: usize,
    most_bytes: usize,
    /// How many of the first turns have lost their output.
    dropped: usize,
}

impl GameLog {
    pub(crate) fn new(seat: Seat, version: Option<u32>) -> GameLog {
        GameLog::within(BYTES_PER_GAME, seat, version)
    }

    pub(crate) fn within(most_bytes: usize, seat: Seat, version: Option<u32>) -> GameLog {
        GameLog { log: BotLog::new(seat, version), bytes: 0, most_bytes, dropped: 0 }
    }

    /// A turn that is replayed keeps its first log.
    pub(crate) fn add(&mut self, turn: u32, answer: Answer) {
        if let Err(fault) = &answer.outcome {
            let mut failure = BotFailure::new(turn, fault.message.clone(), fault.line);
            failure.code = Some(cause_of(fault));
            self.log.failure.get_or_insert(failure);
        }
        if self.log.turns.last().is_none_or(|last| last.turn < turn) {
            self.push(turn_log(turn, &answer));
        }
    }

    /// Prefers the turns stored during play to the output of replaying them after a restart.
    pub(crate) fn merged_with(&self, stored: Vec<TurnLog>) -> BotLog {
        let mut whole = GameLog::new(self.log.seat, self.log.version);
        let turns: BTreeMap<_, _> = self.log.turns.iter().cloned().chain(stored).map(|it| (it.turn, it)).collect();
        turns.into_values().for_each(|turn| whole.push(turn));
        whole.log.failure = self.log.failure.clone();
        whole.log
    }

    /// When the log is full the earliest output is dropped, since the author wants to see what led up to the end.
    fn push(&mut self, turn: TurnLog) {
        self.bytes += turn.output.len();
        self.log.turns.push(turn);
        for early in &mut self.log.turns[self.dropped..] {
            if self.bytes <= self.most_bytes {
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

pub(crate) fn turn_log(turn: u32, answer: &Answer) -> TurnLog {
    TurnLog::new(turn, answer.cpu.as_micros() as f32 / 1_000.0, answer.log.clone())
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
