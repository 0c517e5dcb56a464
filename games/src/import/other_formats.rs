//! Record formats that are known but not read, so that a refusal can name them.

use super::error::Error;
use super::problem::Problem;
use super::text;

/// Recognises a format by how the file starts. Call this first, because a comment in such a file could look like SGF.
pub(super) fn by_signature(bytes: &[u8]) -> Option<Error> {
    bytes.starts_with(b"\xFFRenLib").then(|| error_naming("RenLib .lib"))
}

/// Recognises a format that has no signature by its structure. Call this only for a file that could not be read.
pub(super) fn by_shape(bytes: &[u8], text: &str) -> Option<Error> {
    let count_numbers = |(_, line): (usize, String)| {
        let fields = line.split([',', ' ', '\t']).filter(|field| !field.is_empty());
        fields.map(|field| field.parse::<u32>().ok().map(|_| 1)).sum::<Option<usize>>()
    };
    let numbers_by_line: Vec<Option<usize>> = text::lines(text).take(4).map(count_numbers).collect();
    let format = match (numbers_by_line.as_slice(), bytes) {
        ([Some(1), Some(1), Some(1), Some(2)], _) => "Yixin .sav",
        // The number of stones, and then a byte for each.
        (_, [count @ 1..=u8::MAX, stones @ ..]) if stones.len() == usize::from(*count) && !is_text(bytes) => {
            "Yixin .pos"
        }
        _ => return None,
    };
    Some(error_naming(format))
}

fn is_text(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok_and(|text| text.chars().all(|c| c.is_whitespace() || !c.is_control()))
}

fn error_naming(format: &str) -> Error {
    Error::whole(Problem::OtherFormat { format: format.into() })
}
