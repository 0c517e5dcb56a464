//! Lines from standard input, read only on request.

use std::io::{self, BufRead};
use std::sync::mpsc as blocking;

use boardwire_games::text;
use tokio::sync::mpsc;

/// The rest of a longer line is dropped.
const MAX_LINE_CHARS: usize = 2000;

pub(super) struct Input {
    requests: blocking::SyncSender<()>,
    lines: mpsc::Receiver<String>,
    requested: bool,
    put_back: Option<String>,
}

impl Default for Input {
    /// Reads on a thread of its own, since a read that is under way cannot be cancelled.
    fn default() -> Input {
        let (requests, requested) = blocking::sync_channel(1);
        let (sender, lines) = mpsc::channel(1);
        std::thread::spawn(move || {
            let mut lines = Lines::new(io::stdin().lock());
            requested.iter().map_while(|()| lines.next()).try_for_each(|line| sender.blocking_send(line))
        });
        Input { requests, lines, requested: false, put_back: None }
    }
}

impl Input {
    /// `None` at the end of input. If it is cancelled, the line goes to the next call.
    pub(super) async fn line(&mut self) -> Option<String> {
        if self.put_back.is_some() {
            return self.put_back.take();
        }
        if !self.requested {
            self.requests.send(()).ok()?;
            self.requested = true;
        }
        let line = self.lines.recv().await;
        self.requested = false;
        line
    }

    /// Makes `line` the next one.
    pub(super) fn put_back(&mut self, line: String) {
        self.put_back = Some(line);
    }
}

/// Splits on LF, CRLF or CR. It reads UTF-8, or the UTF-16 that PowerShell writes, and replaces what is invalid.
pub(crate) struct Lines {
    chars: Box<dyn Iterator<Item = char>>,
    after_carriage_return: bool,
}

impl Lines {
    pub(crate) fn new(reader: impl BufRead + 'static) -> Lines {
        let chars = text::decode_stream(reader.bytes().map_while(Result::ok));
        Lines { chars: Box::new(chars), after_carriage_return: false }
    }
}

impl Iterator for Lines {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        let mut line = Vec::new();
        loop {
            let next = self.chars.next();
            let after_carriage_return = std::mem::replace(&mut self.after_carriage_return, next == Some('\r'));
            match next {
                Some('\n') if after_carriage_return => {}
                None if line.is_empty() => return None,
                None | Some('\n' | '\r') => return Some(String::from_iter(line)),
                Some(c) => line.extend((line.len() < MAX_LINE_CHARS).then_some(c)),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8]) -> Vec<String> {
        Lines::new(io::Cursor::new(bytes.to_vec())).collect()
    }

    #[test]
    fn every_line_ending_and_encoding_gives_the_same_lines() {
        let utf16 = |split: fn(u16) -> [u8; 2]| "\u{FEFF}明\r\n\r\nb2\r\n".encode_utf16().flat_map(split).collect();
        let utf8 = ["明\n\nb2", "\u{FEFF}明\r\n\r\nb2\r\n", "明\r\rb2\r"].map(Vec::from);
        for bytes in utf8.into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]) {
            assert_eq!(lines(&bytes), ["明", "", "b2"]);
        }
    }

    #[test]
    fn a_bad_line_spoils_only_itself() {
        assert_eq!(lines(b"a\xFF\nb2"), ["a\u{FFFD}", "b2"]);
        let flood = [vec![b'x'; 100_000], b"\nb2".into()].concat();
        assert_eq!(lines(&flood), ["x".repeat(MAX_LINE_CHARS), "b2".into()]);
    }
}
