use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How well the built-in bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// Plays like a beginner, and overlooks threats.
    Easy,
    /// Follows rules of thumb, and does not search ahead.
    Medium,
    /// Searches for as long as its time allows.
    Hard,
}

impl Level {
    /// Every level, weakest first.
    pub const ALL: &'static [Level] = &[Level::Easy, Level::Medium, Level::Hard];

    /// The name in messages and on the command line.
    pub const fn as_str(self) -> &'static str {
        match self {
            Level::Easy => "easy",
            Level::Medium => "medium",
            Level::Hard => "hard",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(text: &str) -> Result<Level, UnknownLevel> {
        Level::ALL.iter().copied().find(|level| level.as_str().eq_ignore_ascii_case(text.trim())).ok_or(UnknownLevel)
    }
}

/// The text is not a level's name. The message lists the names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the levels are easy, medium and hard")]
#[non_exhaustive]
pub struct UnknownLevel;
