//! The two ways to number a board's rows.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::cell::Cell;
use crate::game::IllegalMove;

/// Where row 1 is in a cell's name. A [`Cell`] itself always counts from the top.
///
/// ```
/// use boardwire_games::{Cell, Rows};
///
/// let corner = Cell::new(14, 0);
/// assert_eq!(Rows::Bottom.renumber(corner, 15).to_string(), "a1");
/// assert_eq!(Rows::Top.renumber(corner, 15).to_string(), "a15");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Rows {
    /// As in messages and most engines' files.
    #[default]
    Top,
    /// As in books on gomoku and renju.
    Bottom,
}

impl Rows {
    /// Turns a cell on a board `height` high into the one that displays as its name. It also turns a name that was
    /// read as a cell into the cell that was meant.
    pub fn renumber(self, cell: Cell, height: i32) -> Cell {
        match self {
            Rows::Top => cell,
            Rows::Bottom => Cell::new((height - 1).saturating_sub(cell.row), cell.col),
        }
    }

    /// The same refusal, with any cell in its message named this way.
    pub fn renumber_refusal(self, illegal: IllegalMove, height: i32) -> IllegalMove {
        match illegal {
            IllegalMove::CellTaken(cell) => IllegalMove::CellTaken(self.renumber(cell, height)),
            IllegalMove::Forbidden(cell, foul) => IllegalMove::Forbidden(self.renumber(cell, height), foul),
            other => other,
        }
    }

    /// The other way.
    pub const fn other(self) -> Rows {
        match self {
            Rows::Top => Rows::Bottom,
            Rows::Bottom => Rows::Top,
        }
    }
}
