//! Games that are written in one JavaScript file, and run on an embedded QuickJS. `docs/game-files.md` is their manual.

pub mod check;
mod engine;
mod fault;
mod instance;
mod json;
pub mod limits;
mod load;
mod reuse;
mod shapes;
mod simulator;
mod size;
mod source;
mod turn;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use engine::show_console;
pub use fault::GameFault;
pub use simulator::{Simulator, simulate};

use crate::catalogue::GameKind;
use crate::clock::Clock;
use crate::game_id::GameId;
use crate::level::Level;
use instance::Member;
use source::Source;

/// Every version that this process has loaded, by id and version. None is freed, which lets a [`GameKind`] be `Copy`.
static LOADED: Mutex<BTreeMap<(GameId, String), GameKind>> = Mutex::new(BTreeMap::new());

/// One version of a game file, compiled and checked.
pub(crate) struct GameFile {
    pub source: Source,
    bytecode: Vec<u8>,
    pub name: String,
    pub rules: String,
    translations: BTreeMap<String, Translation>,
    pub clock: Clock,
    /// The functions that the game has, and the line on which each begins.
    lines: Vec<(Member, u32)>,
    /// Whether every viewer is sure to be shown the same picture.
    has_one_picture: bool,
    reuse: reuse::Reuse,
}

impl GameFile {
    /// For a fault whose place is not known.
    pub(crate) fn fault_in_play(&self, why: &str) -> GameFault {
        GameFault::new(&self.source.name, self.line_of(Member::Play), why)
    }

    fn has(&self, member: Member) -> bool {
        self.line_of(member).is_some()
    }

    fn line_of(&self, member: Member) -> Option<u32> {
        self.lines.iter().find(|&&(other, _)| other == member).map(|&(_, line)| line)
    }
}

/// A game's texts in a language other than English.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Translation {
    /// The game's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// How to play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<String>,
}

impl GameKind {
    /// Loads one version of a game file, which runs its top level. The same id and text always give the same kind, and
    /// each kind is kept until the process ends, so do not load what strangers send.
    ///
    /// ```
    /// use boardwire_games::{GameKind, Position, Seat};
    ///
    /// let game = GameKind::from_source("race".parse()?, r#"export default {
    ///   name: "Race", rules: "Add one or two. Whoever reaches three wins.",
    ///   setup: () => ({ sum: 0, seat: 0 }),
    ///   toMove: (state) => [state.seat],
    ///   moves: () => ["1", "2"],
    ///   play: ({ sum, seat }, moves) => ({ sum: sum + Number(moves[seat]), seat: 1 - seat }),
    ///   result: (state) => (state.sum < 3 ? null : { winner: 1 - state.seat }),
    /// };"#)?;
    /// let mut position = Position::new(game, game.layout(None, 0)?)?;
    /// position.play_next(game.parse_move("2")?)?;
    /// assert_eq!(position.view(None).unwrap().as_json(), r#"{"sum":2,"seat":1}"#);
    /// position.play_next(game.parse_move("1")?)?;
    /// assert_eq!(position.outcome().unwrap().winner, Some(Seat::Second));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_source(id: GameId, source: &str) -> Result<GameKind, GameFault> {
        intern(Source::new(id, source)?)
    }

    /// Like [`GameKind::from_source`], for the file at `path`. Its name without the extension is the game's id.
    pub fn from_file(path: &Path) -> Result<GameKind, GameFault> {
        intern(Source::read(path)?)
    }

    /// A game file's text, without a byte-order mark and with LF at the ends of its lines.
    pub fn source(self) -> Option<&'static str> {
        Some(&self.file()?.source.text)
    }

    /// The SHA-256 of a game file's [`source`](GameKind::source), in hexadecimal.
    pub fn version(self) -> Option<&'static str> {
        Some(&self.file()?.source.version)
    }

    /// The name and rules in other languages than English, by tags such as `zh`. Only game files have any.
    pub fn translations(self) -> &'static BTreeMap<String, Translation> {
        static NONE: BTreeMap<String, Translation> = BTreeMap::new();
        self.file().map_or(&NONE, |file| &file.translations)
    }

    /// Whether viewers are told less than the whole state and every move.
    pub fn has_secrets(self) -> bool {
        self.file().is_some_and(|file| file.has(Member::View))
    }

    /// The levels at which the built-in bot plays. It cannot search a game with secrets that has no `guess`.
    pub fn levels(self) -> &'static [Level] {
        let can_search = !self.has_secrets() || self.file().is_some_and(|file| file.has(Member::Guess));
        if can_search { Level::ALL } else { &[Level::Easy] }
    }
}

fn intern(source: Source) -> Result<GameKind, GameFault> {
    let loaded = || LOADED.lock().unwrap_or_else(PoisonError::into_inner);
    let key = (source.id, source.version.clone());
    if let Some(&kind) = loaded().get(&key) {
        return Ok(kind);
    }
    let file = load::compile(source)?;
    Ok(*loaded().entry(key).or_insert_with(|| GameKind::of_file(Box::leak(Box::new(file)))))
}
