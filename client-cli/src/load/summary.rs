//! The results, as JSON or as a table.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::Result;
use boardwire_games::Clock;
use serde::Serialize;

use super::run::Run;
use super::series::Second;
use super::spread::Spread;
use super::stats::{Delay, Stats};
use super::thresholds::CheckedThreshold;

#[derive(Serialize)]
pub(super) struct Summary {
    pub passed: bool,
    pub failures: Vec<String>,
    pub interrupted: bool,
    pub thresholds: Vec<CheckedThreshold>,
    #[serde(flatten)]
    pub measured: Measurements,
}

/// The part of the summary that thresholds are about.
#[derive(Serialize)]
pub(super) struct Measurements {
    pub duration_s: f64,
    moves: u64,
    moves_per_s: f64,
    moves_in_all: u64,
    games: u64,
    errors: u64,
    pub errors_by_code: BTreeMap<String, u64>,
    mismatches: u64,
    lost_moves: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    drops: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    missed_ticks: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    records_checked: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    accounts_checked: Option<u64>,
    latency_ms: Spread,
    match_ms: Spread,
    #[serde(skip_serializing_if = "Option::is_none")]
    tick_lateness_ms: Option<Spread>,
    #[serde(skip_serializing_if = "Option::is_none")]
    spectator_latency_ms: Option<Spread>,
    pub settings: Settings,
    pub series: Vec<Second>,
}

#[derive(Serialize)]
pub(super) struct Settings {
    pub servers: Vec<String>,
    pub game: String,
    pub clock: Clock,
    pub games: u32,
    pub duration_s: f64,
    pub ramp_s: f64,
    pub think_ms: u32,
    pub spectators: u32,
    pub churn: f64,
    pub rated: bool,
    pub verify_records: bool,
}

impl Summary {
    /// Judges a run that is over.
    pub(super) fn new(run: &Run, interrupted: bool) -> Result<Summary> {
        let (measured, stats, limits) = (Measurements::new(run), run.stats.borrow(), &run.args.thresholds);
        let json = serde_json::to_value(&measured)?;
        let thresholds: Vec<_> = limits.iter().map(|limit| CheckedThreshold::new(limit, &json)).collect();
        let fault = run.take_fault().or_else(|| stats.verdict().err());
        let misses = thresholds.iter().filter(|checked| !checked.passed).map(|miss| format!("missed threshold {miss}"));
        let failures: Vec<_> = fault.map(|fault| format!("{fault:#}")).into_iter().chain(misses).collect();
        Ok(Summary { passed: failures.is_empty() && !interrupted, failures, interrupted, thresholds, measured })
    }
}

impl Measurements {
    pub(super) fn new(run: &Run) -> Measurements {
        let (args, stats) = (&run.args, run.stats.borrow());
        let duration_s = stats.measured().unwrap_or_default().as_millis() as f64 / 1000.0;
        let count = |code| stats.errors.get(code).copied().unwrap_or(0);
        let spread = |delay| Spread::of(stats.micros(delay));
        Measurements {
            duration_s,
            moves: stats.moves,
            moves_per_s: if duration_s > 0.0 { (stats.moves as f64 / duration_s * 10.0).round() / 10.0 } else { 0.0 },
            moves_in_all: stats.moves_in_all,
            games: stats.games,
            errors: stats.errors.values().sum(),
            errors_by_code: stats.errors.clone(),
            mismatches: count(Stats::MISMATCH),
            lost_moves: count(Stats::LOST_MOVE),
            drops: args.churn.map(|_| stats.drops),
            missed_ticks: args.tick().map(|_| stats.missed_ticks),
            records_checked: args.verify_records.then_some(stats.records_checked),
            accounts_checked: args.rated.then_some(stats.accounts_checked),
            latency_ms: spread(Delay::Move),
            match_ms: spread(Delay::Match),
            tick_lateness_ms: args.tick().map(|_| spread(Delay::Tick)),
            spectator_latency_ms: (args.spectators > 0).then(|| spread(Delay::Spectator)),
            settings: Settings {
                servers: run.servers.all().iter().map(ToString::to_string).collect(),
                game: args.game.to_string(),
                clock: args.clock.unwrap_or(run.game.clock),
                games: args.games,
                duration_s: args.duration.as_secs_f64(),
                ramp_s: args.ramp.as_secs_f64(),
                think_ms: args.think_ms,
                spectators: args.spectators,
                churn: args.churn.unwrap_or(0.0),
                rated: args.rated,
                verify_records: args.verify_records,
            },
            series: stats.series.seconds(),
        }
    }

    /// The rows of the table of counts, which ends with the errors.
    pub(super) fn counts(&self) -> impl Iterator<Item = (&str, String)> {
        let moves = format!("{} in {:.1} s, {:.0} moves/s", self.moves, self.duration_s, self.moves_per_s);
        let counts = [
            ("Games", Some(self.games)),
            ("Drops", self.drops),
            ("Missed ticks", self.missed_ticks),
            ("Records checked", self.records_checked),
            ("Accounts checked", self.accounts_checked),
            ("Errors", Some(self.errors)),
        ];
        let counts = counts.into_iter().filter_map(|(label, count)| Some((label, count?.to_string())));
        [("Moves", moves)].into_iter().chain(counts)
    }

    pub(super) fn timings(&self) -> impl Iterator<Item = (&str, Spread)> {
        let timings = [
            ("Move to opponent", Some(self.latency_ms)),
            ("Move to spectator", self.spectator_latency_ms),
            ("Tick lateness", self.tick_lateness_ms),
            ("Time to match", Some(self.match_ms)),
        ];
        timings.into_iter().filter_map(|(label, spread)| Some((label, spread?)))
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (label, count) in self.measured.counts() {
            writeln!(f, "{label:<18}{count}")?;
        }
        for (code, count) in &self.measured.errors_by_code {
            writeln!(f, "  {code:<15} {count}")?;
        }
        let timings = self.measured.timings().map(|(label, spread)| (label, spread.cells()));
        for (label, [p50, p99, p99_9, max]) in
            [("Milliseconds", Spread::HEADINGS.map(String::from))].into_iter().chain(timings)
        {
            write!(f, "\n{label:<18}{p50:>10}{p99:>10}{p99_9:>10}{max:>10}")?;
        }
        if !self.thresholds.is_empty() {
            writeln!(f)?;
        }
        for checked in &self.thresholds {
            write!(f, "\n{:<18}{checked}", if checked.passed { "Threshold met" } else { "Threshold missed" })?;
        }
        Ok(())
    }
}
