//! A module's stdin and stdout, which carry the lines of the `json` protocol.

use std::collections::VecDeque;
use std::io::Read;

use crate::child::{read_line, report};
use crate::ipc::Report;
use crate::limits::KIB;
use crate::{Fault, FaultKind};

const ANSWER_BYTES: usize = 4 * KIB;

#[derive(Default)]
pub(super) struct Streams {
    unread: VecDeque<u8>,
    unfinished: Vec<u8>,
    stage: Stage,
}

#[derive(Default)]
enum Stage {
    /// Until it first reads, so that a language's runtime starts on the start-up allowance.
    #[default]
    Starting,
    Asked,
    Answered,
}

impl Streams {
    /// Waits for the next turn, unless some of this one's line is left.
    pub(super) fn await_input(&mut self) -> Result<(), Fault> {
        if !self.unread.is_empty() {
            return Ok(());
        }
        match self.stage {
            Stage::Starting => report(&Report::Loaded),
            Stage::Asked => {
                return Err(wrong("it read on without answering: end the move with a line break, and flush"));
            }
            Stage::Answered => {}
        }
        self.unread = read_line().into_bytes().into();
        self.stage = Stage::Asked;
        Ok(())
    }

    pub(super) fn read(&mut self, buffer: &mut [u8]) -> usize {
        self.unread.read(buffer).unwrap_or(0)
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.unfinished.len() + piece.len() > ANSWER_BYTES {
                return Err(wrong("it printed a line too long to be a move: print anything else to stderr"));
            }
            self.unfinished.extend_from_slice(piece);
            if piece.ends_with(b"\n") {
                let line = String::from_utf8_lossy(&std::mem::take(&mut self.unfinished)).trim().to_owned();
                self.answer(line)?;
            }
        }
        Ok(())
    }

    fn answer(&mut self, line: String) -> Result<(), Fault> {
        match self.stage {
            _ if line.is_empty() => {}
            Stage::Asked => {
                self.stage = Stage::Answered;
                report(&Report::Answer(line));
            }
            _ => {
                return Err(wrong(&format!(
                    "only moves go to stdout, but when none was asked for it printed `{line}`"
                )));
            }
        }
        Ok(())
    }
}

fn wrong(message: &str) -> Fault {
    Fault::new(FaultKind::Answer, message)
}
