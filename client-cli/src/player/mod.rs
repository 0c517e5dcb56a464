//! Anything that chooses moves for one game: a built-in level, a bot's file, or a program in one of several protocols.
//!
//! A new kind of player implements [`Player`] and is named in [`PlayerSpec`].

mod built_in;
mod fault;
mod gomocup;
mod json;
mod kob;
mod program;
mod sandboxed;
mod situation;
mod spec;

use std::time::Duration;

use boardwire_games::opening::Choice;
use boardwire_games::{Cell, Level, Move, OpeningRule, Position, Seat};
use boardwire_protocol::BotLine;
use futures::future::LocalBoxFuture;
use tokio::time::sleep;

use built_in::BuiltIn;
pub(crate) use fault::{Cause, Fault};
pub(crate) use gomocup::Info;
pub(crate) use situation::Situation;
pub(crate) use spec::{PlayerSpec, Protocol};

/// What a failing program wrote last may still be in its pipe.
const LOG_DELAY: Duration = Duration::from_millis(10);

pub(crate) type Reply<'a, T> = LocalBoxFuture<'a, Result<T, Cause>>;
/// A step of an opening rule.
type Step = (Choice, Vec<Cell>);

/// The caller keeps the time. Once a reply has failed or been dropped, the player is not asked again, which is what
/// keeps a late answer from a later turn. Dropping a player ends its processes.
pub(crate) trait Player {
    /// Prepares for a question, such as by starting a process. This is not charged as thinking time.
    fn get_ready<'a>(&'a mut self, _: Option<&'a Position>) -> Reply<'a, ()> {
        Box::pin(async { Ok(()) })
    }

    /// A move, which may not be legal.
    fn choose<'a>(&'a mut self, question: &'a Question) -> Reply<'a, Move>;

    /// A legal step of an opening rule, or `None` from a player that does not know the rule.
    fn choose_step<'a>(&'a mut self, _: &'a Question) -> Reply<'a, Option<Step>> {
        Box::pin(async { Ok(None) })
    }

    /// Why the last question got no answer in time.
    fn why_silent(&self) -> Cause {
        Cause::Late
    }

    /// The end of what it has logged since the last call, as lines that are safe to print.
    fn take_log(&self) -> Vec<String> {
        Vec::new()
    }

    /// The CPU time of its last move, for a player that is held to its time without the caller's help.
    fn metered_time(&self) -> Option<Duration> {
        None
    }

    /// What it printed for its author on its last move, to be shown whether or not it failed. It is safe to print.
    fn take_printed(&mut self) -> String {
        String::new()
    }

    /// Says that the game is over, and allows a moment for tidying up.
    fn shut_down(&mut self) -> LocalBoxFuture<'_, ()> {
        Box::pin(async {})
    }
}

pub(crate) struct Question {
    pub situation: Situation,
    pub seat: Seat,
    /// How long to think about this move.
    pub time: Duration,
    /// `None` unless the clock is for the whole game.
    pub game_time: Option<GameTime>,
    /// In real time: the turn of the player's last answer, if that came too late to be played.
    pub dropped_turn: Option<u32>,
    /// For Boardwire's engine, if that has to take a step in the player's place.
    pub seed: u64,
}

pub(crate) enum Answer {
    Move(Move),
    Step {
        choice: Choice,
        cells: Vec<Cell>,
        /// Whether Boardwire's engine chose it, because the player does not know the opening rule.
        is_delegated: bool,
    },
}

#[derive(Clone, Copy)]
pub(crate) struct GameTime {
    pub initial_ms: u32,
    pub left_ms: u32,
}

impl Question {
    /// A legal move, or the step that an opening rule awaits, from a player that is ready.
    pub(crate) async fn ask(&self, player: &mut dyn Player) -> Result<Answer, Cause> {
        let is_in_opening = self.situation.position().is_some_and(Position::is_in_opening);
        let reply = if is_in_opening { self.ask_for_step(player).await } else { self.ask_for_move(player).await };
        if reply.is_err() {
            sleep(LOG_DELAY).await;
        }
        reply
    }

    async fn ask_for_move(&self, player: &mut dyn Player) -> Result<Answer, Cause> {
        let chosen = player.choose(self).await?;
        self.situation.check(self.seat, chosen).map_err(|why| Cause::Illegal { chosen, why })?;
        Ok(Answer::Move(chosen))
    }

    async fn ask_for_step(&self, player: &mut dyn Player) -> Result<Answer, Cause> {
        let mut step = player.choose_step(self).await?;
        let is_delegated = step.is_none();
        if is_delegated {
            step = BuiltIn { level: Level::Hard, seed: self.seed }.choose_step(self).await?;
        }
        let (choice, cells) = step.ok_or_else(|| Cause::Unable("Boardwire's engine found no step for it".into()))?;
        Ok(Answer::Step { choice, cells, is_delegated })
    }

    fn line(&self) -> BotLine {
        let mut line = self.situation.line(self.seat, self.time_ms());
        line.dropped_turn = self.dropped_turn;
        line
    }

    fn time_ms(&self) -> u32 {
        self.time.as_millis().try_into().unwrap_or(u32::MAX)
    }
}

/// Follows the name of a player whose steps are delegated.
pub(crate) fn delegation_notice(rule: OpeningRule) -> String {
    format!("does not know {}, so Boardwire's engine plays the opening for it.", rule.name())
}
