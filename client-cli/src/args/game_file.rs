//! The options of `boardwire game`.

use std::path::PathBuf;

use clap::{Subcommand, value_parser};

#[derive(Subcommand)]
pub(crate) enum GameCommand {
    /// Write a small working game to change into your own. It never overwrites a file
    New {
        /// The game's id, of a-z, 0-9 and -. It may follow a folder, as in my-games/nim
        #[arg(value_name = "NAME")]
        path: PathBuf,
    },
    /// Find the mistakes in a game file by playing it at random
    Check(CheckArgs),
}

#[derive(clap::Args)]
pub(crate) struct CheckArgs {
    /// The game's .js file
    pub file: PathBuf,
    /// How many games [default: at least 20, and more if they are short]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub games: Option<u64>,
    /// Decides the moves and the chance, so that a check can be repeated
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Also count the ways to play 1 turn, 2 turns and so on up to N
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=100))]
    pub depth: Option<u8>,
}
