use boardwire_games::{Cell, Foul, GameKind, IllegalMove, Outcome, Position, Reason, Seat};
use serde::Deserialize;

use crate::start;

fn cells(names: &str) -> Vec<Cell> {
    names.split_whitespace().map(|name| GameKind::RENJU.parse_move(name).unwrap().cell().unwrap()).collect()
}

/// `seat` plays `stones` and is to move again. The other seat answers harmlessly along the bottom edge.
fn after(seat: Seat, stones: &str) -> Position {
    let mut position = start(GameKind::RENJU, None);
    let mut stones = cells(stones).into_iter();
    let mut harmless = (0..8).map(|n| Cell::new(14, 2 * n));
    while let Some(cell) = if position.awaits(seat) { stones.next() } else { harmless.next() } {
        position.play_next(cell.into()).unwrap();
    }
    position
}

fn foul_at_h8(black: &str) -> Option<Foul> {
    match after(Seat::First, black).check(Seat::First, Cell::new(7, 7).into()) {
        Err(IllegalMove::Forbidden(_, foul)) => Some(foul),
        verdict => verdict.map(|()| None).unwrap(),
    }
}

#[test]
fn each_foul_is_named() {
    assert_eq!(foul_at_h8("f8 g8 h6 h7"), Some(Foul::DoubleThree));
    assert_eq!(foul_at_h8("e8 f8 g8 h5 h6 h7"), Some(Foul::DoubleFour));
    assert_eq!(foul_at_h8("e8 f8 g8 i8 j8"), Some(Foul::Overline));
    let refusal = IllegalMove::Forbidden(Cell::new(7, 7), Foul::DoubleThree);
    assert_eq!(refusal.to_string(), "h8 is forbidden for black: it makes two open threes");
}

#[test]
fn two_fours_may_lie_on_one_line() {
    for black in ["e8 g8 i8 k8", "e8 f8 i8 k8 l8", "d8 e8 f8 j8 k8 l8"] {
        assert_eq!(foul_at_h8(black), Some(Foul::DoubleFour), "{black}");
    }
}

#[test]
fn a_four_with_a_three_is_allowed_and_five_excuses_any_foul() {
    assert_eq!(foul_at_h8("e8 f8 g8 h6 h7"), None);
    assert_eq!(foul_at_h8("d8 e8 f8 g8 h6 h7 g7 f6"), None);
}

#[test]
fn a_three_that_could_only_become_an_overline_is_not_open() {
    assert_eq!(foul_at_h8("c8 f8 g8 k8 h6 h7"), None);
}

#[test]
fn white_has_no_fouls_and_wins_with_an_overline() {
    let mut position = after(Seat::Second, "e8 f8 g8 i8 j8");
    assert_eq!(position.board().forbidden, None);
    position.play_next(Cell::new(7, 7).into()).unwrap();
    assert_eq!(position.outcome().unwrap().line, Some(cells("e8 f8 g8 h8 i8 j8")));
    assert_eq!(position.board().forbidden, None);
}

#[test]
fn the_game_is_drawn_when_black_has_only_forbidden_points_left() {
    // Pairs of stones in a brick pattern make no long run, except for the overline that d1 would complete.
    let mut rows: Vec<String> = (0..15).map(|row| "xxoo".repeat(5)[row % 2 * 2..][..15].into()).collect();
    rows[0] = "xxx.xxooooxoxoo".into();
    let stones = |mark: u8| {
        let cells = (0..225).map(|index| Cell::new(index / 15, index % 15));
        cells.filter(|cell| rows[cell.row as usize].as_bytes()[cell.col as usize] == mark).collect::<Vec<_>>()
    };
    let mut position = start(GameKind::RENJU, None);
    for (black, white) in stones(b'x').into_iter().zip(stones(b'o')) {
        [black, white].into_iter().for_each(|cell| position.play_next(cell.into()).unwrap());
    }
    assert_eq!((position.turn(), position.outcome()), (224, Some(&Outcome::new(None, Reason::BoardFull))));
}

/// The positions come from random play. Rapfi's and Piskvork's checkers agree on each.
#[test]
fn forbidden_points_match_those_of_other_programs() {
    #[derive(Deserialize)]
    struct Case {
        moves: Vec<(i32, i32)>,
        forbidden: Vec<(i32, i32)>,
    }

    for line in include_str!("../data/renju-forbidden.jsonl").lines() {
        let Case { moves, mut forbidden } = serde_json::from_str(line).unwrap();
        let mut position = start(GameKind::RENJU, None);
        moves.into_iter().for_each(|(row, col)| position.play_next(Cell::new(row, col).into()).unwrap());
        forbidden.sort();
        let expected = forbidden.into_iter().map(|(row, col)| Cell::new(row, col)).collect();
        assert_eq!(position.board().forbidden, Some(expected), "{line}");
    }
}
