use boardwire_games::{Cell, Layout, Move, Reason, Turn};

use super::{Expected, in_a_row};

type Axis = (i32, i32);

const AXES: [Axis; 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// Black never gets to play an overline, so any run of five or more on the board has won.
pub(super) fn expected(layout: &Layout, history: &[Turn]) -> Expected {
    let mut expected = in_a_row::expected(layout, history, |length| length >= 5);
    if history.len().is_multiple_of(2) && expected.result.is_none() {
        let mut marks = Marks([[b'.'; 15]; 15]);
        marks.0.iter_mut().zip(&expected.cells).for_each(|(row, text)| row.copy_from_slice(text.as_bytes()));
        let free = expected.legal_moves[0].iter().filter_map(|free| free.cell());
        let (forbidden, legal): (Vec<Cell>, Vec<Cell>) = free.partition(|&cell| marks.is_forbidden(cell));
        expected.result = legal.is_empty().then_some((None, Reason::BoardFull));
        expected.legal_moves[0] = legal.into_iter().map(Move::Place).collect();
        expected.forbidden = Some(forbidden);
    }
    expected
}

/// Matches text along each line, where the crate measures runs.
#[derive(Clone, Copy)]
struct Marks([[u8; 15]; 15]);

impl Marks {
    fn is_forbidden(self, cell: Cell) -> bool {
        let after = self.with(cell);
        let fours = |axis| {
            let broken_or_closed = [b"-.xxxx-", b"-x.xxx-", b"-xx.xx-", b"-xxx.x-", b"-xxxx.-"];
            let completions: usize = broken_or_closed.iter().map(|&four| after.find(cell, axis, four).count()).sum();
            completions - after.find(cell, axis, b"-.xxxx.-").count()
        };
        let is_open_three = |&axis: &Axis| {
            [b"-..xxx.-", b"-.x.xx.-", b"-.xx.x.-", b"-.xxx..-"].iter().zip(2..).any(|(&three, gap)| {
                let mut extensions = after.find(cell, axis, three).map(|start| along(cell, axis, start + gap));
                extensions.any(|extension| !after.with(extension).has_five(extension) && !after.is_forbidden(extension))
            })
        };
        !after.has_five(cell)
            && (AXES.iter().any(|&axis| after.find(cell, axis, b"xxxxxx").count() > 0)
                || AXES.map(fours).iter().sum::<usize>() > 1
                || AXES.into_iter().filter(is_open_three).count() > 1)
    }

    fn has_five(&self, cell: Cell) -> bool {
        AXES.iter().any(|&axis| self.find(cell, axis, b"-xxxxx-").count() > 0)
    }

    fn with(mut self, cell: Cell) -> Marks {
        self.0[cell.row as usize][cell.col as usize] = b'x';
        self
    }

    /// Where `pattern` starts, counted from `cell`, when one of its stones is on `cell`. A `-` is anything but black.
    fn find(&self, cell: Cell, axis: Axis, pattern: &[u8]) -> impl Iterator<Item = i32> {
        let fits = move |(&wanted, steps): (&u8, i32)| {
            let Cell { row, col } = along(cell, axis, steps);
            let mark = self.0.get(row as usize).and_then(|row| row.get(col as usize));
            if wanted == b'-' { mark != Some(&b'x') } else { mark == Some(&wanted) }
        };
        let starts = pattern.iter().zip(0..).filter(|&(&mark, _)| mark == b'x').map(|(_, index)| -index);
        starts.filter(move |&start| pattern.iter().zip(start..).all(fits))
    }
}

fn along(cell: Cell, (down, across): Axis, steps: i32) -> Cell {
    Cell::new(cell.row + steps * down, cell.col + steps * across)
}
