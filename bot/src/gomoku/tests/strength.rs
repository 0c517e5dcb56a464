//! What `hard` finds by searching.

use std::collections::HashSet;

use boardwire_games::{Cell, GameKind, Level, Position, Seat};
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::{KINDS, NODES, assert_chooses_among, mover, play_one, start, with_stones};
use crate::gomoku::evaluation::{DECISIVE, WIN};
use crate::gomoku::point::Point;
use crate::gomoku::root::{Purpose, search_root};
use crate::gomoku::transposition::{Entry, TranspositionTable};
use crate::gomoku::{SearchInput, evaluate, table_for};
use crate::limit::Limit;

/// The winner, and how many more stones it took.
fn play_out(mut position: Position) -> (Option<Seat>, u32) {
    let from = position.turn();
    while position.outcome().is_none() {
        play_one(&mut position, Level::Hard, 0);
    }
    (position.outcome().unwrap().winner, position.turn() - from)
}

fn chance(position: &Position) -> f32 {
    evaluate(position, mover(position), Limit::nodes(NODES)).unwrap().1
}

#[test]
fn a_chain_of_fours_is_played_instead_of_blocking_a_three() {
    // The four at d1 forces e1, and then d4 makes two fours: down the d file and along the fourth row.
    let position = with_stones(GameKind::GOMOKU, "a1 b1 c1 d2 d3 e4 f4 g4", "h4 k10 l10 m10 o1 a15 o15 h15");
    assert_eq!(play_out(position), (Some(Seat::First), 5));
}

#[test]
fn white_makes_a_four_that_black_may_not_block() {
    // The four at i9 can be stopped only at h8, which would give black two open threes.
    let (black, white) = ("f8 g8 h9 h10 m13", "j10 k11 l12 a1");
    let position = with_stones(GameKind::RENJU, black, white);
    assert_chooses_among(&position, &[Level::Hard], &["i9"]);
    assert_eq!(play_out(position), (Some(Seat::Second), 3));
    assert!(chance(&with_stones(GameKind::GOMOKU, black, white)) < 0.5);
}

#[test]
fn a_win_that_is_announced_is_delivered() {
    for kind in KINDS {
        let mut longest = 0;
        for seed in 0..8 {
            let mut position = start(kind, 15);
            while position.outcome().is_none() {
                let (input, random) = (SearchInput::new(&position, mover(&position)), &mut StdRng::seed_from_u64(seed));
                let limit = Limit::nodes(NODES / 2);
                let score = search_root(&input, Purpose::Score, &mut table_for(&limit), limit, random).unwrap().score;
                if score >= DECISIVE {
                    assert_eq!(play_out(position.clone()).0, Some(input.mover), "{position:?}");
                    longest = longest.max(WIN - score);
                    break;
                }
                play_one(&mut position, Level::Medium, seed);
            }
        }
        assert!(longest >= 11, "{kind}: {longest}");
    }
}

#[test]
fn the_seed_varies_the_opening_beyond_its_mirror_images() {
    let shape_of_opening = |seed| {
        let mut position = start(GameKind::GOMOKU, 15);
        (0..4).for_each(|_| play_one(&mut position, Level::Hard, seed));
        let cells: Vec<Cell> = SearchInput::new(&position, Seat::First).stones.iter().map(|stone| stone.0).collect();
        let distances = |a: &Cell| cells.iter().map(|b| (a.row - b.row).pow(2) + (a.col - b.col).pow(2)).collect();
        cells.iter().map(distances).collect::<Vec<Vec<_>>>()
    };
    assert!((0..20).map(shape_of_opening).collect::<HashSet<_>>().len() >= 4);
}

#[test]
fn chances_follow_the_position_on_any_board() {
    for size in [15, 25] {
        let opening = chance(&start(GameKind::GOMOKU, size));
        assert!((0.5..0.95).contains(&opening), "{opening}");
    }
    assert!(chance(&with_stones(GameKind::GOMOKU, "h8 i9", "a1")) < 0.2);
    assert_eq!(chance(&with_stones(GameKind::GOMOKU, "g8 h8 i8", "a1 o1 a15")), 1.0);
    assert!(chance(&with_stones(GameKind::GOMOKU, "g8 h8 i8 j8", "a1 o1 a15")) < 0.001);
    let cramped = chance(&start(GameKind::GOMOKU, 5));
    assert!((0.4..0.65).contains(&cramped), "{cramped}");
}

#[test]
fn the_table_counts_a_win_from_wherever_it_is_met() {
    let mut table = TranspositionTable::new(u64::MAX, 0);
    table.start_search();
    let best = Point::at(Cell::new(24, 24));
    for (stored, read) in [(WIN - 9, WIN - 11), (9 - WIN, 11 - WIN), (-70, -70)] {
        let entry = Entry { score: stored, best, depth: 40, is_lower_bound: true, is_upper_bound: false };
        table.put(u64::MAX, 4, entry);
        assert_eq!(table.get(u64::MAX, 6), Some(Entry { score: read, ..entry }));
    }
    assert_eq!(table.get(u64::MAX >> 1, 6), None);
}

#[test]
fn a_full_bucket_gives_up_a_shallow_entry_or_an_old_one() {
    let mut table = TranspositionTable::new(0, 0);
    table.start_search();
    let entry = |depth| Entry { score: 1, best: Point::NOWHERE, depth, is_lower_bound: true, is_upper_bound: false };
    let kept = |table: &TranspositionTable| Vec::from_iter((0..8).filter(|key| table.get(key << 32, 0).is_some()));
    (0..).zip([90, 70, 10, 80, 20]).for_each(|(key, depth)| table.put(key << 32, 0, entry(depth)));
    assert_eq!(kept(&table), [0, 1, 3, 4]);
    table.start_search();
    (5..8).for_each(|key| table.put(key << 32, 0, entry(20)));
    assert_eq!(kept(&table), [0, 5, 6, 7]);
}

#[test]
fn a_review_blames_the_move_that_ignores_an_open_three() {
    let position = with_stones(GameKind::GOMOKU, "g8 h8 i8 j8 k8", "h9 g9 a1 f8");
    let turns: Vec<_> = crate::review(&position, std::time::Duration::ZERO).collect();
    let better = turns[5].faults[Seat::Second].unwrap().better.to_string();
    assert!(["f8", "j8"].contains(&better.as_str()), "{better}");
    assert!(turns[5..].iter().all(|turn| turn.chance_after > 0.999 && turn.faults[Seat::First].is_none()));
}
