//! What a game file may use. To go beyond any of these is a fault.

use std::time::Duration;

/// The CPU time for loading the file, or for one turn with its views and pictures.
pub const TURN_TIME: Duration = Duration::from_secs(1);
/// The JavaScript heap.
pub const MEMORY_BYTES: usize = 64 << 20;
/// The native stack that JavaScript may take, which must fit in that of any thread with room for its callers. Rust's
/// and Tokio's threads have 2 MiB, but the main thread on Windows has only 1 MiB.
pub const STACK_BYTES: usize = if cfg!(windows) { 768 << 10 } else { 1536 << 10 };
/// The file itself.
pub const SOURCE_BYTES: usize = 1 << 20;
/// A state or a view, as JSON.
pub const JSON_BYTES: usize = 256 << 10;
/// How deeply a state or a view may nest. Common JSON parsers stop at 128.
pub const JSON_DEPTH: usize = 64;
/// One seat's moves on one turn.
pub const LEGAL_MOVES: usize = 5_000;
/// The length of a game.
pub const TURNS: u32 = 5_000;
/// All that one viewer is sent, as JSON: its view, picture and legal moves, and the game's moves so far. Even when it is
/// quoted once more, that fits the 1 MiB that clients and NATS accept in a message.
pub const MESSAGE_BYTES: usize = 448 << 10;
/// The parts of a picture.
pub const PICTURE_PARTS: usize = 100;
/// The cells of all of a picture's grids. An empty row counts as one.
pub const PICTURE_CELLS: usize = 4_096;
/// The lines of text in a picture, together.
pub const PICTURE_TEXT_CHARS: usize = 16_000;
/// A cell's label, or its part of a move.
pub const LABEL_CHARS: usize = 32;
/// The game's name in one language.
pub const NAME_CHARS: usize = 100;
/// The game's rules in one language.
pub const RULES_CHARS: usize = 16_000;
/// The languages of the name or the rules.
pub const LANGUAGES: usize = 50;
/// A result's text.
pub const RESULT_CHARS: usize = 500;
