use std::str::FromStr;

use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use uuid::Uuid;

use boardwire_games::text::is_printable;

/// A person or a bot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Player {
    /// Identifies the player, as a name may not.
    pub id: Uuid,
    /// The name to show.
    pub name: String,
    /// A guest has no account, and its name need not be unique.
    pub guest: bool,
    /// Whether the player is a program.
    pub bot: bool,
    /// The rating in the game at hand, where there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub rating: Option<i32>,
    /// For a hosted bot, which is named `OWNER/TITLE`: its owner's id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub owner: Option<Uuid>,
    /// For a hosted bot: the version that plays.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub version: Option<u32>,
}

/// A name that a player may have: trimmed, NFC-normalised, and 1 to 32 printable characters.
///
/// ```
/// use boardwire_protocol::{BadName, Name};
///
/// assert_eq!(" 小明 ".parse::<Name>()?.as_str(), "小明");
/// assert_eq!("  ".parse::<Name>(), Err(BadName::Empty));
/// # Ok::<(), BadName>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(String);

impl Name {
    const MAX_CHARS: usize = 32;

    /// The name in its trimmed and normalised form.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<Name> for String {
    fn from(name: Name) -> String {
        name.0
    }
}

impl FromStr for Name {
    type Err = BadName;

    fn from_str(text: &str) -> Result<Name, BadName> {
        // Normalising reads any number of accents at once, and composes at most four characters into one.
        let name: String = text.trim().chars().take(4 * Name::MAX_CHARS + 1).nfc().take(Name::MAX_CHARS + 1).collect();
        if name.chars().count() > Name::MAX_CHARS {
            Err(BadName::TooLong)
        } else if !name.chars().all(is_printable) {
            Err(BadName::Unprintable)
        } else if name.chars().all(is_blank) {
            Err(BadName::Empty)
        } else {
            Ok(Name(name))
        }
    }
}

/// Joiners and direction marks are needed inside names in several scripts, but show nothing on their own.
fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}'..='\u{2064}' | '\u{3164}' | '\u{FEFF}')
}

/// Why a text is not a [`Name`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadName {
    /// It has no visible character.
    #[error("a name needs at least one visible character")]
    Empty,
    /// It has more than 32 characters.
    #[error("a name has at most {} characters", Name::MAX_CHARS)]
    TooLong,
    /// It has a control character, or one that overrides the direction of text.
    #[error("a name cannot contain control or text-direction characters")]
    Unprintable,
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<String, BadName> {
        text.parse::<Name>().map(String::from)
    }

    #[test]
    fn names_are_trimmed_and_composed_before_they_are_counted() {
        assert_eq!(parse("\u{3000} Zoe\u{308}\r\n"), Ok("Zoë".into()));
        assert_eq!(parse(&"e\u{301}".repeat(32)), Ok("é".repeat(32)));
        assert_eq!(parse(&"明".repeat(33)), Err(BadName::TooLong));
    }

    #[test]
    fn blank_and_unprintable_names_are_refused() {
        for blank in ["", "  ", "\u{200B}\u{FEFF}"] {
            assert_eq!(parse(blank), Err(BadName::Empty));
        }
        for unprintable in ["a\x1b[0m", "a\nb", "a\u{202E}b", "a\u{2066}b", "a\0"] {
            assert_eq!(parse(unprintable), Err(BadName::Unprintable));
        }
    }
}
