use std::fmt;

use schemars::JsonSchema;
use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{self, MapAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::action::Action;
use crate::cell::{Cell, Coordinate, Direction};

/// What one seat does on a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Move {
    /// Puts a stone on a cell.
    Place(Cell),
    /// Moves a snake's head one step.
    Go(Direction),
    /// Does something in a game file, or is a [pass](Move::pass).
    Action(Action),
}

/// Each seat's move on one turn, `None` for a seat that was not awaited.
pub type Turn = [Option<Move>; 2];

impl Move {
    /// Places no stone, in renju with an opening rule. In JSON it is `{"action":"pass"}`.
    pub fn pass() -> Move {
        Move::Action(Action::from_bytes(b"pass"))
    }

    /// The cell, if this move places a stone.
    pub fn cell(self) -> Option<Cell> {
        if let Move::Place(cell) = self { Some(cell) } else { None }
    }

    /// The direction, if this is a snake's move.
    pub fn direction(self) -> Option<Direction> {
        if let Move::Go(direction) = self { Some(direction) } else { None }
    }

    /// The action, if this is a move in a game file.
    pub fn action(self) -> Option<Action> {
        if let Move::Action(action) = self { Some(action) } else { None }
    }
}

impl From<Cell> for Move {
    fn from(cell: Cell) -> Move {
        Move::Place(cell)
    }
}

impl From<Direction> for Move {
    fn from(direction: Direction) -> Move {
        Move::Go(direction)
    }
}

impl From<Action> for Move {
    fn from(action: Action) -> Move {
        Move::Action(action)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Place(cell) => cell.fmt(f),
            Move::Go(direction) => direction.fmt(f),
            Move::Action(action) => action.fmt(f),
        }
    }
}

#[derive(Deserialize)]
struct MoveFields {
    row: Option<Coordinate>,
    col: Option<Coordinate>,
    /// Any value, because a cell may have other fields, and they are ignored.
    action: Option<Value>,
}

// Written out because a derived untagged enum reports only that no variant matched.
impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Move, D::Error> {
        struct AnyMove;

        impl<'de> Visitor<'de> for AnyMove {
            type Value = Move;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(
                    r#"a cell such as {"row":7,"col":7} or a direction such as "up", or in a game file {"action":"3"}"#,
                )
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Move, E> {
                let direction = Direction::deserialize(StrDeserializer::<E>::new(text));
                direction.map(Move::Go).map_err(|_| E::invalid_value(Unexpected::Str(text), &self))
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Move, A::Error> {
                match MoveFields::deserialize(MapAccessDeserializer::new(map))? {
                    MoveFields { row: Some(row), col: Some(col), .. } => Ok(Cell::new(row.0, col.0).into()),
                    MoveFields { action: Some(Value::String(text)), .. } => {
                        text.parse().map(Move::Action).map_err(de::Error::custom)
                    }
                    MoveFields { action: Some(_), .. } => Err(de::Error::custom("an action is a string")),
                    MoveFields { row, .. } => Err(de::Error::missing_field(if row.is_none() { "row" } else { "col" })),
                }
            }
        }

        deserializer.deserialize_any(AnyMove)
    }
}
