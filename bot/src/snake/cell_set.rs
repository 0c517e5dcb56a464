use std::array;

use boardwire_games::Cell;

const SIDE: usize = u16::BITS as usize;

/// Cells of a board up to 16×16, one word a row, so that a flood advances on all its fronts at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct CellSet([u16; SIDE]);

impl CellSet {
    pub(super) fn contains(&self, cell: Cell) -> bool {
        locate(cell).is_some_and(|(row, bit)| self.0[row] & bit != 0)
    }

    pub(super) fn set(&mut self, cell: Cell, is_member: bool) {
        if let Some((row, bit)) = locate(cell) {
            self.0[row] = if is_member { self.0[row] | bit } else { self.0[row] & !bit };
        }
    }

    pub(super) fn len(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    pub(super) fn is_empty(&self) -> bool {
        *self == CellSet::default()
    }

    pub(super) fn without(&self, other: &CellSet) -> CellSet {
        CellSet(array::from_fn(|row| self.0[row] & !other.0[row]))
    }

    /// The cells of `within` that are one step from a cell of this set.
    pub(super) fn neighbours(&self, within: &CellSet) -> CellSet {
        let mut padded = [0; SIDE + 2];
        padded[1..=SIDE].copy_from_slice(&self.0);
        CellSet(array::from_fn(|row| {
            (padded[row] | padded[row + 2] | self.0[row] << 1 | self.0[row] >> 1) & within.0[row]
        }))
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> CellSet {
        let mut set = CellSet::default();
        cells.into_iter().for_each(|cell| set.set(cell, true));
        set
    }
}

fn locate(cell: Cell) -> Option<(usize, u16)> {
    let range = 0..SIDE as i32;
    (range.contains(&cell.row) && range.contains(&cell.col)).then(|| (cell.row as usize, 1 << cell.col))
}
