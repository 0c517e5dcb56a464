use boardwire_games::{Cell, Layout, Move, Reason, Seat, Turn};

use super::Expected;

/// Scans the whole board for runs, where the crate looks outward from the last stone.
pub(super) fn expected(layout: &Layout, history: &[Turn], length_wins: fn(usize) -> bool) -> Expected {
    let mut marks = vec![vec!['.'; layout.cols() as usize]; layout.rows() as usize];
    for (index, turn) in history.iter().enumerate() {
        let cell = turn[index % 2].unwrap().cell().unwrap();
        marks[cell.row as usize][cell.col as usize] = ['x', 'o'][index % 2];
    }
    let mark_at = |cell: Cell| marks.get(cell.row as usize).and_then(|row| row.get(cell.col as usize)).copied();

    let mut winner = None;
    let mut winning_runs = Vec::new();
    for first in layout.cells().filter(|&cell| mark_at(cell) != Some('.')) {
        for (down, across) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
            let nth = |n: i32| Cell::new(first.row + n * down, first.col + n * across);
            let length = (0..).take_while(|&n| mark_at(nth(n)) == mark_at(first)).count();
            if length_wins(length) && mark_at(nth(-1)) != mark_at(first) {
                winner = Some(if mark_at(first) == Some('x') { Seat::First } else { Seat::Second });
                winning_runs.push((0..).map(nth).take(length).collect());
            }
        }
    }

    let free: Vec<Move> = layout.cells().filter(|&cell| mark_at(cell) == Some('.')).map(Move::Place).collect();
    let result = match winner {
        Some(_) => Some((winner, Reason::Line)),
        None => free.is_empty().then_some((None, Reason::BoardFull)),
    };
    let mut legal_moves = [Vec::new(), Vec::new()];
    legal_moves[history.len() % 2] = free;
    let cells = marks.iter().map(String::from_iter).collect();
    Expected { legal_moves, cells, snakes: None, forbidden: None, grew: None, result, winning_runs }
}
