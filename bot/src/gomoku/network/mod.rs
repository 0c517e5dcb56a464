//! A small neural network that judges a position and ranks its moves, and is updated stone by stone (NNUE).
//!
//! Each class of line has a vector. A point's features are the sum of its eight vectors, one for each seat on each axis,
//! clipped and squared. The features of all empty points are pooled by adding them up, and a hidden layer turns that
//! into the position's value, and into the weights by which each point's features give its priority as a move.

mod accumulator;
pub(super) mod line_class;
pub(super) mod simd;
pub(super) mod weights;

use std::sync::OnceLock;

use boardwire_games::Seat;

use super::Rule;
use super::point::Proximity;
pub(super) use accumulator::Accumulator;
use line_class::{CLASSES, ClassTable};
use weights::{Head, UNIT, WIDTH, Weights, swap_halves};

/// Aligned so that no vector straddles more cache lines than it must.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
struct Vector([i16; WIDTH]);

/// A rule's weights, ready for play. Black's half of each vector comes first.
struct Network {
    classes: ClassTable,
    lines: [Box<[Vector; CLASSES]>; 2],
    /// By the seat that is to move.
    heads: [Head; 2],
    /// Each head's `proximity`, in the accumulator's integers.
    proximity: [[[i32; Proximity::COUNT]; 2]; 2],
}

impl Network {
    fn of(rule: Rule) -> &'static Network {
        static BY_RULE: [OnceLock<Box<Network>>; 3] = [const { OnceLock::new() }; 3];
        BY_RULE[rule as usize].get_or_init(|| {
            let weights = Weights::of(rule);
            let [black, mut white] = Seat::BOTH.map(|seat| weights[seat.index() % weights.len()].clone());
            white.lines.iter_mut().chain(&mut white.head.policy).for_each(|vector| *vector = swap_halves(vector));
            white.head.hidden[..WIDTH].rotate_left(WIDTH / 2);
            let lines = [&black, &white].map(|side| {
                let vectors = side.lines.iter().map(|vector| Vector(vector.map(|weight| (weight * UNIT) as i16)));
                Vec::from_iter(vectors).try_into().expect("there is a vector for each class")
            });
            let heads = [black.head, white.head];
            let to_integers = |row: [f32; _]| row.map(|weight| (weight * accumulator::LOG_ODDS_UNIT) as i32);
            let proximity = heads.each_ref().map(|head| head.proximity.map(to_integers));
            Box::new(Network { classes: ClassTable::new(rule), lines, heads, proximity })
        })
    }
}
