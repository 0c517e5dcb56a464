//! The arena's file of all its games, which has a line of JSON for each in the order that they finished.

use anyhow::{Result, bail};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::files;

#[derive(Deserialize)]
struct Line<'a> {
    number: usize,
    #[serde(borrow)]
    record: &'a RawValue,
}

/// The record of the game with this number, and how many games there are. `None` for any other kind of JSON.
pub(super) fn pick(json: &str, number: usize) -> Result<Option<(&str, usize)>> {
    let (mut wanted, mut games) = (None, 0);
    for line in serde_json::Deserializer::from_str(json).into_iter::<Line>() {
        match line {
            Ok(line) => {
                wanted = wanted.or((line.number == number).then_some(line.record.get()));
                games += 1;
            }
            Err(_) if games == 0 => return Ok(None),
            // A match may still be writing its last line.
            Err(error) if error.is_eof() || wanted.is_some() => break,
            Err(error) => return Err(files::explain_json(error)),
        }
    }
    match wanted {
        Some(record) => Ok(Some((record, games))),
        None => bail!("none of its {games} games has the number {number}; --number opens another"),
    }
}
