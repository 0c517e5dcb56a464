//! Trains the network on the engine's own games. `examples/tune.rs` is the program that calls this.

mod backpropagation;
mod optimizer;
mod samples;
mod self_play;
#[cfg(test)]
mod tests;

use boardwire_games::GameKind;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::Rule;
use super::network::weights::{UNIT, Weights};
use backpropagation::{Backpropagation, Loss};
use optimizer::{Optimizer, random_weights};
use samples::Sample;
pub use self_play::Game;

const BATCH: usize = 512;
/// One game in this many is kept back, to show whether the network generalises. A game's positions are too much alike
/// to be shared between the two sets.
const HELD_OUT: usize = 40;
/// The learning rate rises over this many steps, and then falls evenly to zero.
const WARM_UP: usize = 100;

/// How to train.
pub struct Training {
    /// The game that was played.
    pub kind: GameKind,
    /// The game whose network to start from, or `None` for random weights.
    pub start: Option<GameKind>,
    /// How many times to go through the games.
    pub epochs: usize,
    /// The highest learning rate.
    pub rate: f32,
}

impl Training {
    /// A file of weights. It prints the loss as it goes.
    pub fn run(&self, games: &[Game]) -> Result<Vec<u8>, &'static str> {
        let (rule, mut samples, mut held_out) = (Rule::of(self.kind), Vec::new(), Vec::new());
        for (index, game) in games.iter().enumerate() {
            if index.is_multiple_of(HELD_OUT) { &mut held_out } else { &mut samples }
                .extend(samples::of_game(game, rule));
        }
        if samples.is_empty() || held_out.is_empty() {
            return Err("there are too few games to learn from; run `play` first");
        }
        println!("{} positions, and {} held out", samples.len(), held_out.len());
        let random = &mut StdRng::seed_from_u64(0);
        let start = self.start.map(Rule::of).map_or_else(|| vec![random_weights(random)], Weights::of);
        let colours = if rule == Rule::Renju { 2 } else { 1 };
        let mut weights = Vec::from_iter(start.iter().cycle().take(colours).cloned());
        let mut optimizers = Vec::from_iter(weights.iter().cloned().map(Optimizer::new));
        let backpropagation = Backpropagation::new(rule);
        println!("start: held out {}", mean(backpropagation.run(&weights, &held_out).0, &held_out));
        let (steps, mut step) = (self.epochs * samples.len().div_ceil(BATCH), 0);
        for epoch in 1..=self.epochs {
            samples.shuffle(random);
            let mut total = Loss::default();
            for batch in samples.chunks(BATCH) {
                let (loss, gradient) = backpropagation.run(&weights, batch);
                total = Loss { value: total.value + loss.value, policy: total.policy + loss.policy };
                step += 1;
                let rate = self.rate * (step as f32 / WARM_UP as f32).min(1.0 - (step - 1) as f32 / steps as f32);
                weights = optimizers.iter_mut().zip(gradient).map(|(it, gradient)| it.step(gradient, rate)).collect();
            }
            let held_out = mean(backpropagation.run(&weights, &held_out).0, &held_out);
            println!("epoch {epoch}: trained on {}; held out {held_out}", mean(total, &samples));
        }
        let numbers = Vec::from_iter(weights.iter_mut().flat_map(Weights::numbers).map(|it| (*it * UNIT).round()));
        if !numbers.iter().all(|number| number.abs() <= f32::from(i16::MAX)) {
            return Err("the weights grew too large for their file; try a lower --rate");
        }
        Ok(numbers.into_iter().flat_map(|number| (number as i16).to_le_bytes()).collect())
    }
}

fn mean(loss: Loss, samples: &[Sample]) -> String {
    let choices = samples.iter().filter(|sample| sample.best.is_some()).count();
    format!("value {:.4}, policy {:.4}", loss.value / samples.len() as f64, loss.policy / choices as f64)
}
