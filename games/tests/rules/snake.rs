//! The fine points of a step, on a map with no inner walls. The starts are (11, 1) and (1, 11).

use boardwire_games::{Cell, Direction, GameKind, Layout, Move, Position, Reason, Seat};

/// Plays each seat's moves, written with the letters `urdl`. Only the last step may end the game.
fn after(first: &str, second: &str) -> Position {
    let row = |row| if row % 12 == 0 { "#############" } else { "#...........#" }.to_owned();
    let layout = Layout::try_from((0..13).map(row).collect::<Vec<_>>()).unwrap();
    let mut position = Position::new(GameKind::SNAKE, layout).unwrap();
    let go = |letter| Some(Move::Go(Direction::ALL["urdl".find(letter).unwrap()]));
    assert_eq!(first.len(), second.len());
    for (first, second) in first.chars().zip(second.chars()) {
        position.play([go(first), go(second)]).unwrap();
    }
    position
}

fn winner(position: &Position) -> Option<Seat> {
    let outcome = position.outcome().expect("the game should be over");
    assert_eq!(outcome.reason, Reason::Collision);
    outcome.winner
}

fn snake(position: &Position, seat: Seat) -> Vec<Cell> {
    position.board().snakes.unwrap()[seat].clone()
}

#[test]
fn snakes_grow_for_ten_steps_and_then_on_every_third() {
    let (first, second) = ("rrrrrrrrrrulllllllll", "lllllllllldrrrrrrrrr");
    let length_after = |steps| snake(&after(&first[..steps], &second[..steps]), Seat::First).len();
    let lengths: Vec<usize> = (0..=20).map(length_after).collect();
    assert_eq!(lengths, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 11, 11, 12, 12, 12, 13, 13, 13, 14, 14]);
}

#[test]
fn one_crash_loses_and_two_draw() {
    assert_eq!(winner(&after("l", "l")), Some(Seat::Second));
    assert_eq!(winner(&after("u", "u")), Some(Seat::First));
    assert_eq!(winner(&after("d", "r")), None);
}

#[test]
fn reversing_into_the_neck_is_legal_and_fatal() {
    assert_eq!(winner(&after("ud", "ll")), Some(Seat::Second));
}

#[test]
fn a_cell_that_the_tail_has_just_left_is_safe() {
    // A loop of twelve cells, closed on step 14 by a snake of twelve.
    let (first, second) = ("rrrrruuulllddd", "lllllllllldrrr");
    let tail = snake(&after(&first[..13], &second[..13]), Seat::First).pop();
    let position = after(first, second);
    assert_eq!(Some(snake(&position, Seat::First)[0]), tail);
    assert_eq!(position.outcome(), None);
}

#[test]
fn the_tail_is_fatal_on_a_growing_step() {
    // The same loop, closed on step 16.
    assert_eq!(winner(&after("rrrrrrruuulllddd", "lllllllllldrrrrr")), Some(Seat::Second));
}

#[test]
fn a_cell_that_the_other_tail_has_just_left_is_safe() {
    // The second snake reaches (5, 1) on step 20, as the first one leaves it.
    let (first, second) = ("uuuuuuuuuurrrrrrrrrd", "dddddddllllllllluuul");
    let tail = snake(&after(&first[..19], &second[..19]), Seat::First).pop();
    let position = after(first, second);
    assert_eq!(Some(snake(&position, Seat::Second)[0]), tail);
    assert_eq!(position.outcome(), None);
}

#[test]
fn two_heads_in_one_cell_both_die() {
    assert_eq!(winner(&after("uuuuurrrrr", "dddddlllll")), None);
}

#[test]
fn a_snake_that_dies_still_blocks_on_that_step() {
    // The first snake runs into the top wall just as the second runs into its side.
    let (first, second) = ("uuuuuuuuuuu", "dllllllllll");
    assert_eq!(winner(&after(first, second)), None);
    assert_eq!(winner(&after(first, "dllllllllld")), Some(Seat::Second));
}
