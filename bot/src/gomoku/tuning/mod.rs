//! Makes `weights.rs` from the engine's own games. These are tools, not checks: docs/bots.md says how to run them.

mod examples;
mod regression;
mod self_play;

use std::fmt::Write as _;
use std::fs;
use std::io::Write as _;

use examples::{ESTIMATE, ORDERING, Section};
use self_play::Game;

const GAMES_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../target/self-play.txt");
const WEIGHTS_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/gomoku/weights.rs");
const GAMES_A_RUN: usize = 1_000;
/// Only the latest games are used, since better weights played them.
const GAMES_FITTED: usize = 12_000;
/// Every position offers many moves to learn the ordering from, so fewer games will do.
const GAMES_FOR_ORDERING: usize = 3_000;
const HEADER: &str = "\
//! Fitted to self-play by `tuning`, which writes this file.
//!
//! A triangle has a row and a column for each shape from `Dead` to `OpenFour`, and a last row for diagonals.
";

#[test]
#[ignore = "adds games to target/self-play.txt"]
fn play_games() {
    let played = fs::read_to_string(GAMES_FILE).unwrap_or_default().lines().count();
    let mut file = fs::File::options().create(true).append(true).open(GAMES_FILE).unwrap();
    for seed in played..played + GAMES_A_RUN {
        file.write_all(format!("{}\n", Game::play(seed as u64)).as_bytes()).unwrap();
    }
}

#[test]
#[ignore = "rewrites weights.rs"]
fn fit_weights() {
    let games: Vec<Game> =
        fs::read_to_string(GAMES_FILE).unwrap().lines().rev().take(GAMES_FITTED).map(Game::parse).collect();
    let mut source = HEADER.to_owned();
    let mut weights = regression::fit(&examples::of_outcomes(&games), examples::current(ESTIMATE), 40.0);
    examples::tie_bare_points(&mut weights);
    write_sections(&mut source, ESTIMATE, &weights);
    let choices = examples::of_choices(&games[..games.len().min(GAMES_FOR_ORDERING)]);
    write_sections(&mut source, ORDERING, &regression::fit(&choices, examples::current(ORDERING), 5.0));
    fs::write(WEIGHTS_FILE, source).unwrap();
}

fn write_sections(source: &mut String, sections: &[Section], weights: &[f64]) {
    let mut weights = weights.iter();
    for Section { name, about, weights: old, unit, row_length } in sections {
        let mut left = old.len();
        writeln!(source, "\n/// {about}\n#[rustfmt::skip]\npub(super) const {name}: [i16; {left}] = [").unwrap();
        for row in 0.. {
            let length = row_length.unwrap_or(row + 1).min(left);
            let numbers = weights.by_ref().take(length).map(|weight| format!("{:6},", (weight * unit).round() as i16));
            writeln!(source, "   {}", numbers.collect::<String>()).unwrap();
            left -= length;
            if left == 0 {
                break;
            }
        }
        source.push_str("];\n");
    }
}
