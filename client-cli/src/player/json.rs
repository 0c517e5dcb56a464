//! A program that reads a [`BotLine`] on each turn and answers with a move.

use boardwire_games::Move;
use boardwire_protocol::BotLine;
use futures::future::LocalBoxFuture;

use super::program::Program;
use super::{Cause, Player, Question, Reply};

const EXPECTED: &str = r#"a move is JSON such as {"row":7,"col":7} or "up", and anything else belongs on stderr"#;

pub(super) struct Json(pub Program);

impl Player for Json {
    fn choose<'a>(&'a mut self, question: &'a Question) -> Reply<'a, Move> {
        Box::pin(async {
            let line =
                self.0.ask(&BotLine::new(&question.position, question.seat, question.time_ms()).encode()).await?;
            BotLine::decode_answer(&line).map_err(|_| Cause::Nonsense { line, expected: EXPECTED })
        })
    }

    fn take_log(&self) -> Vec<String> {
        self.0.take_log()
    }

    fn dismiss(&mut self) -> LocalBoxFuture<'_, ()> {
        Box::pin(self.0.dismiss(""))
    }
}
