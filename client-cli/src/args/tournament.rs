//! The options of `boardwire tournament`.

use std::path::PathBuf;

use boardwire_client::Invite;
use boardwire_games::{Clock, OpeningRule, normalize_typed};
use boardwire_protocol::api::TournamentFormat;
use clap::{Args, Subcommand};

use super::hosted::parse_cpu_ms;
use super::listings::Listing;
use super::{GameChoice, OPENING_RULE, game_list, parse_opening_rule};
use crate::clock_text;

#[derive(Subcommand)]
pub(crate) enum TournamentCommand {
    /// List the public tournaments and your own, newest first
    List {
        /// Carry on from where an earlier page ended
        #[arg(long, value_name = "CURSOR")]
        before: Option<String>,
        #[command(flatten)]
        listing: Listing,
    },
    /// Open a tournament for entries, as its organiser
    Create(CreateArgs),
    /// Show the terms, the standings and the crosstable
    Show {
        #[command(flatten)]
        which: WhichTournament,
        /// List every game too
        #[arg(long)]
        games: bool,
        /// Print JSON instead of tables
        #[arg(long)]
        json: bool,
    },
    /// Show the results as they come, until the end
    Follow(WhichTournament),
    /// Enter yourself, or one of your hosted bots
    Enter {
        #[command(flatten)]
        which: WhichTournament,
        /// The hosted bot's title or id [default: yourself]
        title: Option<String>,
        /// Enter the account that `boardwire bot` plays as
        #[arg(long, conflicts_with = "title")]
        bot: bool,
        /// Agree that the organiser may read the bot's code, where the tournament asks for that
        #[arg(long, requires = "title")]
        share_source: bool,
    },
    /// Withdraw your entry, or as the organiser remove anyone's
    Withdraw {
        #[command(flatten)]
        which: WhichTournament,
        /// The entrant's name, or your bot's title [default: your one entry]
        entrant: Option<String>,
        /// Withdraw the account that `boardwire bot` plays as
        #[arg(long, conflicts_with = "entrant")]
        bot: bool,
    },
    /// Let an account that you removed enter again
    Readmit {
        #[command(flatten)]
        which: WhichTournament,
        /// The account's name
        account: String,
    },
    /// Play each of your games as it comes
    Play(WhichTournament),
    /// Close the entries and pair the first round
    Start(WhichTournament),
    /// Call it off, and abort the games in play
    Cancel(WhichTournament),
    /// Export the standings as CSV
    Csv {
        #[command(flatten)]
        which: WhichTournament,
        /// Export the games instead
        #[arg(long)]
        games: bool,
        /// The file to write [default: standard output]
        #[arg(long, short, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Download an entered bot's code, as the organiser of a tournament with --share-source
    Source {
        #[command(flatten)]
        which: WhichTournament,
        /// The bot's name, as OWNER/TITLE
        entrant: String,
        /// The file to write [default: standard output]
        #[arg(long, short, value_name = "FILE")]
        output: Option<PathBuf>,
    },
}

#[derive(Args)]
pub(crate) struct WhichTournament {
    /// The tournament's id or link
    #[arg(value_name = "ID", value_parser = parse_link)]
    pub link: Invite,
}

#[derive(Args)]
pub(crate) struct CreateArgs {
    #[arg(help = game_list())]
    pub game: GameChoice,
    /// What it is called, in quotes if that has spaces
    pub title: String,
    /// round-robin, double-round-robin or swiss
    #[arg(long, default_value = "round-robin", value_parser = parse_format)]
    pub format: TournamentFormat,
    /// For a Swiss, from 1 to 20 [default: enough to leave one clear winner]
    #[arg(long, value_name = "N")]
    pub rounds: Option<u32>,
    #[arg(long, value_parser = clock_text::parse, help = clock_text::FORMS)]
    pub clock: Option<Clock>,
    /// A hosted bot's CPU time for a move, from 10ms to 1s [default: 100ms]
    #[arg(long = "cpu", value_name = "TIME", value_parser = parse_cpu_ms)]
    pub cpu_ms: Option<u32>,
    /// How many entries an account and its bots may have between them [default: 1]
    #[arg(long, value_name = "N")]
    pub entries: Option<u32>,
    /// Leave it unlisted, so that only those with its link can find it
    #[arg(long)]
    pub private: bool,
    /// Count the games towards ratings
    #[arg(long)]
    pub rated: bool,
    /// Let the organiser read the entered bots' code
    #[arg(long)]
    pub share_source: bool,
    /// In the gomoku family, make each meeting two games from one balanced opening
    #[arg(long)]
    pub openings: bool,
    #[arg(long, value_name = "RULE", value_parser = parse_opening_rule, help = OPENING_RULE, conflicts_with = "openings")]
    pub opening_rule: Option<OpeningRule>,
    /// Print the tournament as one line of JSON
    #[arg(long)]
    pub json: bool,
}

/// A tournament's id and link have the form of a room's.
pub(super) fn parse_link(typed: &str) -> Result<Invite, &'static str> {
    let link = Some(typed).filter(|typed| !typed.contains("/room/"));
    link.and_then(|link| link.replace("/tournament/", "/room/").parse().ok())
        .ok_or("a tournament is named by its id of ten characters, or by a link that ends in /tournament/ and that id")
}

fn parse_format(typed: &str) -> Result<TournamentFormat, &'static str> {
    match normalize_typed(typed).replace(['-', '_', ' '], "").as_str() {
        "roundrobin" | "single" => Ok(TournamentFormat::RoundRobin),
        "doubleroundrobin" | "double" => Ok(TournamentFormat::DoubleRoundRobin),
        "swiss" => Ok(TournamentFormat::Swiss),
        _ => Err("the formats are round-robin, double-round-robin and swiss"),
    }
}
