//! Games as training samples: who was ahead in each position, and which move the search chose.

use boardwire_games::Seat;

use super::self_play::Game;
use crate::gomoku::Rule;
use crate::gomoku::evaluation::{DECISIVE, ThreatStatus, chance};
use crate::gomoku::grid::Grid;
use crate::gomoku::point::{Point, PointSet};
use crate::gomoku::search::Search;
use crate::gomoku::transposition::TranspositionTable;
use crate::limit::Limit;

/// How much of a position's label comes from the next one's, and so in the end from the result.
const TD_LAMBDA: f32 = 0.7;

pub(super) struct Sample<'a> {
    /// The start of a game, which leads to the position.
    pub moves: &'a [(Point, Option<i32>)],
    /// The mover's chance of winning.
    pub chance: f32,
    /// The move that was chosen, unless all lose.
    pub best: Option<Point>,
    pub candidates: PointSet,
}

/// A sample for each position that was searched, and in which neither seat could make five or win by fours.
pub(super) fn of_game(game: &Game, rule: Rule) -> Vec<Sample<'_>> {
    let (grid, table) = (Grid::new(&game.search_input(rule)), &mut TranspositionTable::new(0, 0));
    let mut search = Search::new(grid, Limit::nodes(u64::MAX), table);
    let mut samples = Vec::new();
    // The chance of the seat that moves next, by all that followed.
    let mut later = game.winner().is_none().then_some(0.5);
    for (index, &(point, score)) in game.0.iter().enumerate().rev() {
        let mover = Seat::BOTH[index % 2];
        search.grid.undo(point, mover);
        // What followed a random move says nothing about the position before it.
        later = score.map(|score| match later {
            Some(later) if score.abs() < DECISIVE => TD_LAMBDA * (1.0 - later) + (1.0 - TD_LAMBDA) * chance(score),
            _ => chance(score),
        });
        let (Some(score), Some(chance)) = (score, later) else { continue };
        if matches!(search.grid.threat_status(mover), ThreatStatus::Quiet | ThreatStatus::Defend)
            && matches!(search.win_by_fours(mover, 0), Ok(None))
        {
            let candidates: PointSet = search.grid.candidates(mover).collect();
            let best = (score > -DECISIVE && candidates.contains(point)).then_some(point);
            samples.push(Sample { moves: &game.0[..index], chance, best, candidates });
        }
    }
    samples
}
