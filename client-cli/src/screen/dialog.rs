//! Menus and questions, full-screen.

use std::pin::pin;
use std::time::Duration;

use anyhow::Result;
use crossterm::event::{Event, KeyCode, KeyEvent};
use ratatui::layout::Constraint;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use tokio::time::timeout;

use super::Screen;
use super::canvas::{Canvas, entry, key_hints, option, wrapped};
use super::editing::{edit_text, move_selection};
use super::palette::{ACCENT, BAD};
use crate::dialog::Dialog;
use crate::view::Notification;
use crate::wording;

const WIDTH: u16 = 78;
/// With less room than this, wrapping would push the other options off the screen.
const NARROWEST_MEANING: u16 = 14;
/// A connection that is made sooner than this needs no page of its own flashing by.
const CONNECTING_PAGE_DELAY: Duration = Duration::from_millis(200);

impl Dialog for Screen {
    async fn choose(&mut self, question: &str, options: &[(&str, &str)]) -> Result<Option<usize>> {
        let hints = [("↑↓", "choose"), ("Enter", "confirm"), ("Esc", "back")];
        let mut selected = 0;
        loop {
            let rows = |width| option_rows(options, selected, width);
            let Some(key) = self.show_card(question, rows, &hints).await? else { continue };
            match key.code {
                KeyCode::Enter | KeyCode::Char(' ') => return Ok(self.answered(Some(selected))),
                KeyCode::Esc | KeyCode::Char('q') => return Ok(self.answered(None)),
                KeyCode::Char(letter) => {
                    let starts = |(label, _): &(&str, &str)| label.starts_with(letter.to_ascii_uppercase());
                    selected = options.iter().position(starts).unwrap_or(selected);
                }
                _ => move_selection(&mut selected, options.len(), key),
            }
        }
    }

    async fn ask_text(&mut self, question: &str, default: &str) -> Result<Option<String>> {
        let mut text = String::new();
        loop {
            let rows = |width| {
                let mut line = entry("> ", &text, width);
                line.extend(text.is_empty().then(|| Span::styled(default.to_owned(), Style::new().dim())));
                (vec![line], 1)
            };
            let Some(key) = self.show_card(question, rows, &[("Enter", "confirm"), ("Esc", "back")]).await? else {
                continue;
            };
            match key.code {
                KeyCode::Enter => return Ok(self.answered(Some(text))),
                KeyCode::Esc => return Ok(self.answered(None)),
                _ => edit_text(&mut text, key),
            }
        }
    }

    fn complain(&mut self, cause: &str) -> Result<()> {
        self.complaint = Some(wording::notification(&Notification::Refusal(cause.into())));
        Ok(())
    }

    async fn while_connecting<T>(&mut self, connecting: impl Future<Output = T>) -> Result<Option<T>> {
        let mut connecting = pin!(connecting);
        if let Ok(outcome) = timeout(CONNECTING_PAGE_DELAY, &mut connecting).await {
            return Ok(Some(outcome));
        }
        loop {
            tokio::select! {
                outcome = &mut connecting => return Ok(Some(outcome)),
                key = self.show_card("Connecting.", |_| (Vec::new(), 0), &[("Esc", "cancel")]) => {
                    if key?.is_some_and(|key| key.code == KeyCode::Esc) {
                        return Ok(None);
                    }
                }
            }
        }
    }
}

/// Each label with its meaning wrapped beside it, and the number of the selected one's last row.
pub(super) fn option_rows(options: &[(&str, &str)], selected: usize, width: u16) -> (Vec<Line<'static>>, usize) {
    let label_width = options.iter().map(|(label, _)| Span::raw(*label).width()).max().unwrap_or(0);
    let (mut rows, mut in_sight) = (Vec::new(), 0);
    for (index, (label, meaning)) in options.iter().enumerate() {
        let label = option(label, label_width, index == selected);
        let (indent, mut label) = (label.width(), Some(label));
        let room = width.saturating_sub(indent as u16 + 2).max(NARROWEST_MEANING);
        for row in wrapped(meaning, room, Style::new()) {
            let start = label.take().unwrap_or_else(|| Span::raw(" ".repeat(indent)));
            rows.push(Line::from(vec![start, Span::styled(format!("  {row}"), Style::new().dim())]));
        }
        if index == selected {
            in_sight = rows.len();
        }
    }
    (rows, in_sight)
}

impl Screen {
    /// Draws a question and waits. `rows` gives what goes below it at a width, and the number of the row, from 1, to
    /// keep in sight. Returns `None` for an event that is not a key.
    pub(super) async fn show_card<'a>(
        &mut self,
        question: &str,
        rows: impl FnOnce(u16) -> (Vec<Line<'a>>, usize),
        hints: &[(&str, &str)],
    ) -> Result<Option<KeyEvent>> {
        // Showing a dialog means that the last game has been left.
        (self.play, self.exit_message) = Default::default();
        self.terminal.capture_mouse(false)?;
        self.terminal.draw(|buffer| {
            let area = buffer.area.centered_horizontally(Constraint::Max(WIDTH));
            let mut lines = vec![Line::styled("B O A R D W I R E", Style::new().fg(ACCENT).bold()), Line::default()];
            lines.extend(wrapped(question, area.width, Style::new().bold()));
            lines.push(Line::default());
            // It comes before the rows, which may be more than fit.
            if let Some(complaint) = &self.complaint {
                lines.extend(wrapped(complaint, area.width, Style::new().fg(BAD)));
                lines.push(Line::default());
            }
            let (rows, in_sight) = rows(area.width);
            let hidden = (lines.len() + in_sight).saturating_sub(area.height.into());
            lines.extend(rows);
            lines.extend([Line::default(), key_hints(hints)]);
            let margin = usize::from(area.height / 5).min(usize::from(area.height).saturating_sub(lines.len()));
            Canvas::new(buffer, area).put_lines(vec![Line::default(); margin].into_iter().chain(lines).skip(hidden));
        })?;
        Ok(if let Event::Key(key) = self.terminal.next_event().await? { Some(key) } else { None })
    }

    fn answered<T>(&mut self, answer: T) -> T {
        self.complaint = None;
        answer
    }
}
