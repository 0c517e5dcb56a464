use std::collections::HashSet;
use std::time::Duration;

use boardwire_bot::choose_move;
use boardwire_games::{Cell, GameKind, Level, Position, Seat};

fn start(kind: GameKind, size: Option<u32>) -> Option<Position> {
    Position::new(kind, kind.layout(size, 5).ok()?).ok()
}

#[test]
fn every_level_plays_whole_legal_games_on_any_board_and_budget() {
    let sizes = [None, Some(5), Some(6), Some(10), Some(19), Some(25)];
    for start in GameKind::ALL.iter().flat_map(|&kind| sizes.map(|size| start(kind, size))).flatten() {
        for &level in Level::ALL {
            for (seed, budget) in [(0, Duration::ZERO), (u64::MAX, Duration::from_micros(500))] {
                let mut position = start.clone();
                while position.outcome().is_none() {
                    // `play` refuses an illegal move, a missing one, and one from a seat that is not awaited.
                    let turn = Seat::BOTH.map(|seat| choose_move(&position, seat, level, budget, seed));
                    assert_eq!(position.play(turn), Ok(()), "{level} played {turn:?} in {position:?}");
                }
                assert_eq!(Seat::BOTH.map(|seat| choose_move(&position, seat, level, budget, seed)), [None, None]);
            }
        }
    }
}

#[test]
fn a_forced_move_needs_no_deadline() {
    let mut position = start(GameKind::GOMOKU, None).unwrap();
    for (row, col) in [(0, 0), (9, 9), (0, 1), (9, 12), (0, 2), (12, 9), (0, 3)] {
        position.play_next(Cell::new(row, col).into()).unwrap();
    }
    assert_eq!(choose_move(&position, Seat::Second, Level::Hard, Duration::MAX, 0), Some(Cell::new(0, 4).into()));
}

#[test]
fn the_seed_decides_among_equal_moves() {
    let position = start(GameKind::TIC_TAC_TOE, None).unwrap();
    let openings = || (0..100).map(|seed| choose_move(&position, Seat::First, Level::Hard, Duration::ZERO, seed));
    assert!(openings().eq(openings()));
    assert_eq!(openings().collect::<HashSet<_>>().len(), 9);
}
