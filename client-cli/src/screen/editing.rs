//! The keys that work in every text entry and every list.

use boardwire_games::Direction;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

const MAX_CHARS: usize = 300;

pub(super) fn edit_text(text: &mut String, key: KeyEvent) {
    // Windows reports AltGr as Control and Alt together, and that does type a character.
    let is_control = key.modifiers == KeyModifiers::CONTROL;
    match key.code {
        KeyCode::Backspace => drop(text.pop()),
        KeyCode::Char('h') if is_control => drop(text.pop()),
        KeyCode::Char('u') if is_control => text.clear(),
        KeyCode::Char(typed) if !is_control && !typed.is_control() && text.chars().count() < MAX_CHARS => {
            text.push(typed)
        }
        _ => {}
    }
}

pub(super) fn arrow(code: KeyCode) -> Option<Direction> {
    match code {
        KeyCode::Up => Some(Direction::Up),
        KeyCode::Right => Some(Direction::Right),
        KeyCode::Down => Some(Direction::Down),
        KeyCode::Left => Some(Direction::Left),
        _ => None,
    }
}

pub(super) fn move_selection(selected: &mut usize, count: usize, key: KeyEvent) {
    match key.code {
        KeyCode::Up | KeyCode::Left | KeyCode::BackTab => *selected = (*selected + count - 1) % count,
        KeyCode::Down | KeyCode::Right | KeyCode::Tab => *selected = (*selected + 1) % count,
        _ => {}
    }
}
