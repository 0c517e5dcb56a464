//! Reading an engine's lines. A fuzz target includes this file, so it uses nothing else of this crate.

use boardwire_games::Cell;

/// What an engine's line is.
#[derive(Debug, PartialEq)]
pub(crate) enum Response {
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

pub(crate) fn read(line: &str) -> Response {
    let line = line.trim().to_ascii_lowercase();
    let point = |text: &str| {
        let (x, y) = text.split_once(',')?;
        Some(Cell::new(y.trim().parse().ok()?, x.trim().parse().ok()?))
    };
    match line.split(|c: char| !c.is_ascii_alphabetic()).next() {
        Some("ok") => Response::Ok,
        Some("error") => Response::Error,
        Some(word @ "suggest") => point(&line[word.len()..]).map_or(Response::Other, Response::Suggestion),
        Some("message" | "debug" | "info" | "unknown") => Response::Aside,
        _ if line.replace(' ', "").contains("name=") => Response::About,
        _ => point(&line).map_or(Response::Other, Response::Move),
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
            (" 7 , 12 ", Response::Move(Cell::new(12, 7))),
            ("SUGGEST 7, 12", Response::Suggestion(Cell::new(12, 7))),
            ("suggest", Response::Other),
            ("ok", Response::Ok),
            ("name=\"Engine\", version=\"1,2\"", Response::About),
            ("ERROR: unknown key", Response::Error),
            ("MESSAGE 7,7", Response::Aside),
            ("debug name=3", Response::Aside),
            ("UNKNOWN", Response::Aside),
            ("7,7,1", Response::Other),
            ("7 7", Response::Other),
            ("99999999999,1", Response::Other),
            ("okay", Response::Other),
        ] {
            assert_eq!(read(line), said, "{line}");
        }
    }
}
