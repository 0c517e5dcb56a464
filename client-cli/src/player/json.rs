//! A program that reads a [`BotLine`] on each turn and answers with a move.

use boardwire_games::Move;
use boardwire_protocol::BotLine;
use futures::future::LocalBoxFuture;
use serde_json::Value;

use super::program::Program;
use super::{Cause, Player, Question, Reply};

const EXPECTED: &str = r#"a move is JSON such as {"row":7,"col":7} or "up", or in a game file one of `legal_moves`, and anything else belongs on stderr"#;

pub(super) struct Json(pub Program);

impl Player for Json {
    fn choose<'a>(&'a mut self, question: &'a Question) -> Reply<'a, Move> {
        Box::pin(async {
            let line = self.0.ask(&question.line().encode()).await?;
            read_answer(line, question.situation.turn(), &question.situation.legal_moves(question.seat))
        })
    }

    fn take_log(&self) -> Vec<String> {
        self.0.take_log()
    }

    fn shut_down(&mut self) -> LocalBoxFuture<'_, ()> {
        Box::pin(self.0.shut_down(""))
    }
}

/// A move, or `{"turn":N,"move":MOVE}`. A cell may also have `turn` beside its `row` and `col`.
fn read_answer(line: String, turn: u32, legal: &[Move]) -> Result<Move, Cause> {
    let tagged: Value = serde_json::from_str(&line).unwrap_or_default();
    if tagged.get("turn").is_some_and(|tag| tag.as_f64() != Some(turn.into())) {
        return Err(Cause::WrongTurn(line));
    }
    let chosen = tagged.get("move").map_or_else(|| line.clone(), Value::to_string);
    BotLine::read_answer(&chosen, legal).map_err(|_| Cause::Nonsense { line, expected: EXPECTED })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_that_names_a_turn_counts_only_on_that_turn() {
        for line in
            [r#"{"turn":2,"move":"up"}"#, r#"{"turn":2,"move":{"row":0,"col":1}}"#, r#"{"turn":2,"row":0,"col":1}"#]
        {
            assert!(read_answer(line.into(), 2, &[]).is_ok(), "{line}");
            assert!(matches!(read_answer(line.into(), 4, &[]), Err(Cause::WrongTurn(_))), "{line}");
        }
        assert!(matches!(read_answer(r#"{"turn":2}"#.into(), 2, &[]), Err(Cause::Nonsense { .. })));
    }
}
