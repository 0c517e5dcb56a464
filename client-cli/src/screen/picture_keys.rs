//! Choosing a move in a game file's picture, by cursor, by click or by typing.

use std::ops::ControlFlow::{Break, Continue};

use boardwire_games::{Direction, normalize_typed};
use boardwire_protocol::printable;
use crossterm::event::{KeyCode, KeyEvent, MouseButton, MouseEvent, MouseEventKind};

use super::editing::{arrow, edit_text};
use super::play::{Outcome, Play};
use crate::game_loop::Action;
use crate::picture::Choice;
use crate::typed_command;
use crate::view::Game;

impl Play {
    pub(super) fn press_on_picture(&mut self, key: KeyEvent, game: &Game) -> Outcome {
        match (key.code, arrow(key.code)) {
            (KeyCode::PageUp, _) => self.pane.scroll(Direction::Up),
            (KeyCode::PageDown, _) => self.pane.scroll(Direction::Down),
            (_, Some(way)) => {
                self.typed.clear();
                self.pane.move_cursor(way);
            }
            _ if !game.is_playing() || game.is_spectator() => {}
            (KeyCode::Enter, _) if game.is_covered => return Break(Some(Action::Uncover)),
            _ if game.is_covered => {}
            (KeyCode::Enter | KeyCode::Char(' '), _) if self.typed.is_empty() => {
                let choice = self.pane.press();
                return self.choose(choice, game);
            }
            (KeyCode::Enter, _) => {
                let line = self.pane.builder.text() + &std::mem::take(&mut self.typed);
                return typed_command::interpret(&line, Some(game)).map_or_else(|cause| self.refuse(cause), Break);
            }
            (KeyCode::Backspace, _) if self.typed.is_empty() => drop(self.pane.builder.undo()),
            _ => {
                edit_text(&mut self.typed, key);
                let typed = normalize_typed(&self.typed);
                self.pane.point_at(|choice, builder| match choice {
                    Choice::Step(step) => builder.may_follow(step) && normalize_typed(step) == typed,
                    Choice::Move(button) => normalize_typed(&button.to_string()) == typed,
                });
            }
        }
        Continue(())
    }

    pub(super) fn mouse_on_picture(&mut self, mouse: MouseEvent, game: &Game) -> Outcome {
        match mouse.kind {
            MouseEventKind::ScrollUp => self.pane.scroll(Direction::Up),
            MouseEventKind::ScrollDown => self.pane.scroll(Direction::Down),
            MouseEventKind::Down(MouseButton::Left) => {
                if let Some(choice) = self.pane.click((mouse.column, mouse.row).into()) {
                    (self.typed, self.refusal) = Default::default();
                    return self.choose(Some(choice), game);
                }
            }
            _ => {}
        }
        Continue(())
    }

    fn choose(&mut self, choice: Option<Choice>, game: &Game) -> Outcome {
        let Some(seat) = game.awaited().or(game.you()).filter(|_| !game.is_covered) else { return Continue(()) };
        let chosen = match (game.check_turn(seat), choice) {
            (Err(cause), _) => return self.refuse(cause),
            (_, None) => return Continue(()),
            (_, Some(Choice::Move(button))) => Some(button),
            (_, Some(Choice::Step(step))) => match self.pane.builder.choose(&step) {
                Ok(chosen) => chosen,
                Err(_) => return self.refuse(format!("no legal move begins with {}", printable(&step))),
            },
        };
        if let Some(chosen) = chosen {
            return Break(Some(Action::Move(seat, chosen)));
        }
        // Where the steps already spell a move, the cursor stays, so that Enter again plays it.
        if self.pane.builder.whole_move().is_none() {
            self.pane.point_at(|choice, builder| matches!(choice, Choice::Step(step) if builder.may_follow(step)));
        }
        Continue(())
    }
}
