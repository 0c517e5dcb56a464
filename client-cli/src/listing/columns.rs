//! Text in columns that line up in any script.

use boardwire_protocol::printable;
use textwrap::core::display_width;

/// Longer than any name. Without a limit, one huge cell would pad every row to match.
const MAX_WIDTH: usize = 100;

#[derive(Clone, Copy)]
pub(crate) enum Align {
    Left,
    Right,
}

/// Every cell is made printable.
pub(crate) fn lay_out<const N: usize>(columns: [(&str, Align); N], rows: impl Iterator<Item = [String; N]>) -> String {
    let heading = columns.map(|(title, _)| title.to_owned());
    let rows: Vec<_> = [heading].into_iter().chain(rows).map(|row| row.map(|cell| printable(&cell))).collect();
    let widths: [usize; N] =
        std::array::from_fn(|at| rows.iter().map(|row| display_width(&row[at]).min(MAX_WIDTH)).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells: [String; N] = std::array::from_fn(|at| {
            let padding = " ".repeat(widths[at].saturating_sub(display_width(&row[at])));
            match columns[at].1 {
                Align::Left => format!("{}{padding}", row[at]),
                Align::Right => format!("{padding}{}", row[at]),
            }
        });
        cells.join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_and_unprintable_characters_do_not_shift_a_column() {
        let rows = [["小明明", "7"], ["A\x1bda", "1500"]].map(|row| row.map(String::from));
        let table = lay_out([("Name", Align::Left), ("Elo", Align::Right)], rows.into_iter());
        assert_eq!(table, "Name     Elo\n小明明     7\nAda     1500");
    }
}
