//! Games, rankings and records, as tables or as JSON.

mod columns;
mod games;
mod rankings;
mod records;

use anyhow::Result;
use boardwire_protocol::printable;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Serialize;

use crate::plain::print_line;
pub(crate) use crate::wording::label;
pub(crate) use columns::{Align, lay_out};
pub(crate) use games::print as games;
pub(crate) use rankings::print as rankings;
pub(crate) use records::{outcome, print as records};

pub(crate) fn print_json(value: &impl Serialize) -> Result<()> {
    print_line(&escape_unprintable(&serde_json::to_string(value)?))
}

/// JSON may hold C1 controls and bidirectional overrides as they are, and a terminal would act on them.
fn escape_unprintable(json: &str) -> String {
    let escaped = |c: char| {
        Some(c.to_string()).filter(|text| printable(text) == *text).unwrap_or_else(|| format!("\\u{:04x}", c as u32))
    };
    json.chars().map(escaped).collect()
}

pub(crate) fn local_time(rfc_3339: &str) -> String {
    let local = |time: Timestamp| TimeZone::system().to_datetime(time).strftime("%Y-%m-%d %H:%M").to_string();
    rfc_3339.parse().map_or_else(|_| rfc_3339.into(), local)
}

#[cfg(test)]
mod tests {
    #[test]
    fn json_is_safe_to_print_and_means_the_same() {
        let name = "明\u{9b}2J\u{202E}\n";
        let json = super::escape_unprintable(&serde_json::to_string(name).unwrap());
        assert_eq!(json, r#""明\u009b2J\u202e\n""#);
        assert_eq!(serde_json::from_str::<String>(&json).unwrap(), name);
    }
}
