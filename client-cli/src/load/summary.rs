//! The results, as JSON or as a table.

use std::collections::BTreeMap;
use std::fmt;

use hdrhistogram::Histogram;
use serde::Serialize;

use super::stats::{Delay, Stats};
use crate::args::LoadArgs;

#[derive(Serialize)]
pub(super) struct Summary<'a> {
    duration_s: f64,
    moves: u64,
    moves_per_s: f64,
    moves_in_all: u64,
    games: u64,
    errors: u64,
    errors_by_code: &'a BTreeMap<String, u64>,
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
}

/// Milliseconds. With no samples they are absent, since a zero would pass for a good result.
#[derive(Clone, Copy, Serialize)]
struct Spread {
    count: u64,
    p50: Option<f64>,
    p99: Option<f64>,
    p99_9: Option<f64>,
    max: Option<f64>,
}

impl Spread {
    fn of(micros: &Histogram<u64>) -> Spread {
        let at = |quantile| (!micros.is_empty()).then(|| micros.value_at_quantile(quantile) as f64 / 1000.0);
        Spread { count: micros.len(), p50: at(0.5), p99: at(0.99), p99_9: at(0.999), max: at(1.0) }
    }
}

impl Summary<'_> {
    pub(super) fn new<'a>(args: &LoadArgs, stats: &'a Stats) -> Summary<'a> {
        let duration_s = stats.measured().unwrap_or_default().as_millis() as f64 / 1000.0;
        let count = |code| stats.errors.get(code).copied().unwrap_or(0);
        let spread = |delay| Spread::of(stats.micros(delay));
        Summary {
            duration_s,
            moves: stats.moves,
            moves_per_s: if duration_s > 0.0 { (stats.moves as f64 / duration_s * 10.0).round() / 10.0 } else { 0.0 },
            moves_in_all: stats.moves_in_all,
            games: stats.games,
            errors: stats.errors.values().sum(),
            errors_by_code: &stats.errors,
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
        }
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:<18}{} in {:.1} s, {:.0} moves/s", "Moves", self.moves, self.duration_s, self.moves_per_s)?;
        let counts = [
            ("Games", Some(self.games)),
            ("Drops", self.drops),
            ("Missed ticks", self.missed_ticks),
            ("Records checked", self.records_checked),
            ("Accounts checked", self.accounts_checked),
            ("Errors", Some(self.errors)),
        ];
        for (label, count) in counts {
            count.map_or(Ok(()), |count| writeln!(f, "{label:<18}{count}"))?;
        }
        for (code, count) in self.errors_by_code {
            writeln!(f, "  {code:<15} {count}")?;
        }
        write!(f, "\n{:<18}{:>10}{:>10}{:>10}{:>10}", "Milliseconds", "p50", "p99", "p99.9", "max")?;
        for (label, spread) in [
            ("Move to opponent", Some(self.latency_ms)),
            ("Move to spectator", self.spectator_latency_ms),
            ("Tick lateness", self.tick_lateness_ms),
            ("Time to match", Some(self.match_ms)),
        ] {
            let Some(Spread { p50, p99, p99_9, max, .. }) = spread else { continue };
            write!(f, "\n{label:<18}")?;
            for ms in [p50, p99, p99_9, max] {
                write!(f, "{:>10}", ms.map_or("-".into(), |ms| format!("{ms:.2}")))?;
            }
        }
        Ok(())
    }
}
