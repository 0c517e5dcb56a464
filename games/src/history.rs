//! A game's turns, packed into a few bytes each. A [`Turn`] has room for two actions, and takes 200.

use std::iter::from_fn;
use std::sync::OnceLock;

use crate::action::{self, Action};
use crate::cell::{Cell, Direction};
use crate::moves::{Move, Turn};

// Each seat's move begins with a tag. One from 1 to `action::MAX_BYTES` is the length of the action that follows.
const NO_MOVE: u8 = 0;
/// The row and the column follow.
const CELL: u8 = action::MAX_BYTES as u8 + 1;
/// The index in [`Direction::ALL`] follows.
const DIRECTION: u8 = CELL + 1;

#[derive(Debug, Default)]
pub(crate) struct History {
    packed: Vec<u8>,
    length: u32,
    /// Where the last turn begins in `packed`.
    last: u32,
    /// Made only for a caller that wants a slice.
    unpacked: OnceLock<Vec<Turn>>,
}

impl History {
    pub(crate) fn len(&self) -> u32 {
        self.length
    }

    /// The turn's cells must be on a board.
    pub(crate) fn push(&mut self, turn: Turn) {
        (self.last, self.length) = (self.packed.len() as u32, self.length + 1);
        for chosen in &turn {
            match chosen {
                None => self.packed.push(NO_MOVE),
                Some(Move::Place(cell)) => self.packed.extend([CELL, cell.row as u8, cell.col as u8]),
                Some(Move::Go(direction)) => self.packed.extend([DIRECTION, *direction as u8]),
                Some(Move::Action(action)) => {
                    self.packed.push(action.as_bytes().len() as u8);
                    self.packed.extend(action.as_bytes());
                }
            }
        }
        if let Some(unpacked) = self.unpacked.get_mut() {
            unpacked.push(turn);
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Turn> {
        let mut rest = self.packed.as_slice();
        from_fn(move || take_turn(&mut rest))
    }

    pub(crate) fn last(&self) -> Option<Turn> {
        take_turn(&mut &self.packed[self.last as usize..])
    }

    pub(crate) fn as_slice(&self) -> &[Turn] {
        self.unpacked.get_or_init(|| self.iter().collect())
    }
}

fn take_turn(rest: &mut &[u8]) -> Option<Turn> {
    (!rest.is_empty()).then(|| [take_move(rest), take_move(rest)])
}

fn take_move(rest: &mut &[u8]) -> Option<Move> {
    let mut take = |count| rest.split_off(..count);
    match take(1)?[0] {
        NO_MOVE => None,
        CELL => take(2).map(|cell| Cell::new(cell[0].into(), cell[1].into()).into()),
        DIRECTION => take(1).map(|index| Direction::ALL[usize::from(index[0])].into()),
        length => take(length.into()).map(|text| Action::from_bytes(text).into()),
    }
}

impl Clone for History {
    fn clone(&self) -> History {
        History { packed: self.packed.clone(), unpacked: OnceLock::new(), ..*self }
    }
}

impl PartialEq for History {
    fn eq(&self, other: &History) -> bool {
        self.packed == other.packed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_move_comes_back_in_either_seat() {
        let actions = ["1".into(), "🎲".repeat(24)].map(|text: String| Move::Action(text.parse().unwrap()));
        let cells = [Cell::new(0, 0), Cell::new(25, 3)].map(Move::Place);
        let moves = actions.into_iter().chain(cells).chain(Direction::ALL.map(Move::Go)).map(Some).chain([None]);
        let (mut history, mut expected) = (History::default(), Vec::new());
        assert_eq!(history.last(), None);
        for turn in moves.clone().flat_map(|first| moves.clone().map(move |second| [first, second])) {
            history.push(turn);
            expected.push(turn);
            assert_eq!((history.last(), history.as_slice()), (Some(turn), expected.as_slice()));
        }
        assert_eq!(history.clone().as_slice(), expected);
    }
}
