//! Compares the grid's tables and incremental updates with the rules and with brute force.

use boardwire_games::{GameKind, Position, Seat};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::{KINDS, mover, start};
use crate::gomoku::evaluation::ThreatStatus;
use crate::gomoku::grid::Grid;
use crate::gomoku::pattern::{Legality, Threat};
use crate::gomoku::point::Point;
use crate::gomoku::shape::{Shape, ShapeTable};
use crate::gomoku::{Rule, SearchInput};

/// Fills boards at random without ending the game, which leaves many fives, overlines and fouls to be judged.
pub(super) fn on_random_boards(kind: GameKind, sizes: &[u32], mut visit: impl FnMut(&mut Grid, &Position)) {
    let random = &mut StdRng::seed_from_u64(1);
    for &size in sizes {
        let mut position = start(kind, size);
        let mut grid = Grid::new(&SearchInput::new(&position, Seat::First));
        loop {
            visit(&mut grid, &position);
            let seat = mover(&position);
            let mut moves = position.legal_moves(seat);
            moves.shuffle(random);
            let goes_on =
                |chosen| position.outcome_after(Seat::BOTH.map(|each| (each == seat).then_some(chosen))) == Ok(None);
            let Some(chosen) = moves.into_iter().find(|&chosen| goes_on(chosen)) else { break };
            position.play_next(chosen).unwrap();
            grid.place(Point::at(chosen.cell().unwrap()), seat);
        }
    }
}

#[test]
fn shapes_allow_for_gaps_blocks_and_overlines() {
    use Shape::*;
    for (picture, by_rule) in [
        ("...xx*xx...", [Five; 3]),
        ("..xxx*xx...", [Five, Dead, Foul]),
        ("..xxx*.....", [OpenFour; 3]),
        (".oxxx*.....", [Four; 3]),
        ("..xxx*.x...", [OpenFour, Four, Four]),
        ("..x.x*x.x..", [OpenFour, OpenFour, Foul]),
        ("...xx*.....", [WideThree; 3]),
        ("..xx.*.....", [OpenThree; 3]),
        ("x..xx*..x..", [WideThree, Three, Three]),
        (".o.xx*.o...", [Three; 3]),
        ("....x*.....", [WidestTwo; 3]),
        ("..x..*.....", [OpenTwo; 3]),
        ("...ox*.....", [Two; 3]),
        (".....*.....", [OpenOne; 3]),
        ("....o*.....", [One; 3]),
        ("..oxx*xo...", [Dead; 3]),
    ] {
        let window = picture.chars().rev().fold(0, |line, cell| line << 2 | ".xo".find(cell).unwrap_or(0) as u64);
        let rules = [Rule::Freestyle, Rule::Standard, Rule::Renju];
        assert_eq!(rules.map(|rule| ShapeTable::of(rule).shapes(window)[Seat::First]), by_rule, "{picture}");
    }
}

#[test]
fn fives_are_where_the_rules_say() {
    for kind in KINDS {
        let sizes: &[u32] = if kind == GameKind::RENJU { &[15] } else { &[5, 6, 9, 15, 25] };
        on_random_boards(kind, sizes, |grid, position| {
            let seat = mover(position);
            for chosen in position.legal_moves(seat) {
                let outcome = position.outcome_after(Seat::BOTH.map(|each| (each == seat).then_some(chosen))).unwrap();
                let is_five = grid.pattern(Point::at(chosen.cell().unwrap()), seat).threat == Threat::Five;
                assert_eq!(
                    is_five,
                    outcome.is_some_and(|outcome| outcome.winner.is_some()),
                    "{chosen} in {position:?}"
                );
            }
        });
    }
}

#[test]
fn fouls_are_where_the_rules_say() {
    let mut false_double_threes = 0;
    on_random_boards(GameKind::RENJU, &[15; 150], |grid, position| {
        let Some(forbidden) = position.forbidden() else { return };
        for point in grid.empty_points() {
            let is_allowed = grid.allows(point, Seat::First);
            assert_eq!(is_allowed, !forbidden.contains(&point.cell()), "{} in {position:?}", point.cell());
            false_double_threes +=
                u32::from(is_allowed && grid.pattern(point, Seat::First).legality == Legality::Doubtful);
        }
    });
    assert!(false_double_threes > 10, "{false_double_threes}");
}

#[test]
fn totals_match_the_points_as_stones_come_and_go() {
    for kind in KINDS {
        on_random_boards(kind, &[15], |grid, position| {
            for point in grid.empty_points().step_by(7) {
                grid.place(point, mover(position));
                grid.undo(point, mover(position));
            }
            let mut input = SearchInput::new(position, Seat::First);
            input.stones.reverse();
            let fresh = Grid::new(&input);
            for seat in Seat::BOTH {
                assert_eq!((grid.hash(seat), grid.totals(seat)), (fresh.hash(seat), fresh.totals(seat)));
                let patterns = || grid.empty_points().map(|point| (point, grid.pattern(point, seat)));
                assert!(patterns().all(|(point, pattern)| pattern == fresh.pattern(point, seat)));
                let fours = patterns().filter(|each| each.1.threat.is_four_or_five()).map(|each| each.0);
                assert!(grid.totals(seat).fours().eq(fours));
            }
        });
    }
}

#[test]
fn blocks_are_just_the_points_that_stop_an_unstoppable_four() {
    for kind in KINDS {
        let mut checked = 0;
        on_random_boards(kind, &[15; 20], |grid, position| {
            let seat = mover(position);
            if grid.threat_status(seat) == ThreatStatus::Defend {
                let mut blocks = Vec::from_iter(grid.blocks(seat));
                let by_trial = grid.empty_points().filter(|&point| {
                    grid.place(point, seat);
                    let is_safe = !grid.totals(seat.other()).can_make(Threat::Unstoppable);
                    grid.undo(point, seat);
                    is_safe
                });
                let by_trial: Vec<Point> = by_trial.collect();
                if kind == GameKind::RENJU && seat == Seat::Second {
                    // A block may free a point that was forbidden, which the search finds out a move later.
                    blocks.retain(|point| by_trial.contains(point));
                }
                assert_eq!(blocks, by_trial, "{position:?}");
                checked += 1;
            }
        });
        assert!(checked > 20, "{kind}: {checked}");
    }
}
