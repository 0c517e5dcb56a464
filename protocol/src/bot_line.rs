//! What a bot program reads on each of its turns, and what it answers.

use boardwire_games::{Board, Move, Position, Seat, Turn, View};
use serde::{Deserialize, Serialize};

use crate::state::State;

/// One turn's question to a bot program. It is complete, so a bot need remember nothing.
///
/// ```
/// use boardwire_games::{Direction, GameKind, Position, Seat};
/// use boardwire_protocol::BotLine;
///
/// let position = Position::new(GameKind::SNAKE, GameKind::SNAKE.layout(None, 7)?)?;
/// let line = BotLine::new(&position, Seat::First, 100).encode();
/// assert!(line.starts_with(r#"{"game":"snake","seat":0,"turn":0,"#));
/// assert_eq!(BotLine::decode_answer("up")?, Direction::Up.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BotLine {
    /// The game's id, such as `gomoku`.
    pub game: String,
    /// The seat that the bot plays.
    pub seat: Seat,
    /// The number of turns completed.
    pub turn: u32,
    /// The current position.
    pub board: Board,
    /// Each turn's moves by seat, oldest turn first. In a game with secrets the other seat's are its public moves.
    pub history: Vec<Turn>,
    /// Every move that the bot may answer with. A snake's include those that crash.
    pub legal_moves: Vec<Move>,
    /// How long the bot may think about this move.
    pub time_ms: u32,
    /// In real time: the turn of the bot's last answer, if that came too late to be played.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dropped_turn: Option<u32>,
    /// In a game file: what the bot's seat may know of the state.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "View::deserialize_present")]
    pub view: Option<View>,
}

impl BotLine {
    /// Asks for the move of `seat` in `position`.
    pub fn new(position: &Position, seat: Seat, time_ms: u32) -> BotLine {
        BotLine {
            game: position.kind().id().into(),
            seat,
            turn: position.turn(),
            board: position.board(),
            history: position.turns_seen_by(Some(seat)).collect(),
            legal_moves: position.legal_moves(seat),
            time_ms,
            dropped_turn: None,
            view: position.view(Some(seat)).cloned(),
        }
    }

    /// The same from a room's `state`, for a game file, whose rules a client does not have.
    pub fn from_state(state: &State, seat: Seat, time_ms: u32) -> BotLine {
        BotLine {
            game: state.game.clone(),
            seat,
            turn: state.turn,
            board: state.board.clone(),
            history: state.history.clone(),
            legal_moves: state.legal_moves.clone().unwrap_or_default(),
            time_ms,
            dropped_turn: None,
            view: state.view.clone(),
        }
    }

    /// The text to send, without its line break.
    pub fn encode(&self) -> String {
        serde_json::to_string(self).expect("the line has only string keys")
    }

    /// Reads a bot's answer: a move in JSON, or a direction without its quotes. Only a position can say if it is legal.
    pub fn decode_answer(line: &str) -> Result<Move, serde_json::Error> {
        let line = line.trim();
        serde_json::from_str(line).or_else(|error| serde_json::from_value(line.into()).map_err(|_| error))
    }

    /// Like [`BotLine::decode_answer`], but the text of an action in `legal` is also an answer, with or without quotes.
    pub fn read_answer(line: &str, legal: &[Move]) -> Result<Move, serde_json::Error> {
        let named = |text: &str| text.parse().ok().map(Move::Action).filter(|chosen| legal.contains(chosen));
        let quoted = || named(&serde_json::from_str::<String>(line).ok()?);
        named(line.trim()).or_else(quoted).map_or_else(|| BotLine::decode_answer(line), Ok)
    }
}

#[cfg(test)]
mod tests {
    use boardwire_games::{Cell, Direction, GameKind};
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn the_line_has_the_shapes_of_the_wire() {
        let game = GameKind::TIC_TAC_TOE;
        let mut position = Position::new(game, game.layout(None, 0).unwrap()).unwrap();
        position.play_next(Cell::new(0, 1).into()).unwrap();
        let mut line: Value = serde_json::from_str(&BotLine::new(&position, Seat::Second, 250).encode()).unwrap();
        line["legal_moves"].as_array_mut().unwrap().truncate(2);
        let expected = json!({
            "game": "tictactoe", "seat": 1, "turn": 1, "board": {"cells": [".x.", "...", "..."]}, "time_ms": 250,
            "history": [[{"row": 0, "col": 1}, null]], "legal_moves": [{"row": 0, "col": 0}, {"row": 0, "col": 2}],
        });
        assert_eq!(line, expected);
    }

    #[test]
    fn an_action_may_be_answered_by_its_text() {
        let legal = ["up", "3"].map(|text| Move::Action(text.parse().unwrap()));
        for (line, index) in [("up", 0), ("\"up\"", 0), ("3\r", 1), (r#"{"action":"3"}"#, 1)] {
            assert_eq!(BotLine::read_answer(line, &legal).unwrap(), legal[index], "{line}");
        }
        assert!(BotLine::read_answer("4", &legal).is_err());
    }

    #[test]
    fn an_answer_is_one_move_and_nothing_else() {
        assert_eq!(BotLine::decode_answer(" {\"col\": 2, \"row\": 1}\r").unwrap(), Cell::new(1, 2).into());
        for line in ["\"left\"", "left"] {
            assert_eq!(BotLine::decode_answer(line).unwrap(), Direction::Left.into());
        }
        for line in ["", "1 2", "[1,2]", "h8", "null", "{\"row\":1}", "{'row':1,'col':2}", "\"up\" \"up\""] {
            assert!(BotLine::decode_answer(line).is_err(), "{line}");
        }
    }
}
