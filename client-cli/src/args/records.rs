//! The options of the commands that take a played game.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use boardwire_games::{Family, GameKind, normalize_typed};
use clap::{Args, ValueEnum};

use super::parse_built_in;
use crate::clock_text;

#[derive(Args, Clone)]
pub(crate) struct RecordArgs {
    /// A game's id or link, a file (SGF, .psq, PlayOK, .rif, .rec, a position or a saved game), or a position such as h8i9
    #[arg(value_name = "ID|FILE")]
    pub source: PathBuf,
    /// gomoku, gomoku-standard or renju [default: what the file says, or else what fits its moves]
    #[arg(long, alias = "game", value_parser = parse_rule)]
    pub rule: Option<GameKind>,
    /// The side of the board, when the file does not give it
    #[arg(long)]
    pub size: Option<u32>,
    /// Which game of a file that has several [default: 1]
    #[arg(long, value_name = "N")]
    pub number: Option<NonZeroUsize>,
}

#[derive(Args)]
pub(crate) struct ExportArgs {
    #[command(flatten)]
    pub record: RecordArgs,
    /// The format [default: as the output's name ends, or sgf]
    #[arg(long, ignore_case = true)]
    pub format: Option<Format>,
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Format {
    Sgf,
    Psq,
}

#[derive(Args)]
pub(crate) struct AnalyzeArgs {
    #[command(flatten)]
    pub record: RecordArgs,
    /// How long to think about each move, such as 200ms or 1s
    #[arg(long, value_name = "TIME", default_value = "200ms", value_parser = clock_text::duration)]
    pub move_time: Duration,
    /// Print the review as one line of JSON
    #[arg(long)]
    pub json: bool,
}

/// Also takes the names that tournaments use.
fn parse_rule(typed: &str) -> Result<GameKind, &'static str> {
    let game = match normalize_typed(typed).as_str() {
        "freestyle" => Some(GameKind::GOMOKU),
        "standard" => Some(GameKind::GOMOKU_STANDARD),
        id => parse_built_in(id).ok(),
    };
    game.filter(|game| game.family() == Family::Gomoku).ok_or("the rules are gomoku, gomoku-standard and renju")
}
