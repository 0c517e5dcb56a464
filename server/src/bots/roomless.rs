//! A game between bots that has no room: no clock, no audience and no journal. Trials and ladders play these.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use boardwire_games::{GameKind, Layout, Level, Outcome, Position, Reason, Seat, Seed, Turn};
use boardwire_protocol::api::{BotLog, TurnView};
use boardwire_protocol::{BotLine, Error};
use boardwire_sandbox::Bot;

use super::built_in::BotPool;
use super::hosting::{BotHost, GameLog, Job, cause_of};
use crate::catalogue::threads::{Lane, run_rules};
use crate::domain::room::{Cause, turn_view};
use crate::support::errors::unavailable;

/// The built-in bot's time for a move. It is short because someone is waiting for the whole game.
pub(crate) const BUILT_IN_BUDGET: Duration = Duration::from_millis(100);
/// The most that is kept of a game file's views and pictures.
const VIEW_BYTES: usize = 4 << 20;

/// Who plays a seat.
pub(crate) enum Contender<'a> {
    BuiltIn { pool: &'a BotPool, level: Level, budget: Duration },
    Hosted { host: &'a BotHost, job: Job, bot: Box<Bot>, cpu_ms: u32, log: GameLog },
}

impl Contender<'_> {
    pub(crate) fn into_log(self) -> Option<BotLog> {
        if let Contender::Hosted { log, .. } = self { Some(log.log) } else { None }
    }
}

pub(crate) struct RoomlessGame {
    pub position: Position,
    /// The seat of a hosted bot that gave no move, and why.
    pub forfeit: Option<(Seat, Cause)>,
    /// By seat: how long the game has waited for it.
    pub thinking: [Duration; 2],
    /// How much of the last turn hosted bots spent asleep.
    pub slept: Duration,
    views: Option<Views>,
}

/// The latest positions of a game file as one viewer saw them, each with the size of its JSON.
struct Views {
    viewer: Option<Seat>,
    latest: VecDeque<(TurnView, usize)>,
    bytes: usize,
}

impl RoomlessGame {
    pub(crate) async fn start(game: GameKind, layout: Layout, seed: Seed) -> Result<RoomlessGame, Error> {
        let position = run_rules(game, Lane::Replay, move || Position::with_seed(game, layout, seed).ok()).await;
        let position = position.flatten().ok_or_else(unavailable)?;
        Ok(RoomlessGame { position, forfeit: None, thinking: [Duration::ZERO; 2], slept: Duration::ZERO, views: None })
    }

    /// From this position on, keeps what this seat sees, or a spectator.
    pub(crate) fn keeping_views(mut self, viewer: Option<Seat>) -> RoomlessGame {
        self.views = self.position.kind().version().map(|_| Views { viewer, latest: VecDeque::new(), bytes: 0 });
        self.with_its_view()
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        let forfeited = self.forfeit.map(|(seat, _)| Outcome::new(Some(seat.other()), Reason::Forfeit));
        forfeited.or_else(|| self.position.outcome().cloned())
    }

    /// Asks each seat that is awaited, and plays the turn unless one of them forfeits.
    pub(crate) async fn next_turn(mut self, contenders: &mut [Contender<'_>; 2]) -> Result<RoomlessGame, Error> {
        let mut moves = [None; 2];
        self.slept = Duration::ZERO;
        for seat in Seat::BOTH {
            if !self.position.awaits(seat) {
                continue;
            }
            let began = Instant::now();
            moves[seat] = match &mut contenders[seat] {
                Contender::BuiltIn { pool, level, budget } => {
                    pool.think(self.position.clone(), seat, *level, *budget).await.chosen.ok()
                }
                Contender::Hosted { host, job, bot, cpu_ms, log } => {
                    let answer = host.ask(*job, bot, &BotLine::new(&self.position, seat, *cpu_ms)).await;
                    let chosen = answer.outcome.as_ref().copied().map_err(cause_of);
                    self.slept += answer.slept;
                    log.add(self.position.turn(), answer);
                    self.forfeit = chosen.err().map(|cause| (seat, cause));
                    chosen.ok()
                }
            };
            self.thinking[seat] += began.elapsed();
            if self.forfeit.is_some() {
                return Ok(self);
            }
        }
        self.play(vec![moves]).await
    }

    pub(crate) async fn play(self, turns: Vec<Turn>) -> Result<RoomlessGame, Error> {
        let game = self.position.kind();
        let play = move || {
            turns.into_iter().try_fold(self, |mut it, turn| it.position.play(turn).ok().map(|()| it.with_its_view()))
        };
        run_rules(game, Lane::Replay, play).await.flatten().ok_or_else(unavailable)
    }

    /// `None` unless they were kept, and this is a game file.
    pub(crate) fn take_views(&mut self) -> Option<Vec<TurnView>> {
        Some(self.views.take()?.latest.into_iter().map(|(view, _)| view).collect())
    }

    fn with_its_view(mut self) -> RoomlessGame {
        // A fault leaves the position that already has its view.
        if let Some(views) = self.views.as_mut().filter(|_| self.position.fault().is_none())
            && let Some(view) = turn_view(&self.position, views.viewer)
        {
            views.push(view);
        }
        self
    }
}

impl Views {
    fn push(&mut self, view: TurnView) {
        let bytes = serde_json::to_vec(&view).map_or(0, |json| json.len());
        self.latest.push_back((view, bytes));
        self.bytes += bytes;
        while self.bytes > VIEW_BYTES
            && let Some((_, bytes)) = self.latest.pop_front()
        {
            self.bytes -= bytes;
        }
    }
}
