//! The languages that a bot may be written in.

use std::fmt;
use std::path::Path;

use boardwire_games::{Family, GameKind, text};
use serde::{Deserialize, Serialize};

use crate::limits::{KIB, MIB, MODULE_BYTES, SOURCE_BYTES};
use crate::{Fault, FaultKind};

/// A language that a bot may be written in. It is stored as its [`id`](Language::id), and displays as its name.
///
/// ```
/// use boardwire_games::GameKind;
/// use boardwire_sandbox::Language;
///
/// assert_eq!(Language::from_file_name("Bot.PY"), Some(Language::Python));
/// assert!(Language::Python.starter(GameKind::GOMOKU).is_some_and(|code| code.contains("def move")));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Language {
    /// Source that the built-in QuickJS runs.
    JavaScript,
    /// Source that this machine's Python runs, if it has one.
    Python,
    /// A WASI preview 1 command.
    Wasm,
}

impl Language {
    /// Every language, whether or not this machine can run it.
    pub const ALL: &'static [Language] = &[Language::JavaScript, Language::Python, Language::Wasm];

    /// The name in JSON and in storage, such as `javascript`.
    pub fn id(self) -> &'static str {
        match self {
            Language::JavaScript => "javascript",
            Language::Python => "python",
            Language::Wasm => "wasm",
        }
    }

    /// The language whose [`id`](Language::id) is exactly this.
    pub fn from_id(id: &str) -> Option<Language> {
        Language::ALL.iter().copied().find(|language| language.id() == id)
    }

    /// By its extension, in any case: `.js`, `.mjs`, `.cjs`, `.py` or `.wasm`.
    pub fn from_file_name(name: impl AsRef<Path>) -> Option<Language> {
        match name.as_ref().extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "js" | "mjs" | "cjs" => Some(Language::JavaScript),
            "py" => Some(Language::Python),
            "wasm" => Some(Language::Wasm),
            _ => None,
        }
    }

    /// Whether a bot is source text, and not a compiled module.
    pub fn is_text(self) -> bool {
        self != Language::Wasm
    }

    /// The size of the largest bot.
    pub fn max_bytes(self) -> usize {
        if self.is_text() { SOURCE_BYTES } else { MODULE_BYTES }
    }

    /// A short working bot to build on. For WebAssembly it is C source to compile.
    pub fn starter(self, game: GameKind) -> Option<&'static str> {
        Some(match (self, game.family()) {
            (Language::JavaScript, Family::TicTacToe) => include_str!("../starters/tictactoe.js"),
            (Language::JavaScript, Family::Gomoku) => include_str!("../starters/gomoku.js"),
            (Language::JavaScript, Family::Snake) => include_str!("../starters/snake.js"),
            (Language::Python, Family::TicTacToe) => include_str!("../starters/tictactoe.py"),
            (Language::Python, Family::Gomoku) => include_str!("../starters/gomoku.py"),
            (Language::Python, Family::Snake) => include_str!("../starters/snake.py"),
            (Language::Wasm, _) | (_, Family::File) => self.game_file_starter(),
            _ => return None,
        })
    }

    /// The [`starter`](Language::starter) for every game file, for a caller who does not have the file.
    pub fn game_file_starter(self) -> &'static str {
        match self {
            Language::JavaScript => include_str!("../starters/game-file.js"),
            Language::Python => include_str!("../starters/game-file.py"),
            Language::Wasm => include_str!("../starters/bot.c"),
        }
    }

    /// The code as the child takes it: a module as it is, and source as UTF-8 with plain line breaks.
    pub(crate) fn prepare(self, code: &[u8]) -> Result<Vec<u8>, Fault> {
        if code.len() > self.max_bytes() {
            let limit = match self.max_bytes() {
                bytes if bytes < MIB => format!("{} KiB", bytes / KIB),
                bytes => format!("{} MiB", bytes / MIB),
            };
            return Err(Fault::new(FaultKind::TooLarge, format!("a {self} bot may be at most {limit}")));
        }
        if !self.is_text() {
            return Ok(code.into());
        }
        let source = text::decode(code);
        if source.contains('\0') {
            return Err(Fault::new(FaultKind::Syntax, "the file is not plain text: save it as UTF-8"));
        }
        Ok(text::normalize_line_ends(&source).into())
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Language::JavaScript => "JavaScript",
            Language::Python => "Python",
            Language::Wasm => "WebAssembly",
        })
    }
}
