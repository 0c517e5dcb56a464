//! A game file's text: reading it, and finding lines in it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use rquickjs::Ctx;
use sha2::{Digest, Sha256};

use super::fault::{GameFault, Problem};
use super::limits::SOURCE_BYTES;
use crate::game_id::GameId;
use crate::text;

pub(crate) struct Source {
    pub id: GameId,
    /// The file's name, such as `nim.js`.
    pub name: String,
    pub text: String,
    /// The SHA-256 of `text`, in hexadecimal.
    pub version: String,
}

impl Source {
    pub(super) fn new(id: GameId, text: &str) -> Result<Source, GameFault> {
        let name = format!("{id}.js");
        if id.built_in().is_some() {
            return Err(GameFault::new(&name, None, format!("{id} is the id of a built-in game; rename the file")));
        }
        let text = text::normalize_line_ends(text.trim_start_matches('\u{FEFF}'));
        if text.len() > SOURCE_BYTES {
            return Err(too_large(&name));
        }
        let source = Source { id, name, version: hex::encode(Sha256::digest(&text)), text };
        match source.find_line(|line| line.contains('\0')) {
            Some(line) => Err(GameFault::new(&source.name, Some(line), "the file has a NUL character, so is not text")),
            None => Ok(source),
        }
    }

    pub(super) fn read(path: &Path) -> Result<Source, GameFault> {
        // UTF-16 takes twice the room.
        const MAX_BYTES: usize = 2 * SOURCE_BYTES + 2;
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
        let refuse = |cause: String| GameFault::new(&name, None, cause);
        let read = || {
            // Opening a pipe could wait for ever.
            if !path.metadata()?.is_file() {
                return Err(io::Error::other("it is not a file"));
            }
            let mut bytes = Vec::new();
            File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
        };
        let bytes = read().map_err(|error| refuse(format!("the file cannot be read: {error}")))?;
        let id = path.file_stem().unwrap_or_default().to_string_lossy().parse();
        let id = id.map_err(|error| refuse(format!("the file's name is the game's id, and {error}")))?;
        if bytes.len() > MAX_BYTES {
            return Err(too_large(&name));
        }
        Source::new(id, &text::decode_legacy(&bytes, None))
    }

    /// A fault outside the game's functions. `subject` is `the file`, or a member such as `clock`.
    pub(super) fn fault(&self, ctx: &Ctx<'_>, subject: &str, problem: Problem) -> GameFault {
        problem.into_fault(ctx, &self.name, subject, |detail| {
            let is_import = detail.contains("could not load module");
            let import = self.find_line(|line| is_import && (line.starts_with("import") || line.contains(" from ")));
            import.or_else(|| self.line_of_key(subject))
        })
    }

    /// The line on which the default export seems to have `key`, or else its first line. QuickJS knows the lines of
    /// functions only.
    pub(super) fn line_of_key(&self, key: &str) -> Option<u32> {
        let export = self.find_line(|line| line.starts_with("export default"));
        let has_key = |line: &str| {
            let mut entries = line.split(['{', ',']).map(|entry| entry.trim().trim_start_matches(['"', '\'']));
            entries.any(|entry| entry.strip_prefix(key).is_some_and(|rest| rest.starts_with([':', '(', '"', '\''])))
        };
        let mut lines = (1..).zip(self.text.lines());
        let in_export = lines.find(|&(number, line)| Some(number) >= export && has_key(line));
        in_export.map(|(number, _)| number).or_else(|| self.find_line(has_key)).or(export).or(Some(1))
    }

    fn find_line(&self, wanted: impl Fn(&str) -> bool) -> Option<u32> {
        (1..).zip(self.text.lines()).find(|(_, line)| wanted(line.trim_start())).map(|(number, _)| number)
    }
}

fn too_large(name: &str) -> GameFault {
    GameFault::new(name, None, format!("the file is larger than {} MiB", SOURCE_BYTES >> 20))
}
