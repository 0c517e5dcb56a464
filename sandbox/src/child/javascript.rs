//! Runs a JavaScript bot on QuickJS, which is given nothing of the host but a log and a clock.

use std::time::Instant;

use rquickjs::context::EvalOptions;
use rquickjs::{Coerced, Context, Ctx, Error, Function, Module, Object, Promise, Result, Runtime, Value};

use super::{log, read_line, report, time_used};
use crate::ipc::Report;
use crate::limits::{MEMORY_BYTES, STACK_BYTES};
use crate::{Fault, FaultKind};

const PRELUDE: &str = include_str!("prelude.js");
const FILE: &str = "bot.js";
const DECLARED_MOVE: &str = "typeof move === 'function' ? move : undefined";
const NO_MOVE: &str = "there is no function named move: write function move(state) { … }";
const NO_RETURN: &str = "move returned nothing: return one of state.legal_moves";
/// What bots most often expect of Node or a browser.
const HOST_NAMES: &[&str] =
    &["setTimeout", "setInterval", "setImmediate", "process", "global", "Buffer", "window", "document", "fetch"];

pub(super) fn run(code: &[u8]) -> Fault {
    let mut source = String::from_utf8_lossy(code).into_owned();
    if source.starts_with("#!") {
        source.replace_range(..2, "//");
    }
    let context = Runtime::new().and_then(|runtime| {
        runtime.set_memory_limit(MEMORY_BYTES);
        runtime.set_max_stack_size(STACK_BYTES / 2);
        Context::full(&runtime)
    });
    let context = match context {
        Ok(context) => context,
        Err(error) => return Fault::unavailable(error),
    };
    let fault = context.with(|ctx| play(&ctx, &source).unwrap_or_else(|error| explain(&ctx, &error)));
    // The process is about to end, and freeing a full heap would be charged to the bot.
    std::mem::forget(context);
    fault
}

fn play(ctx: &Ctx<'_>, source: &str) -> Result<Fault> {
    let prelude = evaluate(Module::declare(ctx.clone(), "prelude", PRELUDE)?)?;
    let step = |name| prelude.get::<_, Function>(name);
    let started = Instant::now();
    let print = Function::new(ctx.clone(), |text: String| log(text.as_bytes()))?;
    let now = Function::new(ctx.clone(), move || time_used(started).as_secs_f64() * 1000.0)?;
    step("install")?.call::<_, ()>((print, now))?;

    let found: Option<Function> = if step("isModule")?.call((source,))? {
        // The source is compiled alone first, so that an error at its end is not blamed on the added line.
        Module::declare(ctx.clone(), FILE, source)?;
        let source = format!("{source}\n;export const $declared = {DECLARED_MOVE};");
        let exports = evaluate(Module::declare(ctx.clone(), FILE, source)?)?;
        step("findMove")?.call((exports.get::<_, Value>("$declared")?, exports))?
    } else {
        let mut options = EvalOptions::default();
        (options.strict, options.filename) = (false, Some(FILE.into()));
        ctx.eval_with_options::<Value, _>(source, options)?;
        step("findMove")?.call((ctx.eval::<Value, _>(DECLARED_MOVE)?,))?
    };
    let Some(choose) = found else { return Ok(Fault::new(FaultKind::Syntax, NO_MOVE)) };
    report(&Report::Loaded);
    let answer = step("answer")?;
    loop {
        match answer.call::<_, Promise>((choose.clone(), read_line()))?.finish()? {
            Some(text) => report(&Report::Answer(text)),
            None => return Ok(Fault::new(FaultKind::Answer, NO_RETURN)),
        }
    }
}

/// Gives its exports.
fn evaluate(module: Module<'_>) -> Result<Object<'_>> {
    let (module, done) = module.eval()?;
    done.finish::<()>()?;
    module.namespace()
}

fn explain(ctx: &Ctx<'_>, error: &Error) -> Fault {
    let thrown = match error {
        Error::Exception => ctx.catch(),
        Error::Allocation => return Fault::memory(),
        Error::WouldBlock => return Fault::new(FaultKind::Error, "it waited for a promise that nothing will settle"),
        other => return Fault::new(FaultKind::Error, other.to_string()),
    };
    // QuickJS throws null when it has no memory left for an error.
    let Some(Coerced(mut message)) = thrown.get::<Coerced<String>>().ok().filter(|_| !thrown.is_null()) else {
        return Fault::memory();
    };
    let stack = thrown.as_exception().and_then(|exception| exception.stack()).unwrap_or_default();
    let frames: Vec<&str> = stack.lines().filter(|frame| line_of(frame).is_some()).collect();
    let line = frames.first().and_then(|frame| line_of(frame));
    if message.ends_with("out of memory") {
        return Fault::memory().at(line);
    }
    // The compiler's errors have a place but no function.
    if message.starts_with("SyntaxError") && frames.first().is_none_or(|frame| !frame.contains('(')) {
        return Fault::new(FaultKind::Syntax, message).at(line);
    }
    if message.contains("could not load module") {
        message += " (a bot is one file, and cannot import)";
    } else if HOST_NAMES.iter().any(|name| message == format!("ReferenceError: {name} is not defined")) {
        message += " (a bot has no timers, input or network, and nothing of Node or a browser but console, performance.now and structuredClone)";
    } else if message.contains("call stack size") {
        message += " (its recursion went too deep)";
    }
    frames.iter().for_each(|frame| log(format!("{}\n", frame.trim()).as_bytes()));
    Fault::new(FaultKind::Error, message).at(line)
}

/// A frame is `at move (bot.js:3:14)`, or `at bot.js:3:14`.
fn line_of(frame: &str) -> Option<u32> {
    frame.rsplit_once(FILE)?.1.strip_prefix(':')?.split([':', ')']).next()?.parse().ok()
}
