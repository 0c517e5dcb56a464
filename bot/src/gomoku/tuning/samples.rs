//! Games as training samples: who was ahead in each quiet position, and which move the search chose.

use boardwire_games::Seat;

use super::regression::{Features, Sample};
use super::self_play::Game;
use crate::gomoku::evaluation::{DECISIVE, EVALUATED_THREATS, SCORE_SCALE, Score, ThreatStatus, chance};
use crate::gomoku::grid::Grid;
use crate::gomoku::move_ordering::PRIORITY_SCALE;
use crate::gomoku::pattern::{FEATURE_COUNT, SHAPE_PAIRS, WEIGHT_SCALE, feature_indices};
use crate::gomoku::point::{Point, Proximity};
use crate::gomoku::search::Search;
use crate::gomoku::transposition::TranspositionTable;
use crate::gomoku::weights::{ATTACK, DEFENCE, MOVING, PROXIMITY, THREAT_PAIRS, WAITING};
use crate::limit::Limit;

/// How much of a position's label comes from the next one's, and so in the end from the result.
const TD_LAMBDA: f32 = 0.8;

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
const PRIORITY_UNIT: f64 = (PRIORITY_SCALE * WEIGHT_SCALE) as f64;

pub(super) const STATIC_EVAL: &[Section] = &[
    section("MOVING", "For the mover, by each pair of its shapes on an empty point.", &MOVING, SCORE_UNIT),
    section("WAITING", "Against the mover, by each pair of the opponent's shapes.", &WAITING, SCORE_UNIT),
    Section {
        row_length: Some(EVALUATED_THREATS),
        ..section(
            "THREAT_PAIRS",
            "By the strongest threat that the mover can make, and then the opponent's.",
            &THREAT_PAIRS,
            SCORE_UNIT,
        )
    },
];

pub(super) const ORDERING: &[Section] = &[
    section("ATTACK", "The priority of a point, by each pair of the mover's shapes there.", &ATTACK, PRIORITY_UNIT),
    section(
        "DEFENCE",
        "The priority of a point, by each pair of the opponent's shapes there.",
        &DEFENCE,
        PRIORITY_UNIT,
    ),
    Section {
        row_length: Some(Proximity::COUNT),
        ..section(
            "PROXIMITY",
            "The priority by how near a point is to the last move, and to the one before.",
            &PROXIMITY,
            PRIORITY_UNIT,
        )
    },
];

pub(super) fn current(sections: &[Section]) -> Vec<f64> {
    sections.iter().flat_map(|section| section.weights.iter().map(|&weight| f64::from(weight) / section.unit)).collect()
}

/// Whether a feature occurs with no stone nearby. Those weigh the same for both seats, or a larger board would favour
/// one.
fn needs_no_stone(index: usize) -> bool {
    index < 6 || (SHAPE_PAIRS..SHAPE_PAIRS + 3).contains(&index)
}

pub(super) fn tie_stoneless_weights(weights: &mut [f64]) {
    (0..FEATURE_COUNT)
        .filter(|&index| needs_no_stone(index))
        .for_each(|index| weights[FEATURE_COUNT + index] = weights[index]);
}

pub(super) fn of_outcomes(games: &[Game]) -> Vec<Sample> {
    let mut samples = Vec::new();
    for game in games {
        let mut black_chance = game.winner().map_or(0.5, |winner| f32::from(winner == Seat::First));
        replay_backwards(game, |search, mover, _, score| {
            let as_mover = |chance: f32| if mover == Seat::First { chance } else { 1.0 - chance };
            black_chance = TD_LAMBDA * black_chance + (1.0 - TD_LAMBDA) * as_mover(chance(score));
            if search.grid.threat_status(mover) == ThreatStatus::Quiet
                && matches!(search.win_by_fours(mover, 0), Ok(None))
            {
                let won = as_mover(black_chance);
                samples.push(vec![(position_features(&search.grid, mover), won), (Features::default(), 1.0 - won)]);
            }
        });
    }
    samples
}

pub(super) fn of_choices(games: &[Game]) -> Vec<Sample> {
    let mut samples = Vec::new();
    for game in games {
        replay_backwards(game, |Search { grid, .. }, mover, chosen, score| {
            let mut points = Vec::new();
            if matches!(grid.threat_status(mover), ThreatStatus::Quiet | ThreatStatus::Defend) && score > -DECISIVE {
                points.extend(grid.candidates(mover));
            }
            if points.contains(&chosen) {
                let option = |point| (move_features(grid, mover, point), f32::from(point == chosen));
                samples.push(points.into_iter().map(option).collect());
            }
        });
    }
    samples
}

/// Shows the position before each searched move, with its mover, the move and its score.
fn replay_backwards(game: &Game, mut visit: impl FnMut(&mut Search, Seat, Point, Score)) {
    let mut search =
        Search::new(Grid::new(&game.search_input(game.0.len())), Limit::nodes(u64::MAX), TranspositionTable::new(0, 0));
    for (index, &(cell, score)) in game.0.iter().enumerate().rev() {
        let (mover, Some(score)) = (Seat::BOTH[index % 2], score) else { return };
        search.grid.undo(Point::at(cell), mover);
        visit(&mut search, mover, Point::at(cell), score);
    }
}

fn position_features(grid: &Grid, mover: Seat) -> Features {
    let mut counts = [0; 2 * FEATURE_COUNT + THREAT_PAIRS.len()];
    for point in grid.empty_points() {
        for index in feature_indices(grid.shapes(point, mover).each()) {
            counts[index] += 1;
        }
        for index in feature_indices(grid.shapes(point, mover.other()).each()) {
            counts[if needs_no_stone(index) { index } else { FEATURE_COUNT + index }] -= 1;
        }
    }
    counts[2 * FEATURE_COUNT + grid.threat_pair(mover)] = 1;
    (0..).zip(counts).filter(|&(_, count)| count != 0).collect()
}

fn move_features(grid: &Grid, mover: Seat, point: Point) -> Features {
    let own = feature_indices(grid.shapes(point, mover).each());
    let other = feature_indices(grid.shapes(point, mover.other()).each()).map(|index| FEATURE_COUNT + index);
    let proximities = grid.proximities(point).map(|proximity| 2 * FEATURE_COUNT + proximity);
    let mut indices: Vec<usize> = own.into_iter().chain(other).chain(proximities).collect();
    indices.sort_unstable();
    indices.chunk_by(usize::eq).map(|same| (same[0] as u16, same.len() as i16)).collect()
}
