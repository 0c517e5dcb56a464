//! Deterministic simulation: the real sessions, matchmaker and room actors run on a paused clock, under random players,
//! a failing disk and crashes. `docs/testing.md` says how to run it.

mod audit;
mod coverage;
mod disk;
mod players;
mod run;
mod tab;

use std::cell::Cell;
use std::num::NonZero;
use std::ops::Range;
use std::sync::{Arc, Once};

use tempfile::TempDir;
use tokio::runtime::Runtime;

use crate::bots::built_in::BotPool;
use crate::bots::hosting::BotHost;
use crate::catalogue::GameCatalogue;
use crate::catalogue::threads::RUNS_INLINE;
use crate::rooms::{RoomDependencies, RoomLimits};
use crate::store::Store;
use audit::{Audit, SECRET_GAME};
use coverage::Coverage;

const SEEDS_VARIABLE: &str = "SIMULATION_SEEDS";
const USUAL_SEEDS: Range<u64> = 0..2_000;

thread_local! {
    /// A room survives a panic by reloading, so only the panic hook can tell.
    static HAS_PANICKED: Cell<bool> = const { Cell::new(false) };
}

/// What all the seeds of a test share. Rooms never use this store, but a room manager must have one.
struct Fixture {
    dependencies: RoomDependencies,
    _kept: (Runtime, TempDir),
}

impl Fixture {
    fn new() -> Fixture {
        static WATCH_FOR_PANICS: Once = Once::new();
        WATCH_FOR_PANICS.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                HAS_PANICKED.set(true);
                report(panic);
            }));
        });
        let (runtime, folder) = (Runtime::new().unwrap(), TempDir::new().unwrap());
        let store = Arc::new(runtime.block_on(Store::open(&folder.path().join("unused.db"))).unwrap());
        let (host, bots) = (Arc::new(BotHost::new(false, 4)), BotPool::new());
        let games = GameCatalogue::new(store.clone());
        games.offer(vec![*SECRET_GAME]);
        Fixture {
            dependencies: RoomDependencies { games, store, host, bots, caps: RoomLimits::default() },
            _kept: (runtime, folder),
        }
    }

    fn run(&self, seed: u64, keeps_transcript: bool) -> Audit {
        RUNS_INLINE.set(true);
        let run = std::panic::AssertUnwindSafe(|| run::run(&self.dependencies, seed, keeps_transcript));
        let mut audit = std::panic::catch_unwind(run).unwrap_or_default();
        if HAS_PANICKED.take() {
            audit.fault = Some("something panicked".into());
        }
        audit
    }

    /// Stops at the first seed that fails.
    fn run_all(&self, seeds: impl Iterator<Item = u64>, shows_transcripts: bool) -> Result<Coverage, (u64, String)> {
        let mut coverage = Coverage::default();
        for seed in seeds {
            let audit = self.run(seed, shows_transcripts);
            if let Some(transcript) = &audit.transcript {
                println!("{}", transcript.join("\n"));
            }
            audit.fault.map_or(Ok(()), |fault| Err((seed, fault)))?;
            coverage.add(&audit.coverage);
        }
        Ok(coverage)
    }
}

fn chosen_seeds() -> Range<u64> {
    let Ok(text) = std::env::var(SEEDS_VARIABLE) else { return USUAL_SEEDS };
    let number = |text: &str| text.trim().replace('_', "").parse::<u64>().ok();
    let seeds = match text.split_once("..") {
        Some((start, end)) => number(start).zip(number(end)).map(|(start, end)| start..end),
        None => number(&text).map(|seed| seed..seed.saturating_add(1)),
    };
    let seeds = seeds.filter(|seeds| !seeds.is_empty());
    seeds.unwrap_or_else(|| panic!("{SEEDS_VARIABLE} is one seed or a range such as 0..100000, not {text:?}"))
}

#[test]
fn every_seed_keeps_the_promises() {
    let (fixture, seeds) = (&Fixture::new(), chosen_seeds());
    let (count, threads) = (seeds.end - seeds.start, std::thread::available_parallelism().map_or(1, NonZero::get));
    let shares: Vec<_> = std::thread::scope(|scope| {
        let share = |first| seeds.clone().skip(first).step_by(threads);
        let start = |share| scope.spawn(move || fixture.run_all(share, count == 1));
        let running: Vec<_> = (0..threads).map(share).map(start).collect();
        running.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    if let Some((seed, fault)) = shares.iter().filter_map(|share| share.as_ref().err()).min() {
        panic!(
            "seed {seed}: {fault}\nTo run it alone, with a transcript:\n  \
             {SEEDS_VARIABLE}={seed} cargo test -p boardwire-server every_seed"
        );
    }
    let mut coverage = Coverage::default();
    shares.iter().flatten().for_each(|share| coverage.add(share));
    print!("{count} seeds\n{coverage}");
    if count >= USUAL_SEEDS.end {
        assert_eq!(coverage.too_rare(), [], "the simulation no longer gets to these");
    }
}

#[test]
fn a_seed_always_plays_out_the_same_way() {
    let fixture = Fixture::new();
    for seed in 0..100 {
        let [first, second] = [(); 2].map(|()| fixture.run(seed, true).transcript.unwrap());
        assert!(!first.is_empty());
        assert_eq!(first.iter().zip(&second).find(|(one, other)| one != other), None, "seed {seed}");
        assert_eq!(first.len(), second.len(), "seed {seed}");
    }
}
