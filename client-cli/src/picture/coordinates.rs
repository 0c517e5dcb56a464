//! Finds the names of a grid's rows and columns in its cells' moves, so that people can see what to type.

use boardwire_games::picture::PictureCell;
use boardwire_protocol::printable;

use super::sheet::width_of;

const WIDEST_NAME: usize = 3;

#[derive(Debug, Default, PartialEq)]
pub(super) struct Coordinates {
    /// Empty if they have no names, as are `rows`.
    pub columns: Vec<String>,
    pub rows: Vec<String>,
}

impl Coordinates {
    pub(super) fn of(grid: &[Vec<Option<PictureCell>>]) -> Coordinates {
        let cols = grid.iter().map(Vec::len).max().unwrap_or(0);
        let step = |row: usize, col: usize| grid[row].get(col)?.as_ref()?.step.as_deref();
        let column = |col| (0..grid.len()).filter_map(move |row| step(row, col));
        let whole_column = |col| shared(column(col)).filter(|_| column(col).count() == grid.len());
        let whole_columns = (0..cols).map(whole_column).collect::<Option<_>>();
        let lettered = || {
            let columns = (0..cols).map(|col| shared(column(col).map(|step| split(step).0)));
            let rows = (0..grid.len()).map(|row| shared((0..cols).filter_map(|col| Some(split(step(row, col)?).1))));
            Some(Coordinates { columns: columns.collect::<Option<_>>()?, rows: rows.collect::<Option<_>>()? })
        };
        let found = whole_columns.map(|columns| Coordinates { columns, rows: Vec::new() }).or_else(lettered);
        found.filter(|_| grid.len() > 1).unwrap_or_default()
    }

    /// Whether all the cells of a column are one move, as in Connect Four.
    pub(super) fn columns_are_moves(&self) -> bool {
        self.rows.is_empty() && !self.columns.is_empty()
    }
}

/// `d3` is the column `d` and the row `3`.
fn split(step: &str) -> (&str, &str) {
    step.split_at(step.find(|c: char| c.is_ascii_digit()).unwrap_or(0))
}

/// The short name that they all are, if they are.
fn shared<'a>(mut names: impl Iterator<Item = &'a str>) -> Option<String> {
    let first = names.next()?;
    let name = printable(first);
    (names.all(|other| other == first) && (1..=WIDEST_NAME).contains(&width_of(&name))).then_some(name)
}
