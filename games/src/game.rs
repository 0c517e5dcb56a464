use std::fmt::Debug;

use crate::board::{Board, Layout, LayoutError};
use crate::cell::Cell;
use crate::moves::{Move, Turn};
use crate::outcome::Outcome;
use crate::renju::Foul;
use crate::seat::Seat;

/// What is true of a kind of game before any move, and how to start one.
pub(crate) trait Rules: Sync {
    fn is_simultaneous(&self) -> bool;

    fn check_form(&self, chosen: Move) -> Result<(), IllegalMove>;

    fn layout(&self, size: Option<u32>, seed: u64) -> Result<Layout, LayoutError>;

    fn start(&self, layout: &Layout) -> Result<Box<dyn Game>, LayoutError>;
}

/// A game in play. It sees only whole turns, so it cannot leak a move that is still secret.
///
/// [`Position`](crate::Position) is the only caller. It asks about moves only while the game is on and only for
/// awaited seats, and advances only on moves that passed `check`.
pub(crate) trait Game: Debug + Send + Sync {
    fn awaits(&self, seat: Seat) -> bool;

    fn check(&self, chosen: Move) -> Result<(), IllegalMove>;

    fn legal_moves(&self) -> Vec<Move>;

    /// Plays a turn, and says how the game ended if it did.
    fn advance(&mut self, turn: Turn) -> Option<Outcome>;

    fn board(&self) -> Board;

    /// Whether the last turn made the pieces longer, in games where they grow.
    fn grew(&self) -> Option<bool> {
        None
    }

    /// The empty cells that the awaited seat may not play, on turns when the rules forbid any.
    fn forbidden(&self) -> Option<Vec<Cell>> {
        None
    }

    fn boxed_clone(&self) -> Box<dyn Game>;
}

impl Clone for Box<dyn Game> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// A direction was played in a game of stones.
    #[error(r#"a move in this game is a cell, such as {{"row":0,"col":0}}"#)]
    CellExpected,
    /// A cell was played in a snake game.
    #[error("a move in this game is up, right, down or left")]
    DirectionExpected,
    /// The rules have already ended the game.
    #[error("the game is over")]
    GameOver,
    /// The seat is not to move.
    #[error("it is not your turn")]
    NotYourTurn,
    /// The turn has no move for a seat that is to move.
    #[error("a seat that is to move has no move")]
    Missing,
    /// The cell is not on the board.
    #[error("that cell is off the {rows}×{cols} board")]
    OffBoard {
        /// The board's height.
        rows: i32,
        /// The board's width.
        cols: i32,
    },
    /// The cell already holds a stone.
    #[error("{0} is already taken")]
    CellTaken(Cell),
    /// Renju forbids black to play on the cell.
    #[error("{0} is forbidden for black: it makes {1}")]
    Forbidden(Cell, Foul),
}
