//! A Gomocup engine. Each game has its own process, because not every engine knows `RESTART`.

mod lines;

use std::time::Duration;

use boardwire_games::opening::Choice;
use boardwire_games::{Move, OpeningRule, Position};
use futures::future::LocalBoxFuture;
use tokio::time::{Instant, sleep_until, timeout, timeout_at};

use super::fault::quote;
use super::program::Program;
use super::{Cause, Player, Question, Reply, Step};
pub(crate) use lines::Info;
pub(super) use lines::rule;
use lines::{Response, Swap2Form};

/// How long an engine that has printed `ERROR` while starting has to say `OK` after all.
const ERROR_TIMEOUT: Duration = Duration::from_millis(500);
/// The same for a move, beyond its time to think.
const MOVE_ERROR_TIMEOUT: Duration = Duration::from_secs(5);
const PROBE_INTERVAL: Duration = Duration::from_millis(20);
const MOST_PROBES: u32 = 50;
/// How long after its move an engine that cannot be probed is taken to be listening again.
const DELAY_AFTER_MOVE: Duration = Duration::from_millis(50);
const EXPECTED: &str = "a move is column,row such as 7,7, and other lines start with MESSAGE or DEBUG";
const EXPECTED_STEP: &str = "SWAP2BOARD is answered with SWAP, or with points on one line such as 7,7 8,7 9,9";

pub(super) struct Gomocup {
    command: String,
    program: Program,
    info: Vec<Info>,
    is_started: bool,
    answers_about: bool,
    /// The first form of `SWAP2BOARD` that it has not refused.
    swap2_form: Option<Swap2Form>,
    last_move: Option<LastMove>,
    /// An `ERROR` since the last question that was not about one of its settings.
    refusal: Option<String>,
}

#[derive(Clone, Copy)]
struct LastMove {
    at: Instant,
    /// The number of turns on the engine's board, with that move. After a step of Swap2 it is 0, which makes the next
    /// question a `BOARD`, since the colours may have changed hands.
    turns: u32,
}

enum Swap2Answer {
    Step(Step),
    Error,
    Unknown,
}

impl Gomocup {
    pub(super) fn new(command: String, info: Vec<Info>) -> anyhow::Result<Gomocup> {
        Ok(Gomocup {
            program: Program::start(&command)?,
            command,
            info,
            is_started: false,
            answers_about: false,
            swap2_form: Some(Swap2Form::Points),
            last_move: None,
            refusal: None,
        })
    }

    /// `ABOUT` is not waited for: an engine that answers it does so before it says `OK`.
    async fn start(&mut self, size: i32) -> Result<(), Cause> {
        self.program.send(&format!("ABOUT\nSTART {size}\n")).await;
        let mut refusal = None;
        loop {
            let line = match refusal.take() {
                None => self.program.line().await?,
                Some(error) => match timeout(ERROR_TIMEOUT, self.program.line()).await {
                    Ok(Ok(line)) => line,
                    _ => return Err(Cause::Unable(format!("it answered START {size} with {error}"))),
                },
            };
            match lines::read(&line) {
                Response::Ok => {
                    self.is_started = true;
                    return Ok(());
                }
                Response::Error => refusal = Some(quote(&line)),
                Response::About => self.answers_about = true,
                // A banner is harmless, but an answer to `ABOUT` that runs on would be nonsense during a game.
                Response::Move(_)
                | Response::Suggestion(_)
                | Response::Swap
                | Response::Points(_)
                | Response::Other => self.answers_about = false,
                Response::Unknown | Response::Aside => {}
            }
        }
    }

    /// Some engines lose what is sent just after their move. Asking for a move again could bring two answers, so
    /// `ABOUT` is repeated instead, until the engine shows that it is listening.
    async fn wait_until_listening(&mut self, moved_at: Instant) -> Result<(), Cause> {
        for _ in 0..if self.answers_about { MOST_PROBES } else { 0 } {
            self.program.send("ABOUT\n").await;
            if let Ok(heard) = timeout(PROBE_INTERVAL, self.hear_about()).await {
                return heard;
            }
        }
        self.answers_about = false;
        sleep_until(moved_at + DELAY_AFTER_MOVE).await;
        while let Some(line) = self.program.waiting_line().await? {
            unasked(line)?;
        }
        Ok(())
    }

    async fn hear_about(&mut self) -> Result<(), Cause> {
        while unasked(self.program.line().await?)? != Response::About {}
        Ok(())
    }

    async fn hear_move(&mut self, asked: &str, time: Duration) -> Result<Move, Cause> {
        self.refusal = None;
        let last_chance = Instant::now() + time + MOVE_ERROR_TIMEOUT;
        loop {
            let line = match &self.refusal {
                None => self.program.line().await?,
                Some(_) => match timeout_at(last_chance, self.program.line()).await {
                    Ok(Ok(line)) => line,
                    _ => return Err(self.why_silent()),
                },
            };
            match lines::read(&line) {
                Response::Move(cell) => return Ok(cell.into()),
                // Its answer to this is its move.
                Response::Suggestion(cell) => self.program.send(&format!("PLAY {},{}\n", cell.col, cell.row)).await,
                Response::Swap | Response::Points(_) | Response::Other => {
                    return Err(Cause::Nonsense { line, expected: EXPECTED });
                }
                // An engine may carry on after one, as it does for a setting that it does not know.
                Response::Error if lines::is_about_a_setting(&line, asked) => self.program.log(&line),
                Response::Error => {
                    self.program.log(&line);
                    self.refusal = Some(line);
                }
                Response::Ok | Response::About | Response::Unknown | Response::Aside => {}
            }
        }
    }

    async fn hear_step(&mut self, asked: &str, position: &Position) -> Result<Swap2Answer, Cause> {
        loop {
            let line = self.program.line().await?;
            let (choice, cells) = match lines::read(&line) {
                Response::Swap => (Choice::TakeBlack, Vec::new()),
                Response::Move(cell) => (Choice::TakeWhite, vec![cell]),
                Response::Points(cells) => (Choice::Place, cells),
                Response::Error | Response::Unknown if lines::is_about_a_setting(&line, asked) => continue,
                Response::Error => return Ok(Swap2Answer::Error),
                Response::Unknown => return Ok(Swap2Answer::Unknown),
                Response::Suggestion(_) | Response::Other => {
                    return Err(Cause::Nonsense { line, expected: EXPECTED_STEP });
                }
                Response::Ok | Response::About | Response::Aside => continue,
            };
            position.check_step(choice, &cells).map_err(|why| Cause::IllegalStep { line, why })?;
            return Ok(Swap2Answer::Step((choice, cells)));
        }
    }

    /// An engine that has refused `SWAP2BOARD` may make anything of the stones and the `DONE` after it, so the game goes
    /// on with a new process.
    async fn restart(&mut self, swap2_form: Option<Swap2Form>) -> Result<(), Cause> {
        self.shut_down().await;
        let fresh = Gomocup::new(self.command.clone(), self.info.clone());
        *self = Gomocup { swap2_form, ..fresh.map_err(|error| Cause::Unable(format!("{error:#}")))? };
        Ok(())
    }
}

/// Reads a line that came between turns, when a move must not.
fn unasked(line: String) -> Result<Response, Cause> {
    match lines::read(&line) {
        Response::Move(_) | Response::Suggestion(_) => Err(Cause::Unasked(line)),
        said => Ok(said),
    }
}

impl Player for Gomocup {
    fn get_ready<'a>(&'a mut self, position: Option<&'a Position>) -> Reply<'a, ()> {
        match self.last_move {
            None if self.is_started => Box::pin(async { Ok(()) }),
            None => Box::pin(self.start(position.map_or(0, |position| position.layout().rows()))),
            Some(last) => Box::pin(self.wait_until_listening(last.at)),
        }
    }

    fn choose<'a>(&'a mut self, question: &'a Question) -> Reply<'a, Move> {
        Box::pin(async {
            let asked = lines::ask(question, self.last_move.map(|last| last.turns), &self.info);
            self.program.send(&asked).await;
            let chosen = self.hear_move(&asked, question.time).await?;
            self.last_move = Some(LastMove { at: Instant::now(), turns: question.situation.turn() + 1 });
            Ok(chosen)
        })
    }

    fn choose_step<'a>(&'a mut self, question: &'a Question) -> Reply<'a, Option<Step>> {
        Box::pin(async {
            let is_swap2 = |position: &&Position| position.opening_rule() == Some(OpeningRule::Swap2);
            let Some(position) = question.situation.position().filter(is_swap2) else { return Ok(None) };
            while let Some(form) = self.swap2_form {
                if !self.is_started {
                    self.start(position.layout().rows()).await?;
                }
                let asked = lines::ask_swap2(question, self.last_move.is_none(), &self.info, form);
                self.program.send(&asked).await;
                let next_form = match self.hear_step(&asked, position).await? {
                    Swap2Answer::Step(step) => {
                        self.last_move = Some(LastMove { at: Instant::now(), turns: 0 });
                        return Ok(Some(step));
                    }
                    Swap2Answer::Error if form == Swap2Form::Points && position.turn() > 0 => {
                        Some(Swap2Form::WithOwners)
                    }
                    Swap2Answer::Error | Swap2Answer::Unknown => None,
                };
                self.restart(next_form).await?;
            }
            Ok(None)
        })
    }

    fn why_silent(&self) -> Cause {
        self.refusal.clone().map_or(Cause::Late, Cause::Refused)
    }

    fn take_log(&self) -> Vec<String> {
        self.program.take_log()
    }

    fn shut_down(&mut self) -> LocalBoxFuture<'_, ()> {
        Box::pin(self.program.shut_down("END\n"))
    }
}
