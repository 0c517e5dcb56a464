//! Makes `weights.rs` from the engine's own games. `examples/tune.rs` is the program that calls this.

mod regression;
mod samples;
mod self_play;

use std::fmt::Write as _;

use samples::{ORDERING, STATIC_EVAL, Section};
pub use self_play::Game;

/// Only the latest games are used, since better weights played them.
const GAMES_FITTED: usize = 12_000;
/// Every position offers many moves to learn the ordering from, so fewer games will do.
const GAMES_FOR_ORDERING: usize = 3_000;
const HEADER: &str = "\
//! Fitted to self-play by `examples/tune.rs`, which writes this file.
//!
//! A triangle has a row and a column for each shape from `Dead` to `OpenFour`, and a last row for diagonals.
";

/// The source of a new `weights.rs`, fitted to games that come oldest first. It prints the loss as it goes.
/// `None` if the games have no position to learn from.
pub fn fit_weights(mut games: Vec<Game>) -> Option<String> {
    games.reverse();
    games.truncate(GAMES_FITTED);
    let mut source = HEADER.to_owned();
    let mut weights = regression::fit(&samples::of_outcomes(&games), samples::current(STATIC_EVAL), 40.0)?;
    samples::tie_stoneless_weights(&mut weights);
    write_sections(&mut source, STATIC_EVAL, &weights);
    let choices = samples::of_choices(&games[..games.len().min(GAMES_FOR_ORDERING)]);
    write_sections(&mut source, ORDERING, &regression::fit(&choices, samples::current(ORDERING), 5.0)?);
    Some(source)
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
