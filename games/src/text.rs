//! Turns the bytes of users' files and input into text. Every Boardwire crate does that here.
//!
//! Text is UTF-8 unless a byte-order mark says that it is UTF-16. The mark itself is dropped.
//!
//! ```
//! use boardwire_games::text;
//!
//! assert_eq!(text::decode(b"\xFF\xFEh\x008\x00"), "h8");
//! assert_eq!(text::decode_strict(b"one\ncaf\xE9").unwrap_err().line, 2);
//! ```

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// How much of a file is used to detect its encoding, which is slow.
pub(crate) const SAMPLE_BYTES: usize = 64 << 10;

/// The bytes are not valid in their encoding.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line} is not UTF-8")]
#[non_exhaustive]
pub struct InvalidText {
    /// The first line that cannot be read, counted from 1.
    pub line: usize,
}

/// Decodes `bytes`, and replaces whatever is invalid with U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(bytes).0
}

/// Like [`decode`], for text in which a replaced character would do harm, such as a password.
pub fn decode_strict(bytes: &[u8]) -> Result<Cow<'_, str>, InvalidText> {
    match UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        (text, _, true) => {
            let valid = text.chars().take_while(|&c| c != char::REPLACEMENT_CHARACTER);
            Err(InvalidText { line: 1 + valid.filter(|&c| c == '\n').count() })
        }
    }
}

/// Like [`decode`], for input that is still arriving. It takes no byte beyond those of the character that it returns.
pub fn decode_stream(bytes: impl Iterator<Item = u8>) -> impl Iterator<Item = char> {
    let mut decoder = UTF_8.new_decoder();
    bytes.map(Some).chain([None]).flat_map(move |byte| {
        let mut text = String::with_capacity(decoder.max_utf8_buffer_length(1).unwrap_or_default());
        // With that capacity the decoder always takes the whole byte.
        let _ = decoder.decode_to_string(byte.as_slice(), &mut text, byte.is_none());
        Vec::from_iter(text.chars())
    })
}

/// Replaces each CRLF and CR with LF.
pub fn normalize_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Makes someone else's text safe to show on one line: line breaks and tabs become spaces, and other control and
/// bidirectional-override characters are dropped.
pub fn printable(text: &str) -> String {
    text.chars().filter_map(|c| if is_printable(c) { Some(c) } else { c.is_whitespace().then_some(' ') }).collect()
}

/// Whether [`printable`] keeps `c`.
#[doc(hidden)]
pub fn is_printable(c: char) -> bool {
    let separates_or_overrides = matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    !c.is_control() && !separates_or_overrides
}

/// The start of `text`, for quoting input of any length in an answer.
#[doc(hidden)]
pub fn shortened(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Like [`decode`], for game records and game files, which older programs save in other encodings and with no byte-order mark.
/// `declared` is the name of the encoding that the file claims to have.
pub(crate) fn decode_legacy<'a>(bytes: &'a [u8], declared: Option<&[u8]>) -> Cow<'a, str> {
    let encoding = match bytes {
        // The rule of RFC 4627, section 3, for text that begins in ASCII. chardetng does not detect UTF-16.
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        // The text is not UTF-8 or UTF-16, so a claim that it is counts for nothing.
        _ => declared
            .and_then(Encoding::for_label_no_replacement)
            .filter(|encoding| encoding.output_encoding() != UTF_8)
            .unwrap_or_else(|| detect(bytes)),
    };
    // A byte-order mark overrides the encoding.
    encoding.decode(bytes).0
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(SAMPLE_BYTES)], bytes.len() <= SAMPLE_BYTES);
    detector.guess(None, Utf8Detection::Allow)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_overrides_are_dropped_and_breaks_become_spaces() {
        assert_eq!(printable("a\x1b[2Jb\u{9b}c\u{202E}d\ne\u{2028}小明 👩‍🚀"), "a[2Jbcd e 小明 👩‍🚀");
    }

    #[test]
    fn a_stream_gives_the_same_text_as_its_whole() {
        let units = [0xEF, 0xBB, 0xBF, 0xFF, 0xFE, 0xD8, 0xDC, 0xF0, 0x9F, b'a', 0];
        let mut inputs = vec![Vec::new()];
        for _ in 0..5 {
            inputs = inputs.iter().flat_map(|start| units.map(|unit| [start.as_slice(), &[unit]].concat())).collect();
            for bytes in &inputs {
                assert_eq!(String::from_iter(decode_stream(bytes.iter().copied())), decode(bytes), "{bytes:x?}");
            }
        }
    }

    #[test]
    fn a_line_shorter_than_a_byte_order_mark_does_not_wait_for_more() {
        let typed = b"1\n".iter().copied().chain(std::iter::from_fn(|| panic!("it read on")));
        assert_eq!(String::from_iter(decode_stream(typed).take(2)), "1\n");
    }
}
