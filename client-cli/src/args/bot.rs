//! The options of `boardwire bot`.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use boardwire_client::Invite;
use boardwire_games::{Clock, GameKind, Level, OpeningRule};

use super::tournament::parse_link;
use super::{GameChoice, OPENING_RULE, RATED, game_list, parse_opening_rule};
use crate::clock_text;
use crate::player::{Info, PlayerSpec, Protocol};

#[derive(clap::Args)]
pub(crate) struct BotArgs {
    #[arg(help = game_list())]
    pub game: GameChoice,
    /// Let this bot play in place of a level: .js, .py or .wasm in a sandbox, or a King of Bots .java class in none
    #[arg(conflicts_with_all = ["level", "exec"])]
    file: Option<PathBuf>,
    /// How well it plays: easy, medium or hard. Above easy, name a game file by its path [default: medium if it can]
    #[arg(long)]
    level: Option<Level>,
    /// Let this program play, in place of a level
    #[arg(long, value_name = "COMMAND", conflicts_with = "level")]
    exec: Option<String>,
    /// What the program speaks
    #[arg(long, default_value = "json", ignore_case = true, requires = "exec")]
    protocol: Protocol,
    /// A setting for a gomocup engine, such as max_node=10000. May be repeated
    #[arg(long, value_name = "KEY=VALUE", requires = "exec")]
    info: Vec<Info>,
    /// How long to think about each move when the clock allows, such as 200ms or 5s [default: up to 1s]
    #[arg(long, value_name = "TIME", value_parser = clock_text::duration)]
    pub move_time: Option<Duration>,
    #[arg(long, value_parser = clock_text::parse, help = clock_text::FORMS, conflicts_with = "room")]
    pub clock: Option<Clock>,
    #[arg(long, help = RATED, conflicts_with = "room")]
    pub rated: bool,
    #[arg(long, value_name = "RULE", value_parser = parse_opening_rule, help = OPENING_RULE)]
    #[arg(conflicts_with_all = ["room", "tournament"])]
    pub opening_rule: Option<OpeningRule>,
    /// Join this room, by code or link, instead of queueing
    #[arg(long, value_name = "CODE")]
    pub room: Option<Invite>,
    /// Play each of the bot's games in this tournament, by id or link, instead of queueing
    #[arg(long, value_name = "ID", value_parser = parse_link, conflicts_with_all = ["room", "clock", "rated", "games"])]
    pub tournament: Option<Invite>,
    /// Stop after this many games [default: one in a room, no limit in the queue]
    #[arg(long, value_name = "N")]
    pub games: Option<NonZeroU32>,
}

impl BotArgs {
    /// `rules` are the game's, if this machine has them.
    pub(crate) fn player_spec(&self, rules: Option<GameKind>) -> Result<PlayerSpec> {
        if let Some(path) = &self.file {
            return PlayerSpec::file(path);
        }
        if let Some(command) = &self.exec {
            return PlayerSpec::program(self.protocol, command)?.with_info(&self.info);
        }
        let can_search = rules.is_some_and(|game| game.levels().contains(&Level::Medium));
        let (game, level) = (&self.game, self.level.unwrap_or(if can_search { Level::Medium } else { Level::Easy }));
        ensure!(
            rules.is_some() || level == Level::Easy,
            "{level} searches with the game's rules, so give the path of its file, as in `boardwire bot {game}.js`; \
             without it only easy can play"
        );
        Ok(PlayerSpec::Level(level))
    }
}
