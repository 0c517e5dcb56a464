//! The command line.

use std::num::NonZeroU32;

use anyhow::{Context, ensure};
use boardwire_client::{Invite, ServerAddress};
use boardwire_games::{Clock, GameKind, Level, Seat, UnknownGame, normalize_typed};
use boardwire_protocol::Name;
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::clock_text;

const EXAMPLES: &str = "\
Examples:
  boardwire                                 choose from a menu
  boardwire play gomoku                     play whoever else is looking for a game
  boardwire play snake --clock tick:250     the same, in real time
  boardwire host gomoku --clock 10+5        get a code and a link to send to a friend
  boardwire join k3x9qm2d7t                 accept an invitation
  boardwire local tictactoe --bot hard      play the computer, with no server
  boardwire bot gomoku --level medium       let the computer play on a server";

/// Play tic-tac-toe, gomoku and the snake duel in a terminal, online or at one keyboard.
#[derive(Parser)]
#[command(name = "boardwire", version, after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten, next_help_heading = "General options")]
    pub options: Options,
}

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The server: host:port, or an http, https, ws or wss URL
    #[arg(long, global = true, env = "BOARDWIRE_SERVER", default_value = "127.0.0.1:8080")]
    server: ServerAddress,
    #[arg(skip)]
    server_was_typed: bool,
    /// The name that others see [default: your login name]
    #[arg(long, global = true, env = "BOARDWIRE_NAME")]
    pub name: Option<Name>,
    /// Read and print lines instead of using the whole screen, as when piped
    #[arg(long, global = true)]
    pub plain: bool,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Play the next person who wants the same game, or the server's bot
    Play {
        #[command(flatten)]
        setup: Setup,
        /// Play the server's bot: easy, medium or hard
        #[arg(long, value_name = "LEVEL")]
        bot: Option<Level>,
    },
    /// Open a private room, and get a code and a link to invite someone with
    Host(Setup),
    /// Take the free seat in a room
    Join {
        /// The room's code or link
        room: Invite,
    },
    /// Follow a game as a spectator
    Watch {
        /// The room's code or link
        room: Invite,
    },
    /// Play with no server: two people at one keyboard, or you and the computer
    Local {
        #[command(flatten)]
        setup: Setup,
        /// Play the computer: easy, medium or hard
        #[arg(long, value_name = "LEVEL")]
        bot: Option<Level>,
    },
    /// Connect the computer to a server as a player
    Bot(BotArgs),
}

/// Which game, and on what terms.
#[derive(clap::Args)]
pub(crate) struct Setup {
    #[arg(value_parser = parse_game, help = game_list())]
    pub game: GameKind,
    #[arg(long, value_parser = clock_text::parse, help = clock_text::FORMS)]
    pub clock: Option<Clock>,
    /// Your side: x (first, black, blue) or o
    #[arg(long, value_name = "SIDE", value_parser = parse_seat)]
    pub seat: Option<Seat>,
    /// The side of a gomoku board, from 5 to 25
    #[arg(long)]
    pub size: Option<u32>,
}

#[derive(clap::Args)]
pub(crate) struct BotArgs {
    #[arg(value_parser = parse_game, help = game_list())]
    pub game: GameKind,
    /// How well it plays: easy, medium or hard
    #[arg(long, default_value = "medium")]
    pub level: Level,
    #[arg(long, value_parser = clock_text::parse, help = clock_text::FORMS, conflicts_with = "room")]
    pub clock: Option<Clock>,
    /// Join this room, by code or link, instead of queueing
    #[arg(long, value_name = "CODE")]
    pub room: Option<Invite>,
    /// Stop after this many games [default: one in a room, no limit in the queue]
    #[arg(long, value_name = "N")]
    pub games: Option<NonZeroU32>,
}

impl Args {
    pub(crate) fn from_command_line() -> Args {
        let matches = Args::command().get_matches();
        let mut args = Args::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        args.options.server_was_typed = matches.value_source("server") == Some(ValueSource::CommandLine);
        args
    }
}

impl Options {
    /// A link names its own server. Only `--server` overrides it, for a link made where the server has another name.
    pub(crate) fn server(&self, invite: Option<&Invite>) -> ServerAddress {
        let linked = invite.and_then(|invite| invite.server.as_ref()).filter(|_| !self.server_was_typed);
        linked.unwrap_or(&self.server).clone()
    }

    pub(crate) fn name_or_default(&self) -> Name {
        let login = || ["USER", "USERNAME"].iter().find_map(|variable| std::env::var(variable).ok()?.parse().ok());
        self.name.clone().or_else(login).unwrap_or_else(|| "Player".parse().expect("it is a valid name"))
    }
}

impl Setup {
    pub(crate) fn new(game: GameKind, clock: Option<Clock>) -> Setup {
        Setup { game, clock, seat: None, size: None }
    }

    /// Finds the options that do not suit the game, before anything is asked or connected.
    pub(crate) fn check(&self) -> anyhow::Result<()> {
        let suits = self.game.is_simultaneous() || !self.clock.is_some_and(Clock::is_real_time);
        ensure!(suits, "only the snake games run in real time; give {} a clock such as 5+2 or 10s", self.game);
        self.game.layout(self.size, 0).map(drop).context("--size")
    }
}

fn game_list() -> String {
    format!("One of {}", GameKind::ALL.iter().map(|game| game.id()).collect::<Vec<_>>().join(", "))
}

/// Also takes `Gomoku` and `tic-tac-toe`.
fn parse_game(typed: &str) -> Result<GameKind, UnknownGame> {
    let id = normalize_typed(typed);
    id.parse().or_else(|_| id.replace('-', "").parse())
}

fn parse_seat(typed: &str) -> Result<Seat, &'static str> {
    match normalize_typed(typed).as_str() {
        "x" | "first" | "black" | "blue" => Ok(Seat::First),
        "o" | "second" | "white" | "red" => Ok(Seat::Second),
        _ => Err("a side is x or o"),
    }
}
