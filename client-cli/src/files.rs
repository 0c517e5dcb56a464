//! Reading and writing the files that users name.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, ensure};
use boardwire_games::import::MAX_BYTES;
use boardwire_games::text;
use boardwire_protocol::printable;

const LONGEST_CAUSE: usize = 200;

/// Any error names the file.
pub(crate) fn read<T>(file: &Path, interpret: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    let read = || {
        let mut bytes = Vec::new();
        File::open(file)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() <= MAX_BYTES, "the file is larger than {} MiB", MAX_BYTES >> 20);
        interpret(&bytes)
    };
    read().with_context(|| format!("cannot read {}", name(file)))
}

pub(crate) fn write(file: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    fs::write(file, contents).with_context(|| format!("cannot write {}", name(file)))
}

pub(crate) fn name(file: &Path) -> String {
    printable(&file.display().to_string())
}

/// The text, if it starts as a JSON object does.
pub(crate) fn as_json(bytes: &[u8]) -> Option<String> {
    let json = text::decode(bytes);
    json.trim_start().starts_with('{').then(|| text::normalize_line_ends(&json))
}

/// With the line first, as for other formats. The cause may quote any amount of the file.
pub(crate) fn explain_json(error: serde_json::Error) -> Error {
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(text.as_str(), |(cause, _)| cause);
    anyhow!("line {}: {}", error.line(), printable(cause).chars().take(LONGEST_CAUSE).collect::<String>())
}
