//! Which cells a position's symmetry makes alike.

use std::collections::BTreeSet;

use crate::board::Layout;
use crate::cell::Cell;

/// Each group of two or more empty cells that a symmetry of `stones` maps onto each other. `stones` are in playing
/// order. The symmetry is about the stones' own centre, so it may take a cell off the board.
pub(super) fn alike_cells(stones: &[Cell], layout: &Layout) -> Vec<Vec<Cell>> {
    let symmetries: Vec<_> = (0..8).filter_map(|index| Symmetry::of(stones, index)).collect();
    let group = |cell| -> BTreeSet<Cell> {
        symmetries.iter().map(|symmetry| symmetry.map(cell)).filter(|&image| layout.contains(image)).collect()
    };
    let groups: BTreeSet<_> = layout.cells().filter(|cell| !stones.contains(cell)).map(group).collect();
    groups.into_iter().filter(|group| group.len() > 1).map(Vec::from_iter).collect()
}

/// One of a square's eight rotations and reflections, and then a shift.
#[derive(Clone, Copy)]
struct Symmetry {
    /// Its bits say whether to transpose, to mirror the rows and to mirror the columns.
    index: u8,
    shift: (i32, i32),
}

impl Symmetry {
    /// `None` unless some shift makes it map each colour's stones onto themselves.
    fn of(stones: &[Cell], index: u8) -> Option<Symmetry> {
        let colour = |first: usize| stones.iter().copied().skip(first).step_by(2);
        let unshifted = Symmetry { index, shift: (0, 0) };
        // A shift keeps the order of cells, so it must take the least image to the least stone.
        let (from, to) = (stones.iter().map(|&stone| unshifted.map(stone)).min()?, stones.iter().min()?);
        let symmetry = Symmetry { index, shift: (to.row - from.row, to.col - from.col) };
        let keeps = |first| colour(first).all(|stone| colour(first).any(|other| other == symmetry.map(stone)));
        (keeps(0) && keeps(1)).then_some(symmetry)
    }

    fn map(self, cell: Cell) -> Cell {
        let (row, col) = if self.index & 1 == 0 { (cell.row, cell.col) } else { (cell.col, cell.row) };
        let sign = |bit: u8| if self.index & bit == 0 { 1 } else { -1 };
        Cell::new(sign(2) * row, sign(4) * col).shifted(self.shift)
    }
}
