//! The counts and timings of a whole run.

use std::collections::BTreeMap;
use std::fmt::Arguments;
use std::time::Duration;

use anyhow::{Result, ensure};
use boardwire_games::Reason;
use boardwire_protocol::{ErrorCode, RoomId};
use hdrhistogram::Histogram;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::time::Instant;

use super::series::Series;
use super::spread::histogram;

/// The errors that the bots find for themselves, apart from those of the forms `game_REASON` and `closed_CODE`.
const OWN_ERROR_CODES: [&str; 10] = [
    Stats::MISMATCH,
    Stats::LOST_MOVE,
    "unfinished_game",
    "second_game",
    "bad_record",
    "bad_rating",
    "disconnected",
    "silent",
    "reconnect_failed",
    "spectator_behind",
];
/// A last second shorter than this is too short to give a rate, and so counts towards the one before it.
const SLIVER: Duration = Duration::from_millis(100);
const FAILURES_QUOTED: usize = 5;

#[derive(Clone, Copy)]
pub(super) enum Delay {
    Move,
    Match,
    Tick,
    Spectator,
}

pub(super) struct Stats {
    pub has_connected: bool,
    /// Those that arrived in the measured window.
    pub moves: u64,
    pub moves_in_all: u64,
    pub games: u64,
    pub drops: u64,
    pub missed_ticks: u64,
    pub records_checked: u64,
    pub accounts_checked: u64,
    /// How many outages and refusals were seen, and when the last was. What `--churn` does is not counted.
    pub disruptions: usize,
    last_disruption: Option<Instant>,
    pub errors: BTreeMap<String, u64>,
    /// Whatever is counted before the window or after it goes to the first second or the last.
    pub series: Series,
    /// In microseconds, by [`Delay`].
    delays: [Histogram<u64>; 4],
    window_opened: Option<Instant>,
    window_length: Duration,
    window_closed: Option<Instant>,
    first_failures: Vec<String>,
}

impl Stats {
    pub(super) const MISMATCH: &str = "mismatch";
    pub(super) const LOST_MOVE: &str = "lost_move";

    pub(super) fn new() -> Stats {
        Stats {
            has_connected: false,
            moves: 0,
            moves_in_all: 0,
            games: 0,
            drops: 0,
            missed_ticks: 0,
            records_checked: 0,
            accounts_checked: 0,
            disruptions: 0,
            last_disruption: None,
            errors: BTreeMap::new(),
            series: Series::new(),
            delays: std::array::from_fn(|_| histogram()),
            window_opened: None,
            window_length: Duration::ZERO,
            window_closed: None,
            first_failures: Vec::new(),
        }
    }

    pub(super) fn open_window(&mut self, now: Instant, length: Duration) {
        (self.window_opened, self.window_length) = (Some(now), length);
    }

    pub(super) fn close_window(&mut self, now: Instant) {
        self.series_at(now);
        self.window_closed = Some(now);
    }

    pub(super) fn window_closed(&self) -> Option<Instant> {
        self.window_closed
    }

    /// How long the window has been open, once it has.
    pub(super) fn measured(&self) -> Option<Duration> {
        Some(self.window_closed.unwrap_or_else(Instant::now) - self.window_opened?)
    }

    pub(super) fn micros(&self, delay: Delay) -> &Histogram<u64> {
        &self.delays[delay as usize]
    }

    /// Counts a wait if any part of it lay in the window, however long after that it ended.
    pub(super) fn time(&mut self, delay: Delay, since: Instant, now: Instant) {
        if self.window_opened.is_some() && self.window_closed.is_none_or(|closed| since <= closed) {
            self.record(delay, now - since);
            if let Delay::Move = delay {
                self.series_at(now).latest_micros.saturating_record((now - since).as_micros() as u64);
            }
        }
    }

    /// This counts in the ramp too, which is when slow games do all their matching.
    pub(super) fn matched(&mut self, wait: Duration) {
        self.record(Delay::Match, wait);
    }

    pub(super) fn delivered(&mut self, due: Instant, now: Instant) {
        self.moves_in_all += 1;
        if self.window_opened.is_some() && self.window_closed.is_none() {
            self.moves += 1;
            self.series_at(now).latest.moves += 1;
        }
        self.time(Delay::Move, due, now);
    }

    pub(super) fn ended(&mut self, reason: Reason, was_expected: bool) {
        if reason != Reason::Aborted {
            self.games += 1;
            self.series_at(Instant::now()).latest.games += 1;
        }
        if !was_expected {
            self.error(&format!("game_{}", serialized_name(reason)));
        }
    }

    pub(super) fn record_disruption(&mut self, now: Instant) {
        (self.disruptions, self.last_disruption) = (self.disruptions + 1, Some(now));
    }

    pub(super) fn was_disrupted_since(&self, since: Instant) -> bool {
        self.last_disruption.is_some_and(|at| at >= since)
    }

    pub(super) fn has_heard_of_an_outage(&self) -> bool {
        self.errors.contains_key(&serialized_name(ErrorCode::Unavailable))
    }

    pub(super) fn error(&mut self, code: &str) {
        *self.errors.entry(code.into()).or_default() += 1;
        self.series_at(Instant::now()).latest.errors += 1;
    }

    pub(super) fn refused(&mut self, code: ErrorCode) {
        self.error(&serialized_name(code));
    }

    pub(super) fn mismatch(&mut self, what: Arguments) {
        self.failure(Stats::MISMATCH, what);
    }

    pub(super) fn lost_move(&mut self, what: Arguments) {
        self.failure(Stats::LOST_MOVE, what);
    }

    pub(super) fn unfinished(&mut self, room: RoomId) {
        self.failure("unfinished_game", format_args!("room {room}: no result came"));
    }

    pub(super) fn second_game(&mut self, room: RoomId) {
        self.failure("second_game", format_args!("room {room}: a bot was given more games than it asked for"));
    }

    pub(super) fn bad_record(&mut self, what: Arguments) {
        self.failure("bad_record", what);
    }

    pub(super) fn bad_rating(&mut self, what: Arguments) {
        self.failure("bad_rating", what);
    }

    /// Whether the server passed.
    pub(super) fn verdict(&self) -> Result<()> {
        let failures = self.first_failures.join("\n  ");
        ensure!(failures.is_empty(), "the server failed the checks, first with:\n  {failures}");
        let moves = if self.window_opened.is_some() { self.moves } else { self.moves_in_all };
        ensure!(moves > 0, "no move was played; check the errors, or give a --duration above --think-ms");
        Ok(())
    }

    fn series_at(&mut self, now: Instant) -> &mut Series {
        if let (Some(opened), None) = (self.window_opened, self.window_closed) {
            self.series.advance_to((now - opened).min(self.window_length.saturating_sub(SLIVER)).as_secs());
        }
        &mut self.series
    }

    fn failure(&mut self, code: &str, what: Arguments) {
        self.error(code);
        if self.first_failures.len() < FAILURES_QUOTED {
            self.first_failures.push(what.to_string());
        }
    }

    fn record(&mut self, delay: Delay, time: Duration) {
        self.delays[delay as usize].saturating_record(time.as_micros() as u64);
    }
}

pub(super) fn is_by_the_rules(reason: Reason) -> bool {
    matches!(reason, Reason::Line | Reason::BoardFull | Reason::Collision | Reason::Rules)
}

/// Whether a run can count errors under this code.
pub(super) fn is_error_code(code: &str) -> bool {
    fn parse<T: DeserializeOwned>(name: &str) -> Option<T> {
        serde_json::from_value(name.into()).ok()
    }
    OWN_ERROR_CODES.contains(&code)
        || parse(code).is_some_and(|code: ErrorCode| code != ErrorCode::Unknown)
        || code.strip_prefix("game_").and_then(parse).is_some_and(|reason: Reason| reason != Reason::Unknown)
        || code.strip_prefix("closed_").is_some_and(|code| code.parse::<u16>().is_ok())
}

fn serialized_name(variant: impl Serialize) -> String {
    serde_json::to_value(variant).ok().and_then(|name| name.as_str().map(String::from)).unwrap_or_default()
}
