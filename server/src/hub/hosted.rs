//! The hosted bots of one room: their child processes, which start when first asked, and their logs.

use std::sync::Arc;
use std::time::Duration;

use boardwire_games::Seat;
use boardwire_protocol::api::BotLog;
use boardwire_protocol::{BotLine, RoomId};
use boardwire_sandbox::{Answer, Bot, Fault, FaultKind};
use tokio::sync::Mutex;
use uuid::Uuid;

use super::Hub;
use super::bots::Thought;
use crate::hosting::{Berths, CPU_MS, GameLog, Job, Purpose, cause_of};
use crate::room::{Cause, Origin, Room};

const ATTEMPTS: u32 = 3;
const BETWEEN_ATTEMPTS: Duration = Duration::from_secs(1);

/// Dropping it, and any thought in progress, kills the children.
pub(super) struct HostedSeats {
    children: Arc<Mutex<Children>>,
    logs: [Option<GameLog>; 2],
}

#[derive(Default)]
struct Children {
    bots: [Option<Bot>; 2],
    admitted: Option<(Job, Berths)>,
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
        let (id, owner, version) = room.occupant(seat).and_then(|bot| Some((bot.id, bot.owner?, bot.version?)))?;
        let tournament = room.settings().tournament().map(|(id, _)| id);
        let cpu_ms = if let Origin::Tournament { cpu_ms, .. } = room.settings().origin { cpu_ms } else { CPU_MS };
        let line = BotLine::new(room.position(), seat, cpu_ms.min(room.banked_ms(seat)));
        let (children, count) = (self.children.clone(), self.logs.iter().flatten().count() as u32);
        Some(async move {
            let mut children = children.lock().await;
            let job = match children.admitted {
                Some((job, _)) => job,
                None => children.admitted.insert(admit(&hub, owner, tournament, count).await).0,
            };
            let answer = children.ask(&hub, job, id, version, &line).await;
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

/// Waits until there is room for a game's `count` bots.
async fn admit(hub: &Hub, owner: Uuid, tournament: Option<RoomId>, count: u32) -> (Job, Berths) {
    let (account, purpose) = match tournament {
        Some(id) => (hub.store.organiser(id).await.unwrap_or(owner), Purpose::Tournament),
        None => (owner, Purpose::Game),
    };
    let job = Job { account, purpose, may_idle: count < 2 };
    (job, hub.host.capacity.berths(job, count).await)
}

impl Children {
    /// A machine that is short of something for a moment, or that is shutting down, should not cost a bot its game.
    async fn ask(&mut self, hub: &Hub, job: Job, id: Uuid, version: u32, line: &BotLine) -> Result<Answer, Cause> {
        let sandbox = hub.host.sandbox().map_err(|_| Cause::CannotRun)?;
        let is_the_machines = |fault: &Fault| fault.kind == FaultKind::Unavailable;
        let slot = &mut self.bots[line.seat];
        for _ in 0..ATTEMPTS {
            if slot.is_none()
                && let Ok(stored) = hub.store.program(id, version).await
            {
                let program = stored.ok_or(Cause::Deleted)?;
                match sandbox.start(program.language, &program.code).await {
                    Ok(bot) => *slot = Some(bot),
                    Err(fault) if is_the_machines(&fault) => tracing::warn!(%fault, "cannot start a bot"),
                    Err(fault) => return Err(cause_of(&fault)),
                }
            }
            if let Some(bot) = slot {
                let answer = hub.host.ask(job, bot, line).await;
                let Some(fault) = answer.outcome.as_ref().err().filter(|fault| is_the_machines(fault)) else {
                    return Ok(answer);
                };
                tracing::warn!(%fault, "a bot's process was lost");
                *slot = None;
            }
            tokio::time::sleep(BETWEEN_ATTEMPTS).await;
        }
        Err(Cause::CannotRun)
    }
}
