//! Lines from standard input, read only on request.

use std::io::{self, BufRead};
use std::sync::mpsc as blocking;

use tokio::sync::mpsc;

/// The rest of a longer line is dropped.
const MAX_LINE_UNITS: usize = 2000;

pub(super) struct Input {
    requests: blocking::SyncSender<()>,
    lines: mpsc::Receiver<String>,
    requested: bool,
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
        Input { requests, lines, requested: false }
    }
}

impl Input {
    /// `None` at the end of input. If it is cancelled, the line goes to the next call.
    pub(super) async fn line(&mut self) -> Option<String> {
        if !self.requested {
            self.requests.send(()).ok()?;
            self.requested = true;
        }
        let line = self.lines.recv().await;
        self.requested = false;
        line
    }
}

/// Splits on LF, CRLF or CR. It reads UTF-8, or the UTF-16 that PowerShell writes, and replaces what is invalid.
pub(crate) struct Lines<R> {
    reader: R,
    encoding: Option<Encoding>,
    after_carriage_return: bool,
}

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

impl<R: BufRead> Lines<R> {
    pub(crate) fn new(reader: R) -> Lines<R> {
        Lines { reader, encoding: None, after_carriage_return: false }
    }

    fn detect_encoding(&mut self) -> Option<Encoding> {
        let (encoding, mark_length) = match self.reader.fill_buf().ok()? {
            [] => return None,
            [0xFF, 0xFE, ..] => (Encoding::Utf16(u16::from_le_bytes), 2),
            [0xFE, 0xFF, ..] => (Encoding::Utf16(u16::from_be_bytes), 2),
            [0xEF, 0xBB, 0xBF, ..] => (Encoding::Utf8, 3),
            _ => (Encoding::Utf8, 0),
        };
        self.reader.consume(mark_length);
        Some(*self.encoding.insert(encoding))
    }

    fn unit(&mut self, encoding: Encoding) -> Option<u16> {
        let mut bytes = [0; 2];
        match encoding {
            Encoding::Utf8 => self.reader.read_exact(&mut bytes[..1]).ok().map(|()| bytes[0].into()),
            Encoding::Utf16(join) => self.reader.read_exact(&mut bytes).ok().map(|()| join(bytes)),
        }
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        const LF: u16 = b'\n' as u16;
        const CR: u16 = b'\r' as u16;
        let encoding = self.encoding.or_else(|| self.detect_encoding())?;
        let mut units = Vec::new();
        loop {
            let unit = self.unit(encoding);
            let after_carriage_return = std::mem::replace(&mut self.after_carriage_return, unit == Some(CR));
            match unit {
                Some(LF) if after_carriage_return => {}
                None if units.is_empty() => return None,
                None | Some(LF | CR) => break,
                Some(unit) => units.extend((units.len() < MAX_LINE_UNITS).then_some(unit)),
            }
        }
        Some(match encoding {
            Encoding::Utf8 => String::from_utf8_lossy(&Vec::from_iter(units.iter().map(|&unit| unit as u8))).into(),
            Encoding::Utf16(_) => String::from_utf16_lossy(&units),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8]) -> Vec<String> {
        Lines::new(bytes).collect()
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
        assert_eq!(lines(&flood), ["x".repeat(MAX_LINE_UNITS), "b2".into()]);
    }
}
