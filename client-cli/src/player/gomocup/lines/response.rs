//! Reading an engine's lines. A fuzz target includes this file, so it uses nothing else of this crate.

use boardwire_games::Cell;

/// What an engine's line is.
#[derive(Debug, PartialEq)]
pub(crate) enum Response {
    Move(Cell),
    /// A move that the engine makes only once it is told to `PLAY` it.
    Suggestion(Cell),
    /// In Swap2: the engine takes black.
    Swap,
    /// In Swap2: two or more stones to place.
    Points(Vec<Cell>),
    Ok,
    About,
    Error,
    Unknown,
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
        Some("swap") if line == "swap" => Response::Swap,
        Some("unknown") => Response::Unknown,
        Some("message" | "debug" | "info") => Response::Aside,
        _ if line.replace(' ', "").contains("name=") => Response::About,
        _ => {
            let unspaced = line.split(',').map(str::trim).collect::<Vec<_>>().join(",");
            match unspaced.split_whitespace().map(point).collect::<Option<Vec<Cell>>>() {
                Some(cells) if cells.len() > 1 => Response::Points(cells),
                cells => cells.and_then(|mut cells| cells.pop()).map_or(Response::Other, Response::Move),
            }
        }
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
            ("UNKNOWN", Response::Unknown),
            ("Swap ", Response::Swap),
            ("swap2board", Response::Other),
            ("7,8  9 , 10", Response::Points(vec![Cell::new(8, 7), Cell::new(10, 9)])),
            ("7,8 9", Response::Other),
            ("7,7,1", Response::Other),
            ("7 7", Response::Other),
            ("99999999999,1", Response::Other),
            ("okay", Response::Other),
        ] {
            assert_eq!(read(line), said, "{line}");
        }
    }
}
