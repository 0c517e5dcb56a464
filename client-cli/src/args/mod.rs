//! The command line.

mod accounts;
mod arena;
mod bot;
mod examples;
mod game;
mod game_file;
mod hosted;
mod listings;
mod load;
mod options;
mod records;
mod social;
mod threshold;
mod tournament;

use anyhow::{Context, ensure};
use boardwire_client::Invite;
use boardwire_games::opening::UnknownOpeningRule;
use boardwire_games::{Clock, GameKind, Level, OpeningRule, Seat, normalize_typed};
use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;

use crate::clock_text;
pub(crate) use accounts::{AccountCommand, WhichLogin};
pub(crate) use arena::{ArenaArgs, MOST_ARENA_GAMES, SprtBounds};
pub(crate) use bot::BotArgs;
pub(crate) use game::GameChoice;
use game::{game_list, parse_built_in};
pub(crate) use game_file::{CheckArgs, GameCommand};
pub(crate) use hosted::{BotsCommand, LossesArgs, PushArgs, TryArgs, VersionsArgs};
pub(crate) use listings::{RankingsArgs, RecordsArgs};
pub(crate) use load::LoadArgs;
pub(crate) use options::Options;
pub(crate) use records::{AnalyzeArgs, ExportArgs, Format, RecordArgs};
pub(crate) use social::SocialCommand;
pub(crate) use threshold::Threshold;
pub(crate) use tournament::{CreateArgs, TournamentCommand, WhichTournament};

const RATED: &str = "Count the game towards ratings. It needs an account";
const OPENING_RULE: &str = "Even out black's advantage: swap2 for the two gomokus, or taraguchi10 for renju";
const EXAMPLES: &str = "\
Examples:
  boardwire                                 choose from a menu
  boardwire play gomoku                     play whoever else is looking for a game
  boardwire play snake --clock tick:250     the same, in real time
  boardwire host gomoku --clock 10+5        get a code and a link to send to a friend
  boardwire join k3x9qm2d7t                 accept an invitation
  boardwire challenge Bob renju             invite a player by name
  boardwire register Ada                    get an account, for rated games
  boardwire play gomoku --rated             play for a place in `boardwire rankings`
  boardwire local tictactoe --bot hard      play the computer, with no server
  boardwire local connect-four.js           play a game from its file, with no server
  boardwire bot gomoku --level medium       let the computer play on a server
  boardwire bot snake --exec 'node bot.js'  let your own program play there
  boardwire arena gomoku hard medium        play two bots against each other
  boardwire game new nim                    start a game of your own, in one file
  boardwire bots push my.py --game gomoku   have the server run your bot
  boardwire tournament list                 find a tournament to enter or follow
  boardwire analyze game.sgf                find where a game was lost
  boardwire load --games 500                measure a server with bots that play each other";

/// Play tic-tac-toe, gomoku, renju, the snake duel or a game of your own in a terminal, online or at one keyboard.
#[derive(Parser)]
#[command(name = "boardwire", version, after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(subcommand)]
    pub command: Option<AnyCommand>,
    #[command(flatten, next_help_heading = "General options")]
    pub options: Options,
}

#[derive(Subcommand)]
pub(crate) enum AnyCommand {
    #[command(flatten)]
    Board(Command),
    /// Chart a finished game, and find its blunders and the better moves
    #[command(alias = "analyse")]
    Analyze(AnalyzeArgs),
    /// Write a gomoku or renju game as SGF or .psq
    Export(ExportArgs),
    /// List the games that the server offers
    Games {
        /// Print JSON instead of a table, with each game's rules
        #[arg(long)]
        json: bool,
    },
    /// List the best players
    Rankings(RankingsArgs),
    /// List finished games, newest first
    Records(RecordsArgs),
    #[command(flatten)]
    Account(AccountCommand),
    #[command(flatten)]
    Social(SocialCommand),
    /// Upload, try and manage the bots that a server runs for you
    #[command(subcommand)]
    Bots(BotsCommand),
    /// Organise, enter, play or follow a tournament
    #[command(subcommand, alias = "tournaments")]
    Tournament(TournamentCommand),
    /// Start or check a game of your own, in one JavaScript file
    #[command(subcommand)]
    Game(GameCommand),
    /// Play two bots against each other with no server, and say which is stronger
    Arena(Box<ArenaArgs>),
    /// Measure and check a server with bots that play each other
    Load(LoadArgs),
    /// Print a script that completes this program's commands and flags
    Completions {
        #[arg(ignore_case = true)]
        shell: Shell,
    },
}

/// The commands that lead to a board.
#[derive(Subcommand)]
pub(crate) enum Command {
    /// Play the next person who wants the same game, or the server's bot
    Play {
        #[command(flatten)]
        setup: Setup,
        /// Play the server's bot: easy, medium or hard
        #[arg(long, value_name = "LEVEL")]
        bot: Option<Level>,
        #[arg(long, help = RATED, conflicts_with = "bot")]
        rated: bool,
        /// Never be paired with a bot
        #[arg(long, alias = "people", conflicts_with = "bot")]
        people_only: bool,
    },
    /// Invite one player by name, who accepts or declines
    Challenge {
        #[arg(help = social::PLAYER)]
        player: String,
        #[command(flatten)]
        setup: Setup,
        #[arg(long, help = RATED, conflicts_with_all = ["seat", "size"])]
        rated: bool,
    },
    /// Open a private room, and get a code and a link to invite someone with
    Host {
        #[command(flatten)]
        setup: Setup,
        #[arg(long, help = RATED, conflicts_with_all = ["seat", "size"])]
        rated: bool,
    },
    /// Take the free seat in a room, or accept an invitation
    #[command(alias = "accept")]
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
    /// Connect the computer, or a program of your own, to a server as a player
    Bot(Box<BotArgs>),
    /// Step forward and back through a finished game or a file
    Replay(RecordArgs),
}

/// Which game, and on what terms.
#[derive(clap::Args)]
pub(crate) struct Setup {
    #[arg(help = game_list())]
    pub game: GameChoice,
    #[arg(long, value_parser = clock_text::parse, help = clock_text::FORMS)]
    pub clock: Option<Clock>,
    /// Your side: x (first, black, blue) or o. Under an opening rule x opens
    #[arg(long, value_name = "SIDE", value_parser = parse_seat)]
    pub seat: Option<Seat>,
    /// The side of a gomoku board, from 5 to 25
    #[arg(long)]
    pub size: Option<u32>,
    #[arg(long, value_name = "RULE", value_parser = parse_opening_rule, help = OPENING_RULE)]
    pub opening_rule: Option<OpeningRule>,
}

impl Args {
    pub(crate) fn from_command_line() -> Args {
        let matches = Args::command_with_examples().mut_args(without_empty_variable).get_matches();
        let mut args = Args::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        args.options.note_what_was_typed(&matches);
        args
    }

    pub(crate) fn completions(shell: Shell) -> String {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Args::command_with_examples(), "boardwire", &mut script);
        String::from_utf8_lossy(&script).into_owned()
    }

    fn command_with_examples() -> clap::Command {
        examples::add_below(Args::command(), "")
    }
}

impl AnyCommand {
    /// The game that it names, if that is a game on the server.
    pub(crate) fn server_game(&mut self) -> Option<&mut GameChoice> {
        match self {
            AnyCommand::Board(
                Command::Play { setup, .. } | Command::Host { setup, .. } | Command::Challenge { setup, .. },
            ) => Some(&mut setup.game),
            AnyCommand::Board(Command::Bot(args)) => Some(&mut args.game),
            AnyCommand::Load(LoadArgs { game, .. })
            | AnyCommand::Bots(BotsCommand::Ladder { game, .. })
            | AnyCommand::Tournament(TournamentCommand::Create(CreateArgs { game, .. })) => Some(game),
            AnyCommand::Rankings(RankingsArgs { game, .. })
            | AnyCommand::Records(RecordsArgs { game, .. })
            | AnyCommand::Bots(BotsCommand::Push(PushArgs { game, .. })) => game.as_mut(),
            _ => None,
        }
    }
}

impl Setup {
    pub(crate) fn new(game: GameChoice, clock: Option<Clock>) -> Setup {
        Setup { game, clock, seat: None, size: None, opening_rule: None }
    }

    /// Finds the options that do not suit the game, before anything is asked or connected.
    pub(crate) fn check(&self) -> anyhow::Result<()> {
        let built_in = self.game.id.built_in();
        let suits = built_in.is_some_and(GameKind::is_simultaneous) || !self.clock.is_some_and(Clock::is_real_time);
        ensure!(suits, "only the snake games run in real time; give {} a clock such as 5+2 or 10s", self.game);
        ensure!(built_in.is_some() || self.size.is_none(), "--size: only a gomoku board has a choice of size");
        self.opening_rule.map_or(Ok(()), |rule| self.game.check_opening_rule(rule))?;
        built_in.map(|game| game.layout(self.size, 0)).transpose().map(drop).context("--size")
    }
}

/// Scripts and containers unset a variable by leaving it empty.
fn without_empty_variable(arg: Arg) -> Arg {
    let is_empty = arg.get_env().and_then(std::env::var_os).is_some_and(|value| value.is_empty());
    if is_empty { arg.env(None) } else { arg }
}

fn parse_opening_rule(typed: &str) -> Result<OpeningRule, UnknownOpeningRule> {
    normalize_typed(typed).replace(['-', '_', ' '], "").parse()
}

fn parse_seat(typed: &str) -> Result<Seat, &'static str> {
    match normalize_typed(typed).as_str() {
        "x" | "first" | "black" | "blue" => Ok(Seat::First),
        "o" | "second" | "white" | "red" => Ok(Seat::Second),
        _ => Err("a side is x or o"),
    }
}
