//! The hosted bots of one room: their child processes, which start when first asked, and their logs.

use std::sync::Arc;
use std::time::Duration;

use boardwire_games::Seat;
use boardwire_protocol::BotLine;
use boardwire_protocol::api::BotLog;
use boardwire_sandbox::{Answer, Bot, FaultKind};
use tokio::sync::Mutex;
use uuid::Uuid;

use super::Hub;
use super::bots::Thought;
use crate::hosting::{Berths, CPU_MS, GameLog, cause_of};
use crate::room::{Cause, Origin, Room};

const ATTEMPTS_TO_START: u32 = 3;
const BETWEEN_ATTEMPTS: Duration = Duration::from_secs(1);

/// Dropping it, and any thought in progress, kills the children.
pub(super) struct HostedSeats {
    children: Arc<Mutex<Children>>,
    logs: [Option<GameLog>; 2],
}

#[derive(Default)]
struct Children {
    bots: [Option<Bot>; 2],
    berths: Option<Berths>,
}

impl HostedSeats {
    /// `None` for a room without one.
    pub(super) fn of(room: &Room) -> Option<Box<HostedSeats>> {
        let logs = Seat::BOTH.map(|seat| Some(GameLog::new(seat, Some(room.occupant(seat)?.version?))));
        logs.iter().any(Option::is_some).then(|| Box::new(HostedSeats { children: Arc::default(), logs }))
    }

    pub(super) fn think(
        &self,
        hub: Arc<Hub>,
        room: &Room,
        seat: Seat,
    ) -> Option<impl Future<Output = Thought> + use<>> {
        let (id, version) = room.occupant(seat).and_then(|bot| Some((bot.id, bot.version?)))?;
        let cpu_ms = if let Origin::Tournament { cpu_ms, .. } = room.settings().origin { cpu_ms } else { CPU_MS };
        let line = BotLine::new(room.position(), seat, cpu_ms.min(room.banked_ms(seat)));
        let (children, count) = (self.children.clone(), self.logs.iter().flatten().count() as u32);
        Some(async move {
            let mut children = children.lock().await;
            if children.berths.is_none() {
                children.berths = Some(hub.host.berths(count, count < 2).await);
            }
            let answer = children.ask(&hub, id, version, &line).await;
            let (chosen, thought_ms) = match &answer {
                Ok(answer) => (answer.outcome.as_ref().copied().map_err(cause_of), answer.cpu.as_millis() as u32),
                Err(cause) => (Err(*cause), 0),
            };
            Thought { seat, turn: line.turn, chosen, thought_ms, answer: answer.ok().map(Box::new) }
        })
    }

    pub(super) fn note(&mut self, seat: Seat, turn: u32, answer: Answer) {
        if let Some(log) = &mut self.logs[seat] {
            log.add(turn, answer);
        }
    }

    pub(super) fn logs(&self) -> Vec<BotLog> {
        self.logs.iter().flatten().map(|kept| kept.log.clone()).collect()
    }
}

impl Children {
    async fn ask(&mut self, hub: &Hub, id: Uuid, version: u32, line: &BotLine) -> Result<Answer, Cause> {
        let bot = match self.bots[line.seat].take() {
            Some(bot) => bot,
            None => start(hub, id, version).await?,
        };
        Ok(hub.host.ask(self.bots[line.seat].insert(bot), line).await)
    }
}

/// A machine that is short of something for a moment should not cost a bot its game.
async fn start(hub: &Hub, id: Uuid, version: u32) -> Result<Bot, Cause> {
    let sandbox = hub.host.sandbox().map_err(|_| Cause::CannotRun)?;
    for _ in 0..ATTEMPTS_TO_START {
        if let Ok(stored) = hub.store.program(id, version).await {
            let program = stored.ok_or(Cause::Deleted)?;
            match sandbox.start(program.language, &program.code).await {
                Ok(bot) => return Ok(bot),
                Err(fault) if fault.kind == FaultKind::Unavailable => tracing::warn!(%fault, "cannot start a bot"),
                Err(fault) => return Err(cause_of(&fault)),
            }
        }
        tokio::time::sleep(BETWEEN_ATTEMPTS).await;
    }
    Err(Cause::CannotRun)
}
