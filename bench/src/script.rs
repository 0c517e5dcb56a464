//! The one game that every pair plays.

use serde::Serialize;

pub(crate) const MOVES: usize = 60;

#[derive(Clone, Copy, Serialize)]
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
