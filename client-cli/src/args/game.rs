//! A game as the command line names it.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result};
use boardwire_games::{GameId, GameKind, OpeningRule, UnknownGame, normalize_typed};
use boardwire_protocol::printable;

/// A built-in game, the path of a game file, or any other id, which only a server can know.
#[derive(Clone)]
pub(crate) struct GameChoice {
    pub id: GameId,
    /// What was typed, if that was another spelling of a built-in game's id. A server may have a game of that very id.
    pub spelling: Option<GameId>,
    file: Option<PathBuf>,
}

impl GameChoice {
    /// The rules, if this machine has them.
    pub(crate) fn load(&self) -> Result<Option<GameKind>> {
        let Some(file) = &self.file else { return Ok(self.id.built_in()) };
        Ok(Some(GameKind::from_file(file)?))
    }

    pub(crate) fn check_opening_rule(&self, rule: OpeningRule) -> Result<()> {
        let kind = self.id.built_in().with_context(|| format!("--opening-rule: {self} has no opening rules"))?;
        rule.check_suits(kind).context("--opening-rule")
    }

    /// The rules, for a command that needs no server.
    pub(crate) fn load_local(&self) -> Result<GameKind> {
        let id = self.id;
        self.load()?.with_context(|| {
            format!(
                "{id} is not built in, so give the path of its file, as in {id}.js. Without a file, the games are {}",
                built_in_ids()
            )
        })
    }
}

impl From<GameId> for GameChoice {
    fn from(id: GameId) -> GameChoice {
        GameChoice { id, spelling: None, file: None }
    }
}

impl FromStr for GameChoice {
    type Err = String;

    fn from_str(typed: &str) -> Result<GameChoice, String> {
        let path = Path::new(typed.trim());
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("js")) {
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            let id = name.parse().map_err(|why| format!("a game file is named after its game, and {why}"))?;
            return Ok(GameChoice { id, spelling: None, file: Some(path.into()) });
        }
        match (parse_built_in(typed), normalize_typed(typed).parse::<GameId>().ok()) {
            (Ok(kind), typed) => {
                Ok(GameChoice { spelling: typed.filter(|&id| id != kind.game_id()), ..kind.game_id().into() })
            }
            (_, Some(id)) => Ok(id.into()),
            _ => Err(format!("`{}` is no game. {}", printable(typed), game_list())),
        }
    }
}

impl fmt::Display for GameChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id.fmt(f)
    }
}

/// Also takes `Gomoku` and `tic-tac-toe`.
pub(super) fn parse_built_in(typed: &str) -> Result<GameKind, UnknownGame> {
    let id = normalize_typed(typed);
    id.parse().or_else(|_| id.replace('-', "").parse())
}

pub(super) fn parse_local_game(typed: &str) -> Result<GameKind, String> {
    typed.parse::<GameChoice>()?.load_local().map_err(|fault| fault.to_string())
}

pub(super) fn local_game_list() -> String {
    format!("One of {}, or a game's .js file", built_in_ids())
}

pub(super) fn game_list() -> String {
    format!("One of {}, a game that `boardwire games` lists, or a game's .js file", built_in_ids())
}

fn built_in_ids() -> String {
    GameKind::ALL.iter().map(|game| game.id()).collect::<Vec<_>>().join(", ")
}
