//! Stepping through a replay, a line at a time.

use anyhow::Result;
use boardwire_games::{Seat, normalize_typed};

use super::{Plain, print_line};
use crate::dialog::Dialog;
use crate::game_loop::Action;
use crate::view::Game;
use crate::wording;

const COMMANDS: &str = "next (or just Enter), back, start, end, a move's number, or quit";

impl Plain {
    pub(super) async fn ask_for_turn(&mut self, game: &Game, length: u32) -> Result<Option<Action>> {
        let shown = game.state().turn;
        let views = if game.viewers.len() > 1 { "x, o or spectator for that view, " } else { "" };
        loop {
            print_line(&format!("Move {shown} of {length}. Type {views}{COMMANDS}:"))?;
            let Some(line) = self.input.line().await else { return Ok(None) };
            let wanted = match normalize_typed(&line).as_str() {
                "" | "n" | "next" | "f" | "forward" => Ok(shown + 1),
                "b" | "back" | "p" | "previous" => shown.checked_sub(1).ok_or("this is the start"),
                "s" | "start" => Ok(0),
                "e" | "end" => Ok(length),
                "x" if !views.is_empty() => return Ok(Some(Action::ViewAs(Some(Seat::First)))),
                "o" if !views.is_empty() => return Ok(Some(Action::ViewAs(Some(Seat::Second)))),
                "spectator" if !views.is_empty() => return Ok(Some(Action::ViewAs(None))),
                "rules" => {
                    print_line(&wording::rules(game))?;
                    continue;
                }
                "history" => {
                    print_line(&wording::history(game))?;
                    continue;
                }
                "rows" => return Ok(Some(Action::TurnRowsOver)),
                "q" | "quit" | "exit" => return Ok(None),
                number => number.parse().map_err(|_| "that is not one of those"),
            };
            match wanted {
                Ok(turn) if turn <= length => return Ok(Some(Action::GoTo(turn))),
                Ok(_) => self.complain(&format!("the game ends at move {length}"))?,
                Err(cause) => self.complain(cause)?,
            }
        }
    }
}
