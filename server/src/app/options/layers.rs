//! Variables and the file. What they say becomes the flags' defaults, so each setting is defined and parsed only once.

use std::error::Error;
use std::ffi::OsString;

use anyhow::{Result, anyhow};
use clap::{Arg, Command};

use crate::app::secret::without_credentials;

const PREFIX: &str = "BOARDWIRE_";
/// The client's, the build's and the tests'. One that ends in `_` stands for all that begin so.
const OTHERS_VARIABLES: &[&str] = &["BIN", "NAME", "SERVER", "SITE_LEFT_OUT", "TEST_", "TOKEN"];

/// A value for a setting, and where it was found.
pub(super) struct Given {
    pub setting: String,
    pub value: OsString,
    pub place: String,
}

/// The settings' names, such as `max_rooms`.
pub(super) fn settings(command: &Command) -> impl Iterator<Item = &str> {
    command.get_arguments().map(|arg| arg.get_id().as_str())
}

/// What the variables set, and a warning for each one that means nothing. A blank one counts as unset.
pub(super) fn read_variables(command: &Command) -> (Vec<Given>, Vec<String>) {
    let (mut given, mut warnings) = (Vec::new(), Vec::new());
    for (variable, value) in std::env::vars_os() {
        let place = variable.to_string_lossy().into_owned();
        let Some(name) = place.strip_prefix(PREFIX) else { continue };
        let setting = name.to_lowercase();
        let is_it = |other: &&str| if other.ends_with('_') { name.starts_with(other) } else { name == *other };
        if settings(command).any(|known| known == setting) {
            // A variable that came from a file with Windows line endings keeps the carriage return.
            let value = value.to_str().map_or(value.clone(), |text| text.trim().into());
            if value.is_empty() {
                warnings.push(format!("{place} is empty, and is ignored"));
            } else {
                given.push(Given { setting, value, place });
            }
        } else if !OTHERS_VARIABLES.iter().any(is_it) {
            let meant = closest(&setting, settings(command)).map(|meant| format!("{PREFIX}{}", meant.to_uppercase()));
            warnings.push(format!("{place} is not a setting, and is ignored{}", suggestion(meant.as_deref())));
        }
    }
    (given, warnings)
}

/// Later values win.
pub(super) fn with_defaults(mut command: Command, given: Vec<Given>) -> Result<Command> {
    for Given { setting, value, place } in given {
        let arg = command.get_arguments().find(|arg| *arg.get_id() == *setting).expect("only settings are given");
        if let Err(complaint) = check(arg, &value) {
            let value = without_credentials(&value.to_string_lossy());
            return Err(anyhow!("{place}: invalid value {value:?} for {setting}: {complaint}"));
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

pub(super) fn closest<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let scored = known.map(|name| (strsim::jaro(typed, name), name)).filter(|&(likeness, _)| likeness > 0.75);
    scored.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, name)| name)
}

pub(super) fn suggestion(meant: Option<&str>) -> String {
    meant.map(|meant| format!("; did you mean {meant}?")).unwrap_or_default()
}
