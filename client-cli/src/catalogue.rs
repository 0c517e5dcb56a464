//! The games that a server offers. Every call blocks.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use boardwire_client::ServerAddress;
use boardwire_games::{GameId, OpeningRule};
use boardwire_protocol::api::{GameInfo, Games};
use boardwire_protocol::printable;

use crate::api_client::ApiClient;
use crate::args::GameChoice;

/// For a caller that can go on without the list, perhaps with a clock running.
const SHORT_WAIT: Duration = Duration::from_secs(3);

pub(crate) fn list(server: &ServerAddress) -> Result<Vec<GameInfo>> {
    Ok(ApiClient::new(server.clone(), None).get::<Games>("games", &[])?.games)
}

/// `None` unless the server answers soon.
pub(crate) fn try_list(server: &ServerAddress) -> Option<Vec<GameInfo>> {
    Some(ApiClient::new(server.clone(), None).with_timeout(SHORT_WAIT).get::<Games>("games", &[]).ok()?.games)
}

/// `None` also for a game whose file was removed, whose rooms and records are still there.
pub(crate) fn try_find(server: &ServerAddress, id: &str) -> Option<GameInfo> {
    try_list(server)?.into_iter().find(|info| info.game == id)
}

/// The server is not asked about a built-in game.
pub(crate) fn find(server: &ServerAddress, id: GameId) -> Result<GameInfo> {
    if let Some(kind) = id.built_in() {
        return Ok(kind.into());
    }
    let games = list(server)?;
    let ids = printable(&games.iter().map(|info| info.game.as_str()).collect::<Vec<_>>().join(", "));
    let found = games.into_iter().find(|info| info.game == id.as_str());
    found.with_context(|| format!("{server} has no game {id}; its games are {ids}"))
}

/// A server of an earlier release would start the game without the rule. One that does not answer passes.
pub(crate) fn check_opening_rule(server: &ServerAddress, game: &GameChoice, rule: OpeningRule) -> Result<()> {
    let has_rule = try_find(server, game.id.as_str()).is_none_or(|info| info.opening_rules.contains(&rule));
    ensure!(has_rule, "{server} is of an earlier release, which has no {}", rule.name());
    Ok(())
}

/// `tic-tac-toe` means the built-in `tictactoe` only if the server has no game of that id.
pub(crate) fn prefer_exact_id(game: &mut GameChoice, server: &ServerAddress) {
    if let Some(typed) = game.spelling.filter(|typed| try_find(server, typed.as_str()).is_some()) {
        *game = typed.into();
    }
}
