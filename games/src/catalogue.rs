//! The list of games. A new built-in game is a module that implements [`Rules`] and one entry here.

use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::{fmt, ptr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::board::{Layout, LayoutError};
use crate::clock::Clock;
use crate::game::{Game, IllegalMove, Rules};
use crate::game_file::GameFile;
use crate::in_a_row::{Overline, RowRules};
use crate::moves::Move;
use crate::renju;
use crate::seed::Seed;
use crate::snake::SnakeRules;

const GOMOKU_CLOCK: Clock = Clock::Increment { initial_ms: 300_000, increment_ms: 2_000 };
const SNAKE_CLOCK: Clock = Clock::PerMove { per_move_ms: 5_000 };
const SNAKE_RULES: &str = "Both snakes step at once, and grow as they go. The first to hit a wall or a snake loses, \
    and if both do it is a draw.";
const RENJU_SIZE: u32 = renju::SIDE as u32;

static TIC_TAC_TOE: Entry = Entry {
    id: "tictactoe",
    name: "Tic-tac-toe",
    how_to_play: "Take turns to mark a square. Three in a row, across, down or diagonally, wins.",
    file: None,
    family: Family::TicTacToe,
    clock: Clock::PerMove { per_move_ms: 30_000 },
    rules: &RowRules { run: 3, overline: Overline::Wins, default_size: 3, sizes: 3..=3 },
};
static GOMOKU: Entry = Entry {
    id: "gomoku",
    name: "Gomoku",
    how_to_play: "Take turns to place a stone, black first. Five or more in a row, across, down or diagonally, wins.",
    file: None,
    family: Family::Gomoku,
    clock: GOMOKU_CLOCK,
    rules: &RowRules { run: 5, overline: Overline::Wins, default_size: 15, sizes: 5..=25 },
};
static GOMOKU_STANDARD: Entry = Entry {
    id: "gomoku-standard",
    name: "Standard gomoku",
    how_to_play: "Take turns to place a stone, black first. Exactly five in a row wins, and six or more do not.",
    file: None,
    family: Family::Gomoku,
    clock: GOMOKU_CLOCK,
    rules: &RowRules { run: 5, overline: Overline::CountsForNothing, default_size: 15, sizes: 5..=25 },
};
static RENJU: Entry = Entry {
    id: "renju",
    name: "Renju",
    how_to_play: "Take turns to place a stone, and five in a row wins. Black moves first, and may not make two open threes, \
        two fours, or six or more in a row.",
    file: None,
    family: Family::Gomoku,
    clock: GOMOKU_CLOCK,
    rules: &RowRules { run: 5, overline: Overline::Renju, default_size: RENJU_SIZE, sizes: RENJU_SIZE..=RENJU_SIZE },
};
static SNAKE: Entry = Entry {
    id: "snake",
    name: "Snake duel",
    how_to_play: SNAKE_RULES,
    file: None,
    family: Family::Snake,
    clock: SNAKE_CLOCK,
    rules: &SnakeRules::Square,
};
static SNAKE_WIDE: Entry = Entry {
    id: "snake-wide",
    name: "Wide snake duel",
    how_to_play: SNAKE_RULES,
    file: None,
    family: Family::Snake,
    clock: SNAKE_CLOCK,
    rules: &SnakeRules::Wide,
};

struct Entry {
    id: &'static str,
    name: &'static str,
    how_to_play: &'static str,
    file: Option<&'static GameFile>,
    family: Family,
    clock: Clock,
    rules: &'static dyn Rules,
}

/// A built-in game, or one version of a game file. It displays as and is stored as its id, such as `gomoku`. Only a
/// built-in game can be parsed from its id.
///
/// ```
/// use boardwire_games::{Family, GameKind};
///
/// let game: GameKind = "renju".parse()?;
/// assert_eq!((game, game.family()), (GameKind::RENJU, Family::Gomoku));
/// assert_eq!(game.layout(None, 0)?.rows(), 15);
/// assert!(game.layout(Some(19), 0).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct GameKind(&'static Entry);

/// Games that share a renderer and an engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Family {
    /// Only tic-tac-toe.
    TicTacToe,
    /// Freestyle gomoku, standard gomoku and renju.
    Gomoku,
    /// The snake duel on either board.
    Snake,
    /// Every game that is loaded from a file.
    File,
}

impl GameKind {
    /// `tictactoe`: three in a row on a 3×3 board.
    pub const TIC_TAC_TOE: GameKind = GameKind(&TIC_TAC_TOE);
    /// `gomoku`: freestyle gomoku, in which five or more in a row win.
    pub const GOMOKU: GameKind = GameKind(&GOMOKU);
    /// `gomoku-standard`: exactly five in a row win.
    pub const GOMOKU_STANDARD: GameKind = GameKind(&GOMOKU_STANDARD);
    /// `renju`: gomoku on 15×15, in which black may not commit a [`Foul`](crate::Foul).
    pub const RENJU: GameKind = GameKind(&RENJU);
    /// `snake`: the snake duel on a map of 13 rows and 13 columns.
    pub const SNAKE: GameKind = GameKind(&SNAKE);
    /// `snake-wide`: the snake duel on a map of 13 rows and 14 columns.
    pub const SNAKE_WIDE: GameKind = GameKind(&SNAKE_WIDE);

    /// Every built-in game of this release.
    pub const ALL: &'static [GameKind] = &[
        GameKind::TIC_TAC_TOE,
        GameKind::GOMOKU,
        GameKind::GOMOKU_STANDARD,
        GameKind::RENJU,
        GameKind::SNAKE,
        GameKind::SNAKE_WIDE,
    ];

    /// The name in messages and on the command line.
    pub fn id(self) -> &'static str {
        self.0.id
    }

    /// The name shown to people.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// How to play, in English.
    pub fn rules(self) -> &'static str {
        self.0.how_to_play
    }

    /// The family whose renderer and engine the game uses.
    pub fn family(self) -> Family {
        self.0.family
    }

    /// The time control of a room that asks for none.
    pub fn default_clock(self) -> Clock {
        self.0.clock
    }

    /// Whether both seats always choose at once, in secret. Only such a game can run in real time. A game file is not
    /// one, since it says turn by turn whom it awaits.
    pub fn is_simultaneous(self) -> bool {
        self.0.rules.is_simultaneous()
    }

    /// Checks that `chosen` has the form of this game's moves, whatever the position.
    pub fn check_form(self, chosen: Move) -> Result<(), IllegalMove> {
        self.0.rules.check_form(chosen)
    }

    /// Lays out a board, of the default size unless one is given. `seed` fixes the map in games that have one: the
    /// same seed gives the same map on every platform and in every release.
    pub fn layout(self, size: Option<u32>, seed: u64) -> Result<Layout, LayoutError> {
        self.0.rules.layout(size, seed)
    }

    pub(crate) fn start(self, layout: &Layout, seed: Seed) -> Result<Box<dyn Game>, LayoutError> {
        self.0.rules.start(layout, seed)
    }

    pub(crate) fn of_file(file: &'static GameFile) -> GameKind {
        GameKind(Box::leak(Box::new(Entry {
            id: file.source.id.as_str(),
            name: &file.name,
            how_to_play: &file.rules,
            file: Some(file),
            family: Family::File,
            clock: file.clock,
            rules: file,
        })))
    }

    pub(crate) fn file(self) -> Option<&'static GameFile> {
        self.0.file
    }
}

impl PartialEq for GameKind {
    fn eq(&self, other: &GameKind) -> bool {
        ptr::eq(self.0, other.0)
    }
}

impl Eq for GameKind {}

impl Hash for GameKind {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id().hash(state);
    }
}

impl fmt::Debug for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}

impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}

impl FromStr for GameKind {
    type Err = UnknownGame;

    fn from_str(id: &str) -> Result<GameKind, UnknownGame> {
        GameKind::ALL.iter().copied().find(|kind| kind.id() == id).ok_or(UnknownGame)
    }
}

impl Serialize for GameKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id())
    }
}

impl<'de> Deserialize<'de> for GameKind {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<GameKind, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

/// The text is not a game's id. The message lists the ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown game; the games are {}", GameKind::ALL.iter().map(|kind| kind.id()).collect::<Vec<_>>().join(", "))]
#[non_exhaustive]
pub struct UnknownGame;
