//! A player as the command line names it.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use boardwire_games::{GameId, GameKind, Level};
use boardwire_protocol::printable;
use boardwire_sandbox::Language;
use clap::ValueEnum;

use super::built_in::BuiltIn;
use super::gomocup::{self, Gomocup};
use super::json::Json;
use super::kob::{JavaBot, KingOfBots};
use super::program::Program;
use super::sandboxed::{BotFile, Sandboxed};
use super::{Info, Player};

#[derive(Clone, Debug)]
pub(crate) enum PlayerSpec {
    Level(Level),
    File(BotFile),
    Java(JavaBot),
    Program { protocol: Protocol, command: String, info: Vec<Info> },
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub(crate) enum Protocol {
    /// A line of JSON for each turn, in any game
    Json,
    /// The Piskvork protocol of Gomocup's pbrain engines
    Gomocup,
    /// The King of Bots line, for snake-wide
    Kob,
}

impl PlayerSpec {
    pub(crate) fn program(protocol: Protocol, command: &str) -> Result<PlayerSpec> {
        ensure!(!command.trim().is_empty(), "the command is empty");
        Ok(PlayerSpec::Program { protocol, command: command.trim().into(), info: Vec::new() })
    }

    pub(crate) fn file(path: &Path) -> Result<PlayerSpec> {
        if JavaBot::is_named_by(path) {
            return Ok(PlayerSpec::Java(JavaBot::read(path)?));
        }
        let language = Language::from_file_name(path).context("a bot's file ends in .js, .py, .wasm or .java")?;
        Ok(PlayerSpec::File(BotFile::read(path, language)?))
    }

    /// Finds a file's syntax errors before any game starts.
    pub(crate) async fn check_loads(&self) -> Result<()> {
        let loaded = match self {
            PlayerSpec::File(file) => file.check().await,
            PlayerSpec::Java(class) => class.compile().await,
            _ => Ok(()),
        };
        loaded.with_context(|| self.to_string())
    }

    pub(crate) fn with_info(mut self, extra: &[Info]) -> Result<PlayerSpec> {
        match &mut self {
            PlayerSpec::Program { protocol: Protocol::Gomocup, info, .. } => info.extend_from_slice(extra),
            _ => ensure!(extra.is_empty(), "only a gomocup engine takes INFO settings, and {self} is not one"),
        }
        Ok(self)
    }

    /// `rules` are the game's, if this machine has them.
    pub(crate) fn check_plays(&self, game: GameId, rules: Option<GameKind>) -> Result<()> {
        match self {
            PlayerSpec::Level(level) if rules.is_some_and(|rules| !rules.levels().contains(level)) => {
                bail!("{game} has a view and no guess, so {level} cannot search it; only easy plays it")
            }
            PlayerSpec::Program { protocol: Protocol::Gomocup, .. } if rules.and_then(gomocup::rule).is_none() => {
                bail!("a gomocup engine plays gomoku, gomoku-standard or renju, not {game}")
            }
            PlayerSpec::Program { protocol: Protocol::Kob, .. } if rules != Some(GameKind::SNAKE_WIDE) => {
                bail!("a kob bot plays snake-wide, not {game}")
            }
            PlayerSpec::Java(_) if rules != Some(GameKind::SNAKE_WIDE) => {
                bail!("a .java file is a King of Bots class, which plays snake-wide, not {game}")
            }
            _ => Ok(()),
        }
    }

    /// A player for one game. `seed` decides a level's choices among equal moves.
    pub(crate) fn start(&self, seed: u64) -> Result<Box<dyn Player>> {
        Ok(match self {
            &PlayerSpec::Level(level) => Box::new(BuiltIn { level, seed }),
            PlayerSpec::File(file) => Box::new(Sandboxed::new(file.clone())),
            PlayerSpec::Java(class) => Box::new(class.start()?),
            PlayerSpec::Program { protocol, command, info } => {
                let command = command.clone();
                match protocol {
                    Protocol::Json => Box::new(Json(Program::start(&command)?)),
                    Protocol::Gomocup => Box::new(Gomocup::new(command, info.clone())?),
                    Protocol::Kob => Box::new(KingOfBots::start(move || Program::start(&command))?),
                }
            }
        })
    }
}

impl FromStr for PlayerSpec {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<PlayerSpec> {
        let program = text.split_once(':').map(|(name, command)| (Protocol::from_str(name.trim(), true), command));
        match (text.parse(), program) {
            (Ok(level), _) => Ok(PlayerSpec::Level(level)),
            (_, Some((Ok(protocol), command))) => PlayerSpec::program(protocol, command),
            _ if Language::from_file_name(text).is_some() || JavaBot::is_named_by(Path::new(text)) => {
                PlayerSpec::file(Path::new(text))
            }
            _ => bail!(
                "a player is easy, medium, hard, a .js, .py or .wasm file, json:COMMAND, gomocup:COMMAND, \
                 kob:COMMAND, or a King of Bots class in a .java file"
            ),
        }
    }
}

/// As it would be typed, and safe to print.
impl fmt::Display for PlayerSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            PlayerSpec::Level(level) => level.fmt(f),
            PlayerSpec::File(BotFile { path, .. }) | PlayerSpec::Java(JavaBot { path, .. }) => {
                f.write_str(&printable(&path.to_string_lossy()))
            }
            PlayerSpec::Program { protocol, command, .. } => {
                let protocol = protocol.to_possible_value().ok_or(fmt::Error)?;
                write!(f, "{}:{}", protocol.get_name(), printable(command))
            }
        }
    }
}
