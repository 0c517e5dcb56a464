//! One hosted bot in one game. Its process starts when it is first asked. A bot may keep data between turns, so a
//! process that starts in the middle of a game is first asked the bot's earlier turns again.

use std::sync::Arc;
use std::time::Duration;

use boardwire_games::{Move, Position, Seat};
use boardwire_protocol::{BotLine, BotWait, RoomId};
use boardwire_sandbox::{Answer, Bot, Fault, FaultKind};
use parking_lot::Mutex;
use uuid::Uuid;

use super::wait::WaitReporter;
use crate::bots::hosting::{GameLog, Job, cause_of, turn_log};
use crate::catalogue::threads::{Lane, run_rules};
use crate::domain::room::{Cause, Room, Settings};
use crate::rooms::RoomManager;

const ATTEMPTS: u32 = 3;
const BETWEEN_ATTEMPTS: Duration = Duration::from_secs(1);

/// It has a lock of its own, since a game can end while its bot is thinking.
pub(super) type SharedLog = Arc<Mutex<GameLog>>;

/// A move or the cause of there being none, and the milliseconds of CPU that it took.
type Choice = (Result<Move, Cause>, u32);

pub(super) struct HostedPlayer {
    id: Uuid,
    version: u32,
    room: RoomId,
    settings: Settings,
    /// Taken out while it thinks, so that a cancelled move leaves no dead process here.
    process: Option<Bot>,
    /// Whether its data was rebuilt by a replay. A bot that uses chance or the clock may have different data now.
    was_replayed: bool,
    /// After a failed write the room asks for the same turn again, which the bot must not see twice.
    last: Option<(u32, Choice)>,
    pub log: SharedLog,
}

pub(super) struct Question {
    pub position: Position,
    pub seat: Seat,
    /// How many of the first turns the bot was not asked for.
    pub opening_turns: usize,
    pub cpu_ms: u32,
    /// What the bot's clock has left.
    pub clock_ms: u32,
}

impl HostedPlayer {
    pub(super) fn of(room: &Room, seat: Seat) -> Option<HostedPlayer> {
        let (id, version) = room.occupant(seat).and_then(|bot| Some((bot.id, bot.version?)))?;
        let log = Arc::new(GameLog::new(seat, Some(version)).into());
        let (room, settings) = (room.id(), room.settings().clone());
        Some(HostedPlayer { id, version, room, settings, process: None, was_replayed: false, last: None, log })
    }

    /// A machine that is short of something for a moment, or that is shutting down, should not cost a bot its game.
    pub(super) async fn least_loaded(
        &mut self,
        manager: &RoomManager,
        job: Job,
        question: &Question,
        waits: &WaitReporter,
    ) -> Choice {
        let turn = question.position.turn();
        if let Some((_, choice)) = self.last.filter(|&(answered, _)| answered == turn) {
            return choice;
        }
        let attempts = if manager.host.sandbox().is_ok() { ATTEMPTS } else { 0 };
        for _ in 0..attempts {
            let choice = match self.request(manager, job, question, waits).await {
                Ok((chosen, cpu)) => (Ok(chosen), cpu.as_millis() as u32),
                Err(Cause::CannotRun) => {
                    tokio::time::sleep(BETWEEN_ATTEMPTS).await;
                    continue;
                }
                Err(cause) => (Err(cause), 0),
            };
            self.last = Some((turn, choice));
            return choice;
        }
        (Err(Cause::CannotRun), 0)
    }

    async fn request(
        &mut self,
        manager: &RoomManager,
        job: Job,
        question: &Question,
        waits: &WaitReporter,
    ) -> Result<(Move, Duration), Cause> {
        let mut bot = match self.process.take() {
            Some(bot) => bot,
            None => {
                let mut bot = self.start(manager).await?;
                waits.during(BotWait::Replay, self.replay(manager, job, &mut bot, question)).await?;
                bot
            }
        };
        let line = BotLine::new(&question.position, question.seat, question.cpu_ms.min(question.clock_ms));
        let answer = manager.host.ask(job, &mut bot, &line).await;
        let chosen = self.note(line.turn, &answer)?;
        // A replay makes up for the log of a silent turn, which saves most moves a write.
        if !answer.log.is_empty()
            && let Err(error) =
                manager.store.with_priority().keep_bot_turn(self.room, self.id, turn_log(line.turn, &answer)).await
        {
            tracing::debug!(room = %self.room, %error, "cannot store a turn of a bot's log");
        }
        self.process = Some(bot);
        Ok((chosen, answer.cpu))
    }

    async fn start(&self, manager: &RoomManager) -> Result<Bot, Cause> {
        let sandbox = manager.host.sandbox().map_err(|_| Cause::CannotRun)?;
        let stored =
            manager.store.with_priority().program(self.id, self.version).await.map_err(|_| Cause::CannotRun)?;
        let program = stored.ok_or(Cause::Deleted)?;
        sandbox.start(program.language, &program.code).await.map_err(|fault| self.blame(&fault))
    }

    /// The answers are ignored, and no clock is charged.
    async fn replay(
        &mut self,
        manager: &RoomManager,
        job: Job,
        bot: &mut Bot,
        question: &Question,
    ) -> Result<(), Cause> {
        let (now, seat, opening) = (&question.position, question.seat, question.opening_turns);
        if now.turns().skip(opening).all(|moves| moves[seat].is_none()) {
            return Ok(());
        }
        let (game, settings) = (now.kind(), self.settings.clone());
        let empty = run_rules(game, Lane::Turn, move || settings.empty_position(game).ok()).await;
        let mut history = empty.flatten().ok_or(Cause::Lost)?;
        for (index, moves) in now.turns().enumerate() {
            if let Some(played) = moves[seat].filter(|_| index >= opening) {
                self.was_replayed = true;
                let line = BotLine::new(&history, seat, question.cpu_ms);
                let answer = manager.host.replay(job, bot, &line, played).await;
                self.note(line.turn, &answer)?;
            }
            let next = run_rules(game, Lane::Turn, move || history.play(moves).ok().map(|()| history)).await;
            history = next.flatten().filter(|next| next.fault().is_none()).ok_or(Cause::Lost)?;
        }
        Ok(())
    }

    fn note(&self, turn: u32, answer: &Answer) -> Result<Move, Cause> {
        if !answer.outcome.as_ref().is_err_and(|fault| fault.kind == FaultKind::Unavailable) {
            self.log.lock().add(turn, answer.clone());
        }
        answer.outcome.as_ref().copied().map_err(|fault| self.blame(fault))
    }

    /// Any fault after a replay may come from the loss of the first process, and so is not held against the bot.
    fn blame(&self, fault: &Fault) -> Cause {
        match cause_of(fault) {
            Cause::CannotRun => {
                tracing::warn!(room = %self.room, %fault, "cannot run a bot");
                Cause::CannotRun
            }
            _ if self.was_replayed => Cause::Lost,
            cause => cause,
        }
    }
}
