//! The options of `boardwire arena`.

use std::path::PathBuf;
use std::time::Duration;

use boardwire_games::{GameKind, OpeningRule};
use clap::value_parser;

use super::game::{local_game_list, parse_local_game};
use super::{OPENING_RULE, parse_opening_rule};
use crate::clock_text::duration;
use crate::player::{Info, PlayerSpec};

#[derive(clap::Args)]
pub(crate) struct ArenaArgs {
    #[arg(value_parser = parse_local_game, help = local_game_list())]
    pub game: GameKind,
    /// The player being measured: easy, medium, hard, a .js, .py, .wasm or .java file, json:COMMAND, gomocup:COMMAND or kob:COMMAND
    pub a: PlayerSpec,
    /// Its opponent, in the same form
    pub b: PlayerSpec,
    /// How many games [default: each opening from both sides, or else 20]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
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
    /// The time for each move, such as 200ms or 1s
    #[arg(long, value_name = "TIME", default_value = "200ms", value_parser = duration)]
    pub move_time: Duration,
    /// The same, for A only
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub move_time_a: Option<Duration>,
    /// The same, for B only
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub move_time_b: Option<Duration>,
    /// How far past its time a player may answer before it loses
    #[arg(long, value_name = "TIME", default_value = "1s", value_parser = duration)]
    pub margin: Duration,
    /// A setting for A as a gomocup engine, such as max_node=10000. May be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    pub info_a: Vec<Info>,
    /// The same, for B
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
    /// Print the summary as one line of JSON
    #[arg(long)]
    pub json: bool,
}
