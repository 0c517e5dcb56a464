//! Trials: test games of a hosted bot against the built-in bot, with no room and no record.

use std::time::Duration;

use boardwire_games::{Level, Outcome, Position, Reason, Seat};
use boardwire_protocol::api::{BotLog, TryBot};
use boardwire_protocol::{BotLine, Error};
use uuid::Uuid;

use super::MyBots;
use crate::bots::hosting::{GameLog, Job, Purpose, refusal};
use crate::domain::hosted_bot::{CPU_MS, CPU_MS_RANGE, Program};
use crate::support::errors::{no_such_bot, rate_limited, unavailable, within};

/// The built-in bot's time per move. It is short because one HTTP request waits for the whole game.
const BUILT_IN_BUDGET: Duration = Duration::from_millis(100);

impl MyBots {
    /// The final position, how it ended, and the bot's log.
    pub(crate) async fn try_out(
        &self,
        owner: Uuid,
        id: Uuid,
        level: Level,
        request: TryBot,
    ) -> Result<(Position, Outcome, BotLog), Error> {
        let running = || rate_limited("your last trial is still running", 1_000);
        let (services, _trial) = (&self.services, self.trials.try_take(owner, 1).ok_or_else(running)?);
        let cpu_ms = within("cpu_ms", request.cpu_ms.unwrap_or(CPU_MS), CPU_MS_RANGE)?;
        let seat = request.seat.unwrap_or(Seat::BOTH[usize::from(rand::random::<bool>())]);
        let stored = services.store.own_bot(owner, id).await?;
        let game = services.games.current(stored.game)?;
        let version = stored.player.version.filter(|_| request.draft.is_none());

        let job = Job::brief(owner, Purpose::Game);
        let _permits = services.host.capacity.process_permits(job, 1).await;
        let program = match request.draft {
            Some(draft) => Program::decode(draft.language, draft.code).await?,
            None => services.store.program(id, version.unwrap_or_default()).await?.ok_or_else(no_such_bot)?,
        };
        let sandbox = services.host.require(program.language).await?;
        let mut bot = sandbox.start(program.language, &program.code).await.map_err(refusal)?;
        let start = game.layout(None, rand::random()).and_then(|layout| Position::new(game, layout));
        let (mut position, mut log) = (start.map_err(|_| unavailable())?, GameLog::new(seat, version));

        let outcome = loop {
            if let Some(outcome) = position.outcome() {
                break outcome.clone();
            }
            let mut moves = [None; 2];
            if position.awaits(seat) {
                let answer = services.host.ask(job, &mut bot, &BotLine::new(&position, seat, cpu_ms)).await;
                moves[seat] = answer.outcome.as_ref().ok().copied();
                log.add(position.turn(), answer);
                if moves[seat].is_none() {
                    break Outcome::new(Some(seat.other()), Reason::Forfeit);
                }
            }
            if position.awaits(seat.other()) {
                let bot_move = services.bots.think(position.clone(), seat.other(), level, BUILT_IN_BUDGET).await;
                moves[seat.other()] = bot_move.chosen.ok();
            }
            position.play(moves).map_err(|_| unavailable())?;
        };
        Ok((position, outcome, log.log))
    }
}
