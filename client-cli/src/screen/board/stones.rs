//! A wooden board with one character for each point, and a gap on either side of it for brackets.

use boardwire_games::{Cell, Family, Seat};
use ratatui::style::Style;

use super::{Grid, column_letter};
use crate::screen::canvas::Canvas;
use crate::screen::palette::{
    ALLOWED_POINT, CURSOR, FORBIDDEN_POINT, LAST_MOVE, STONES, WINNING_LINE, WOOD, WOOD_LINES,
};
use crate::step_draft::{Mark, StepDraft};
use crate::view::Game;
use crate::wording::{FORBIDDEN, MARKS};

pub(super) fn draw(
    canvas: &mut Canvas,
    grid: &Grid,
    game: &Game,
    draft: &StepDraft,
    cursor: Option<Cell>,
    in_colour: bool,
) {
    canvas.fill(Style::new().bg(WOOD).fg(WOOD_LINES));
    draw_edges(canvas, grid, game, cursor);
    let has_round_stones = in_colour && game.family() == Family::Gomoku;
    let stone_of = |seat| if has_round_stones { '●' } else { MARKS[seat] };
    for cell in grid.cells() {
        let (x, y) = grid.corner(cell);
        let Some(seat) = game.state().board.stone_at(cell) else {
            let (symbol, style) = match draft.mark(game, cell) {
                Some(Mark::Stone(seat)) => (stone_of(seat), Style::new().fg(STONES[seat]).underlined()),
                Some(mark @ Mark::Offer) => (mark.symbol(), Style::new().fg(STONES[Seat::First]).bold()),
                Some(mark @ Mark::Alike) => (mark.symbol(), Style::new().fg(FORBIDDEN_POINT)),
                Some(mark @ Mark::Allowed) => (mark.symbol(), Style::new().fg(ALLOWED_POINT).bold()),
                None if game.is_forbidden(cell) => (FORBIDDEN, Style::new().fg(FORBIDDEN_POINT).bold()),
                None => ('·', Style::new()),
            };
            canvas.put(x + 1, y, &symbol.to_string(), style);
            continue;
        };
        let (stone, style) = (stone_of(seat), Style::new().fg(STONES[seat]));
        match (game.is_in_winning_line(cell), in_colour) {
            (true, true) => canvas.put(x, y, &format!(" {stone} "), style.bg(WINNING_LINE)),
            (true, false) => canvas.put(x + 1, y, &stone.to_string(), style.reversed()),
            (false, _) => canvas.put(x + 1, y, &stone.to_string(), style),
        }
    }
    for (cell, [open, close], color) in [(game.last_cell(), ["(", ")"], LAST_MOVE), (cursor, ["[", "]"], CURSOR)] {
        if let Some((x, y)) = cell.filter(|&cell| grid.shows(cell)).map(|cell| grid.corner(cell)) {
            canvas.put(x, y, open, Style::new().fg(color).bold());
            canvas.put(x + 2, y, close, Style::new().fg(color).bold());
        }
    }
}

/// The coordinates, and an arrow at each side where the board goes on out of sight.
fn draw_edges(canvas: &mut Canvas, grid: &Grid, game: &Game, cursor: Option<Cell>) {
    let pointed = Style::new().fg(CURSOR).bold();
    let style = |is_pointed_at| if is_pointed_at { pointed } else { Style::new() };
    for col in grid.cols.clone() {
        let (x, _) = grid.corner(Cell::new(grid.rows.start, col));
        canvas.put(x + 1, 0, &column_letter(col), style(cursor.is_some_and(|cursor| cursor.col == col)));
    }
    for row in grid.rows.clone() {
        let (_, y) = grid.corner(Cell::new(row, grid.cols.start));
        let number = game.cell_name(Cell::new(row, 0)).row + 1;
        canvas.put(0, y, &format!("{number:3}"), style(cursor.is_some_and(|cursor| cursor.row == row)));
    }
    let (right, bottom) = grid.corner(Cell::new(grid.rows.end, grid.cols.end));
    let arrows = [
        (grid.rows.start > 0, right + 1, 1, "↑"),
        (grid.rows.end < game.layout.rows(), right + 1, bottom - 1, "↓"),
        (grid.cols.start > 0, 4, bottom, "←"),
        (grid.cols.end < game.layout.cols(), right - 1, bottom, "→"),
    ];
    arrows.into_iter().filter(|arrow| arrow.0).for_each(|(_, x, y, arrow)| canvas.put(x, y, arrow, pointed));
}
