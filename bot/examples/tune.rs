//! Tunes the gomoku engine's weights by self-play. `docs/bots.md` says how to run it.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use boardwire_bot::tuning::{Game, fit_weights};
use clap::{Parser, Subcommand};

const GAMES_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../target/self-play.txt");
const WEIGHTS_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/gomoku/weights.rs");

/// Tunes the gomoku engine's weights by self-play
#[derive(Parser)]
struct Options {
    /// The file of games, one on each line
    #[arg(long, global = true, value_name = "FILE", default_value = GAMES_FILE)]
    games: PathBuf,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Plays the engine against itself, and adds the games to the file
    Play {
        /// How many games to play
        #[arg(default_value_t = 1_000)]
        count: usize,
    },
    /// Fits the weights to the latest games in the file
    Fit {
        /// Where to write the weights, as Rust source
        #[arg(long, value_name = "FILE", default_value = WEIGHTS_FILE)]
        output: PathBuf,
    },
}

fn main() -> Result<()> {
    let Options { games, command } = Options::parse();
    match command {
        Command::Play { count } => play(&games, count).with_context(|| format!("cannot add to {}", games.display())),
        Command::Fit { output } => {
            let games = read_games(&games).with_context(|| format!("cannot read {}", games.display()))?;
            let source = fit_weights(games).context("there are too few games to learn from; run `play` first")?;
            fs::write(&output, source).with_context(|| format!("cannot write {}", output.display()))?;
            println!("wrote {}", output.display());
            Ok(())
        }
    }
}

fn play(path: &Path, count: usize) -> Result<()> {
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    let mut text = String::new();
    file.read_to_string(&mut text)?;
    // A game's seed is its index in the file, so that a later run plays new games.
    let played = text.lines().count();
    for seed in (played as u64..).take(count) {
        file.write_all(format!("{}\n", Game::play(seed)).as_bytes())?;
    }
    println!("{} now has {} games", path.display(), played + count);
    Ok(())
}

fn read_games(path: &Path) -> Result<Vec<Game>> {
    let parse =
        |(line, number)| Game::parse(line).with_context(|| format!("line {number} is not a game that `play` wrote"));
    fs::read_to_string(path)?.lines().zip(1..).map(parse).collect()
}
