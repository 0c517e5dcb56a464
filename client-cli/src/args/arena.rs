//! The options of `boardwire arena`.

use std::path::PathBuf;
use std::time::Duration;

use boardwire_games::{Clock, GameKind, OpeningRule, normalize_typed};
use boardwire_protocol::printable;
use clap::value_parser;
use serde::{Deserialize, Serialize};

use super::game::{local_game_list, parse_local_game};
use super::{OPENING_RULE, parse_opening_rule};
use crate::clock_text::{self, duration};
use crate::player::{Info, PlayerSpec};

/// Against one opponent.
pub(crate) const MOST_ARENA_GAMES: u32 = 100_000;
const LONGEST_NAME: usize = 60;
const SPRT_FORM: &str = "the bounds are two Elo differences from -1000 to 1000, such as 0,10 or -5,0";

#[derive(clap::Args)]
pub(crate) struct ArenaArgs {
    #[arg(value_parser = parse_local_game, help = local_game_list())]
    pub game: GameKind,
    /// The player being measured: easy, medium, hard, a .js, .py, .wasm or .java file, json:COMMAND, gomocup:COMMAND or kob:COMMAND
    pub a: PlayerSpec,
    /// Its opponent, in the same form. With several, A plays each of them
    #[arg(value_name = "B", required = true)]
    pub opponents: Vec<PlayerSpec>,
    /// What to call the players, in their order, such as new,old
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = parse_name)]
    pub names: Vec<String>,
    /// Stop once it is clear which of these two Elo differences (logistic) fits better, such as 0,10 or -5,0
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, value_parser = parse_sprt)]
    pub sprt: Option<SprtBounds>,
    /// How many games against each opponent [default: each opening from both sides, or else 20; with --sprt, up to 20000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MOST_ARENA_GAMES)))]
    pub games: Option<u32>,
    /// How many games at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=256))]
    pub jobs: Option<u32>,
    /// Decides the snake maps, the random stones, a game file's chance and the levels' choices among equal moves
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u32,
    /// The side of a gomoku board, from 5 to 25
    #[arg(long)]
    pub size: Option<u32>,
    /// The time for each move, such as 200ms or 1s [default: 200ms, unless there is a --clock]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub move_time: Option<Duration>,
    /// The same, for A only
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub move_time_a: Option<Duration>,
    /// The same, for its opponents only
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub move_time_b: Option<Duration>,
    /// Each player's time for a whole game, as minutes plus seconds a move, such as 1+0.5
    #[arg(long, value_parser = parse_game_clock)]
    pub clock: Option<Clock>,
    /// How far past its time a player may answer before it loses
    #[arg(long, value_name = "TIME", default_value = "1s", value_parser = duration)]
    pub margin: Duration,
    /// A setting for A as a gomocup engine, such as max_node=10000. May be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    pub info_a: Vec<Info>,
    /// The same, for its opponents
    #[arg(long, value_name = "KEY=VALUE")]
    pub info_b: Vec<Info>,
    /// Start from these positions, one a line: centre offsets, h8i9, or {"moves":[[7,7],[8,8]]}. May be repeated
    #[arg(long, value_name = "FILE")]
    pub openings: Vec<PathBuf>,
    /// Start each pair of gomoku games from this many random stones near the centre
    #[arg(long, value_name = "N", conflicts_with = "openings", value_parser = value_parser!(u32).range(1..=8))]
    pub random_stones: Option<u32>,
    #[arg(long, value_name = "RULE", value_parser = parse_opening_rule, help = OPENING_RULE)]
    #[arg(conflicts_with_all = ["openings", "random_stones"])]
    pub opening_rule: Option<OpeningRule>,
    /// Give A the side to move, or the opening rule's first step, in every game, instead of swapping sides
    #[arg(long)]
    pub a_to_move: bool,
    /// Where to save the games [default: a new temporary folder]
    #[arg(long, value_name = "FOLDER")]
    pub save: Option<PathBuf>,
    /// Carry on the match in the --save folder
    #[arg(long, requires = "save")]
    pub resume: bool,
    /// Print the summary as one line of JSON
    #[arg(long)]
    pub json: bool,
}

/// The Elo differences of an SPRT's two hypotheses.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SprtBounds {
    pub elo0: f64,
    pub elo1: f64,
}

impl SprtBounds {
    pub(crate) fn validated(self) -> Result<SprtBounds, &'static str> {
        if ![self.elo0, self.elo1].iter().all(|elo| elo.abs() <= 1000.0) {
            return Err(SPRT_FORM);
        }
        (self.elo0 < self.elo1).then_some(self).ok_or("the first bound must be less than the second")
    }
}

fn parse_sprt(typed: &str) -> Result<SprtBounds, &'static str> {
    let typed = normalize_typed(typed);
    let (elo0, elo1) = typed.split_once(',').ok_or(SPRT_FORM)?;
    let elo = |text: &str| text.trim().parse().or(Err(SPRT_FORM));
    SprtBounds { elo0: elo(elo0)?, elo1: elo(elo1)? }.validated()
}

fn parse_game_clock(typed: &str) -> Result<Clock, String> {
    if !normalize_typed(typed).contains('+') {
        return Err("this clock is minutes plus seconds a move, such as 1+0.5; --move-time limits each move".into());
    }
    clock_text::parse(typed)
}

fn parse_name(typed: &str) -> Result<String, String> {
    let name = printable(typed).trim().to_owned();
    let fits = (1..=LONGEST_NAME).contains(&name.chars().count());
    fits.then_some(name).ok_or_else(|| format!("a name has from 1 to {LONGEST_NAME} characters"))
}
