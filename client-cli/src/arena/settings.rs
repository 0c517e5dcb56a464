//! What makes one match the same as another, so that `--resume` never mixes two.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use boardwire_games::{Clock, text};
use boardwire_protocol::printable;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::entrant::Entrant;
use super::schedule::Schedule;
use crate::args::{ArenaArgs, MOST_ARENA_GAMES, SprtBounds};
use crate::files;
use crate::player::PlayerSpec;

/// A command's arguments with these endings are taken to be its code. Other files may be logs, which change.
const CODE_ENDINGS: [&str; 8] = ["py", "js", "mjs", "ts", "rb", "sh", "jar", "wasm"];

#[derive(Serialize, Deserialize)]
pub(super) struct Settings {
    /// All that decides the games, each under the words that name it in an error.
    fixed: BTreeMap<String, String>,
    /// These two only say when to stop, so a resumed match may change them.
    pub games: Option<u32>,
    pub sprt: Option<SprtBounds>,
}

impl Settings {
    pub(super) fn new(args: &ArenaArgs, entrants: &[Entrant], schedule: &Schedule) -> Result<Settings> {
        let openings: Vec<_> = schedule.openings().iter().map(|opening| opening.position.history()).collect();
        let openings_digest = digest(&serde_json::to_vec(&openings)?);
        let clock = args.clock.map(|clock| match clock {
            Clock::Increment { initial_ms, increment_ms } => format!("{initial_ms}ms plus {increment_ms}ms"),
            _ => format!("{clock:?}"),
        });
        let common = [
            ("the game", Some(args.game.to_string())),
            ("the game file's version", args.game.version().map(str::to_owned)),
            ("--size", Some(args.game.layout(args.size, 0)?.rows().to_string())),
            ("--seed", Some(args.seed.to_string())),
            ("--clock", clock),
            ("--margin", Some(format!("{:?}", args.margin))),
            (
                "--openings",
                (!openings.is_empty()).then(|| format!("a list of {} with {openings_digest}", openings.len())),
            ),
            ("--random-stones", args.random_stones.map(|stones| stones.to_string())),
            ("--opening-rule", args.opening_rule.map(|rule| rule.name().into())),
            ("--a-to-move", args.a_to_move.then(|| "given".into())),
        ];
        let all =
            common.map(|(key, value)| (key.to_owned(), value)).into_iter().chain(entrants.iter().flat_map(describe));
        let fixed = all.filter_map(|(key, value)| Some((key, value?))).collect();
        Ok(Settings { fixed, games: args.games, sprt: args.sprt })
    }

    /// Someone may have edited the limits.
    pub(super) fn parse(bytes: &[u8]) -> Result<Settings> {
        let settings: Settings = serde_json::from_str(&text::decode(bytes)).map_err(files::explain_json)?;
        let games_fit = settings.games.is_none_or(|games| (1..=MOST_ARENA_GAMES).contains(&games));
        ensure!(games_fit, "games must be from 1 to {MOST_ARENA_GAMES}");
        settings.sprt.map(SprtBounds::validated).transpose().map_err(|why| anyhow!("sprt: {why}"))?;
        Ok(settings)
    }

    /// Takes from the saved match the limits that this command does not give.
    pub(super) fn resuming(self, saved: &Settings) -> Result<Settings> {
        let keys: BTreeSet<_> = saved.fixed.keys().chain(self.fixed.keys()).collect();
        let difference = |key: &String| {
            let [was, is] = [saved, &self].map(|settings| settings.fixed.get(key).map_or("absent", String::as_str));
            (was != is).then(|| printable(&format!("{key} was {was} and is now {is}")))
        };
        let differences: Vec<_> = keys.into_iter().filter_map(difference).collect();
        ensure!(differences.is_empty(), "it holds a different match: {}", differences.join("; "));
        Ok(Settings { games: self.games.or(saved.games), sprt: self.sprt.or(saved.sprt), ..self })
    }
}

fn describe(entrant: &Entrant) -> [(String, Option<String>); 5] {
    let Entrant { letter, name, player_spec, move_time, .. } = entrant;
    let info = match player_spec {
        PlayerSpec::Program { info, .. } => info.iter().map(ToString::to_string).collect(),
        _ => Vec::new(),
    };
    [
        (format!("player {letter}"), Some(player_spec.to_string())),
        (format!("{letter}'s name"), Some(name.clone()).filter(|name| *name != player_spec.to_string())),
        (format!("{letter}'s code"), code_version(player_spec)),
        (format!("{letter}'s move time"), move_time.map(|time| format!("{time:?}"))),
        (format!("{letter}'s INFO"), (!info.is_empty()).then(|| info.join(" "))),
    ]
}

/// Changes when a player is edited or rebuilt, as far as its command shows.
fn code_version(player_spec: &PlayerSpec) -> Option<String> {
    let files = match player_spec {
        PlayerSpec::Level(_) => return Some(format!("release {}", env!("CARGO_PKG_VERSION"))),
        PlayerSpec::File(file) => vec![file.path.as_path()],
        PlayerSpec::Java(class) => vec![class.path.as_path()],
        PlayerSpec::Program { command, .. } => {
            let mut words = command.split_whitespace().map(|word| Path::new(word.trim_matches(['"', '\''])));
            let is_code =
                |word: &&Path| word.extension().is_some_and(|ending| CODE_ENDINGS.iter().any(|it| ending == *it));
            words.next().into_iter().chain(words.filter(is_code)).collect()
        }
    };
    let code: Vec<_> = files.into_iter().filter(|file| file.is_file()).filter_map(|file| fs::read(file).ok()).collect();
    (!code.is_empty()).then(|| digest(&code.concat()))
}

fn digest(bytes: &[u8]) -> String {
    let hex: String = Sha256::digest(bytes).iter().take(6).map(|byte| format!("{byte:02x}")).collect();
    format!("checksum {hex}")
}
