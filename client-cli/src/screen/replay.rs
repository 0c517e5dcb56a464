//! The keys that step through a replay.

use std::ops::ControlFlow::{self, Break, Continue};

use crossterm::event::{Event, KeyCode};

use crate::game_loop::Action;

pub(super) const HINTS: [(&str, &str); 4] =
    [("←→", "step"), ("↑↓", "ten moves"), ("Home End", "start, end"), ("Esc", "leave")];
const TURNS_PER_JUMP: u32 = 10;

/// Breaks with the turn to go to, or with `None` to leave.
pub(super) fn handle(event: &Event, shown: u32) -> ControlFlow<Option<Action>> {
    let Event::Key(key) = event else { return Continue(()) };
    let turn = match key.code {
        KeyCode::Right | KeyCode::Enter | KeyCode::Char(' ') => shown + 1,
        KeyCode::Left | KeyCode::Backspace => shown.saturating_sub(1),
        KeyCode::Down | KeyCode::PageDown => shown + TURNS_PER_JUMP,
        KeyCode::Up | KeyCode::PageUp => shown.saturating_sub(TURNS_PER_JUMP),
        KeyCode::Home => 0,
        KeyCode::End => u32::MAX,
        KeyCode::Esc | KeyCode::Char('q' | 'Q') => return Break(None),
        _ => return Continue(()),
    };
    Break(Some(Action::GoTo(turn)))
}
