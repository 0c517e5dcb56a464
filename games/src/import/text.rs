//! From bytes to text with plain line ends.

use super::{Error, MAX_BYTES, Problem};
use crate::notation::normalize_typed;
use crate::text::{SAMPLE_BYTES, decode_legacy, normalize_line_ends};

pub(super) fn decode(bytes: &[u8]) -> Result<String, Error> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::whole(Problem::TooLarge { mib: MAX_BYTES >> 20 }));
    }
    let text = decode_legacy(bytes, encoding_in_sgf(bytes));
    // DOS programs end a file with Ctrl-Z, and some others pad it with zeros.
    Ok(normalize_line_ends(text.trim_end_matches(['\0', '\u{1A}'])))
}

/// The value of SGF's `CA` property.
fn encoding_in_sgf(bytes: &[u8]) -> Option<&[u8]> {
    let start = bytes.windows(3).take(SAMPLE_BYTES).position(|window| window == b"CA[")? + 3;
    bytes[start..].split(|&byte| byte == b']').next()
}

/// Each line that is not blank, with its number, as if typed plainly in lower case.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, String)> {
    (1..).zip(text.lines().map(normalize_typed)).filter(|(_, line)| !line.is_empty())
}
