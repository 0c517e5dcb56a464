//! How deep JSON nests. The parser's own limit is fixed, and does not apply to the fields that it skips.

use boardwire_protocol::Error;

use crate::support::errors::bad_message;
use crate::support::metrics::count_limited;

pub(crate) fn check_depth(json: &[u8], most: usize) -> Result<(), Error> {
    // Nearly always the whole text has too few brackets to matter, and counting them is much the quicker.
    if json.iter().filter(|&&byte| matches!(byte, b'[' | b'{')).count() <= most || depth(json) <= most {
        return Ok(());
    }
    count_limited("max_json_depth");
    Err(bad_message(format!("the JSON is nested more than {most} deep")))
}

fn depth(json: &[u8]) -> usize {
    let (mut bytes, mut in_string, mut level, mut deepest) = (json.iter(), false, 0_usize, 0);
    while let Some(byte) = bytes.next() {
        match (byte, in_string) {
            (b'"', _) => in_string = !in_string,
            (b'\\', true) => _ = bytes.next(),
            (b'[' | b'{', false) => level += 1,
            (b']' | b'}', false) => level = level.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(level);
    }
    deepest
}

#[cfg(test)]
mod tests {
    use super::depth;

    #[test]
    fn brackets_in_strings_and_side_by_side_do_not_nest() {
        let texts = [r#"{"a":[{},{},{}]}"#, r#"{"a":"[[\"[[","b":"\\","c":[]}"#, "]]][", ""];
        assert_eq!(texts.map(|text| depth(text.as_bytes())), [3, 2, 1, 0]);
    }
}
