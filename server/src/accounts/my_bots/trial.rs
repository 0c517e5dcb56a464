//! Trials: test games of a hosted bot against the built-in bot, with no room and no record.

use boardwire_games::{Level, Outcome, Seat, Seed};
use boardwire_protocol::Error;
use boardwire_protocol::api::{BotLog, Trial, TryBot};
use uuid::Uuid;

use super::MyBots;
use crate::bots::hosting::{GameLog, Job, Purpose, refusal};
use crate::bots::roomless::{BUILT_IN_BUDGET, Contender, RoomlessGame};
use crate::domain::hosted_bot::{CPU_MS, CPU_MS_RANGE, Program};
use crate::domain::room::{Cause, check_level, default_layout, public_fault};
use crate::support::errors::{no_such_bot, rate_limited, unavailable, within};

pub(crate) struct PlayedTrial {
    pub game: RoomlessGame,
    level: Level,
    result: Outcome,
    log: BotLog,
}

impl MyBots {
    pub(crate) async fn try_out(&self, owner: Uuid, id: Uuid, request: TryBot) -> Result<PlayedTrial, Error> {
        let running = || rate_limited("your last trial is still running", 1_000);
        let (services, _trial) = (&self.services, self.trials.try_take(owner, 1).ok_or_else(running)?);
        let cpu_ms = within("cpu_ms", request.cpu_ms.unwrap_or(CPU_MS), CPU_MS_RANGE)?;
        let seat = request.seat.unwrap_or(Seat::BOTH[usize::from(rand::random::<bool>())]);
        let stored = services.store.own_bot(owner, id).await?;
        let kind = services.games.current(stored.game)?;
        let level = check_level("level", kind, request.level.unwrap_or(Level::Easy))?;
        let version = stored.player.version.filter(|_| request.draft.is_none());

        let job = Job::brief(owner, Purpose::Game);
        let _permits = services.host.capacity.process_permits(job, 1).await;
        let program = match request.draft {
            Some(draft) => Program::decode(draft.language, draft.code).await?,
            None => services.store.program(id, version.unwrap_or_default()).await?.ok_or_else(no_such_bot)?,
        };
        let sandbox = services.host.require(program.language).await?;
        let bot = Box::new(sandbox.start(program.language, &program.code).await.map_err(refusal)?);
        let mut contenders = [
            Contender::Hosted { host: &services.host, job, bot, cpu_ms, log: GameLog::new(seat, version) },
            Contender::BuiltIn { pool: &services.bots, level, budget: BUILT_IN_BUDGET },
        ];
        contenders.swap(0, seat.index());

        let start = RoomlessGame::start(kind, default_layout(kind, rand::random()), Seed::random()).await?;
        let mut game = start.keeping_views(Some(seat));
        let result = loop {
            match game.outcome() {
                Some(outcome) => break outcome,
                None => game = game.next_turn(&mut contenders).await?,
            }
        };
        let log = contenders.into_iter().find_map(Contender::into_log).ok_or_else(unavailable)?;
        Ok(PlayedTrial { game, level, result, log })
    }
}

impl PlayedTrial {
    pub(crate) fn describe(self) -> Trial {
        let PlayedTrial { mut game, level, result, log } = self;
        let (views, end) = (game.take_views(), &game.position);
        let mut trial = Trial::new(end.kind().id().into(), level, end.board(), end.turns().collect(), result, log);
        trial.views = views;
        trial.forfeit_cause = public_fault(end);
        trial.forfeit_code = end.fault().map(|_| Cause::GameFault);
        trial
    }
}
