//! The keys that step through a replay.

use std::ops::ControlFlow::{Break, Continue};

use boardwire_games::{Direction, Family};
use crossterm::event::{Event, KeyCode};

use super::picture_pane::PicturePane;
use super::play::Outcome;
use crate::game_loop::Action;
use crate::view::Game;

const TURNS_PER_JUMP: u32 = 10;

pub(super) fn hints(game: &Game, pane: &PicturePane) -> Vec<(&'static str, &'static str)> {
    let hints = [
        Some(("←→", "step")),
        (game.viewers.len() > 1).then_some(("V", "next view")),
        (pane.overflow() != (0, 0)).then_some(("WASD", "scroll")),
        Some(("↑↓", "ten moves")),
        Some(("Home End", "start, end")),
        Some(("Esc", "leave")),
        game.is_file().then_some(("?", "rules")),
        (game.family() == Family::Gomoku).then_some(("#", "rows")),
    ];
    hints.into_iter().flatten().collect()
}

pub(super) fn handle(event: &Event, game: &Game, pane: &mut PicturePane) -> Outcome {
    let Event::Key(key) = event else { return Continue(()) };
    let shown = game.state().turn;
    let turn = match key.code {
        KeyCode::Right | KeyCode::Enter | KeyCode::Char(' ') => shown + 1,
        KeyCode::Left | KeyCode::Backspace => shown.saturating_sub(1),
        KeyCode::Down | KeyCode::PageDown => shown + TURNS_PER_JUMP,
        KeyCode::Up | KeyCode::PageUp => shown.saturating_sub(TURNS_PER_JUMP),
        KeyCode::Home => 0,
        KeyCode::End => u32::MAX,
        KeyCode::Esc | KeyCode::Char('q' | 'Q') => return Break(None),
        KeyCode::Char('v' | 'V') => {
            let later = game.viewers.iter().skip_while(|&&viewer| viewer != game.viewer).skip(1);
            return Break(Some(Action::ViewAs(later.chain(&game.viewers).next().copied().flatten())));
        }
        code => {
            let ways = [('w', Direction::Up), ('a', Direction::Left), ('s', Direction::Down), ('d', Direction::Right)];
            if let Some((_, way)) = ways.into_iter().find(|&(letter, _)| code.is_char(letter)) {
                pane.scroll(way);
            }
            return Continue(());
        }
    };
    Break(Some(Action::GoTo(turn)))
}
