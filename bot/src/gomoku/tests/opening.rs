use std::collections::HashSet;

use boardwire_games::opening::Choice;
use boardwire_games::{Cell, Move};

use super::*;
use crate::{choose_step_within, gomoku};

const STEP_NODES: u64 = 60_000;

/// The position under the game's opening rule, after steps that place the stones named, as in `["h8 a1 i8"]`.
fn opened(kind: GameKind, size: u32, steps: &[&str]) -> Position {
    let mut position = start(kind, size).with_opening_rule(kind.opening_rules()[0]).unwrap();
    steps.iter().for_each(|names| position.play_step(Choice::Place, &cells(names)).unwrap());
    position
}

fn cells(names: &str) -> Vec<Cell> {
    names.split(' ').map(|name| GameKind::GOMOKU.parse_move(name).unwrap().cell().unwrap()).collect()
}

fn step(position: &Position, level: Level, seed: u64) -> (Choice, Vec<Cell>) {
    choose_step_within(position, level, Limit::nodes(STEP_NODES), seed).unwrap()
}

/// Black's chance with these stones on the board, by a deeper search than any that chose them.
fn chance(kind: GameKind, stones: impl IntoIterator<Item = Cell>) -> f32 {
    let mut position = start(kind, 15);
    stones.into_iter().for_each(|cell| position.play_next(cell.into()).unwrap());
    let chance = gomoku::evaluate(&position, mover(&position), Limit::nodes(STEP_NODES / 2)).unwrap().1;
    if mover(&position) == Seat::First { chance } else { 1.0 - chance }
}

#[test]
fn every_level_takes_legal_steps_down_every_branch_on_any_board() {
    let mut chosen = HashSet::new();
    let boards = [(KINDS[0], 5), (KINDS[0], 25), (KINDS[1], 15), (KINDS[2], 15)];
    for ((kind, size), &level) in boards.into_iter().flat_map(|it| Level::ALL.iter().map(move |level| (it, level))) {
        for seed in 0..12 {
            let mut position = opened(kind, size, &[]);
            assert_eq!(choose_within(&position, Seat::First, level, Limit::nodes(0), seed), None);
            while let Some((choice, cells)) = choose_step_within(&position, level, Limit::nodes(seed % 2 * 3000), seed)
            {
                assert_eq!(position.play_step(choice, &cells), Ok(()), "{level}: {choice:?} {cells:?} in {position:?}");
                chosen.insert((choice, cells.len()));
            }
            assert!(!position.is_in_opening(), "{position:?}");
        }
    }
    // Placing one, two and three stones, and the five other choices.
    assert_eq!(chosen.len(), 8, "{chosen:?}");
}

#[test]
fn the_first_three_stones_vary_and_are_more_even_at_a_higher_level() {
    let empty = opened(GameKind::GOMOKU, 15, &[]);
    let [easy, hard] = [Level::Easy, Level::Hard].map(|level| {
        let openings: HashSet<_> = (0..10).map(|seed| step(&empty, level, seed).1).collect();
        assert_eq!(openings.len(), 10);
        openings.into_iter().map(|stones| (chance(GameKind::GOMOKU, stones) - 0.5).abs()).sum::<f32>() / 10.0
    });
    assert!(hard < 0.06 && hard < easy, "{hard} against {easy}");
}

#[test]
fn the_better_colour_is_taken() {
    let cases: [(GameKind, &[&str], Choice); 6] = [
        (GameKind::GOMOKU, &["h8 a1 i8"], Choice::TakeBlack),
        (GameKind::GOMOKU, &["a1 h8 o15"], Choice::TakeWhite),
        (GameKind::GOMOKU_STANDARD, &["h8 a1 i8", "a15 h9"], Choice::TakeBlack),
        (GameKind::GOMOKU_STANDARD, &["a1 h8 o15", "i8 a15"], Choice::TakeWhite),
        (GameKind::RENJU, &["h8", "h7", "i8", "e11", "i9"], Choice::Swap),
        (GameKind::RENJU, &["h8", "i9", "f6", "j8", "d12"], Choice::Place),
    ];
    for (kind, steps, expected) in cases {
        for (level, seed) in STRONGER_LEVELS.into_iter().zip(0..) {
            assert_eq!(step(&opened(kind, 15, steps), level, seed).0, expected, "{level} after {steps:?}");
        }
    }
}

#[test]
fn a_weak_fourth_stone_is_met_by_ten_offers_that_all_favour_black() {
    let position = opened(GameKind::RENJU, 15, &["h8", "h7", "i8", "e11"]);
    let (choice, offers) = step(&position, Level::Hard, 0);
    assert_eq!((choice, position.check_step(choice, &offers)), (Choice::Offer, Ok(())));
    for offer in offers {
        assert!(chance(GameKind::RENJU, cells("h8 h7 i8 e11").into_iter().chain([offer])) > 0.5, "{offer}");
    }
}

#[test]
fn the_offer_that_is_worst_for_black_is_kept() {
    let mut position = opened(GameKind::RENJU, 15, &["h8", "h7", "i8", "e11"]);
    position.play_step(Choice::Offer, &cells("i9 h9 g8 j8 a1 i7 g9 j9 g7 j7")).unwrap();
    assert_eq!(STRONGER_LEVELS.map(|level| step(&position, level, 0).1), [cells("a1"), cells("a1")]);
}

#[test]
fn a_pass_is_answered_with_a_pass_only_by_the_side_that_is_losing() {
    let answer = |black, white| {
        let mut position = with_stones(GameKind::RENJU, black, white).with_passes();
        position.play_next(Move::pass()).unwrap();
        choose_within(&position, Seat::Second, Level::Hard, Limit::nodes(NODES), 0).unwrap()
    };
    let (four, scattered) = ("g8 h8 i8 j8", "a1 a3 a5 a7");
    assert_eq!(answer(four, scattered), Move::pass());
    assert!(["f8", "k8"].contains(&answer(scattered, four).to_string().as_str()));
}
