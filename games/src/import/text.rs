//! From bytes to text with plain line ends.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{Error, MAX_BYTES, Problem};
use crate::notation::normalize_typed;

/// Enough to tell an encoding by, which is slow.
const SAMPLE_BYTES: usize = 64 << 10;

pub(super) fn decode(bytes: &[u8]) -> Result<String, Error> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::whole(Problem::TooLarge { mib: MAX_BYTES >> 20 }));
    }
    // A byte order mark overrides the encoding.
    let (text, _, _) = encoding_of(bytes).decode(bytes);
    // DOS programs end a file with Ctrl-Z, and some others pad it with zeros.
    Ok(text.trim_end_matches(['\0', '\u{1A}']).replace("\r\n", "\n").replace('\r', "\n"))
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => declared_in_sgf(sample).unwrap_or_else(|| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(sample, sample.len() == bytes.len());
            detector.guess(None, Utf8Detection::Allow)
        }),
    }
}

/// The text is known not to be UTF-8 or UTF-16, so a claim that it is counts for nothing.
fn declared_in_sgf(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).position(|window| window == b"CA[")? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    Encoding::for_label_no_replacement(label).filter(|encoding| encoding.output_encoding() != UTF_8)
}

/// Each line that is not blank, with its number, as if typed plainly in lower case.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, String)> {
    (1..).zip(text.lines().map(normalize_typed)).filter(|(_, line)| !line.is_empty())
}
