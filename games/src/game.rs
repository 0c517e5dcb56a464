use std::any::Any;
use std::fmt::Debug;

use crate::board::{Board, Layout, LayoutError};
use crate::cell::Cell;
use crate::game_file::GameFault;
use crate::history::History;
use crate::moves::{Move, Turn};
use crate::outcome::Outcome;
use crate::picture::Picture;
use crate::renju::Foul;
use crate::seat::Seat;
use crate::seed::Seed;
use crate::view::View;

/// What is true of a kind of game before any move, and how to start one.
pub(crate) trait Rules: Sync {
    fn is_simultaneous(&self) -> bool;

    fn check_form(&self, chosen: Move) -> Result<(), IllegalMove>;

    fn layout(&self, size: Option<u32>, seed: u64) -> Result<Layout, LayoutError>;

    /// All chance in the game follows from `seed`.
    fn start(&'static self, layout: &Layout, seed: Seed) -> Result<Box<dyn Game>, LayoutError>;
}

/// A game in play. It sees only whole turns, so it cannot leak a move that is still secret.
///
/// [`Position`](crate::Position) is the only caller. It asks about moves only while the game is on and only for
/// awaited seats, and advances only on moves that passed `check`.
pub(crate) trait Game: Any + Debug + Send + Sync {
    /// Called once, before anything else. It says how the game ended, if it is over before it begins.
    fn set_up(&mut self) -> Result<Option<Outcome>, GameFault> {
        Ok(None)
    }

    fn awaits(&self, seat: Seat) -> bool;

    fn check(&self, seat: Seat, chosen: Move) -> Result<(), IllegalMove>;

    fn legal_moves(&self, seat: Seat) -> Vec<Move>;

    /// Plays a turn, and says how the game ended if it did. After a fault the game is as it was.
    fn advance(&mut self, turn: Turn) -> Result<Option<Outcome>, GameFault>;

    fn board(&self) -> Board;

    /// What a seat, or with `None` a spectator, may know, in a game whose board does not say it all.
    fn view(&self, _viewer: Option<Seat>) -> Option<&View> {
        None
    }

    fn picture(&self, _viewer: Option<Seat>) -> Option<&Picture> {
        None
    }

    /// What others are told of each move, in a game where that is not the move itself.
    fn public_history(&self) -> Option<&History> {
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
    /// A cell or a direction was played in a game file.
    #[error(r#"a move in this game is an action, such as {{"action":"3"}}"#)]
    ActionExpected,
    /// The action is not among those that the game file allows now.
    #[error("that is not one of your legal moves")]
    NotLegal,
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
    /// A pass was played in a game that has none.
    #[error("only renju with an opening rule has passes")]
    NoPasses,
    /// A pass was played in place of Taraguchi-10's last stone.
    #[error("white must play the sixth stone before anyone may pass")]
    EarlyPass,
    /// A move was played before the opening rule's steps were over.
    #[error("the opening is not over, so a step of it is awaited, and not a move")]
    StepExpected,
    /// A step was taken when no opening rule awaits one.
    #[error("no step of an opening is awaited")]
    MoveExpected,
    /// The opening rule does not allow that choice now.
    #[error("that is not one of your choices at this step")]
    NoSuchChoice,
    /// The step does not name this many cells.
    #[error("the number of cells for that choice is {0}")]
    CellCount(u8),
    /// The cell is outside the central square with this side.
    #[error("that stone must be in the central {0}×{0} square")]
    OutsideArea(u8),
    /// The cell that was picked is not one of the offers.
    #[error("that is not one of the ten offers")]
    NotOffered,
    /// A symmetry of the position maps one offer to another.
    #[error("two offers are alike: a reflection or a rotation of the position makes one the other")]
    AlikeOffers,
}
