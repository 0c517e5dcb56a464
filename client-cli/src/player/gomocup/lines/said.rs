//! Reading an engine's lines. A fuzz target includes this file, so it uses nothing else of this crate.

use boardwire_games::Cell;

/// What an engine's line is.
#[derive(Debug, PartialEq)]
pub(crate) enum Said {
    Move(Cell),
    /// A move that the engine makes only once it is told to `PLAY` it.
    Suggestion(Cell),
    Ok,
    About,
    Error,
    /// Something that needs no answer and may come at any time.
    Aside,
    Other,
}

pub(crate) fn read(line: &str) -> Said {
    let line = line.trim().to_ascii_lowercase();
    let point = |text: &str| {
        let (x, y) = text.split_once(',')?;
        Some(Cell::new(y.trim().parse().ok()?, x.trim().parse().ok()?))
    };
    match line.split(|c: char| !c.is_ascii_alphabetic()).next() {
        Some("ok") => Said::Ok,
        Some("error") => Said::Error,
        Some(word @ "suggest") => point(&line[word.len()..]).map_or(Said::Other, Said::Suggestion),
        Some("message" | "debug" | "info" | "unknown") => Said::Aside,
        _ if line.replace(' ', "").contains("name=") => Said::About,
        _ => point(&line).map_or(Said::Other, Said::Move),
    }
}

/// Whether `error` names `INFO`, or the key of a setting among the lines `asked`.
pub(crate) fn is_about_a_setting(error: &str, asked: &str) -> bool {
    let keys = || asked.lines().filter_map(|line| line.strip_prefix("INFO ")?.split(' ').next()).chain(["info"]);
    let mut words = error.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.any(|word| keys().any(|key| key.eq_ignore_ascii_case(word)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_line_is_told_from_a_move() {
        for (line, said) in [
            (" 7 , 12 ", Said::Move(Cell::new(12, 7))),
            ("SUGGEST 7, 12", Said::Suggestion(Cell::new(12, 7))),
            ("suggest", Said::Other),
            ("ok", Said::Ok),
            ("name=\"Engine\", version=\"1,2\"", Said::About),
            ("ERROR: unknown key", Said::Error),
            ("MESSAGE 7,7", Said::Aside),
            ("debug name=3", Said::Aside),
            ("UNKNOWN", Said::Aside),
            ("7,7,1", Said::Other),
            ("7 7", Said::Other),
            ("99999999999,1", Said::Other),
            ("okay", Said::Other),
        ] {
            assert_eq!(read(line), said, "{line}");
        }
    }
}
