use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::catalogue::GameKind;

/// A way to choose the first stones and the colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum OpeningRule {
    /// Swap2, for freestyle and standard gomoku.
    Swap2,
    /// Taraguchi-10, for renju. After it a player may pass.
    Taraguchi10,
    /// A rule from a newer release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

impl OpeningRule {
    /// Every rule of this release.
    pub const ALL: &'static [OpeningRule] = &[OpeningRule::Swap2, OpeningRule::Taraguchi10];

    /// The name in messages and on the command line.
    pub fn id(self) -> &'static str {
        match self {
            OpeningRule::Swap2 => "swap2",
            OpeningRule::Taraguchi10 => "taraguchi10",
            OpeningRule::Unknown => "unknown",
        }
    }

    /// The name shown to people.
    pub fn name(self) -> &'static str {
        match self {
            OpeningRule::Swap2 => "Swap2",
            OpeningRule::Taraguchi10 => "Taraguchi-10",
            OpeningRule::Unknown => "an unknown opening rule",
        }
    }

    /// Checks that `game` can be played with this rule.
    pub fn check_suits(self, game: GameKind) -> Result<(), UnsuitableOpeningRule> {
        game.opening_rules().contains(&self).then_some(()).ok_or(UnsuitableOpeningRule { game })
    }
}

impl GameKind {
    /// The opening rules that the game can be played with.
    pub fn opening_rules(self) -> &'static [OpeningRule] {
        if self == GameKind::RENJU {
            &[OpeningRule::Taraguchi10]
        } else if self == GameKind::GOMOKU || self == GameKind::GOMOKU_STANDARD {
            &[OpeningRule::Swap2]
        } else {
            &[]
        }
    }
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}

impl FromStr for OpeningRule {
    type Err = UnknownOpeningRule;

    /// Reads a rule's id or its name, in any case.
    fn from_str(text: &str) -> Result<OpeningRule, UnknownOpeningRule> {
        let is_named = |rule: &OpeningRule| [rule.id(), rule.name()].iter().any(|name| name.eq_ignore_ascii_case(text));
        OpeningRule::ALL.iter().copied().find(is_named).ok_or(UnknownOpeningRule)
    }
}

/// The text names no opening rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the opening rules are swap2, for gomoku and gomoku-standard, and taraguchi10, for renju")]
#[non_exhaustive]
pub struct UnknownOpeningRule;

/// The game cannot be played with that opening rule. The message says which it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub struct UnsuitableOpeningRule {
    game: GameKind,
}

impl fmt::Display for UnsuitableOpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.game.opening_rules().first() {
            Some(rule) => write!(f, "the opening rule of {} is {rule}", self.game),
            None => write!(f, "{} has no opening rules", self.game),
        }
    }
}
