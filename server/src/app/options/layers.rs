//! Settings from environment variables and the TOML file. They become the flags' defaults, so each setting is defined
//! and parsed only once.

use std::error::Error;
use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use clap::{Arg, Command};
use toml::de::{DeTable, DeValue};

use crate::app::secret::without_credentials;

const PREFIX: &str = "BOARDWIRE_";
/// Variables of the client, the build and the tests. A name that ends in `_` is a prefix.
const NOT_SETTINGS: &[&str] = &["BIN", "NAME", "SERVER", "SITE_LEFT_OUT", "TEST_", "TOKEN"];

/// A value for a setting, and where it was found.
pub(super) struct SettingValue {
    pub setting: String,
    pub value: OsString,
    pub origin: String,
}

/// The settings' names, such as `max_rooms`.
fn settings(command: &Command) -> impl Iterator<Item = &str> {
    command.get_arguments().map(|arg| arg.get_id().as_str())
}

/// The values in the environment, and a warning for each variable that is unknown or blank.
pub(super) fn read_variables(command: &Command) -> (Vec<SettingValue>, Vec<String>) {
    let (mut found, mut warnings) = (Vec::new(), Vec::new());
    for (variable, value) in std::env::vars_os() {
        let origin = variable.to_string_lossy().into_owned();
        let Some(name) = origin.strip_prefix(PREFIX) else { continue };
        let setting = name.to_lowercase();
        let is_this_one = |other: &&str| if other.ends_with('_') { name.starts_with(other) } else { name == *other };
        if settings(command).any(|known| known == setting) {
            // A variable that came from a file with Windows line endings keeps the carriage return.
            let value = value.to_str().map_or(value.clone(), |text| text.trim().into());
            if value.is_empty() {
                warnings.push(format!("{origin} is empty, and is ignored"));
            } else {
                found.push(SettingValue { setting, value, origin });
            }
        } else if !NOT_SETTINGS.iter().any(is_this_one) {
            let meant = closest(&setting, settings(command)).map(|meant| format!("{PREFIX}{}", meant.to_uppercase()));
            warnings.push(format!("{origin} is not a setting, and is ignored{}", suggestion(meant.as_deref())));
        }
    }
    (found, warnings)
}

/// No error quotes the file's lines, which may hold secrets.
pub(super) fn read_file(path: &Path, command: &Command) -> Result<Vec<SettingValue>> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read the configuration {}", path.display()))?;
    let text = boardwire_games::text::decode_strict(&bytes)
        .map_err(|error| anyhow!("{}, line {}: not UTF-8; save the file as that", path.display(), error.line))?;
    let line_at = |offset| 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    let origin = |offset| format!("{}, line {}", path.display(), line_at(offset));
    let table = DeTable::parse(&text)
        .map_err(|error| anyhow!("{}: {}", origin(error.span().unwrap_or_default().start), error.message()))?;

    let mut entries: Vec<_> = table.get_ref().iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    let known = || settings(command).filter(|&setting| setting != "config");
    let mut found: Vec<SettingValue> = Vec::new();
    for (key, value) in entries {
        let (origin, key) = (origin(key.span().start), key.get_ref());
        let setting = key.to_lowercase().replace('-', "_");
        if value.get_ref().is_table() {
            bail!("{origin}: {key:?} is a section, and this file has none; put every setting at the top level");
        } else if !known().any(|known| known == setting) {
            bail!("{origin}: there is no setting {key:?}{}", suggestion(closest(&setting, known())));
        } else if found.iter().any(|earlier| earlier.setting == setting) {
            bail!("{origin}: {setting} is set twice");
        }
        let value =
            as_flag_value(value.get_ref()).with_context(|| format!("{origin}: put the value of {key} in quotes"))?;
        found.push(SettingValue { setting, value: value.into(), origin });
    }
    Ok(found)
}

fn as_flag_value(value: &DeValue) -> Option<String> {
    match value {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(number) => Some(number.to_string()),
        DeValue::Float(number) => Some(number.to_string()),
        DeValue::Boolean(switch) => Some(switch.to_string()),
        DeValue::Array(items) => {
            Some(items.iter().map(|item| as_flag_value(item.get_ref())).collect::<Option<Vec<_>>>()?.join(","))
        }
        _ => None,
    }
}

/// Later values win.
pub(super) fn with_defaults(mut command: Command, found: Vec<SettingValue>) -> Result<Command> {
    for SettingValue { setting, value, origin } in found {
        let arg = command.get_arguments().find(|arg| *arg.get_id() == *setting).expect("only settings are given");
        if let Err(complaint) = check(arg, &value) {
            let value = without_credentials(&value.to_string_lossy());
            return Err(anyhow!("{origin}: invalid value {value:?} for {setting}: {complaint}"));
        }
        command = command.mut_arg(setting, |arg| arg.default_value(value));
    }
    Ok(command)
}

fn check(arg: &Arg, value: &OsString) -> Result<(), String> {
    let mut flag = OsString::from(format!("--{}=", arg.get_long().unwrap_or_default()));
    flag.push(value);
    let Err(error) = Command::new("setting").no_binary_name(true).arg(arg).try_get_matches_from([flag]) else {
        return Ok(());
    };
    let choices = arg.get_possible_values();
    let choices: Vec<_> = choices.iter().map(|choice| choice.get_name()).collect();
    Err(match error.source() {
        Some(cause) => cause.to_string(),
        None if choices.is_empty() => "expected some text".into(),
        None => {
            let meant = closest(&value.to_string_lossy(), choices.iter().copied());
            format!("expected {}{}", choices.join(" or "), suggestion(meant))
        }
    })
}

fn closest<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let scored = known.map(|name| (strsim::jaro(typed, name), name)).filter(|&(likeness, _)| likeness > 0.75);
    scored.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, name)| name)
}

fn suggestion(meant: Option<&str>) -> String {
    meant.map(|meant| format!("; did you mean {meant}?")).unwrap_or_default()
}
