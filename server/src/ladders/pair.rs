//! Playing one pair of games: from the same start, with the seats swapped. Nothing is stored until both are over.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use boardwire_games::{Family, GameKind, Move, Seat, Seed, Turn};
use boardwire_protocol::Error;
use parking_lot::Mutex;
use sha2::{Digest, Sha256};

use super::pace::Pace;
use crate::bots::built_in::BotPool;
use crate::bots::hosting::{BotHost, GameLog, Job, Purpose};
use crate::bots::openings;
use crate::bots::roomless::{BUILT_IN_BUDGET, Contender, RoomlessGame};
use crate::domain::ladder::{Entry, EntryId, PairResult};
use crate::domain::room::{Cause, default_layout, public_fault};
use crate::store::{Ending, GameSummary, KeptGame, Start, Store};
use crate::support::metrics::count_game_fault;
use crate::support::time::UnixMs;

/// A ladder keeps many games, so each keeps less of what its bots print than a room's does.
const LOG_BYTES: usize = 32 * 1024;
/// Finding a balanced opening takes longer than a quick game, so each is kept for other matchups.
const OPENINGS_KEPT: u32 = 512;
/// A matchup takes the openings in order, from one of the first this many.
const FIRST_OPENINGS: i64 = 16;
const LOOK_FOR_PROCESSES_EVERY: Duration = Duration::from_millis(250);

pub(super) struct Pair {
    pub game: GameKind,
    /// The lower id first.
    pub sides: [Entry; 2],
    pub earlier_pairs: u32,
    pub is_placement: bool,
}

/// Why a pair has no result. None of these is held against a bot.
pub(super) enum Unplayed {
    /// Another game needed its processes, or one of its entries has left the ladder.
    Interrupted,
    /// The server or the game's file failed. If that was in running one entry, it is named.
    Failed(Option<EntryId>, String),
}

impl From<Error> for Unplayed {
    fn from(error: Error) -> Unplayed {
        Unplayed::Failed(None, error.message)
    }
}

pub(super) struct PairPlayer {
    pub store: Arc<Store>,
    host: Arc<BotHost>,
    pub pace: Pace,
    cpu_ms: u32,
    /// Not the rooms' pool, whose searches would have to share their time with these.
    built_in: BotPool,
    openings: Mutex<HashMap<(GameKind, u32), Vec<Move>>>,
}

impl PairPlayer {
    pub(super) fn new(store: Arc<Store>, host: Arc<BotHost>, pace: Pace, cpu_ms: u32) -> PairPlayer {
        PairPlayer { store, host, pace, cpu_ms, built_in: BotPool::new(), openings: Mutex::default() }
    }

    pub(super) async fn play(&self, pair: &Pair) -> Result<(PairResult, Vec<KeptGame>), Unplayed> {
        let opening = self.opening(pair).await;
        let layout = default_layout(pair.game, rand::random());
        let start = Start { layout, seed: Seed::random(), opening_turns: opening.len() as u32 };
        let (mut result, mut games, mut fingerprint) = (PairResult::default(), Vec::new(), Sha256::new());
        for sides in [[0, 1], [1, 0]] {
            let seated = sides.map(|side: usize| &pair.sides[side]);
            let (end, kept) = self.with_spare_processes(self.play_game(pair, seated, &start, &opening)).await?;
            for seat in Seat::BOTH {
                result.wins[sides[seat]] += u32::from(kept.summary.ending.outcome.winner == Some(seat));
                result.forfeits[sides[seat]] += u32::from(end.forfeit.is_some_and(|(loser, _)| loser == seat));
                result.thinking_ms[sides[seat]] += end.thinking[seat].as_millis() as u64;
            }
            // The seed is left out, since a game file need not use it. Any luck shows in how the game ended.
            let views = Seat::BOTH.map(|seat| end.position.view(Some(seat)));
            let course = (&start.layout, &kept.history, &kept.summary.ending.outcome, views);
            fingerprint.update(serde_json::to_vec(&course).unwrap_or_default());
            games.push(kept);
        }
        let hash: [u8; 32] = fingerprint.finalize().into();
        result.fingerprint = u64::from_le_bytes(std::array::from_fn(|index| hash[index]));
        Ok((result, games))
    }

    async fn opening(&self, pair: &Pair) -> Vec<Turn> {
        if pair.game.family() != Family::Gomoku {
            return Vec::new();
        }
        let first = (pair.sides[0].id + 5 * pair.sides[1].id).rem_euclid(FIRST_OPENINGS) as u32;
        let (game, number) = (pair.game, (first + pair.earlier_pairs) % OPENINGS_KEPT);
        let kept = self.openings.lock().get(&(game, number)).cloned();
        let stones = match kept {
            Some(stones) => stones,
            None => {
                let _work = self.pace.admit(pair.is_placement).await;
                let found = tokio::task::spawn_blocking(move || openings::balanced(game, rand::random())).await;
                self.openings.lock().entry((game, number)).or_insert(found.unwrap_or_default()).clone()
            }
        };
        let turn = |(index, stone)| if index % 2 == 0 { [Some(stone), None] } else { [None, Some(stone)] };
        stones.into_iter().enumerate().map(turn).collect()
    }

    /// Waits until two processes are free, and gives the game up if anything else comes to need them.
    async fn with_spare_processes<T>(&self, game: impl Future<Output = Result<T, Unplayed>>) -> Result<T, Unplayed> {
        loop {
            if let Some((_permits, wanted_back)) = self.host.capacity.spare_process_permits(2) {
                return tokio::select! {
                    played = game => played,
                    () = wanted_back => Err(Unplayed::Interrupted),
                };
            }
            tokio::time::sleep(LOOK_FOR_PROCESSES_EVERY).await;
        }
    }

    async fn play_game(
        &self,
        &Pair { game: kind, is_placement, .. }: &Pair,
        seated: [&Entry; 2],
        start: &Start,
        opening: &[Turn],
    ) -> Result<(RoomlessGame, KeptGame), Unplayed> {
        let setting_up = self.pace.admit(is_placement).await;
        let mut contenders = [self.seat(seated[0], Seat::First).await?, self.seat(seated[1], Seat::Second).await?];
        let mut game = RoomlessGame::start(kind, start.layout.clone(), start.seed).await?.play(opening.into()).await?;
        drop(setting_up);
        let outcome = loop {
            if let Some(outcome) = game.outcome() {
                break outcome;
            }
            let mut work = self.pace.admit(is_placement).await;
            game = game.next_turn(&mut contenders).await?;
            work.slept = game.slept;
        };
        if let Some(fault) = public_fault(&game.position) {
            count_game_fault(kind.game_id());
            return Err(Unplayed::Failed(None, format!("{}: {fault}", Cause::GameFault.text())));
        }
        if let Some((seat, Cause::CannotRun)) = game.forfeit {
            return Err(Unplayed::Failed(Some(seated[seat].id), Cause::CannotRun.text()));
        }
        let ending = Ending { outcome, turns: game.position.turn(), forfeit: game.forfeit.map(|(_, cause)| cause) };
        let summary = GameSummary { entries: seated.map(|entry| entry.id), ending, ended_at: UnixMs::now() };
        let (history, logs) = (game.position.turns().collect(), contenders.into_iter().filter_map(Contender::into_log));
        Ok((game, KeptGame { summary, start: start.clone(), history, logs: logs.collect() }))
    }

    async fn seat(&self, entry: &Entry, seat: Seat) -> Result<Contender<'_>, Unplayed> {
        let (host, cpu_ms, version) = (&*self.host, self.cpu_ms, entry.player.version);
        if let Some(level) = entry.level() {
            let budget = BUILT_IN_BUDGET.min(Duration::from_millis(cpu_ms.into()));
            return Ok(Contender::BuiltIn { pool: &self.built_in, level, budget });
        }
        let stored = self.store.program(entry.player.id, version.unwrap_or_default()).await.map_err(Error::from)?;
        let program = stored.ok_or(Unplayed::Interrupted)?;
        let cannot_run = |why: String| Unplayed::Failed(Some(entry.id), why);
        let sandbox = host.require(program.language).await.map_err(|error| cannot_run(error.message))?;
        let bot = sandbox.start(program.language, &program.code).await.map_err(|fault| {
            tracing::warn!(bot = %entry.player.id, %fault, "cannot run a bot");
            cannot_run(Cause::CannotRun.text())
        })?;
        let (job, log) = (Job::brief(entry.account(), Purpose::Ladder), GameLog::within(LOG_BYTES, seat, version));
        Ok(Contender::Hosted { host, job, bot: Box::new(bot), cpu_ms, log })
    }
}
