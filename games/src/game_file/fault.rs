//! What went wrong in a game file, and where.

use std::fmt;

use rquickjs::{Coerced, Ctx, Value};

use super::engine::{self, NO_CHANCE_OR_CLOCK};
use super::limits::{MEMORY_BYTES, TURN_TIME};
use crate::text::{printable, shortened};

const MAX_DETAIL_CHARS: usize = 300;

/// A game file did not load, threw, broke a limit or returned a wrong shape. It displays as
/// `nim.js:12: play threw an error: TypeError: not a function`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameFault(Box<Fields>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Fields {
    file: String,
    line: Option<u32>,
    summary: String,
    /// Whatever quotes the game's own text or values, and so may hold a secret.
    detail: Option<String>,
    is_out_of_memory: bool,
}

impl GameFault {
    pub(crate) fn new(file: &str, line: Option<u32>, summary: impl Into<String>) -> GameFault {
        let (file, summary) = (printable(file), summary.into());
        GameFault(Box::new(Fields { file, line, summary, detail: None, is_out_of_memory: false }))
    }

    pub(crate) fn with_detail(mut self, detail: &str) -> GameFault {
        self.0.detail = Some(printable(&shortened(detail, MAX_DETAIL_CHARS)));
        self
    }

    /// The file's name, such as `nim.js`.
    pub fn file(&self) -> &str {
        &self.0.file
    }

    /// The line that threw, or else the line of the function at fault, counted from 1.
    pub fn line(&self) -> Option<u32> {
        self.0.line
    }

    /// What went wrong, on one line and without the place.
    pub fn message(&self) -> String {
        match &self.0.detail {
            Some(detail) => format!("{}: {detail}", self.0.summary),
            None => self.0.summary.clone(),
        }
    }

    /// The place and the kind of fault, without any text or value that the game made, which could be a secret.
    pub fn redacted(&self) -> String {
        GameFault::new(self.file(), self.line(), self.0.summary.as_str()).to_string()
    }

    pub(super) fn is_out_of_memory(&self) -> bool {
        self.0.is_out_of_memory
    }
}

impl fmt::Display for GameFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line() {
            Some(line) => write!(f, "{}:{line}: {}", self.file(), self.message()),
            None => write!(f, "{}: {}", self.file(), self.message()),
        }
    }
}

impl std::error::Error for GameFault {}

/// A fault that has yet to be given its place.
#[derive(Debug)]
pub(crate) enum Problem {
    /// JavaScript threw, and the exception is still pending.
    Thrown(rquickjs::Error),
    /// `rule` continues a sentence that begins with the member's name, as "must return a list" does.
    Shape { rule: String, found: Option<String> },
}

impl From<rquickjs::Error> for Problem {
    fn from(error: rquickjs::Error) -> Problem {
        Problem::Thrown(error)
    }
}

impl Problem {
    pub(crate) fn rule(rule: impl Into<String>) -> Problem {
        Problem::Shape { rule: rule.into(), found: None }
    }

    pub(crate) fn shape(rule: impl Into<String>, found: &Value<'_>) -> Problem {
        Problem::Shape { rule: rule.into(), found: Some(format!("found {}", describe(found))) }
    }

    /// Blames `subject`, such as `play`. `line` is asked for only if no exception names one.
    pub(crate) fn into_fault(
        self,
        ctx: &Ctx<'_>,
        file: &str,
        subject: &str,
        line: impl FnOnce(&str) -> Option<u32>,
    ) -> GameFault {
        let (rule, detail, thrown_at) = match self {
            Problem::Shape { rule, found } => (rule, found, None),
            Problem::Thrown(error) => explain(ctx, file, &error),
        };
        let line = thrown_at.or_else(|| line(detail.as_deref().unwrap_or_default()));
        let mut fault = GameFault::new(file, line, format!("{subject} {rule}"));
        fault.0.is_out_of_memory = rule.starts_with(&out_of_memory());
        detail.iter().fold(fault, |fault, detail| fault.with_detail(detail))
    }
}

pub(super) fn out_of_time() -> String {
    format!("took more than the {} ms of CPU time that a turn may", TURN_TIME.as_millis())
}

fn out_of_memory() -> String {
    format!("ran out of memory, of which a game has {} MiB", MEMORY_BYTES >> 20)
}

/// What happened, the exception's own words, and its line.
fn explain(ctx: &Ctx<'_>, file: &str, error: &rquickjs::Error) -> (String, Option<String>, Option<u32>) {
    let thrown = match error {
        rquickjs::Error::Exception => ctx.catch(),
        rquickjs::Error::Allocation => return (out_of_memory(), None, None),
        rquickjs::Error::WouldBlock => return ("waits for a promise that nothing will settle".into(), None, None),
        other => return ("failed".into(), Some(other.to_string()), None),
    };
    let stack = thrown.as_exception().and_then(|exception| exception.stack()).unwrap_or_default();
    let line = stack.lines().find_map(|frame| line_of_frame(frame, file));
    if engine::is_out_of_time() {
        return (out_of_time(), None, line);
    }
    let message = if thrown.is_error() { coerced(&thrown) } else { describe(&thrown) };
    let rule = match message.as_str() {
        // QuickJS throws null when it has no memory left for an error, and that memory is free again by now.
        "null" => return (format!("{}, or else threw null", out_of_memory()), None, line),
        "InternalError: out of memory" => return (out_of_memory(), None, line),
        "RangeError: Maximum call stack size exceeded" => return ("recursed too deeply".into(), None, line),
        "ReferenceError: module is not defined" => "must be an ES module, with `export default { … }`",
        "ReferenceError: require is not defined" => "cannot import, because a game is one file",
        _ if message.starts_with("ReferenceError: could not load module") => {
            "cannot import, because a game is one file"
        }
        _ if message.ends_with(NO_CHANCE_OR_CLOCK) => {
            return (format!("used Math.random, Date or a timer, but {NO_CHANCE_OR_CLOCK}"), None, line);
        }
        _ => "threw an error",
    };
    (rule.into(), Some(message), line)
}

/// A frame is `at play (nim.js:3:14)`, or `at nim.js:3:14`.
fn line_of_frame(frame: &str, file: &str) -> Option<u32> {
    frame.rsplit_once(file)?.1.strip_prefix(':')?.split([':', ')']).next()?.parse().ok()
}

/// A value in a few words, for its author.
pub(super) fn describe(value: &Value<'_>) -> String {
    let json = || value.ctx().json_stringify(value.clone()).ok()??.to_string().ok();
    let class = || value.as_object()?.get::<_, rquickjs::Object>("constructor").ok()?.get::<_, String>("name").ok();
    let described = if value.is_function() {
        Some("a function".into())
    } else if value.is_symbol() {
        Some("a symbol".into())
    } else if value.is_big_int() {
        Some("a BigInt".into())
    } else if let Some(class) = class().filter(|class| class != "Object" && class != "Array") {
        Some(format!("an instance of {class}"))
    } else if value.is_object() || value.is_string() {
        json()
    } else {
        Some(coerced(value))
    };
    // Looking at the value may have run its code, and that may have thrown.
    value.ctx().catch();
    described.unwrap_or_else(|| format!("a value of type {}", value.type_name()))
}

fn coerced(value: &Value<'_>) -> String {
    let text = value.get::<Coerced<rquickjs::String>>().and_then(|text| text.0.to_string_lossy());
    text.unwrap_or_else(|_| value.ctx().catch().type_name().into())
}
