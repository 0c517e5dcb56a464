//! A record's moves as text, a sixth the size of their JSON: `h8/ /i9 pass/` for board games, `up/down` for snakes.
//! A game file's actions may hold any character, so they are JSON strings: `[["3",null],[null,"a/b"]]`.

use std::fmt::Write;

use boardwire_games::{Cell, Direction, Move, Turn};

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{0:?} is not a stored turn")]
pub(super) struct BadTurn(String);

pub(super) fn encode(history: &[Turn]) -> String {
    if history.first().is_some_and(|turn| turn.iter().flatten().any(|chosen| chosen.action().is_some())) {
        let texts = Vec::from_iter(history.iter().map(|turn| turn.map(|chosen| chosen.map(|it| it.to_string()))));
        return serde_json::to_string(&texts).expect("lists of strings are JSON");
    }
    let mut text = String::with_capacity(5 * history.len());
    for turn in history {
        for (chosen, separator) in turn.iter().zip(['/', ' ']) {
            if let Some(chosen) = chosen {
                write!(text, "{chosen}").expect("writing to a string cannot fail");
            }
            text.push(separator);
        }
    }
    text.pop();
    text
}

pub(super) fn decode(text: &str) -> Result<Vec<Turn>, BadTurn> {
    if text.starts_with('[') {
        return decode_actions(text).ok_or_else(|| BadTurn(text.chars().take(80).collect()));
    }
    text.split_whitespace().map(|turn| decode_turn(turn).ok_or_else(|| BadTurn(turn.into()))).collect()
}

fn decode_actions(text: &str) -> Option<Vec<Turn>> {
    let action = |text: Option<String>| text.map(|text| text.parse().map(Move::Action)).transpose().ok();
    let turns: Vec<[Option<String>; 2]> = serde_json::from_str(text).ok()?;
    turns.into_iter().map(|[first, second]| Some([action(first)?, action(second)?])).collect()
}

fn decode_turn(text: &str) -> Option<Turn> {
    let (first, second) = text.split_once('/')?;
    let seat = |text: &str| if text.is_empty() { Some(None) } else { decode_move(text).map(Some) };
    Some([seat(first)?, seat(second)?])
}

fn decode_move(text: &str) -> Option<Move> {
    let (letter, number) = text.split_at_checked(1)?;
    match number.parse::<u8>() {
        Ok(row) => Some(Cell::new(i32::from(row) - 1, i32::from(letter.as_bytes()[0]) - i32::from(b'a')).into()),
        Err(_) if text == "pass" => Some(Move::pass()),
        Err(_) => Direction::ALL.into_iter().find(|direction| direction.to_string() == text).map(Move::from),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_format_is_fixed() {
        let history = vec![
            [Some(Cell::new(7, 7).into()), None],
            [None, Some(Cell::new(24, 20).into())],
            [Some(Move::pass()), None],
            [Some(Direction::Up.into()), Some(Direction::Left.into())],
        ];
        assert_eq!(encode(&history), "h8/ /u25 pass/ up/left");
        assert_eq!(decode("h8/ /u25 pass/ up/left"), Ok(history));
        assert_eq!(decode(&encode(&[])), Ok(Vec::new()));
        assert_eq!(decode("h8/ é/"), Err(BadTurn("é/".into())));

        let [cell, awkward] = ["h8", "up/ \"好"].map(|text| Some(Move::Action(text.parse().unwrap())));
        let (actions, text) = (vec![[None, cell], [awkward, cell]], r#"[[null,"h8"],["up/ \"好","h8"]]"#);
        assert_eq!((encode(&actions).as_str(), decode(text)), (text, Ok(actions)));
    }
}
