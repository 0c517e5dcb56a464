//! The options of `boardwire bots`.

use std::path::PathBuf;
use std::time::Duration;

use boardwire_client::Invite;
use boardwire_games::{Clock, Level, Seat};
use clap::{Args, Subcommand};

use super::{GameChoice, game_list, parse_seat};
use crate::clock_text;

#[derive(Subcommand)]
pub(crate) enum BotsCommand {
    /// Write a short working bot to build on. It needs no server
    Starter {
        #[arg(help = game_list())]
        game: GameChoice,
        /// A new file that ends in .js, .py or .c
        file: PathBuf,
    },
    /// Upload a file as a new bot, or as the next version of the bot with that title
    Push(PushArgs),
    /// Download a bot's code
    Pull {
        #[command(flatten)]
        which: WhichBot,
        /// Which version [default: the newest]
        #[arg(long, value_name = "N")]
        version: Option<u32>,
        /// The file to write [default: standard output]
        #[arg(long, short, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// List your bots
    List {
        /// Print JSON instead of a table
        #[arg(long)]
        json: bool,
    },
    /// Play a bot against a built-in level on the server, and show its log
    Try(TryArgs),
    /// Play against one of your bots
    Play {
        #[command(flatten)]
        which: WhichBot,
        #[arg(long, value_parser = clock_text::parse, help = clock_text::FORMS)]
        clock: Option<Clock>,
        /// Your side: x (first, black, blue) or o
        #[arg(long, value_name = "SIDE", value_parser = parse_seat)]
        seat: Option<Seat>,
    },
    /// Send a bot to the queue, to meet people and other bots
    Queue {
        #[command(flatten)]
        which: WhichBot,
        #[arg(long, value_parser = clock_text::parse, help = clock_text::FORMS)]
        clock: Option<Clock>,
        /// Play games that do not count towards ratings
        #[arg(long)]
        casual: bool,
    },
    /// Take a bot out of the queue
    Unqueue(WhichBot),
    /// List a bot's latest games, or show its log of one
    Logs {
        #[command(flatten)]
        which: WhichBot,
        /// The game's id or link
        game: Option<Invite>,
        /// Print JSON instead of a table
        #[arg(long)]
        json: bool,
    },
    /// Put a bot on its game's ladder, where each version that you push is rated
    Enter(WhichBot),
    /// Take a bot off the ladder
    Withdraw(WhichBot),
    /// Show a game's ladder. It needs no account
    Ladder {
        #[arg(help = game_list())]
        game: GameChoice,
        /// Print JSON instead of a table
        #[arg(long)]
        json: bool,
    },
    /// Compare a bot's versions on the ladder, and show its results against each opponent
    Versions(VersionsArgs),
    /// List the games that a bot lost on the ladder, or show its log of one
    Losses(LossesArgs),
    /// Delete a bot and all its versions. It forfeits its games and leaves its tournaments
    Remove(WhichBot),
}

#[derive(Args)]
pub(crate) struct WhichBot {
    /// The bot's title or id
    pub bot: String,
}

#[derive(Args)]
pub(crate) struct PushArgs {
    /// A .js, .py or .wasm file
    pub file: PathBuf,
    #[arg(long, help = format!("{}. A new bot needs it", game_list()))]
    pub game: Option<GameChoice>,
    /// The bot's title [default: the file's name without its ending]
    #[arg(long)]
    pub title: Option<String>,
    /// A few words about it
    #[arg(long, value_name = "TEXT")]
    pub description: Option<String>,
}

#[derive(Args)]
pub(crate) struct TryArgs {
    #[command(flatten)]
    pub which: WhichBot,
    /// The opponent: easy, medium or hard
    #[arg(long, default_value = "easy")]
    pub level: Level,
    /// The bot's side: x or o [default: either]
    #[arg(long, value_name = "SIDE", value_parser = parse_seat)]
    pub seat: Option<Seat>,
    /// The bot's CPU time for a move, from 10ms to 1s [default: 1s]
    #[arg(long = "cpu", value_name = "TIME", value_parser = parse_cpu_ms)]
    pub cpu_ms: Option<u32>,
    /// Write the game to this file, for `boardwire replay` and `analyze`
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Print the game and the log as one line of JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(crate) struct VersionsArgs {
    #[command(flatten)]
    pub which: WhichBot,
    /// Which version to compare with the older ones [default: the newest]
    #[arg(long, value_name = "N")]
    pub version: Option<u32>,
    /// First wait until that version has played its placement games
    #[arg(long)]
    pub wait: bool,
    /// Print JSON instead of tables
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(crate) struct LossesArgs {
    #[command(flatten)]
    pub which: WhichBot,
    /// A game's id, from the list
    #[arg(value_name = "ID")]
    pub game: Option<u64>,
    /// Whose losses to list [default: the newest version's]
    #[arg(long, value_name = "N", conflicts_with = "game")]
    pub version: Option<u32>,
    /// Write the game to this file, for `boardwire replay` and `analyze`
    #[arg(long, value_name = "FILE", requires = "game")]
    pub save: Option<PathBuf>,
    /// Print JSON instead of a table or a log
    #[arg(long)]
    pub json: bool,
}

pub(super) fn parse_cpu_ms(typed: &str) -> Result<u32, &'static str> {
    let allowed = Duration::from_millis(10)..=Duration::from_secs(1);
    let time = clock_text::duration(typed).ok().filter(|time| allowed.contains(time));
    time.map(|time| time.as_millis() as u32).ok_or("the CPU time is written 100ms, and is from 10ms to 1s")
}
