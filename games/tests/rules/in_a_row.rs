use boardwire_games::{Cell, Direction, GameKind, IllegalMove, Layout, LayoutError, Position, Seat};

use crate::start;

const GOMOKUS: [GameKind; 2] = [GameKind::GOMOKU, GameKind::GOMOKU_STANDARD];

/// Black plays `stones` in order, while white answers harmlessly along the bottom edge.
fn after_black_plays(kind: GameKind, stones: impl IntoIterator<Item = Cell>) -> Position {
    let mut position = start(kind, Some(25));
    for (stone, count) in stones.into_iter().zip(0..) {
        if count > 0 {
            position.play_next(Cell::new(24, 2 * count).into()).unwrap();
        }
        position.play_next(stone.into()).unwrap();
    }
    position
}

fn winning_line(position: &Position) -> Option<Vec<Cell>> {
    position.outcome()?.line.clone()
}

fn in_top_row(cols: impl IntoIterator<Item = i32>) -> Vec<Cell> {
    cols.into_iter().map(|col| Cell::new(0, col)).collect()
}

#[test]
fn five_wins_on_every_axis_wherever_the_last_stone_falls() {
    for kind in GOMOKUS {
        for (down, across) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
            let run: Vec<Cell> = (0..5).map(|n| Cell::new(n * down, 4 + n * across)).collect();
            for last in 0..5 {
                let mut order = run.clone();
                order.swap(last, 4);
                let position = after_black_plays(kind, order);
                assert_eq!(position.outcome().unwrap().winner, Some(Seat::First));
                assert_eq!(winning_line(&position).unwrap(), run);
            }
        }
    }
}

#[test]
fn an_overline_wins_whole_in_freestyle_and_not_at_all_in_standard() {
    let six = in_top_row([0, 1, 2, 4, 5, 3]);
    assert_eq!(winning_line(&after_black_plays(GameKind::GOMOKU, six.clone())), Some(in_top_row(0..6)));
    assert_eq!(after_black_plays(GameKind::GOMOKU_STANDARD, six).outcome(), None);
}

#[test]
fn a_stone_that_makes_both_an_overline_and_a_five_wins_in_standard() {
    let column: Vec<Cell> = (0..5).map(|row| Cell::new(row, 3)).collect();
    let stones = in_top_row([0, 1, 2, 4, 5]).into_iter().chain(column.iter().rev().copied());
    assert_eq!(winning_line(&after_black_plays(GameKind::GOMOKU_STANDARD, stones)), Some(column));
}

#[test]
fn a_run_does_not_wrap_round_the_edge() {
    let stones = in_top_row(22..25).into_iter().chain([Cell::new(1, 0), Cell::new(1, 1)]);
    assert_eq!(after_black_plays(GameKind::GOMOKU, stones).outcome(), None);
}

#[test]
fn a_refusal_names_its_cause() {
    let centre = Cell::new(7, 7);
    let mut position = start(GameKind::GOMOKU, None);
    position.play_next(centre.into()).unwrap();
    assert_eq!(position.check(Seat::First, centre.into()), Err(IllegalMove::NotYourTurn));
    assert_eq!(position.check(Seat::Second, centre.into()), Err(IllegalMove::CellTaken(centre)));
    assert_eq!(position.check(Seat::Second, Direction::Up.into()), Err(IllegalMove::CellExpected));
    for cell in [Cell::new(-1, 0), Cell::new(0, 15), Cell::new(i32::MAX, i32::MIN)] {
        assert_eq!(position.check(Seat::Second, cell.into()), Err(IllegalMove::OffBoard { rows: 15, cols: 15 }));
    }
}

#[test]
fn only_gomoku_has_a_choice_of_sizes() {
    for kind in GOMOKUS {
        let side = |size| kind.layout(size, 0).map(|layout| layout.rows());
        assert_eq!([None, Some(5), Some(25)].map(side), [Ok(15), Ok(5), Ok(25)]);
        assert_eq!([Some(4), Some(26)].map(side), [Err(LayoutError::SizeOutOfRange { min: 5, max: 25 }); 2]);
    }
    for kind in [GameKind::TIC_TAC_TOE, GameKind::RENJU, GameKind::SNAKE, GameKind::SNAKE_WIDE] {
        assert_eq!(kind.layout(Some(9), 0), Err(LayoutError::FixedSize));
    }
}

#[test]
fn a_board_with_walls_or_unequal_sides_is_refused() {
    for rows in [["...", ".#.", "..."], ["....", "....", "...."]] {
        let layout = Layout::try_from(rows.map(String::from).to_vec()).unwrap();
        assert_eq!(Position::new(GameKind::TIC_TAC_TOE, layout), Err(LayoutError::Shape));
    }
}
