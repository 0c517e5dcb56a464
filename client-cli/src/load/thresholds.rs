//! Holds the JSON summary to the limits of `--threshold`.

use std::fmt;

use anyhow::{Result, ensure};
use boardwire_protocol::printable;
use serde::Serialize;
use serde_json::{Number, Value};

use super::stats::is_error_code;
use crate::args::Threshold;

const ERROR_COUNT: &str = "errors_by_code.";

#[derive(Serialize)]
pub(super) struct CheckedThreshold {
    pub threshold: String,
    /// `None` if the run did not measure it. Of a series, the first value that missed, or else the nearest to a miss.
    value: Option<Number>,
    pub passed: bool,
}

impl CheckedThreshold {
    pub(super) fn new(threshold: &Threshold, summary: &Value) -> CheckedThreshold {
        let mut values = numbers(summary);
        values.retain(|(field, _)| *field == threshold.field);
        if values.is_empty() && threshold.field.starts_with(ERROR_COUNT) {
            values.push((threshold.field.clone(), Some(0.into())));
        }
        // A second without a move has no latency, and that is a miss only if every second has none.
        let values = || values.iter().filter_map(|(_, value)| value.as_ref());
        let passes = |value: &Number| value.as_f64().is_some_and(|it| threshold.allows(it));
        let margin = |value: &Number| value.as_f64().map_or(0.0, |value| (value - threshold.limit).abs());
        let nearest = || values().min_by(|a, b| margin(a).total_cmp(&margin(b)));
        let value = values().find(|value| !passes(value)).or_else(nearest);
        CheckedThreshold { threshold: threshold.to_string(), passed: value.is_some_and(passes), value: value.cloned() }
    }

    pub(super) fn finding(&self) -> String {
        self.value.as_ref().map_or("not measured".into(), |value| format!("was {value}"))
    }
}

impl fmt::Display for CheckedThreshold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.threshold, self.finding())
    }
}

/// Refuses a threshold on a number that the run will not have. `summary` is the run's own, before it begins.
pub(super) fn check_fields(thresholds: &[Threshold], summary: &Value) -> Result<()> {
    let fields: Vec<_> = numbers(summary).into_iter().map(|(field, _)| field).collect();
    for Threshold { field, .. } in thresholds {
        if let Some(code) = field.strip_prefix(ERROR_COUNT) {
            ensure!(is_error_code(code), "--threshold: no error has the code `{}`; see docs/load.md", printable(code));
        } else {
            ensure!(
                fields.contains(field),
                "--threshold: with these options the summary has no number `{}`. It has {}, and {ERROR_COUNT}CODE",
                printable(field),
                fields.join(", ")
            );
        }
    }
    Ok(())
}

/// Every number, or `null` in place of one, under its dotted name. The items of a list share their names.
fn numbers(json: &Value) -> Vec<(String, Option<Number>)> {
    match json {
        Value::Null | Value::Number(_) => vec![(String::new(), json.as_number().cloned())],
        Value::Array(items) => items.iter().flat_map(numbers).collect(),
        Value::Object(members) => members
            .iter()
            .flat_map(|(name, member)| {
                let within = move |rest: String| if rest.is_empty() { name.clone() } else { format!("{name}.{rest}") };
                numbers(member).into_iter().map(move |(rest, number)| (within(rest), number))
            })
            .collect(),
        Value::Bool(_) | Value::String(_) => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn summary() -> Value {
        json!({
            "errors_by_code": {"game_timeout": 2},
            "latency_ms": {"p50": 1.5, "p99": null},
            "series": [{"moves": 9, "max": 1}, {"moves": 0, "max": null}, {"moves": 4, "max": 2}],
        })
    }

    #[test]
    fn a_number_that_was_not_measured_misses_and_an_error_that_never_came_counts_as_none() {
        for (typed, passed, finding) in [
            ("latency_ms.p50<2", true, "was 1.5"),
            ("latency_ms.p50<1.5", false, "was 1.5"),
            ("latency_ms.p99<50", false, "not measured"),
            ("latency_ms.p99!=0", false, "not measured"),
            ("errors_by_code.game_timeout<1", false, "was 2"),
            ("errors_by_code.silent<1", true, "was 0"),
            ("series.moves>0", false, "was 0"),
            ("series.moves<10", true, "was 9"),
            ("series.max<10", true, "was 2"),
        ] {
            let checked = CheckedThreshold::new(&typed.parse().unwrap(), &summary());
            assert_eq!((checked.passed, checked.finding().as_str()), (passed, finding), "{typed}");
        }
    }

    #[test]
    fn a_misspelt_field_or_code_is_refused_since_it_could_never_miss() {
        let check = |field| check_fields(&[format!("{field}<1").parse().unwrap()], &summary());
        for code in ["rate_limited", "game_aborted", "closed_1012", "lost_move"] {
            check(format!("{ERROR_COUNT}{code}")).unwrap();
        }
        for field in ["", "latency_ms", "latency_ms.p90", "errors_by_code.game_timeouts", "errors_by_code.unknown"] {
            assert!(check(field.into()).is_err(), "{field}");
        }
    }
}
