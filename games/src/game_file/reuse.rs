//! The quick way to play a turn: on an instance of the module that is kept, whose functions share one copy of the state.
//!
//! That gives the same turn as a fresh instance unless the file keeps data in its variables, or changes the state outside
//! `play`. So a file's first turns are played both ways, and so is a sample of the rest. One difference, and the file is
//! always played on fresh instances.

use std::cell::RefCell;
use std::ptr;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use rquickjs::{Object, Persistent};

use super::GameFile;
use super::engine::{CACHED_ENGINES, Engine, has_console, with_fresh_instance};
use super::fault::GameFault;
use super::instance::{Instance, Member};
use super::limits::TURN_TIME;

const FIRST_TURNS_COMPARED: u64 = 500;
const THEN_ONE_IN: u64 = 64;
/// A slower turn would gain little, and is not worth playing twice.
const QUICK_TURN: Duration = Duration::from_millis(5);
/// This bounds what an instance can collect in its variables without changing any turn, such as a cache.
const TURNS_PER_INSTANCE: u32 = 2_000;

thread_local! {
    /// The most recently used is last.
    static KEPT: RefCell<Vec<KeptInstance>> = const { RefCell::new(Vec::new()) };
}

/// What the comparisons have shown of one file.
#[derive(Default)]
pub(super) struct Reuse {
    turns: AtomicU64,
    has_differed: AtomicBool,
}

struct KeptInstance {
    file: &'static GameFile,
    /// Declared before the engine, so that it is freed first.
    game: Option<Persistent<Object<'static>>>,
    engine: Engine,
    turns: u32,
}

/// A fault is always the fresh instance's.
pub(super) fn play_turn<T: PartialEq>(
    file: &'static GameFile,
    work: impl for<'js> Fn(&Instance<'js>) -> Result<T, GameFault>,
) -> Result<T, GameFault> {
    let Reuse { turns, has_differed } = &file.reuse;
    // A sample is not enough where a secret could pass to another room, and a console would print each line twice.
    if has_differed.load(Ordering::Relaxed) || file.has(Member::View) || has_console() {
        return with_fresh_instance(file, work);
    }
    let (turn, began) = (turns.load(Ordering::Relaxed), Instant::now());
    let is_compared = turn < FIRST_TURNS_COMPARED || turn.is_multiple_of(THEN_ONE_IN);
    if !is_compared && let Some(played) = with_kept_instance(file, &work) {
        turns.fetch_add(1, Ordering::Relaxed);
        return Ok(played);
    }
    let played = with_fresh_instance(file, &work)?;
    // A turn that was not to be compared is here because the kept instance failed.
    if !is_compared || began.elapsed() < QUICK_TURN {
        let is_the_same = is_compared && with_kept_instance(file, &work).as_ref() == Some(&played);
        has_differed.fetch_or(!is_the_same, Ordering::Relaxed);
        turns.fetch_add(1, Ordering::Relaxed);
    }
    Ok(played)
}

/// `None` if anything failed, and then the instance is not kept.
fn with_kept_instance<T>(
    file: &'static GameFile,
    work: impl for<'js> Fn(&Instance<'js>) -> Result<T, GameFault>,
) -> Option<T> {
    let kept = KEPT.with_borrow_mut(|all| all.iter().position(|it| ptr::eq(it.file, file)).map(|at| all.remove(at)));
    let mut kept = kept.unwrap_or_else(|| KeptInstance { file, game: None, engine: Engine::silent(), turns: 0 });
    let played = kept.engine.run(TURN_TIME, |ctx| {
        let game = match kept.game.take() {
            Some(game) => game.restore(&ctx).ok()?,
            None => Instance::new(&ctx, file).ok()?.game,
        };
        kept.game = Some(Persistent::save(&ctx, game.clone()));
        work(&Instance::kept(file, game)).ok()
    })?;
    kept.turns += 1;
    if kept.turns < TURNS_PER_INSTANCE {
        KEPT.with_borrow_mut(|all| {
            all.drain(..all.len().saturating_sub(CACHED_ENGINES - 1));
            all.push(kept);
        });
    }
    Some(played)
}
