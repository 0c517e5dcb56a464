use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::cell::Cell;
use crate::seat::Seat;

const EMPTY: char = '.';
const WALL: char = '#';
const STONES: [char; 2] = ['x', 'o'];

/// A picture of a position: all that a client needs to draw it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Board {
    /// One string per row: `.` empty, `x` seat 0, `o` seat 1, `#` wall. A game file has no rows.
    pub cells: Vec<String>,
    /// Each seat's snake, head first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub snakes: Option<[Vec<Cell>; 2]>,
    /// In renju, when black is to move: the points that black may not play.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forbidden: Option<Vec<Cell>>,
}

impl Board {
    pub(crate) fn draw(layout: &Layout, stone_at: impl Fn(Cell) -> Option<Seat>) -> Board {
        let mark = |cell| if layout.is_wall(cell) { WALL } else { stone_at(cell).map_or(EMPTY, |seat| STONES[seat]) };
        let row = |row| (0..layout.cols).map(|col| mark(Cell::new(row, col))).collect();
        Board { cells: (0..layout.rows).map(row).collect(), snakes: None, forbidden: None }
    }

    /// Whose stone is on `cell`. `None` for an empty cell, a wall or a cell off the board.
    pub fn stone_at(&self, cell: Cell) -> Option<Seat> {
        let row = self.cells.get(usize::try_from(cell.row).ok()?)?;
        let mark = char::from(*row.as_bytes().get(usize::try_from(cell.col).ok()?)?);
        Seat::BOTH.into_iter().find(|&seat| STONES[seat] == mark)
    }

    /// The board as it was before the first move.
    pub fn layout(&self) -> Result<Layout, LayoutError> {
        Layout::parse(&self.cells)
    }
}

/// A board's size and walls, which no move changes. In JSON it is the `cells` of the empty board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<String>", try_from = "Vec<String>")]
pub struct Layout {
    rows: i32,
    cols: i32,
    /// One bit per column for each row; empty when there are no walls.
    walls: Vec<u32>,
}

impl Layout {
    /// Columns are named `a` to `z`.
    const MAX_SIDE: usize = 26;

    pub(crate) const fn open(rows: i32, cols: i32) -> Layout {
        Layout { rows, cols, walls: Vec::new() }
    }

    fn parse(cells: &[String]) -> Result<Layout, LayoutError> {
        if cells.is_empty() {
            return Ok(Layout::open(0, 0));
        }
        let cols = cells.first().map_or(0, String::len);
        let sides_fit = [cells.len(), cols].iter().all(|side| (1..=Layout::MAX_SIDE).contains(side));
        if !sides_fit || cells.iter().any(|row| row.len() != cols) {
            return Err(LayoutError::Shape);
        }
        let mut layout = Layout::open(cells.len() as i32, cols as i32);
        for cell in layout.cells() {
            if char::from(cells[cell.row as usize].as_bytes()[cell.col as usize]) == WALL {
                layout.add_wall(cell);
            }
        }
        Ok(layout)
    }

    /// The board's height, including any outer wall.
    pub fn rows(&self) -> i32 {
        self.rows
    }

    /// The board's width, including any outer wall.
    pub fn cols(&self) -> i32 {
        self.cols
    }

    /// Whether `cell` is on the board, as a wall or not.
    pub fn contains(&self, cell: Cell) -> bool {
        (0..self.rows).contains(&cell.row) && (0..self.cols).contains(&cell.col)
    }

    /// Whether `cell` is a wall. A cell off the board is not.
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.contains(cell) && self.walls.get(cell.row as usize).is_some_and(|row| row >> cell.col & 1 == 1)
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)))
    }

    pub(crate) fn is_free(&self, cell: Cell) -> bool {
        self.contains(cell) && !self.is_wall(cell)
    }

    pub(crate) fn add_wall(&mut self, cell: Cell) {
        self.walls.resize(self.rows as usize, 0);
        self.walls[cell.row as usize] |= 1 << cell.col;
    }
}

impl From<Layout> for Vec<String> {
    fn from(layout: Layout) -> Vec<String> {
        Board::draw(&layout, |_| None).cells
    }
}

impl TryFrom<Vec<String>> for Layout {
    type Error = LayoutError;

    fn try_from(cells: Vec<String>) -> Result<Layout, LayoutError> {
        Layout::parse(&cells)
    }
}

/// Why a game cannot be played on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LayoutError {
    /// The size is not one that the game allows.
    #[error("size must be from {min} to {max}")]
    SizeOutOfRange {
        /// The smallest size allowed.
        min: u32,
        /// The largest size allowed.
        max: u32,
    },
    /// A size was asked for in a game that has only one.
    #[error("size cannot be changed in this game")]
    FixedSize,
    /// The rows are uneven, or the dimensions or the walls are not the game's.
    #[error("the board's shape does not fit the game")]
    Shape,
}
