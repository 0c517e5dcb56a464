//! The options of `boardwire load`.

use std::path::PathBuf;
use std::time::Duration;

use boardwire_games::Clock;
use clap::value_parser;

use super::{GameChoice, Threshold, game_list};
use crate::clock_text;

const MOST_BOTS: i64 = 1_000_000;
const WEEK_S: f64 = 7.0 * 24.0 * 3600.0;

#[derive(clap::Args)]
pub(crate) struct LoadArgs {
    #[arg(long, default_value = "gomoku", help = game_list())]
    pub game: GameChoice,
    #[arg(long, value_parser = clock_text::parse, help = clock_text::FORMS)]
    pub clock: Option<Clock>,
    /// How many games to keep going at once, each with two connections
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=MOST_BOTS))]
    pub games: u32,
    /// How many seconds to measure for, after the ramp
    #[arg(long, value_name = "S", default_value = "10", value_parser = |text: &str| seconds(text, 0.1))]
    pub duration: Duration,
    /// Over how many seconds to connect the bots
    #[arg(long, value_name = "S", default_value = "0", value_parser = |text: &str| seconds(text, 0.0))]
    pub ramp: Duration,
    /// The time from one turn of a game to the next; with 0, bots move as soon as they may
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = value_parser!(u32).range(..=3_600_000))]
    pub think_ms: u32,
    /// How many spectators in all. They follow the same game, and move on together when it ends
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u32).range(..=MOST_BOTS))]
    pub spectators: u32,
    /// Drop and resume each connection at random, RATE times a minute on average [default RATE: 6]
    #[arg(long, value_name = "RATE", num_args = 0..=1, default_missing_value = "6", value_parser = drops_a_minute)]
    pub churn: Option<f64>,
    /// Register an account for each player, play rated games, and check every account's ratings at the end
    #[arg(long)]
    pub rated: bool,
    /// At the end, check that each game's record has the moves, result and ratings that were announced
    #[arg(long)]
    pub verify_records: bool,
    /// Print the summary as one line of JSON
    #[arg(long)]
    pub json: bool,
    /// Fail unless this holds of the JSON summary, as 'latency_ms.p99<50' or 'errors<1'. Give it once for each limit
    #[arg(long = "threshold", value_name = "EXPR")]
    pub thresholds: Vec<Threshold>,
    /// Write the verdict and charts of the run to this file, as one web page
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
}

impl LoadArgs {
    pub(crate) fn connections(&self) -> u32 {
        2 * self.games + self.spectators
    }

    pub(crate) fn think(&self) -> Duration {
        Duration::from_millis(self.think_ms.into())
    }

    /// The time between steps, if the games run in real time.
    pub(crate) fn tick(&self) -> Option<Duration> {
        self.clock.filter(|clock| clock.is_real_time()).map(|clock| Duration::from_millis(clock.starting_ms().into()))
    }
}

fn seconds(text: &str, least: f64) -> Result<Duration, String> {
    number(text.strip_suffix('s').unwrap_or(text), least, WEEK_S, "seconds").map(Duration::from_secs_f64)
}

fn drops_a_minute(text: &str) -> Result<f64, String> {
    number(text, 0.001, 6000.0, "drops a minute")
}

fn number(text: &str, least: f64, most: f64, unit: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("expected a number of {unit} from {least} to {most}"))
}
