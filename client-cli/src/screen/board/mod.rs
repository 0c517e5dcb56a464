//! The built-in games' boards, in the largest size that fits.

mod large_marks;
mod snakes;
mod stones;

use std::ops::Range;

use boardwire_games::{Cell, Family, Seat};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::canvas::Canvas;
use super::palette::{SIDES, STONES, WOOD};
use crate::step_draft::StepDraft;
use crate::view::Game;
use crate::wording::MARKS;

#[derive(Clone, Copy)]
pub(super) enum Design {
    LargeMarks,
    Stones,
    Snakes { scale: i32 },
}

impl Design {
    pub(super) fn fitting(game: &Game, width: u16, height: u16) -> Design {
        let (large, small) = match game.family() {
            Family::TicTacToe => (Design::LargeMarks, Design::Stones),
            Family::Snake => (Design::Snakes { scale: 2 }, Design::Snakes { scale: 1 }),
            _ => return Design::Stones,
        };
        let (large_width, large_height) = large.size(game);
        if large_width <= width && large_height <= height { large } else { small }
    }

    /// The width and height that show the whole board.
    pub(super) fn size(self, game: &Game) -> (u16, u16) {
        let Geometry { margin, step } = self.geometry();
        ((margin.0 * 2 + step.0 * game.layout.cols()) as u16, (margin.1 * 2 + step.1 * game.layout.rows()) as u16)
    }

    /// A board too big for the canvas scrolls to keep the action in sight.
    pub(super) fn draw(
        self,
        mut canvas: Canvas,
        game: &Game,
        draft: &StepDraft,
        cursor: Option<Cell>,
        in_colour: bool,
    ) -> Grid {
        let geometry = self.geometry();
        let own_head = game.snake(game.you().unwrap_or(Seat::First)).first().copied();
        let focus = own_head.or(cursor).or(game.last_cell()).unwrap_or(Cell::new(0, 0));
        let fitting = |length: u16, margin: i32, step: i32| (i32::from(length) - margin * 2) / step;
        let grid = Grid {
            rows: window(
                game.layout.rows(),
                fitting(canvas.area.height, geometry.margin.1, geometry.step.1),
                focus.row,
            ),
            cols: window(game.layout.cols(), fitting(canvas.area.width, geometry.margin.0, geometry.step.0), focus.col),
            area: canvas.area,
            geometry,
        };
        match self {
            Design::LargeMarks => large_marks::draw(&mut canvas, &grid, game, cursor),
            Design::Stones => stones::draw(&mut canvas, &grid, game, draft, cursor, in_colour),
            Design::Snakes { scale } => snakes::draw(&mut canvas, &grid, game, scale, in_colour),
        }
        grid
    }

    fn geometry(self) -> Geometry {
        match self {
            Design::LargeMarks => Geometry { margin: (2, 1), step: (12, 6) },
            Design::Stones => Geometry { margin: (3, 1), step: (2, 1) },
            Design::Snakes { scale } => Geometry { margin: (0, 0), step: (2 * scale, scale) },
        }
    }
}

/// In columns and rows of the terminal.
struct Geometry {
    margin: (i32, i32),
    step: (i32, i32),
}

/// Which cells are on the screen, and where.
pub(super) struct Grid {
    area: Rect,
    geometry: Geometry,
    rows: Range<i32>,
    cols: Range<i32>,
}

impl Grid {
    pub(super) fn cell_at(&self, x: u16, y: u16) -> Option<Cell> {
        let Geometry { margin, step } = self.geometry;
        let col = (i32::from(x) - i32::from(self.area.x) - margin.0).div_euclid(step.0) + self.cols.start;
        let row = (i32::from(y) - i32::from(self.area.y) - margin.1).div_euclid(step.1) + self.rows.start;
        Some(Cell::new(row, col)).filter(|&cell| self.shows(cell))
    }

    fn shows(&self, cell: Cell) -> bool {
        self.rows.contains(&cell.row) && self.cols.contains(&cell.col)
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rows.clone().flat_map(|row| self.cols.clone().map(move |col| Cell::new(row, col)))
    }

    /// The top left corner of `cell` on the canvas.
    fn corner(&self, cell: Cell) -> (i32, i32) {
        let Geometry { margin, step } = self.geometry;
        (margin.0 + (cell.col - self.cols.start) * step.0, margin.1 + (cell.row - self.rows.start) * step.1)
    }
}

/// The `room` indices out of `length` that are centred on `focus` as nearly as they can be.
fn window(length: i32, room: i32, focus: i32) -> Range<i32> {
    let room = room.clamp(0, length);
    let start = focus.saturating_sub(room / 2).clamp(0, length - room);
    start..start + room
}

fn column_letter(col: i32) -> String {
    ('a'..='z').skip(col as usize).take(1).collect()
}

/// A sample of `seat`'s pieces, to show beside a name.
pub(super) fn piece(game: &Game, seat: Seat, in_colour: bool) -> Span<'static> {
    match game.family() {
        Family::File if in_colour => crate::picture::piece(game.state(), seat),
        Family::Gomoku if in_colour => Span::styled(" ● ", Style::new().fg(STONES[seat]).bg(WOOD)),
        Family::Snake if in_colour => Span::styled("  ", Style::new().bg(SIDES[seat])),
        _ => Span::styled(MARKS[seat].to_string(), Style::new().fg(SIDES[seat]).bold()),
    }
}
