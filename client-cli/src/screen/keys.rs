//! What each key and click does during a game.

use std::ops::ControlFlow::{Break, Continue};

use boardwire_games::{Family, Move, Seat, normalize_typed};
use boardwire_protocol::Offer;
use crossterm::event::{Event, KeyCode, KeyEvent, MouseButton, MouseEventKind};

use super::editing::{arrow, edit_text, move_selection};
use super::play::{Choice, Focus, Outcome, Play};
use super::{game_menu, replay};
use crate::game_loop::Action;
use crate::typed_command;
use crate::view::Game;

impl Play {
    pub(super) fn handle(&mut self, event: &Event, game: &Game) -> Outcome {
        match *event {
            Event::Key(key) if self.press_for_rules(key, game) => Continue(()),
            Event::Key(key) if self.turns_rows_over(key, game) => {
                // It may name a cell the old way.
                (self.typed, self.refusal) = Default::default();
                Break(Some(Action::TurnRowsOver))
            }
            _ if game.replay_length.is_some() => replay::handle(event, game, &mut self.pane),
            Event::Mouse(_) if matches!(self.focus, Focus::Menu { .. } | Focus::Rules { .. }) => Continue(()),
            Event::Mouse(mouse) if game.is_file() => self.mouse_on_picture(mouse, game),
            Event::Key(key) => {
                self.refusal = None;
                self.press(key, game)
            }
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                let cell = self.grid.as_ref().and_then(|grid| grid.cell_at(mouse.column, mouse.row));
                if cell.is_none() {
                    return Continue(());
                }
                (self.cursor, self.refusal) = (cell, None);
                self.place(game)
            }
            _ => Continue(()),
        }
    }

    fn turns_rows_over(&self, key: KeyEvent, game: &Game) -> bool {
        let is_the_key = key.code == KeyCode::F(2) || key.code == KeyCode::Char('#');
        is_the_key && game.family() == Family::Gomoku && matches!(self.focus, Focus::Board)
    }

    /// Opens, scrolls or closes the rules, and returns whether the key was for that.
    fn press_for_rules(&mut self, key: KeyEvent, game: &Game) -> bool {
        let is_free = self.typed.is_empty() && !begins_a_move('?', game);
        match (&mut self.focus, key.code) {
            (Focus::Rules { scroll }, KeyCode::Up | KeyCode::PageUp) => *scroll = scroll.saturating_sub(1),
            (Focus::Rules { scroll }, KeyCode::Down | KeyCode::PageDown) => *scroll += 1,
            (Focus::Rules { .. }, _) => self.focus = Focus::Board,
            (Focus::Board, code) if code == KeyCode::F(1) || code == KeyCode::Char('?') && is_free => {
                self.focus = Focus::Rules { scroll: 0 }
            }
            _ => return false,
        }
        true
    }

    fn press(&mut self, key: KeyEvent, game: &Game) -> Outcome {
        match (&mut self.focus, key.code) {
            (Focus::Chat(_), KeyCode::Esc | KeyCode::Tab) | (Focus::Menu { .. } | Focus::Report(_), KeyCode::Esc) => {
                self.focus = Focus::Board
            }
            (Focus::Chat(text), KeyCode::Enter) => {
                let text = text.trim().to_owned();
                self.focus = Focus::Board;
                return if text.is_empty() { Continue(()) } else { Break(Some(Action::Say(text))) };
            }
            (Focus::Report(reason), KeyCode::Enter) if !reason.trim().is_empty() => {
                let report = Action::ReportOpponent(reason.trim().into());
                self.focus = Focus::Board;
                return Break(Some(report));
            }
            // A snake keeps moving while its player types in the chat.
            (Focus::Chat(_), code) if arrow(code).is_some() => return self.press_on_board(key, game),
            (Focus::Chat(text) | Focus::Report(text), _) => edit_text(text, key),
            (Focus::Menu { choices, selected }, KeyCode::Enter) => {
                let choice = choices[*selected].1.clone();
                self.focus = if matches!(choice, Choice::Report) { Focus::Report(String::new()) } else { Focus::Board };
                return match choice {
                    Choice::Close | Choice::Report => Continue(()),
                    Choice::Act(action) => Break(Some(action)),
                    Choice::Leave => Break(None),
                };
            }
            (Focus::Menu { choices, selected }, _) => move_selection(selected, choices.len(), key),
            (Focus::Board, KeyCode::Tab) if game.online.is_some() => match game.check_chat() {
                Ok(()) => self.focus = Focus::Chat(std::mem::take(&mut self.unsaid)),
                Err(cause) => return self.refuse(cause.into()),
            },
            (Focus::Board | Focus::Rules { .. }, _) => return self.press_on_board(key, game),
        }
        Continue(())
    }

    fn press_on_board(&mut self, key: KeyEvent, game: &Game) -> Outcome {
        let has_moves = game.is_playing() && !game.is_spectator();
        // On the widest boards q is a column, and in a game file it may begin a move.
        let is_move = game.layout.cols() > 16 || begins_a_move('q', game);
        let q_quits = self.typed.is_empty() && !(is_move && has_moves);
        match key.code {
            KeyCode::Esc if !self.typed.is_empty() => self.typed.clear(),
            KeyCode::Esc if self.pane.builder.undo() || self.draft.undo(game) => {}
            KeyCode::Esc | KeyCode::Char('q' | 'Q') if q_quits && !has_moves => return Break(None),
            KeyCode::Esc => self.open_menu(game, false),
            KeyCode::Char('q' | 'Q') if q_quits => self.open_menu(game, true),
            KeyCode::Char('r' | 'R') if game.is_finished() && !game.is_spectator() => {
                return Break(Some(Action::Offer(Offer::Rematch)));
            }
            KeyCode::Char('m' | 'M') if game.is_finished() && game.opponent().is_some() => self.open_menu(game, false),
            KeyCode::Char('w' | 'W') if game.you_offer(Offer::Rematch) => {
                return Break(Some(Action::Decline(Offer::Rematch)));
            }
            _ if game.is_file() => return self.press_on_picture(key, game),
            _ if !has_moves => {}
            _ if game.state().board.snakes.is_some() => return self.steer(key, game),
            _ => return self.point(key, game),
        }
        Continue(())
    }

    /// Two people at one keyboard have WASD for blue and the arrows for red. One person has both.
    fn steer(&mut self, key: KeyEvent, game: &Game) -> Outcome {
        let (side, way) = match key.code {
            KeyCode::Char(letter) => (Seat::First, game.parse_move(&letter.to_string()).ok().and_then(Move::direction)),
            code => (Seat::Second, arrow(code)),
        };
        let seat = game.you().unwrap_or(side);
        match way.and_then(|way| self.steering[seat].press(way, game, seat)) {
            Some(chosen) => Break(Some(Action::Move(seat, chosen))),
            None => Continue(()),
        }
    }

    /// The move of a key that was kept for this step.
    pub(super) fn release_kept_key(&mut self, game: &Game) -> Option<Action> {
        game.my_seats().find_map(|seat| Some(Action::Move(seat, self.steering[seat].release(game, seat)?)))
    }

    fn point(&mut self, key: KeyEvent, game: &Game) -> Outcome {
        if let Some(outcome) = self.press_for_step(key, game) {
            return outcome;
        }
        let target = match (key.code, arrow(key.code)) {
            (KeyCode::Enter | KeyCode::Char(' '), _) if self.typed.is_empty() => return self.place(game),
            (KeyCode::Enter, _) => {
                let line = std::mem::take(&mut self.typed);
                if let Some(progress) = self.draft.read_line(&line, game) {
                    return self.go_on(progress);
                }
                return typed_command::interpret(&line, Some(game)).map_or_else(|cause| self.refuse(cause), Break);
            }
            (_, Some(way)) => {
                self.typed.clear();
                self.cursor.map(|cursor| cursor.step(way))
            }
            _ => {
                edit_text(&mut self.typed, key);
                game.parse_move(&self.typed).ok().and_then(Move::cell)
            }
        };
        self.cursor = target.filter(|&cell| game.layout.contains(cell)).or(self.cursor);
        Continue(())
    }

    fn place(&mut self, game: &Game) -> Outcome {
        let Some((seat, cell)) = game.awaited().or(game.you()).zip(self.cursor) else { return Continue(()) };
        if game.is_in_opening() {
            let progress = game.check_turn(seat).and_then(|()| self.draft.add(game, cell));
            return self.go_on(progress);
        }
        match game.check_move(seat, cell.into()) {
            Ok(()) => Break(Some(Action::Move(seat, cell.into()))),
            Err(cause) => self.refuse(cause),
        }
    }

    fn open_menu(&mut self, game: &Game, to_leave: bool) {
        let choices = game_menu::choices(game);
        self.focus = Focus::Menu { selected: if to_leave { choices.len() - 1 } else { 0 }, choices };
    }
}

fn begins_a_move(letter: char, game: &Game) -> bool {
    game.legal_moves().iter().any(|legal| normalize_typed(&legal.to_string()).starts_with(letter))
}

/// The keys that matter now, the most needed first since a narrow terminal cuts the rest.
pub(super) fn hints(game: &Game, play: &Play) -> Vec<(&'static str, &'static str)> {
    // The gomoku family has more keys to make room for.
    let menu = ("Esc", if game.family() == Family::Gomoku { "menu" } else { "draw, resign, leave" });
    let mut hints = match play.focus {
        Focus::Rules { .. } => return vec![("↑↓", "scroll"), ("Esc", "back")],
        _ if game.replay_length.is_some() => return replay::hints(game, &play.pane),
        Focus::Chat(_) => return vec![("Enter", "send"), ("Esc", "cancel")],
        Focus::Report(_) => return vec![("Enter", "send it to the operator, with the chat"), ("Esc", "cancel")],
        Focus::Menu { .. } => return vec![("↑↓", "choose"), ("Enter", "confirm"), ("Esc", "back")],
        Focus::Board if game.is_spectator() || !(game.is_playing() || game.is_finished()) => vec![("Esc", "leave")],
        Focus::Board if game.you_offer(Offer::Rematch) => vec![("W", "withdraw the offer"), ("Esc", "leave")],
        Focus::Board if game.is_finished() && game.rematch_is_off() => vec![("Esc", "leave")],
        Focus::Board if game.is_finished() => {
            vec![("R", if game.online.is_some() { "rematch" } else { "play again" }), ("Esc", "leave")]
        }
        Focus::Board if play.is_choosing(game) => vec![("↑↓", "choose"), ("Enter", "confirm"), menu],
        Focus::Board if play.draft.can_undo(game) => vec![("←↑↓→ Enter", "or click, or type b3"), ("Esc", "undo")],
        Focus::Board if game.is_covered => vec![("Enter", "show my view"), menu],
        Focus::Board if play.pane.builder.whole_move().is_some() => {
            vec![("Enter", "on the last cell stops there"), ("←↑↓→", "go on"), ("Esc", "undo")]
        }
        Focus::Board if !play.pane.builder.text().is_empty() => vec![("←↑↓→ Enter", "go on"), ("Esc", "undo")],
        Focus::Board if game.is_file() => vec![("←↑↓→ Enter", "or click, or type"), menu],
        Focus::Board if game.state().board.snakes.is_none() => vec![("←↑↓→ Enter", "or click, or type b3"), menu],
        Focus::Board if game.you().is_some() => vec![("←↑↓→ or WASD", "steer"), menu],
        Focus::Board => vec![("WASD", "bottom left"), ("←↑↓→", "top right"), menu],
    };
    hints.extend((game.is_finished() && game.opponent().is_some()).then_some(("M", "block, report")));
    hints.extend((game.is_file() || game.state().opening_rule.is_some()).then_some(("?", "rules")));
    hints.extend(game.check_chat().is_ok().then_some(("Tab", "chat")));
    hints.extend((game.family() == Family::Gomoku).then_some(("#", "rows")));
    hints
}
