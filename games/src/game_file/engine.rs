//! A QuickJS runtime with a game file's limits, and each thread's cache of them.

use std::cell::{Cell, RefCell};
use std::ptr;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use rquickjs::{Context, Ctx, Function, Module, Object, Runtime};

use super::GameFile;
use super::fault::GameFault;
use super::instance::Instance;
use super::limits::{MEMORY_BYTES, STACK_BYTES, TURN_TIME};

pub(super) const NO_CHANCE_OR_CLOCK: &str =
    "a game must replay exactly, so it has no clock, and takes chance from the `random` that setup and play are given";

const INTERRUPT_BYTES: usize = 64 << 10;
pub(super) const CACHED_ENGINES: usize = 4;
/// QuickJS frees no module before its context, so an engine is replaced once it has spent this long on making them.
/// That bounds their memory, whether they are many and small or few and large.
const INSTANCE_TIME_PER_ENGINE: Duration = Duration::from_millis(4);

static CONSOLE: OnceLock<fn(&str)> = OnceLock::new();

thread_local! {
    /// When the code that is running on this thread began, and how long it may run.
    static BUDGET: Cell<Option<(ThreadTime, Duration)>> = const { Cell::new(None) };
    /// The most recently used is last.
    static CACHE: RefCell<Vec<CachedEngine>> = const { RefCell::new(Vec::new()) };
}

/// Sends what game files print with `console.log` to `print`. Call it before loading any. Without it nothing is
/// printed, because that could be a secret.
pub fn show_console(print: fn(&str)) {
    CONSOLE.get_or_init(|| print);
}

pub(super) fn has_console() -> bool {
    CONSOLE.get().is_some()
}

/// The limit is on the thread's CPU time, so that a busy or paused machine costs no one a game.
pub(super) fn is_out_of_time() -> bool {
    BUDGET.get().is_some_and(|(began, limit)| began.elapsed() > limit)
}

/// Begins the limit of [`Engine::run`] anew, for work that plays many turns.
pub(super) fn restart_time_limit() {
    BUDGET.set(BUDGET.get().map(|(_, limit)| (ThreadTime::now(), limit)));
}

pub(crate) struct Engine {
    context: Context,
}

impl Engine {
    pub(crate) fn new() -> Engine {
        Engine::with_console(CONSOLE.get().copied())
    }

    /// For turns that no one really plays, whose `console.log` would only confuse.
    pub(crate) fn silent() -> Engine {
        Engine::with_console(None)
    }

    fn with_console(print: Option<fn(&str)>) -> Engine {
        let start = || {
            let runtime = Runtime::new()?;
            runtime.set_max_stack_size(STACK_BYTES);
            let context = Context::full(&runtime)?;
            context.with(|ctx| install_prelude(ctx, print))?;
            runtime.set_memory_limit(MEMORY_BYTES);
            let engine = Engine { context };
            engine.interrupt_when(is_out_of_time);
            Ok::<_, rquickjs::Error>(engine)
        };
        start().expect("QuickJS starts unless the process is out of memory")
    }

    /// Replaces the limit on CPU time with a deadline, since a bot is on a player's clock.
    pub(crate) fn interrupt_at(&self, deadline: Instant) {
        self.interrupt_when(move || Instant::now() >= deadline);
    }

    /// The error that stops JavaScript needs memory. With none left QuickJS throws one that can be caught instead, and a
    /// loop that catches it would never end, so the limit is raised a little each time.
    fn interrupt_when(&self, must_stop: impl Fn() -> bool + 'static) {
        let (runtime, mut limit) = (self.context.get_runtime_ptr(), MEMORY_BYTES);
        let handler = move || {
            let stops = must_stop();
            if stops {
                limit += INTERRUPT_BYTES;
                // SAFETY: only this runtime calls its handler, so it is alive, and the call just sets a number in it.
                #[allow(unsafe_code)]
                unsafe {
                    rquickjs::qjs::JS_SetMemoryLimit(runtime, limit as _);
                }
            }
            stops
        };
        self.context.runtime().set_interrupt_handler(Some(Box::new(handler)));
    }

    /// Once `work` has used `cpu_limit`, its JavaScript throws an error that it cannot catch.
    pub(crate) fn run<T>(&self, cpu_limit: Duration, work: impl for<'js> FnOnce(Ctx<'js>) -> T) -> T {
        let outer = BUDGET.replace(Some((ThreadTime::now(), cpu_limit)));
        let result = self.context.with(work);
        BUDGET.set(outer);
        result
    }
}

fn install_prelude(ctx: Ctx<'_>, print: Option<fn(&str)>) -> rquickjs::Result<()> {
    let (prelude, done) = Module::declare(ctx.clone(), "<prelude>", include_str!("prelude.js"))?.eval()?;
    done.finish::<()>()?;
    let print = print.map(|print| Function::new(ctx.clone(), move |text: String| print(&text))).transpose()?;
    prelude.get::<_, Function>("install")?.call((NO_CHANCE_OR_CLOCK, print))
}

struct CachedEngine {
    file: &'static GameFile,
    engine: Engine,
    instance_time: Duration,
    /// How many global variables a new engine has.
    globals: usize,
}

impl CachedEngine {
    fn new(file: &'static GameFile) -> CachedEngine {
        let engine = Engine::new();
        let globals = engine.context.with(|ctx| Object::len(&ctx.globals()));
        CachedEngine { file, engine, instance_time: Duration::ZERO, globals }
    }

    fn is_reusable(&self) -> bool {
        self.instance_time < INSTANCE_TIME_PER_ENGINE
            && !self.engine.context.runtime().is_job_pending()
            && self.engine.context.with(|ctx| Object::len(&ctx.globals())) == self.globals
    }
}

/// Does `work` on a new instance of the file's module, so that nothing in its variables passes from one turn or room
/// to another. An engine in which anything failed, or which has gained a global variable, is not used again.
pub(super) fn with_fresh_instance<T>(
    file: &'static GameFile,
    work: impl for<'js> Fn(&Instance<'js>) -> Result<T, GameFault>,
) -> Result<T, GameFault> {
    let mut used = CACHE.with_borrow_mut(|cache| {
        cache.iter().position(|cached| ptr::eq(cached.file, file)).map(|index| cache.remove(index))
    });
    loop {
        let is_new = used.is_none();
        let mut cached = used.take().unwrap_or_else(|| CachedEngine::new(file));
        let mut has_loaded = false;
        let result = cached.engine.run(TURN_TIME, |ctx| {
            let began = Instant::now();
            let instance = Instance::new(&ctx, file)?;
            (cached.instance_time, has_loaded) = (cached.instance_time + began.elapsed(), true);
            work(&instance)
        });
        match &result {
            // What earlier instances left behind may be to blame.
            Err(fault) if !is_new && (!has_loaded || fault.is_out_of_memory()) => continue,
            Ok(_) if cached.is_reusable() => CACHE.with_borrow_mut(|cache| {
                cache.drain(..cache.len().saturating_sub(CACHED_ENGINES - 1));
                cache.push(cached);
            }),
            _ => {}
        }
        return result;
    }
}
