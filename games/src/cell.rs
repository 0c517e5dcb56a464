use std::fmt;

use schemars::JsonSchema;
use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// A point counted from 0 at the top left. It may lie off the board: only a position can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Cell {
    /// Counted from 0 at the top.
    #[serde(deserialize_with = "any_integer")]
    pub row: i32,
    /// Counted from 0 at the left.
    #[serde(deserialize_with = "any_integer")]
    pub col: i32,
}

/// A row or a column, read as a [`Cell`] reads its own.
#[derive(Deserialize)]
#[serde(transparent)]
pub(crate) struct Coordinate(#[serde(deserialize_with = "any_integer")] pub i32);

impl Cell {
    /// The cell at `row` and `col`, which are not checked against any board.
    pub const fn new(row: i32, col: i32) -> Cell {
        Cell { row, col }
    }

    /// The neighbouring cell in `direction`.
    ///
    /// ```
    /// use boardwire_games::{Cell, Direction};
    ///
    /// let centre = Cell::new(7, 7);
    /// assert_eq!(centre.to_string(), "h8");
    /// assert_eq!(centre.step(Direction::Up), Cell::new(6, 7));
    /// ```
    pub fn step(self, direction: Direction) -> Cell {
        self.shifted(match direction {
            Direction::Up => (-1, 0),
            Direction::Right => (0, 1),
            Direction::Down => (1, 0),
            Direction::Left => (0, -1),
        })
    }

    pub(crate) fn shifted(self, (rows, cols): (i32, i32)) -> Cell {
        Cell::new(self.row.saturating_add(rows), self.col.saturating_add(cols))
    }
}

/// The name people use, such as `h8`.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match u8::try_from(self.col) {
            Ok(col @ 0..26) if self.row >= 0 => write!(f, "{}{}", char::from(b'a' + col), i64::from(self.row) + 1),
            _ => write!(f, "({}, {})", self.row, self.col),
        }
    }
}

/// Saturates, so that a huge coordinate is a cell off the board and not a malformed message.
fn any_integer<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i32, D::Error> {
    struct Saturating;

    impl Visitor<'_> for Saturating {
        type Value = i32;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an integer")
        }

        fn visit_i64<E>(self, value: i64) -> Result<i32, E> {
            Ok(value.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
        }

        fn visit_u64<E>(self, value: u64) -> Result<i32, E> {
            Ok(i32::try_from(value).unwrap_or(i32::MAX))
        }

        fn visit_f64<E: de::Error>(self, value: f64) -> Result<i32, E> {
            if value.fract() == 0.0 {
                Ok(value as i32)
            } else {
                Err(E::invalid_type(de::Unexpected::Float(value), &self))
            }
        }
    }

    deserializer.deserialize_i64(Saturating)
}

/// Where a snake goes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Away from column 0.
    Right,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
}

impl Direction {
    /// The four directions, clockwise from up.
    pub const ALL: [Direction; 4] = [Direction::Up, Direction::Right, Direction::Down, Direction::Left];

    /// The direction that undoes a step in this one.
    pub const fn opposite(self) -> Direction {
        Direction::ALL[(self as usize + 2) % 4]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["up", "right", "down", "left"][*self as usize])
    }
}
