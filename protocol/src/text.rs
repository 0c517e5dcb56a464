/// Makes someone else's text safe to show on one line: line breaks and tabs become spaces, and other control and
/// bidirectional-override characters are dropped.
pub fn printable(text: &str) -> String {
    text.chars().filter_map(|c| if is_printable(c) { Some(c) } else { c.is_whitespace().then_some(' ') }).collect()
}

pub(crate) fn is_printable(c: char) -> bool {
    let separates_or_overrides = matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    !c.is_control() && !separates_or_overrides
}

/// The start of `text`, for quoting input of any length in an answer.
pub(crate) fn shortened(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_overrides_are_dropped_and_breaks_become_spaces() {
        assert_eq!(printable("a\x1b[2Jb\u{9b}c\u{202E}d\ne\u{2028}小明 👩‍🚀"), "a[2Jbcd e 小明 👩‍🚀");
    }
}
