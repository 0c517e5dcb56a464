//! A program's two outputs as bounded text, with no I/O.

use std::collections::VecDeque;

use boardwire_games::text;
use boardwire_protocol::printable;

use crate::player::Cause;

const LONGEST_LINE: usize = 64 << 10;
const MOST_PER_QUESTION: usize = 4 << 20;
const LOG_BYTES: usize = 4 << 10;
const LOG_LINES: usize = 30;

/// Splits standard output on LF, CRLF or CR, and drops blank lines.
#[derive(Default)]
pub(super) struct Lines {
    whole: VecDeque<String>,
    partial: Vec<u8>,
    since_question: usize,
}

impl Lines {
    pub(super) fn push(&mut self, bytes: &[u8]) -> Result<(), Cause> {
        self.since_question += bytes.len();
        for &byte in bytes {
            if matches!(byte, b'\n' | b'\r') { self.end_line() } else { self.partial.push(byte) }
        }
        let is_flood = self.partial.len() > LONGEST_LINE || self.since_question > MOST_PER_QUESTION;
        if is_flood { Err(Cause::Flood) } else { Ok(()) }
    }

    pub(super) fn end_line(&mut self) {
        let line = text::decode(&self.partial);
        let line = line.trim();
        self.whole.extend((!line.is_empty()).then(|| line.to_owned()));
        self.partial.clear();
    }

    pub(super) fn pop(&mut self) -> Option<String> {
        self.whole.pop_front()
    }

    pub(super) fn note_question(&mut self) {
        self.since_question = 0;
    }
}

/// The end of standard error.
#[derive(Default)]
pub(super) struct Log(Vec<u8>);

impl Log {
    pub(super) fn push(&mut self, bytes: &[u8]) {
        self.0.extend(bytes);
        self.0.drain(..self.0.len().saturating_sub(LOG_BYTES));
    }

    pub(super) fn take(&mut self) -> Vec<String> {
        let bytes = std::mem::take(&mut self.0);
        let text = String::from_utf8_lossy(&bytes);
        let mut lines: Vec<String> = text.lines().map(printable).filter(|line| !line.trim().is_empty()).collect();
        lines.split_off(lines.len().saturating_sub(LOG_LINES))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_the_same_however_they_end_and_arrive() {
        let bytes = "\u{FEFF}OK\r\n\r\n 明 \r7,7\n\nhalf".as_bytes();
        for size in 1..bytes.len() {
            let mut lines = Lines::default();
            bytes.chunks(size).for_each(|chunk| lines.push(chunk).unwrap());
            assert_eq!(Vec::from_iter(std::iter::from_fn(|| lines.pop())), ["OK", "明", "7,7"]);
        }
    }

    #[test]
    fn one_endless_line_and_endless_blank_ones_are_both_floods() {
        assert!(Lines::default().push(&vec![b'x'; LONGEST_LINE + 1]).is_err());
        assert!(Lines::default().push(&vec![b'\n'; MOST_PER_QUESTION + 1]).is_err());
    }

    #[test]
    fn the_log_keeps_its_end_as_harmless_text() {
        let mut log = Log::default();
        log.push(&vec![b'x'; 100_000]);
        log.push(b"\n\x1b[2Jlast\xFF\r\n");
        let lines = log.take();
        assert!(lines[0].len() < LOG_BYTES);
        assert_eq!(lines[1..], ["[2Jlast\u{FFFD}"]);
        assert!(log.take().is_empty());
    }
}
