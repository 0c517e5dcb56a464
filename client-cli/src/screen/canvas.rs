use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::palette::ACCENT;

/// A part of the screen that clips whatever does not fit, so that no size of terminal is too small to draw on.
pub(super) struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub area: Rect,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(buffer: &'a mut Buffer, area: Rect) -> Canvas<'a> {
        Canvas { area: area.intersection(buffer.area), buffer }
    }

    pub(super) fn put(&mut self, x: i32, y: i32, text: &str, style: Style) {
        self.put_line(x, y, &Line::from(Span::styled(text, style)));
    }

    pub(super) fn put_line(&mut self, x: i32, y: i32, line: &Line) {
        if let (Ok(x), Ok(y)) = (u16::try_from(x), u16::try_from(y))
            && x < self.area.width
            && y < self.area.height
        {
            self.buffer.set_line(self.area.x + x, self.area.y + y, line, self.area.width - x);
        }
    }

    pub(super) fn put_lines<'l>(&mut self, lines: impl IntoIterator<Item = Line<'l>>) {
        (0..).zip(lines).for_each(|(y, line)| self.put_line(0, y, &line));
    }

    pub(super) fn fill(&mut self, style: Style) {
        self.buffer.set_style(self.area, style);
    }
}

pub(super) fn wrapped(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    textwrap::wrap(text, usize::from(width.max(1)))
        .into_iter()
        .map(|row| Line::styled(row.into_owned(), style))
        .collect()
}

/// Keys and what they do, for the bottom row.
pub(super) fn key_hints(hints: &[(&str, &str)]) -> Line<'static> {
    let hint = |&(key, effect): &(&str, &str)| {
        [Span::styled(key.to_owned(), Style::new().fg(ACCENT).bold()), Span::raw(format!(" {effect}   "))]
    };
    hints.iter().flat_map(hint).collect()
}

/// A line being typed. Its start gives way when it is too long, since the end is where the typing is.
pub(super) fn entry(label: &str, text: &str, width: u16) -> Line<'static> {
    let room = usize::from(width).saturating_sub(label.len() + 1);
    let mut tails = text.char_indices().map(|(start, _)| &text[start..]);
    let tail = tails.find(|tail| Span::raw(*tail).width() <= room).unwrap_or("");
    let label = Span::styled(label.to_owned(), Style::new().fg(ACCENT).bold());
    Line::from(vec![label, Span::raw(tail.to_owned()), Span::styled(" ", Style::new().reversed())])
}

/// One option of a list.
pub(super) fn option(label: &str, width: usize, is_selected: bool) -> Span<'static> {
    let (pointer, style) =
        if is_selected { ('>', Style::new().fg(ACCENT).bold().reversed()) } else { (' ', Style::new()) };
    Span::styled(format!("{pointer} {label}{} ", " ".repeat(width.saturating_sub(Span::raw(label).width()))), style)
}
