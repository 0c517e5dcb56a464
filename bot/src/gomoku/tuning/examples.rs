//! Games as examples to learn from: who was ahead in each quiet position, and which move the search chose.

use boardwire_games::Seat;

use super::regression::{Example, Features};
use super::self_play::Game;
use crate::gomoku::grid::Grid;
use crate::gomoku::judge::{DECISIVE, Demand, SCORE_SCALE, STANDING_THREATS, Score, chance};
use crate::gomoku::moves::URGE_SCALE;
use crate::gomoku::point::{Bearing, Point};
use crate::gomoku::prospect::{SHAPE_PAIRS, TRAITS, WEIGHT_SCALE, traits};
use crate::gomoku::search::Search;
use crate::gomoku::table::Table;
use crate::gomoku::weights::{ATTACK, BEARINGS, DEFENCE, MOVING, STANDOFF, WAITING};
use crate::limit::Limit;

/// How much of a position's label comes from the next one's, and so in the end from the result.
const HINDSIGHT: f32 = 0.8;

/// One array in `weights.rs`.
pub(super) struct Section {
    pub name: &'static str,
    pub about: &'static str,
    pub weights: &'static [i16],
    /// The weight that multiplies the odds by e.
    pub unit: f64,
    /// `None` for a triangle.
    pub row_length: Option<usize>,
}

const fn section(name: &'static str, about: &'static str, weights: &'static [i16], unit: f64) -> Section {
    Section { name, about, weights, unit, row_length: None }
}

const SCORE_UNIT: f64 = SCORE_SCALE as f64 * WEIGHT_SCALE as f64;
const URGE_UNIT: f64 = (URGE_SCALE * WEIGHT_SCALE) as f64;

pub(super) const ESTIMATE: &[Section] = &[
    section("MOVING", "For the mover, by each pair of its shapes on an empty point.", &MOVING, SCORE_UNIT),
    section("WAITING", "Against the mover, by each pair of the opponent's shapes.", &WAITING, SCORE_UNIT),
    Section {
        row_length: Some(STANDING_THREATS),
        ..section(
            "STANDOFF",
            "By the mover's strongest threat in hand, and then the opponent's.",
            &STANDOFF,
            SCORE_UNIT,
        )
    },
];

pub(super) const ORDERING: &[Section] = &[
    section("ATTACK", "The urge to play a point, by each pair of the mover's shapes there.", &ATTACK, URGE_UNIT),
    section("DEFENCE", "The urge to play a point, by each pair of the opponent's shapes there.", &DEFENCE, URGE_UNIT),
    Section {
        row_length: Some(Bearing::COUNT),
        ..section(
            "BEARINGS",
            "The urge by how a point lies from the last move, and from the one before.",
            &BEARINGS,
            URGE_UNIT,
        )
    },
];

pub(super) fn current(sections: &[Section]) -> Vec<f64> {
    sections.iter().flat_map(|section| section.weights.iter().map(|&weight| f64::from(weight) / section.unit)).collect()
}

/// Whether a trait needs no stone. Those weigh the same for both seats, or a larger board would favour one.
fn is_bare(index: usize) -> bool {
    index < 6 || (SHAPE_PAIRS..SHAPE_PAIRS + 3).contains(&index)
}

pub(super) fn tie_bare_points(weights: &mut [f64]) {
    (0..TRAITS).filter(|&index| is_bare(index)).for_each(|index| weights[TRAITS + index] = weights[index]);
}

pub(super) fn of_outcomes(games: &[Game]) -> Vec<Example> {
    let mut examples = Vec::new();
    for game in games {
        let mut black_chance = game.winner().map_or(0.5, |winner| f32::from(winner == Seat::First));
        replay_backwards(game, |search, mover, _, score| {
            let as_mover = |chance: f32| if mover == Seat::First { chance } else { 1.0 - chance };
            black_chance = HINDSIGHT * black_chance + (1.0 - HINDSIGHT) * as_mover(chance(score));
            if search.grid.demand(mover) == Demand::Free && matches!(search.win_by_fours(mover, 0), Ok(None)) {
                let won = as_mover(black_chance);
                examples.push(vec![(position_features(&search.grid, mover), won), (Features::default(), 1.0 - won)]);
            }
        });
    }
    examples
}

pub(super) fn of_choices(games: &[Game]) -> Vec<Example> {
    let mut examples = Vec::new();
    for game in games {
        replay_backwards(game, |Search { grid, .. }, mover, chosen, score| {
            let mut points = Vec::new();
            if matches!(grid.demand(mover), Demand::Free | Demand::Defend) && score > -DECISIVE {
                points.extend(grid.candidates(mover));
            }
            if points.contains(&chosen) {
                let option = |point| (move_features(grid, mover, point), f32::from(point == chosen));
                examples.push(points.into_iter().map(option).collect());
            }
        });
    }
    examples
}

/// Shows the position before each searched move, with its mover, the move and its score.
fn replay_backwards(game: &Game, mut look: impl FnMut(&mut Search, Seat, Point, Score)) {
    let mut search = Search::new(Grid::new(&game.problem(game.0.len())), Limit::nodes(u64::MAX), Table::new(0, 0));
    for (index, &(cell, score)) in game.0.iter().enumerate().rev() {
        let (mover, Some(score)) = (Seat::BOTH[index % 2], score) else { return };
        search.grid.lift(Point::at(cell), mover);
        look(&mut search, mover, Point::at(cell), score);
    }
}

fn position_features(grid: &Grid, mover: Seat) -> Features {
    let mut counts = [0; 2 * TRAITS + STANDOFF.len()];
    for point in grid.empty_points() {
        for index in traits(grid.shapes(point, mover).each()) {
            counts[index] += 1;
        }
        for index in traits(grid.shapes(point, mover.other()).each()) {
            counts[if is_bare(index) { index } else { TRAITS + index }] -= 1;
        }
    }
    counts[2 * TRAITS + grid.standoff(mover)] = 1;
    (0..).zip(counts).filter(|&(_, count)| count != 0).collect()
}

fn move_features(grid: &Grid, mover: Seat, point: Point) -> Features {
    let own = traits(grid.shapes(point, mover).each());
    let other = traits(grid.shapes(point, mover.other()).each()).map(|index| TRAITS + index);
    let bearings = grid.bearings(point).map(|bearing| 2 * TRAITS + bearing);
    let mut indices: Vec<usize> = own.into_iter().chain(other).chain(bearings).collect();
    indices.sort_unstable();
    indices.chunk_by(usize::eq).map(|same| (same[0] as u16, same.len() as i16)).collect()
}
