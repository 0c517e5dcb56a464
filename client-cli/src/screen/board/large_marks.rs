//! Noughts and crosses, drawn large.

use boardwire_games::Cell;
use ratatui::style::Style;

use super::{Grid, column_letter};
use crate::screen::canvas::Canvas;
use crate::screen::palette::{ACCENT, SIDES, WINNING_LINE};
use crate::view::Game;

const MARKS: [[&str; 3]; 2] = [[" ▀▄ ▄▀ ", "   █   ", " ▄▀ ▀▄ "], [" ▄▀▀▀▄ ", " █   █ ", " ▀▄▄▄▀ "]];

pub(super) fn draw(canvas: &mut Canvas, grid: &Grid, game: &Game, cursor: Option<Cell>) {
    for cell in grid.cells() {
        let (x, y) = grid.corner(cell);
        draw_lines(canvas, grid, cell);
        if let Some(seat) = game.state().board.stone_at(cell) {
            let mut style = Style::new().fg(SIDES[seat]);
            if game.is_in_winning_line(cell) {
                style = style.fg(WINNING_LINE).reversed();
                (0..5).for_each(|down| canvas.put(x, y + down, &" ".repeat(11), style));
            }
            (1..).zip(MARKS[seat]).for_each(|(down, row)| canvas.put(x + 2, y + down, row, style));
        }
        if game.last_cell() == Some(cell) {
            canvas.put(x + 1, y + 2, "(", Style::new().bold());
            canvas.put(x + 9, y + 2, ")", Style::new().bold());
        }
        if cursor == Some(cell) {
            canvas.put(x + 1, y, "┏━     ━┓", Style::new().fg(ACCENT).bold());
            canvas.put(x + 1, y + 4, "┗━     ━┛", Style::new().fg(ACCENT).bold());
        }
    }
}

/// The lines to the right of `cell` and below it, and its labels if it is at an edge.
fn draw_lines(canvas: &mut Canvas, grid: &Grid, cell: Cell) {
    let (x, y) = grid.corner(cell);
    let faint = Style::new().dim();
    let has_right = cell.col + 1 < grid.cols.end;
    if has_right {
        (0..5).for_each(|down| canvas.put(x + 11, y + down, "│", faint));
    }
    if cell.row + 1 < grid.rows.end {
        canvas.put(x, y + 5, if has_right { "───────────┼" } else { "───────────" }, faint);
    }
    if cell.row == 0 {
        canvas.put(x + 5, 0, &column_letter(cell.col), faint);
    }
    if cell.col == 0 {
        canvas.put(0, y + 2, &(cell.row + 1).to_string(), faint);
    }
}
