//! Trials: test games of a hosted bot against the built-in bot, with no room and no record.

use std::collections::VecDeque;
use std::time::Duration;

use boardwire_games::{GameKind, Level, Outcome, Position, Reason, Seat, Turn};
use boardwire_protocol::api::{BotLog, Trial, TryBot, TurnView};
use boardwire_protocol::{BotLine, Error};
use uuid::Uuid;

use super::MyBots;
use crate::bots::hosting::{GameLog, Job, Purpose, refusal};
use crate::catalogue::threads::{Lane, run_rules};
use crate::domain::hosted_bot::{CPU_MS, CPU_MS_RANGE, Program};
use crate::domain::room::{Cause, check_level, public_fault, turn_view};
use crate::support::errors::{no_such_bot, rate_limited, unavailable, within};

/// The built-in bot's time per move. It is short because one HTTP request waits for the whole game.
const BUILT_IN_BUDGET: Duration = Duration::from_millis(100);
/// The most that an answer has of a game file's views and pictures.
const VIEW_BYTES: usize = 4 << 20;

impl MyBots {
    /// The game, how it ended, and the bot's log.
    pub(crate) async fn try_out(
        &self,
        owner: Uuid,
        id: Uuid,
        level: Level,
        request: TryBot,
    ) -> Result<(TrialGame, Outcome, BotLog), Error> {
        let running = || rate_limited("your last trial is still running", 1_000);
        let (services, _trial) = (&self.services, self.trials.try_take(owner, 1).ok_or_else(running)?);
        let cpu_ms = within("cpu_ms", request.cpu_ms.unwrap_or(CPU_MS), CPU_MS_RANGE)?;
        let seat = request.seat.unwrap_or(Seat::BOTH[usize::from(rand::random::<bool>())]);
        let stored = services.store.own_bot(owner, id).await?;
        let game = services.games.current(stored.game)?;
        check_level("level", game, level)?;
        let version = stored.player.version.filter(|_| request.draft.is_none());

        let job = Job::brief(owner, Purpose::Game);
        let _permits = services.host.capacity.process_permits(job, 1).await;
        let program = match request.draft {
            Some(draft) => Program::decode(draft.language, draft.code).await?,
            None => services.store.program(id, version.unwrap_or_default()).await?.ok_or_else(no_such_bot)?,
        };
        let sandbox = services.host.require(program.language).await?;
        let mut bot = sandbox.start(program.language, &program.code).await.map_err(refusal)?;
        let (mut played, mut log) = (TrialGame::start(game, seat).await?, GameLog::new(seat, version));

        let outcome = loop {
            let position = &played.position;
            if let Some(outcome) = position.outcome() {
                break outcome.clone();
            }
            let mut moves = [None; 2];
            if position.awaits(seat) {
                let answer = services.host.ask(job, &mut bot, &BotLine::new(position, seat, cpu_ms)).await;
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
            played = played.play(moves).await?;
        };
        Ok((played, outcome, log.log))
    }
}

pub(crate) struct TrialGame {
    pub position: Position,
    /// The hosted bot's.
    seat: Seat,
    /// In a game file: the latest positions as that seat saw them, each with the size of its JSON.
    views: VecDeque<(TurnView, usize)>,
    view_bytes: usize,
}

impl TrialGame {
    async fn start(game: GameKind, seat: Seat) -> Result<TrialGame, Error> {
        let start = move || {
            let position = Position::new(game, game.layout(None, rand::random()).ok()?).ok()?;
            Some(TrialGame { position, seat, views: VecDeque::new(), view_bytes: 0 }.with_its_view())
        };
        run_rules(game, Lane::Replay, start).await.flatten().ok_or_else(unavailable)
    }

    async fn play(mut self, turn: Turn) -> Result<TrialGame, Error> {
        let game = self.position.kind();
        let play = move || self.position.play(turn).ok().map(|()| self.with_its_view());
        run_rules(game, Lane::Replay, play).await.flatten().ok_or_else(unavailable)
    }

    fn with_its_view(mut self) -> TrialGame {
        // A fault leaves the position that already has its view.
        if let Some(view) = turn_view(&self.position, Some(self.seat)).filter(|_| self.position.fault().is_none()) {
            let bytes = serde_json::to_vec(&view).map_or(0, |json| json.len());
            self.views.push_back((view, bytes));
            self.view_bytes += bytes;
        }
        while self.view_bytes > VIEW_BYTES
            && let Some((_, bytes)) = self.views.pop_front()
        {
            self.view_bytes -= bytes;
        }
        self
    }

    pub(crate) fn describe(self, level: Level, result: Outcome, log: BotLog) -> Trial {
        let (end, game) = (&self.position, self.position.kind());
        let mut trial = Trial::new(game.id().into(), level, end.board(), end.turns().collect(), result, log);
        trial.views = game.version().map(|_| self.views.into_iter().map(|(view, _)| view).collect());
        trial.forfeit_cause = public_fault(end);
        trial.forfeit_code = end.fault().map(|_| Cause::GameFault);
        trial
    }
}
