use std::slice;

use boardwire_games::{GameKind, Seat};

use super::*;
use crate::gomoku::evaluation::chance;
use crate::gomoku::grid::Grid;

fn games(kind: GameKind, count: u64) -> Vec<Game> {
    (0..count).map(|seed| Game::play(kind, 200, seed)).collect()
}

fn samples(games: &[Game], rule: Rule) -> Vec<Sample<'_>> {
    games.iter().flat_map(|game| samples::of_game(game, rule)).collect()
}

#[test]
fn training_sees_the_chances_that_play_sees() {
    for kind in [GameKind::GOMOKU, GameKind::GOMOKU_STANDARD, GameKind::RENJU] {
        let (rule, games) = (Rule::of(kind), games(kind, 3));
        let (backpropagation, weights, samples) =
            (Backpropagation::new(rule), Weights::of(rule), samples(&games, rule));
        assert!(samples.len() > 10);
        for sample in samples {
            let input = Game(sample.moves.to_vec()).search_input(rule);
            let in_play = chance(Grid::new(&input).static_eval(Seat::BOTH[sample.moves.len() % 2]));
            let loss = backpropagation.run(&weights, slice::from_ref(&Sample { chance: 1.0, ..sample })).0;
            let in_training = (-loss.value).exp() as f32;
            assert!((in_play - in_training).abs() < 0.03, "{kind}: {in_play} against {in_training}");
        }
    }
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    const STEP: f32 = 0.000_2;
    for kind in [GameKind::GOMOKU, GameKind::RENJU] {
        let (rule, games) = (Rule::of(kind), games(kind, 2));
        let (backpropagation, weights, samples) =
            (Backpropagation::new(rule), Weights::of(rule), samples(&games, rule));
        let mut gradient = backpropagation.run(&weights, &samples).1;
        let slopes = Vec::from_iter(gradient.iter_mut().flat_map(Weights::numbers).map(|slope| *slope));
        let loss_with = |index, change| {
            let mut weights = weights.clone();
            *weights.iter_mut().flat_map(Weights::numbers).nth(index).unwrap() += change;
            backpropagation.run(&weights, &samples).0.total()
        };
        let loss = loss_with(0, 0.0);
        // The steepest of each stretch, so that every layer is tried.
        for stretch in Vec::from_iter(slopes.into_iter().enumerate()).chunks(500) {
            let &(index, slope) = stretch.iter().max_by(|a, b| a.1.abs().total_cmp(&b.1.abs())).unwrap();
            // Where a step crosses a kink, the slope lies between those on its two sides.
            let sides = [STEP, -STEP].map(|change| (loss_with(index, change) - loss) as f32 / change);
            let nearest = slope.clamp(sides[0].min(sides[1]), sides[0].max(sides[1]));
            assert!((nearest - slope).abs() < 0.05 + 0.05 * slope.abs(), "{kind} {index}: {slope} against {sides:?}");
        }
    }
}

#[test]
fn games_read_back_and_train_a_file_of_the_right_size() {
    let played = games(GameKind::RENJU, 3);
    let read = Vec::from_iter(played.iter().map(|game| Game::parse(&game.to_string()).unwrap()));
    assert!(played.iter().zip(&read).all(|(played, read)| played.0 == read.0));
    let training = Training { kind: GameKind::RENJU, start: None, epochs: 1, rate: 0.001 };
    assert_eq!(training.run(&read).unwrap().len(), include_bytes!("../network/renju.bin").len());
    assert!(training.run(&read[..1]).unwrap_err().contains("too few games"));
    assert!(Training { rate: 1e9, epochs: 2, ..training }.run(&read).unwrap_err().contains("too large"));
}
