use boardwire_games::{Cell, Direction, Layout, Move, Reason, Seat, Turn};

use super::Expected;

/// Takes each snake to be the last so many cells of its path, where the crate moves heads and tails.
pub(super) fn expected(layout: &Layout, history: &[Turn]) -> Expected {
    let length_after = |steps: usize| if steps <= 10 { 1 + steps } else { 11 + (steps - 10) / 3 };
    let steps = history.len();
    let starts = [Cell::new(11, 1), Cell::new(1, layout.cols() - 2)];
    let snakes = [0, 1].map(|seat| {
        let mut path = vec![starts[seat]];
        for turn in history {
            let Cell { row, col } = path[path.len() - 1];
            path.push(match turn[seat].unwrap().direction().unwrap() {
                Direction::Up => Cell::new(row - 1, col),
                Direction::Right => Cell::new(row, col + 1),
                Direction::Down => Cell::new(row + 1, col),
                Direction::Left => Cell::new(row, col - 1),
            });
        }
        path.into_iter().rev().take(length_after(steps)).collect::<Vec<_>>()
    });

    let is_dead =
        |head: Cell| layout.is_wall(head) || snakes.iter().flatten().filter(|&&cell| cell == head).count() > 1;
    let result = match (is_dead(snakes[0][0]), is_dead(snakes[1][0])) {
        (false, false) => None,
        (false, true) => Some((Some(Seat::First), Reason::Collision)),
        (true, false) => Some((Some(Seat::Second), Reason::Collision)),
        (true, true) => Some((None, Reason::Collision)),
    };
    Expected {
        legal_moves: [0, 1].map(|_| Direction::ALL.map(Move::Go).into()),
        cells: layout.clone().into(),
        snakes: Some(snakes),
        forbidden: None,
        grew: Some(steps > 0 && length_after(steps) > length_after(steps - 1)),
        result,
        winning_runs: Vec::new(),
    }
}
