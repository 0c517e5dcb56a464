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
use crate::view::Remark;
use crate::words;

const WIDTH: u16 = 66;
/// A connection that is made sooner than this needs no page of its own flashing by.
const UNNOTICED: Duration = Duration::from_millis(200);

impl Dialog for Screen {
    async fn choose(&mut self, question: &str, options: &[(&str, &str)]) -> Result<Option<usize>> {
        let label_width = options.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
        let hints = [("↑↓", "choose"), ("Enter", "confirm"), ("Esc", "back")];
        let mut selected = 0;
        loop {
            let row = |(index, (label, meaning)): (usize, &(&str, &str))| {
                let meaning = Span::styled(format!("  {meaning}"), Style::new().dim());
                Line::from(vec![option(label, label_width, index == selected), meaning])
            };
            let rows = |_| options.iter().enumerate().map(row).collect();
            let Some(key) = self.show_card(question, rows, selected, &hints).await? else { continue };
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
                vec![line]
            };
            let Some(key) = self.show_card(question, rows, 0, &[("Enter", "confirm"), ("Esc", "back")]).await? else {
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
        self.complaint = Some(words::remark(&Remark::Refusal(cause.into())));
        Ok(())
    }

    async fn while_connecting<T>(&mut self, connecting: impl Future<Output = T>) -> Result<Option<T>> {
        let mut connecting = pin!(connecting);
        if let Ok(outcome) = timeout(UNNOTICED, &mut connecting).await {
            return Ok(Some(outcome));
        }
        loop {
            tokio::select! {
                outcome = &mut connecting => return Ok(Some(outcome)),
                key = self.show_card("Connecting.", |_| Vec::new(), 0, &[("Esc", "cancel")]) => {
                    if key?.is_some_and(|key| key.code == KeyCode::Esc) {
                        return Ok(None);
                    }
                }
            }
        }
    }
}

impl Screen {
    /// Draws a question above `rows`, keeping row `focus` in sight, and waits. `None` for an event that is not a key.
    pub(super) async fn show_card<'a>(
        &mut self,
        question: &str,
        rows: impl FnOnce(u16) -> Vec<Line<'a>>,
        focus: usize,
        hints: &[(&str, &str)],
    ) -> Result<Option<KeyEvent>> {
        // A card means that the last game is behind us.
        (self.play, self.parting) = Default::default();
        self.terminal.capture_mouse(false)?;
        self.terminal.draw(|buffer| {
            let area = buffer.area.centered_horizontally(Constraint::Max(WIDTH));
            let mut lines = vec![Line::styled("B O A R D W I R E", Style::new().fg(ACCENT).bold()), Line::default()];
            lines.extend(wrapped(question, area.width, Style::new().bold()));
            lines.push(Line::default());
            let hidden = (lines.len() + focus + 1).saturating_sub(area.height.into());
            lines.extend(rows(area.width));
            lines.extend([Line::default(), key_hints(hints), Line::default()]);
            lines.extend(self.complaint.iter().flat_map(|text| wrapped(text, area.width, Style::new().fg(BAD))));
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
