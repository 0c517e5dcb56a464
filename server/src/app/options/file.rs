//! The TOML file. No error quotes its lines, which may hold secrets.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Command;
use toml::de::{DeTable, DeValue};

use super::layers::{Given, closest, settings, suggestion};

pub(super) fn read(path: &Path, command: &Command) -> Result<Vec<Given>> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read the configuration {}", path.display()))?;
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    let place =
        |offset| format!("{}, line {}", path.display(), 1 + text.bytes().take(offset).filter(is_newline).count());
    ensure!(!is_damaged, "{}: not UTF-8; save the file as that", place(text.find('\u{FFFD}').unwrap_or(0)));
    let table = DeTable::parse(&text)
        .map_err(|error| anyhow!("{}: {}", place(error.span().unwrap_or_default().start), error.message()))?;

    let mut entries: Vec<_> = table.get_ref().iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    let known = || settings(command).filter(|&setting| setting != "config");
    let mut given: Vec<Given> = Vec::new();
    for (key, value) in entries {
        let (place, key) = (place(key.span().start), key.get_ref());
        let setting = key.to_lowercase().replace('-', "_");
        if value.get_ref().is_table() {
            bail!("{place}: {key:?} is a section, and this file has none; put every setting at the top level");
        } else if !known().any(|known| known == setting) {
            bail!("{place}: there is no setting {key:?}{}", suggestion(closest(&setting, known())));
        } else if given.iter().any(|earlier| earlier.setting == setting) {
            bail!("{place}: {setting} is set twice");
        }
        let value = as_typed(value.get_ref()).with_context(|| format!("{place}: put the value of {key} in quotes"))?;
        given.push(Given { setting, value: value.into(), place });
    }
    Ok(given)
}

fn is_newline(byte: &u8) -> bool {
    *byte == b'\n'
}

/// The value as it would follow its flag.
fn as_typed(value: &DeValue) -> Option<String> {
    match value {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(number) => Some(number.to_string()),
        DeValue::Float(number) => Some(number.to_string()),
        DeValue::Boolean(switch) => Some(switch.to_string()),
        DeValue::Array(items) => {
            Some(items.iter().map(|item| as_typed(item.get_ref())).collect::<Option<Vec<_>>>()?.join(","))
        }
        _ => None,
    }
}
