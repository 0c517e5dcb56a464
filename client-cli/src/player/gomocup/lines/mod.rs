//! The lines of the Piskvork protocol, with no I/O. A point is `column,row`, from 0.

mod response;

use std::fmt;
use std::str::FromStr;

use boardwire_games::{Cell, GameKind, Position, Seat, Turn};

use crate::player::Question;
pub(super) use response::{Response, is_about_a_setting, read};

/// What the protocol gives as `time_left` when the game has no limit.
const UNLIMITED_MS: u32 = i32::MAX as u32;

/// A setting of the user's own, such as `max_node 10000`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Info {
    key: String,
    value: String,
}

impl FromStr for Info {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Info, &'static str> {
        let (key, value) = text.trim().split_once(['=', ' ']).unwrap_or_default();
        let value = value.trim_start_matches(['=', ' ']);
        let is_well_formed = !key.is_empty() && !value.is_empty() && !text.trim().contains(char::is_control);
        let info = Info { key: key.into(), value: value.into() };
        is_well_formed.then_some(info).ok_or("a setting is KEY=VALUE, such as max_node=10000")
    }
}

impl fmt::Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.key, self.value)
    }
}

/// The game's number in `INFO rule`, if it has one.
pub(in crate::player) fn rule(game: GameKind) -> Option<u32> {
    match game.id() {
        "gomoku" => Some(0),
        "gomoku-standard" => Some(1),
        "renju" => Some(4),
        _ => None,
    }
}

/// How `SWAP2BOARD` lists its stones.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Swap2Form {
    /// `x,y`, as the protocol has it.
    Points,
    /// `x,y,who`, as in `BOARD`. Rapfi takes only this.
    WithOwners,
}

/// The lines that ask for a move, from an engine that has seen `turns_known` turns, or has not yet been asked.
pub(super) fn ask(question: &Question, turns_known: Option<u32>, extra: &[Info]) -> String {
    settings(question, turns_known.is_none(), extra) + &position(question, turns_known)
}

/// The lines that ask for a step of Swap2.
pub(super) fn ask_swap2(question: &Question, is_first: bool, extra: &[Info], form: Swap2Form) -> String {
    // The next stone is white, so that is the engine's colour unless it swaps.
    let own = (form == Swap2Form::WithOwners).then_some(Seat::Second);
    format!("{}SWAP2BOARD\n{}DONE\n", settings(question, is_first, extra), stone_lines(history(question), own))
}

fn settings(question: &Question, is_first: bool, extra: &[Info]) -> String {
    let standard = [
        ("rule", question.situation.position().and_then(|position| rule(position.kind())).filter(|_| is_first)),
        ("timeout_match", is_first.then(|| question.game_time.map_or(0, |time| time.initial_ms))),
        ("timeout_turn", Some(question.time_ms())),
        // Some engines never move without it.
        ("time_left", Some(question.game_time.map_or(UNLIMITED_MS, |time| time.left_ms))),
    ];
    let is_overridden = |key: &str| extra.iter().any(|info| info.key.eq_ignore_ascii_case(key));
    let is_repeated = |info: &Info| info.key.eq_ignore_ascii_case("time_left");
    let standard = standard.into_iter().filter(|(key, _)| !is_overridden(key));
    let standard = standard.filter_map(|(key, value)| Some(format!("INFO {key} {}\n", value?)));
    let extra = extra.iter().filter(|info| is_first || is_repeated(info));
    let extra = extra.map(|Info { key, value }| format!("INFO {key} {value}\n"));
    standard.chain(extra).collect()
}

fn position(question: &Question, turns_known: Option<u32>) -> String {
    // The protocol has no pass, so after one the engine gets the whole board.
    match history(question).last().map(stone) {
        None if turns_known.is_none() => "BEGIN\n".into(),
        Some(Some((_, Cell { row, col }))) if turns_known.unwrap_or(0) + 1 == question.situation.turn() => {
            format!("TURN {col},{row}\n")
        }
        _ => format!("BOARD\n{}DONE\n", stone_lines(history(question), Some(question.seat))),
    }
}

/// In playing order, from which some engines tell the colours. Given the engine's `own` seat, each has its owner.
fn stone_lines(history: &[Turn], own: Option<Seat>) -> String {
    let who = |seat| own.map_or("", |own| if seat == own { ",1" } else { ",2" });
    history.iter().filter_map(stone).map(|(seat, Cell { row, col })| format!("{col},{row}{}\n", who(seat))).collect()
}

fn history(question: &Question) -> &[Turn] {
    question.situation.position().map(Position::history).unwrap_or_default()
}

fn stone(turn: &Turn) -> Option<(Seat, Cell)> {
    Seat::BOTH.into_iter().find_map(|seat| Some((seat, turn[seat]?.cell()?)))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use boardwire_games::Move;

    use super::*;
    use crate::player::{GameTime, Situation};

    fn after(stones: &[(i32, i32)]) -> Question {
        let game = GameKind::GOMOKU_STANDARD;
        let mut position = Position::new(game, game.layout(None, 0).unwrap()).unwrap();
        stones.iter().for_each(|&(row, col)| position.play_next(Cell::new(row, col).into()).unwrap());
        Question {
            situation: Situation::Position(position),
            seat: Seat::BOTH[stones.len() % 2],
            time: Duration::from_millis(200),
            game_time: None,
            dropped_turn: None,
            seed: 0,
        }
    }

    #[test]
    fn the_first_question_has_the_settings_and_the_stones_in_playing_order() {
        let extra = ["max_node 10000", "TIMEOUT_TURN = 5"].map(|info| info.parse().unwrap());
        assert_eq!(
            ask(&after(&[(1, 2), (3, 4), (0, 5)]), None, &extra),
            "INFO rule 1\nINFO timeout_match 0\nINFO time_left 2147483647\nINFO max_node 10000\nINFO TIMEOUT_TURN 5\n\
             BOARD\n2,1,2\n4,3,1\n5,0,2\nDONE\n"
        );
        assert!(ask(&after(&[]), None, &[]).ends_with("\nBEGIN\n"));
        assert!(ask(&after(&[(1, 2)]), None, &[]).ends_with("\nTURN 2,1\n"));
    }

    #[test]
    fn a_later_question_has_the_time_and_only_what_the_engine_has_not_seen() {
        let game_time = Some(GameTime { initial_ms: 9_000, left_ms: 4_000 });
        let question = Question { game_time, ..after(&[(1, 2), (3, 4)]) };
        assert_eq!(ask(&question, Some(1), &[]), "INFO timeout_turn 200\nINFO time_left 4000\nTURN 4,3\n");
        assert!(ask(&question, Some(3), &[]).ends_with("BOARD\n2,1,1\n4,3,2\nDONE\n"));
    }

    #[test]
    fn a_pass_is_followed_by_the_whole_board() {
        let game = GameKind::RENJU;
        let mut position = Position::new(game, game.layout(None, 0).unwrap()).unwrap().with_passes();
        [Cell::new(1, 2).into(), Move::pass()].into_iter().for_each(|chosen| position.play_next(chosen).unwrap());
        let question = Question { situation: Situation::Position(position), ..after(&[]) };
        assert!(ask(&question, Some(1), &[]).ends_with("\nBOARD\n2,1,1\nDONE\n"));
    }

    #[test]
    fn a_setting_cannot_carry_a_second_command() {
        for text in ["", "key", "key=", "=1", "key=1\nEND"] {
            assert!(text.parse::<Info>().is_err(), "{text}");
        }
    }
}
