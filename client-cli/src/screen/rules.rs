//! The game's rules and all its moves, in a box over the page.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Block, BorderType, Clear, Padding, Widget};

use super::canvas::{Canvas, wrapped};
use super::palette::ACCENT;
use crate::view::Game;
use crate::wording;

const WIDTH: u16 = 72;

/// `scroll` is brought back if it is past the end.
pub(super) fn draw(buffer: &mut Buffer, within: Rect, game: &Game, scroll: &mut usize) {
    let frame = Block::bordered().border_type(BorderType::Rounded).border_style(ACCENT).padding(Padding::horizontal(1));
    let area = within.centered_horizontally(Constraint::Max(WIDTH));
    let text = format!("{}\n\n{}", wording::rules(game), wording::history(game));
    let lines = wrapped(&text, frame.inner(area).width, Style::new());
    let area = area.centered_vertically(Constraint::Max((lines.len() + 2).min(area.height.into()) as u16));
    let inside = frame.inner(area);
    let hidden = lines.len().saturating_sub(inside.height.into());
    *scroll = hidden.min(*scroll);
    Clear.render(area, buffer);
    frame
        .title(format!(" {} ", game.name))
        .title_bottom(if *scroll < hidden { " ↓ more " } else { "" })
        .render(area, buffer);
    Canvas::new(buffer, inside).put_lines(lines.into_iter().skip(*scroll));
}
