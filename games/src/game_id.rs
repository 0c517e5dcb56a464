use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::catalogue::GameKind;

const MAX_LENGTH: usize = 32;

/// The id of a game, whether or not this program has its rules: 1 to 32 characters of `a-z`, `0-9` and `-`.
///
/// ```
/// use boardwire_games::{BadGameId, GameId, GameKind};
///
/// let id: GameId = "connect-4".parse()?;
/// assert_eq!((id.as_str(), id.built_in()), ("connect-4", None));
/// assert_eq!(GameKind::RENJU.game_id().built_in(), Some(GameKind::RENJU));
/// # Ok::<(), BadGameId>(())
/// ```
// The text is padded with zeros, so ids sort as their texts do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId([u8; MAX_LENGTH]);

impl GameId {
    /// The id as it is written in messages.
    pub fn as_str(&self) -> &str {
        let length = self.0.iter().position(|&byte| byte == 0).unwrap_or(MAX_LENGTH);
        str::from_utf8(&self.0[..length]).expect("an id is ASCII")
    }

    /// The built-in game that has this id, if there is one.
    pub fn built_in(self) -> Option<GameKind> {
        self.as_str().parse().ok()
    }
}

impl GameKind {
    /// The game's id, as a value that can be compared with the ids of games that this program does not have.
    pub fn game_id(self) -> GameId {
        self.id().parse().expect("every game has a well-formed id")
    }
}

impl From<GameKind> for GameId {
    fn from(kind: GameKind) -> GameId {
        kind.game_id()
    }
}

impl FromStr for GameId {
    type Err = BadGameId;

    fn from_str(text: &str) -> Result<GameId, BadGameId> {
        let allowed = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-';
        if !(1..=MAX_LENGTH).contains(&text.len()) || !text.bytes().all(allowed) {
            return Err(BadGameId);
        }
        let mut id = [0; MAX_LENGTH];
        id[..text.len()].copy_from_slice(text.as_bytes());
        Ok(GameId(id))
    }
}

/// The text does not have the form of a [`GameId`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a game's id is 1 to {MAX_LENGTH} characters of a-z, 0-9 and -, such as connect-four")]
#[non_exhaustive]
pub struct BadGameId;

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl Serialize for GameId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for GameId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<GameId, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_well_formed_ids_parse() {
        let longest = "x".repeat(MAX_LENGTH);
        for good in ["a", "2048", "liars-dice", &longest] {
            assert_eq!(good.parse::<GameId>().unwrap().as_str(), good);
        }
        for bad in ["", "Nim", "a_b", "a b", "a.js", "é", "a\0", &format!("{longest}x")] {
            assert_eq!(bad.parse::<GameId>(), Err(BadGameId), "{bad:?}");
        }
    }

    #[test]
    fn ids_sort_as_their_texts() {
        let ids = ["go", "go-9", "go1", "gomoku"].map(|text| text.parse::<GameId>().unwrap());
        assert!(ids.is_sorted());
    }
}
