//! The games that every pair plays.

use serde::{Deserialize, Serialize};

pub(crate) const MOVES: usize = 60;
/// The seat that wins either game, with its last move.
pub(crate) const WINNER: usize = 1;
/// The columns of a 40-move game of Connect Four.
pub(crate) const CONNECT_FOUR: &str = "6517257434614136756642262124334332117775";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cell {
    pub row: usize,
    pub col: usize,
}

/// Stones in pairs, which never make five, until white's last five moves win along the bottom row. So a server's
/// cost of ending and recording a game is in the measure too.
pub(crate) fn script() -> Vec<Cell> {
    let filler = |seat| {
        let cells = (0..15 * 15).map(|index| Cell { row: index / 15, col: index % 15 });
        cells.filter(move |cell| (cell.col / 2 + cell.row) % 2 == seat)
    };
    let white = filler(1).take(MOVES / 2 - 5).chain((0..5).map(|col| Cell { row: 14, col }));
    filler(0).zip(white).flat_map(<[Cell; 2]>::from).collect()
}

#[cfg(test)]
mod tests {
    use boardwire_games::{GameKind, Position, Seat};

    use super::*;

    #[test]
    fn the_script_is_legal_and_ends_on_its_last_move() {
        let mut position = Position::new(GameKind::GOMOKU, GameKind::GOMOKU.layout(None, 0).unwrap()).unwrap();
        for Cell { row, col } in script() {
            position.play_next(boardwire_games::Cell::new(row as i32, col as i32).into()).unwrap();
        }
        assert_eq!((position.history().len(), position.outcome().unwrap().winner), (MOVES, Some(Seat::Second)));
    }
}
