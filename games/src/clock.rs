use std::borrow::Cow;
use std::ops::RangeInclusive;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

const INITIAL_MS: RangeInclusive<u32> = 1_000..=3 * 3_600_000;
const INCREMENT_MS: RangeInclusive<u32> = 0..=3 * 60_000;
const PER_MOVE_MS: RangeInclusive<u32> = 100..=3_600_000;
const TICK_MS: RangeInclusive<u32> = 50..=2_000;

/// A time control. This only describes one: the server does the counting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(untagged, try_from = "ClockFields")]
#[non_exhaustive]
pub enum Clock {
    /// A budget for the whole game that each move adds to.
    Increment {
        /// Each seat's time at the start, from 1 second to 3 hours.
        initial_ms: u32,
        /// The time added for each move, up to 3 minutes.
        increment_ms: u32,
    },
    /// A fresh budget for every move.
    PerMove {
        /// The time for one move, from 100 ms to 1 hour.
        per_move_ms: u32,
    },
    /// Real time: the game steps on every tick, whoever has moved.
    Tick {
        /// The time between steps, from 50 ms to 2 seconds.
        tick_ms: u32,
    },
}

impl Clock {
    /// What each seat's clock shows before the game starts.
    pub const fn starting_ms(self) -> u32 {
        match self {
            Clock::Increment { initial_ms: ms, .. }
            | Clock::PerMove { per_move_ms: ms }
            | Clock::Tick { tick_ms: ms } => ms,
        }
    }

    /// Whether the game steps on ticks and does not wait for moves.
    pub const fn is_real_time(self) -> bool {
        matches!(self, Clock::Tick { .. })
    }

    /// Returns the clock if a server would accept its values.
    ///
    /// ```
    /// use boardwire_games::Clock;
    ///
    /// assert!(Clock::PerMove { per_move_ms: 5_000 }.validated().is_ok());
    /// let error = Clock::Tick { tick_ms: 10 }.validated().unwrap_err();
    /// assert_eq!(error.to_string(), "tick_ms must be from 50 to 2000");
    /// ```
    pub fn validated(self) -> Result<Clock, ClockError> {
        let within = |field, value, range: RangeInclusive<u32>| {
            let out_of_range = ClockError::OutOfRange { field, min: *range.start(), max: *range.end() };
            if range.contains(&value) { Ok(self) } else { Err(out_of_range) }
        };
        match self {
            Clock::Increment { initial_ms, increment_ms } => {
                within("initial_ms", initial_ms, INITIAL_MS).and(within("increment_ms", increment_ms, INCREMENT_MS))
            }
            Clock::PerMove { per_move_ms } => within("per_move_ms", per_move_ms, PER_MOVE_MS),
            Clock::Tick { tick_ms } => within("tick_ms", tick_ms, TICK_MS),
        }
    }
}

/// Why a time control is not accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClockError {
    /// One of the times is too short or too long.
    #[error("{field} must be from {min} to {max}")]
    OutOfRange {
        /// The field's name in JSON.
        field: &'static str,
        /// Its least value, in milliseconds.
        min: u32,
        /// Its greatest value, in milliseconds.
        max: u32,
    },
    /// The JSON has the fields of no kind of clock, or of several.
    #[error("a clock has exactly one of initial_ms (with increment_ms), per_move_ms and tick_ms")]
    NotOneKind,
}

#[derive(Deserialize)]
#[serde(expecting = r#"a clock such as {"initial_ms":300000,"increment_ms":2000}"#)]
struct ClockFields {
    initial_ms: Option<u32>,
    increment_ms: Option<u32>,
    per_move_ms: Option<u32>,
    tick_ms: Option<u32>,
}

impl TryFrom<ClockFields> for Clock {
    type Error = ClockError;

    fn try_from(fields: ClockFields) -> Result<Clock, ClockError> {
        match (fields.initial_ms, fields.increment_ms, fields.per_move_ms, fields.tick_ms) {
            (Some(initial_ms), increment_ms, None, None) => {
                Clock::Increment { initial_ms, increment_ms: increment_ms.unwrap_or(0) }.validated()
            }
            (None, None, Some(per_move_ms), None) => Clock::PerMove { per_move_ms }.validated(),
            (None, None, None, Some(tick_ms)) => Clock::Tick { tick_ms }.validated(),
            _ => Err(ClockError::NotOneKind),
        }
    }
}

impl JsonSchema for Clock {
    fn schema_name() -> Cow<'static, str> {
        "Clock".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let ms = |range: RangeInclusive<u32>| json_schema!({"type": "integer", "minimum": range.start(), "maximum": range.end()});
        json_schema!({
            "description": "A time control: a budget with an increment, a budget per move, or (snakes only) real-time ticks.",
            "oneOf": [
                {
                    "title": "IncrementClock",
                    "type": "object",
                    "properties": {"initial_ms": ms(INITIAL_MS), "increment_ms": ms(INCREMENT_MS)},
                    "required": ["initial_ms", "increment_ms"],
                },
                {
                    "title": "PerMoveClock",
                    "type": "object",
                    "properties": {"per_move_ms": ms(PER_MOVE_MS)},
                    "required": ["per_move_ms"],
                },
                {
                    "title": "TickClock",
                    "type": "object",
                    "properties": {"tick_ms": ms(TICK_MS)},
                    "required": ["tick_ms"],
                },
            ],
        })
    }
}
