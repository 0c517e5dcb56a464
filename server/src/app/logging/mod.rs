//! The log, on standard error.

mod writer;

use std::fmt::{self, Debug};
use std::io::IsTerminal;

use clap::ValueEnum;
use tracing::field::Field;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::field::MakeExt;
use tracing_subscriber::filter::{Targets, filter_fn};
use tracing_subscriber::fmt::format::{Writer, debug_fn};
use tracing_subscriber::prelude::*;

pub(crate) use writer::flush;

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum LogFormat {
    Text,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum LogLevel {
    Error,
    #[value(alias = "warning")]
    Warn,
    Info,
    #[value(alias = "trace")]
    Debug,
}

pub(crate) fn start(format: LogFormat, level: Option<LogLevel>) -> std::io::Result<()> {
    writer::start()?;
    let level = match level.or_else(|| LogLevel::from_str(&std::env::var("RUST_LOG").ok()?, true).ok()) {
        Some(LogLevel::Error) => LevelFilter::ERROR,
        Some(LogLevel::Warn) => LevelFilter::WARN,
        Some(LogLevel::Info) | None => LevelFilter::INFO,
        Some(LogLevel::Debug) => LevelFilter::DEBUG,
    };
    // Below warnings, libraries log whole messages and URLs, with the tokens and passwords in them.
    let filter = Targets::new().with_default(level.min(LevelFilter::WARN)).with_target("boardwire", level);
    // sqlx warns of a malformed line in a password file by quoting it.
    let no_password_lines =
        filter_fn(|event| !event.target().ends_with("::pgpass") || event.fields().field("line").is_none());
    let lines = tracing_subscriber::fmt::layer()
        .with_target(false)
        .with_writer(|| writer::LogWriter)
        .log_internal_errors(false);
    let colour = std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let log = tracing_subscriber::registry().with(no_password_lines).with(filter);
    match format {
        LogFormat::Text => log.with(lines.with_ansi(colour).fmt_fields(debug_fn(write_field).delimited(" "))).init(),
        LogFormat::Json => log.with(lines.json().flatten_event(true).with_span_list(false)).init(),
    }
    Ok(())
}

fn write_field(line: &mut Writer, field: &Field, value: &dyn Debug) -> fmt::Result {
    let value = escaped(&format!("{value:?}"));
    if field.name() == "message" { line.write_str(&value) } else { write!(line, "{field}={value}") }
}

/// Escapes control characters, so that a logged value can neither forge a line nor send escape codes to a terminal.
fn escaped(text: &str) -> String {
    let mut line = String::new();
    for c in text.chars() {
        match c {
            '"' | '\'' | '\\' => line.push(c),
            _ => line.extend(c.escape_debug()),
        }
    }
    line
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_value_stays_on_its_line() {
        assert_eq!(super::escaped("\"小明\"\n\x1b[2J\u{9b}\u{202e}"), r#""小明"\n\u{1b}[2J\u{9b}\u{202e}"#);
    }
}
