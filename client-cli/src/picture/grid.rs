//! A grid of squares or holes, with any coordinates.

use boardwire_games::picture::PictureCell;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use super::Scale;
use super::cell::{Board, Hints, Look, halves};
use super::coordinates::Coordinates;
use super::sheet::{Sheet, Spot, Target, centred, width_of};

pub(super) fn draw(block: usize, cells: &[Vec<Option<PictureCell>>], board: Board) -> Sheet {
    let (coordinates, options) = (Coordinates::of(cells), board.options);
    let hints = match coordinates.columns.len() {
        0 => Hints::Steps,
        _ if coordinates.columns_are_moves() => Hints::None,
        _ => Hints::Dots,
    };
    // A column that is one move is one target, named after its top cell.
    let spot = |row, col| Spot::Cell { block, row: if hints == Hints::None { 0 } else { row }, col };
    let look = |row: usize, col: usize| {
        let has_cursor = options.cursor == Some(spot(row, col));
        Look::new(cells[row][col].as_ref(), (row + col) % 2 == 1, has_cursor, Board { hints, ..board })
    };
    let looks: Vec<Vec<Look>> =
        (0..cells.len()).map(|row| (0..cells[row].len()).map(|col| look(row, col)).collect()).collect();

    let least = match options.scale {
        Scale::Small => 3,
        Scale::Medium => 5,
        Scale::Large => 7,
    };
    let headings = coordinates.columns.iter().map(|name| width_of(name) + 2);
    let width = looks.iter().flatten().map(Look::width).chain(headings).fold(least, usize::max);
    let margin = coordinates.rows.iter().map(|name| width_of(name) + 1).max().unwrap_or(0);

    let mut sheet = Sheet::default();
    if !coordinates.columns.is_empty() {
        let has_cursor = |col| (0..cells.len()).any(|row| options.cursor == Some(spot(row, col)));
        let heading = |(col, name): (usize, &String)| heading(name, has_cursor(col), hints, width);
        let headings = coordinates.columns.iter().enumerate().flat_map(heading);
        sheet.lines.push([Span::raw(" ".repeat(margin))].into_iter().chain(headings).collect());
    }
    for (row, cells_in_row) in cells.iter().enumerate() {
        let (top, middle) = (sheet.lines.len(), usize::from(options.scale != Scale::Small));
        for (index, spans) in lines_of_row(&looks, row, width, options.scale).into_iter().enumerate() {
            let name = coordinates.rows.get(row).filter(|_| index == middle).map_or("", String::as_str);
            let start = Span::styled(format!("{name}{}", " ".repeat(margin - width_of(name))), Style::new().dim());
            sheet.lines.push(Line::from([vec![start], spans].concat()));
        }
        for (col, cell) in cells_in_row.iter().enumerate() {
            let (left, rows) = (margin + col * width, top..sheet.lines.len());
            if hints == Hints::None && row > 0 {
                sheet.targets[col].rows = 0..rows.end;
            } else {
                let target = Target::of_cell(cell.as_ref(), spot(row, col), left..left + width, rows, options.builder);
                sheet.targets.extend(target);
            }
        }
    }
    sheet
}

fn heading(name: &str, has_cursor: bool, hints: Hints, width: usize) -> Vec<Span<'static>> {
    let name = if has_cursor && hints == Hints::None { format!("[{name}]") } else { name.into() };
    let style = if has_cursor { Style::new().fg(Color::Cyan).bold() } else { Style::new().dim() };
    centred(vec![Span::styled(name, style)], width, Style::new())
}

/// The terminal's lines for one row of cells.
fn lines_of_row(all: &[Vec<Look>], row: usize, width: usize, scale: Scale) -> Vec<Vec<Span<'static>>> {
    let (above, looks) = (row.checked_sub(1).map_or(&[][..], |above| &all[above]), &all[row]);
    let middle = looks.iter().flat_map(|look| look.middle(width)).collect();
    let edge = |half_block| looks.iter().flat_map(|look| look.edge(half_block, width)).collect();
    // At the medium scale two rows of cells share a line, which keeps each face in its cell's middle.
    let border = |upper: &[Look], lower: &[Look]| {
        let colour = |looks: &[Look], col: usize| looks.get(col).map_or(Color::Reset, |look| look.background);
        (0..upper.len().max(lower.len())).map(|col| halves(colour(upper, col), colour(lower, col), width)).collect()
    };
    match scale {
        Scale::Small => vec![middle],
        Scale::Medium if row + 1 == all.len() => vec![border(above, looks), middle, border(looks, &[])],
        Scale::Medium => vec![border(above, looks), middle],
        Scale::Large => vec![edge("▄"), middle, edge("▀")],
    }
}
