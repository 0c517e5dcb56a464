//! Trains the gomoku engine's network by self-play. `docs/bots.md` says how to run it.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use boardwire_bot::tuning::{Game, Training};
use boardwire_games::GameKind;
use clap::{Parser, Subcommand};

const NETWORKS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/gomoku/network");

/// Trains the gomoku engine's network by self-play
#[derive(Parser)]
struct Options {
    /// gomoku, gomoku-standard or renju
    #[arg(value_parser = parse_game)]
    game: GameKind,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Plays the engine against itself, and adds the games to a file, one on each line
    Play {
        file: PathBuf,
        /// How many games to play
        #[arg(long, default_value_t = 1_000)]
        games: usize,
        /// How many positions to search for each move
        #[arg(long, default_value_t = 2_000)]
        nodes: u64,
        /// Give each file its own, so that their games differ
        #[arg(long, default_value_t = 0)]
        seed: u32,
    },
    /// Trains the game's network on files of games
    Train {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// Start from this game's network, as it was when this program was built [default: random weights]
        #[arg(long, value_name = "GAME", value_parser = parse_game)]
        from: Option<GameKind>,
        /// How many times to go through the games
        #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u16).range(1..))]
        epochs: u16,
        /// The highest learning rate
        #[arg(long, default_value_t = 0.015)]
        rate: f32,
        /// Where to write the weights [default: the engine's own file for the game]
        #[arg(long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
}

fn parse_game(name: &str) -> Result<GameKind> {
    let games = [GameKind::GOMOKU, GameKind::GOMOKU_STANDARD, GameKind::RENJU];
    games.into_iter().find(|game| game.to_string() == name).context("expected gomoku, gomoku-standard or renju")
}

fn main() -> Result<()> {
    let Options { game: kind, command } = Options::parse();
    match command {
        Command::Play { file, games, nodes, seed } => {
            // A game's seed comes from its place in the file, so that a later run plays new games.
            let game = |index| Game::play(kind, nodes, u64::from(seed) << 32 | index as u64);
            add_games(&file, games, game).with_context(|| format!("cannot add to {}", file.display()))
        }
        Command::Train { files, from, epochs, rate, output } => {
            let mut games = Vec::new();
            for file in files {
                games.extend(read_games(&file).with_context(|| format!("cannot read {}", file.display()))?);
            }
            let training = Training { kind, start: from, epochs: epochs.into(), rate };
            let weights = training.run(&games).map_err(anyhow::Error::msg)?;
            let output = output.unwrap_or_else(|| Path::new(NETWORKS).join(format!("{kind}.bin")));
            fs::write(&output, weights).with_context(|| format!("cannot write {}", output.display()))?;
            println!("wrote {}", output.display());
            Ok(())
        }
    }
}

fn add_games(path: &Path, count: usize, game: impl Fn(usize) -> Game) -> Result<()> {
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    let mut text = String::new();
    file.read_to_string(&mut text)?;
    let played = text.lines().count();
    for index in (played..).take(count) {
        file.write_all(format!("{}\n", game(index)).as_bytes())?;
    }
    println!("{} now has {} games", path.display(), played + count);
    Ok(())
}

fn read_games(path: &Path) -> Result<Vec<Game>> {
    let parse =
        |(line, number)| Game::parse(line).with_context(|| format!("line {number} is not a game that `play` wrote"));
    fs::read_to_string(path)?.lines().zip(1..).map(parse).collect()
}
