//! What the manager sets with `INFO`, and the limits for a move that follow from it.

use std::time::Duration;

use crate::gomoku::Rule;
use crate::limit::{self, Limit};

const DEFAULT_TURN_MS: u64 = 1_000;
/// Left unspent in every turn, with a twentieth of the rest, for the pipe and the scheduler.
const TURN_MARGIN_MS: u64 = 5;
/// Left unspent in a match, so that a long game can still be finished at once.
const MATCH_MARGIN_MS: u64 = 200;
const MOVES_AHEAD: u64 = 20;
/// What the process needs beside the transposition table.
const BASE_BYTES: u64 = 8 << 20;
const LARGEST_TABLE_BYTES: u64 = 256 << 20;

#[derive(Default)]
pub(super) struct Settings {
    turn_ms: Option<u64>,
    /// Zero means no limit.
    match_ms: Option<u64>,
    left_ms: Option<u64>,
    max_bytes: Option<u64>,
    max_nodes: Option<u64>,
    rule: u64,
}

impl Settings {
    pub(super) fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        // A manager may report a clock that has run below zero.
        let number = value
            .parse::<i128>()
            .map(|number| number.clamp(0, u64::MAX.into()) as u64)
            .map_err(|_| format!("ignored INFO {}: {value:?} is not a whole number", key.to_ascii_lowercase()));
        match key {
            "TIMEOUT_TURN" => self.turn_ms = Some(number?),
            "TIMEOUT_MATCH" => self.match_ms = Some(number?),
            "TIME_LEFT" => self.left_ms = Some(number?),
            "MAX_MEMORY" => self.max_bytes = Some(number?).filter(|&bytes| bytes > 0),
            "MAX_NODE" => self.max_nodes = Some(number?).filter(|&nodes| nodes > 0),
            "RULE" => self.rule = number?,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn rule(&self) -> Result<Rule, String> {
        match self.rule {
            0 => Ok(Rule::Freestyle),
            1 => Ok(Rule::Standard),
            // The value is a set of flags, and some managers add "exactly five" to renju.
            4 | 5 => Ok(Rule::Renju),
            other => Err(format!("rule {other} is not supported; the rules are 0, 1 and 4")),
        }
    }

    /// A search capped by nodes is meant to be repeatable.
    pub(super) fn seed(&self) -> u64 {
        self.max_nodes.unwrap_or_else(rand::random)
    }

    pub(super) fn limit(&self) -> Limit {
        Limit::time(Duration::from_millis(self.budget_ms())).with_nodes(self.max_nodes.unwrap_or(u64::MAX))
    }

    /// Roughly how many nodes a move can take, whichever of its two limits it meets first.
    pub(super) fn expected_nodes(&self) -> u64 {
        limit::nodes_in(Duration::from_millis(self.budget_ms())).min(self.max_nodes.unwrap_or(u64::MAX))
    }

    pub(super) fn table_bytes(&self) -> usize {
        let spare = self.max_bytes.map_or(u64::MAX, |bytes| bytes.saturating_sub(BASE_BYTES) / 2);
        spare.min(LARGEST_TABLE_BYTES) as usize
    }

    /// Keeps the match clock for a manager that does not send `time_left` before every move.
    pub(super) fn charge(&mut self, spent: Duration) {
        if self.match_ms != Some(0) {
            self.left_ms = self.left_ms.or(self.match_ms).map(|left| left.saturating_sub(spent.as_millis() as u64 + 1));
        }
    }

    pub(super) fn reset_clock(&mut self) {
        self.left_ms = None;
    }

    fn budget_ms(&self) -> u64 {
        let share = match (self.match_ms, self.left_ms) {
            (Some(0), left) => left.filter(|&left| left > 0),
            (whole, left) => left.or(whole).map(|left| left.saturating_sub(MATCH_MARGIN_MS) / MOVES_AHEAD),
        };
        let unless_told = if self.max_nodes.is_some() { u64::MAX } else { DEFAULT_TURN_MS };
        let allowed = self.turn_ms.unwrap_or(unless_told).min(share.unwrap_or(u64::MAX));
        (allowed - allowed / 20).saturating_sub(TURN_MARGIN_MS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(pairs: &[(&str, &str)]) -> Settings {
        let mut settings = Settings::default();
        pairs.iter().for_each(|(key, value)| settings.set(key, value).unwrap());
        settings
    }

    #[test]
    fn a_move_stays_within_the_turn_and_the_match() {
        assert_eq!(told(&[]).budget_ms(), 945);
        assert_eq!(told(&[("TIMEOUT_TURN", "0")]).budget_ms(), 0);
        assert_eq!(told(&[("TIMEOUT_TURN", "200"), ("TIMEOUT_MATCH", "0"), ("TIME_LEFT", "0")]).budget_ms(), 185);
        assert_eq!(told(&[("TIMEOUT_TURN", "200"), ("TIMEOUT_MATCH", "0"), ("TIME_LEFT", "100")]).budget_ms(), 90);
        assert_eq!(told(&[("TIMEOUT_TURN", "30000"), ("TIME_LEFT", "2200")]).budget_ms(), 90);
        assert_eq!(told(&[("TIMEOUT_TURN", "30000"), ("TIME_LEFT", "-3")]).budget_ms(), 0);
    }

    #[test]
    fn the_longest_game_fits_the_match_without_reminders() {
        let mut settings = told(&[("TIMEOUT_TURN", "30000"), ("TIMEOUT_MATCH", "5000")]);
        let first_ms = settings.budget_ms();
        let mut total_ms = 0;
        for _ in 0..313 {
            total_ms += settings.budget_ms();
            settings.charge(Duration::from_millis(settings.budget_ms()));
        }
        assert!((4_000..4_800).contains(&total_ms), "{total_ms}");
        settings.reset_clock();
        assert_eq!(settings.budget_ms(), first_ms);
    }

    #[test]
    fn the_table_is_sized_by_the_nearer_limit() {
        let nodes = |turn, cap| told(&[("TIMEOUT_TURN", turn), ("MAX_NODE", cap)]).expected_nodes();
        assert_eq!((nodes("50", "1000000000"), nodes("50", "100")), (nodes("50", "0"), 100));
    }

    #[test]
    fn the_table_leaves_room_within_the_memory_limit() {
        let table_bytes = |limit| told(&[("MAX_MEMORY", limit)]).table_bytes();
        assert_eq!(["1", "16777216", "0"].map(table_bytes), [0, 4 << 20, 256 << 20]);
    }
}
