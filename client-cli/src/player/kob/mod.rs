//! A King of Bots program: the whole game on one line in, and one digit out.

mod java;
mod lines;

use anyhow::Result;
use boardwire_games::Move;
use futures::future::LocalBoxFuture;

use super::program::Program;
use super::{Cause, Player, Question, Reply};
pub(super) use java::JavaBot;
use lines::{describe, read_answer};

const EXPECTED: &str = "a move is one digit: 0 up, 1 right, 2 down or 3 left";

pub(super) struct KingOfBots {
    program: Program,
    launch: Box<dyn Fn() -> Result<Program>>,
    has_answered: bool,
}

impl KingOfBots {
    pub(super) fn start(launch: impl Fn() -> Result<Program> + 'static) -> Result<KingOfBots> {
        Ok(KingOfBots { program: launch()?, launch: Box::new(launch), has_answered: false })
    }

    async fn ask(&mut self, line: &str) -> Result<String, Cause> {
        match (self.program.ask(line).await, std::mem::replace(&mut self.has_answered, true)) {
            // Many of these bots are written to answer once and exit.
            (Err(Cause::Exited(status)), true) if status.success() => {
                self.program = (self.launch)().map_err(|error| Cause::Unable(format!("{error:#}")))?;
                self.program.ask(line).await
            }
            (answer, _) => answer,
        }
    }
}

impl Player for KingOfBots {
    fn choose<'a>(&'a mut self, question: &'a Question) -> Reply<'a, Move> {
        Box::pin(async {
            let asked = question.situation.position().and_then(|position| describe(position, question.seat));
            let line = self.ask(&asked.ok_or_else(|| Cause::Unable("the game has no snakes".into()))?).await?;
            read_answer(&line).map(Move::Go).ok_or(Cause::Nonsense { line, expected: EXPECTED })
        })
    }

    fn take_log(&self) -> Vec<String> {
        self.program.take_log()
    }

    fn shut_down(&mut self) -> LocalBoxFuture<'_, ()> {
        Box::pin(self.program.shut_down(""))
    }
}
