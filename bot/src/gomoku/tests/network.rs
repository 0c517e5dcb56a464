//! The network's incremental updates, its two sets of instructions and its symmetries.

use boardwire_games::{Cell, GameKind, Seat};

use super::patterns::on_random_boards;
use super::{KINDS, mover};
use crate::gomoku::grid::Grid;
use crate::gomoku::network::simd::Simd;
use crate::gomoku::network::weights::Weights;
use crate::gomoku::point::Point;
use crate::gomoku::{Rule, SearchInput};

/// The exact value, and the priority of every empty point.
fn outputs(grid: &mut Grid, seat: Seat) -> (u32, Vec<(Point, i16)>) {
    let points = grid.empty_points();
    (grid.accumulator.value(&grid.placements, seat).to_bits(), grid.accumulator.policy(&grid.placements, seat, points))
}

#[test]
fn stones_that_come_and_go_give_what_a_fresh_board_gives_without_vector_instructions() {
    for kind in KINDS {
        let sizes: &[u32] = if kind == GameKind::RENJU { &[15] } else { &[5, 15, 25] };
        on_random_boards(kind, sizes, |grid, position| {
            let seat = mover(position);
            for (index, point) in grid.empty_points().step_by(11).enumerate() {
                grid.place(point, seat);
                if index % 2 == 0 {
                    grid.static_eval(seat.other());
                }
                grid.undo(point, seat);
            }
            let mut input = SearchInput::new(position, seat);
            // The policy depends on which two stones are the latest.
            let earlier = input.stones.len().saturating_sub(2);
            input.stones[..earlier].reverse();
            let fresh = &mut Grid::new(&input);
            fresh.accumulator.simd = Simd::PORTABLE;
            assert_eq!(outputs(grid, seat), outputs(fresh, seat), "{position:?}");
        });
    }
}

#[test]
fn mirroring_the_board_changes_nothing_and_exchanging_colours_matters_only_in_renju() {
    for kind in KINDS {
        let mut largest_difference = 0;
        on_random_boards(kind, &[15], |grid, position| {
            let input = SearchInput::new(position, mover(position));
            let changed = |mover, change: fn(Cell, Seat) -> (Cell, Seat)| {
                let stones = input.stones.iter().map(|&(cell, seat)| change(cell, seat)).collect();
                Grid::new(&SearchInput { stones, mover, forbidden: None, ..input }).static_eval(mover)
            };
            let score = grid.static_eval(input.mover);
            assert_eq!(changed(input.mover, |cell, seat| (Cell::new(cell.col, cell.row), seat)), score);
            assert_eq!(changed(input.mover, |cell, seat| (Cell::new(14 - cell.row, cell.col), seat)), score);
            let exchanged = changed(input.mover.other(), |cell, seat| (cell, seat.other()));
            largest_difference = largest_difference.max((exchanged - score).abs());
        });
        // White's sums are added in another order, and may round differently.
        assert_eq!(largest_difference > 1, kind == GameKind::RENJU, "{kind}: {largest_difference}");
    }
}

#[test]
fn the_files_have_a_set_of_weights_for_each_colour_that_differs_and_stay_small() {
    let mut sets = KINDS.map(|kind| Weights::of(Rule::of(kind)));
    assert_eq!(sets.each_ref().map(Vec::len), [1, 1, 2]);
    assert!(sets.iter().flatten().flat_map(|set| set.lines.as_flattened()).all(|weight| weight.abs() < 2.0));
    assert!(sets.iter_mut().flatten().flat_map(Weights::numbers).count() * size_of::<i16>() < 500_000);
}
