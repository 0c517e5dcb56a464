//! Stepping through a replay, a line at a time.

use anyhow::Result;
use boardwire_games::normalize_typed;

use super::{Plain, print_line};
use crate::dialog::Dialog;
use crate::game_loop::Action;

const COMMANDS: &str = "next (or just Enter), back, start, end, a move's number, or quit";

impl Plain {
    pub(super) async fn ask_for_turn(&mut self, shown: u32, length: u32) -> Result<Option<Action>> {
        loop {
            print_line(&format!("Move {shown} of {length}. Type {COMMANDS}:"))?;
            let Some(line) = self.input.line().await else { return Ok(None) };
            let wanted = match normalize_typed(&line).as_str() {
                "" | "n" | "next" | "f" | "forward" => Ok(shown + 1),
                "b" | "back" | "p" | "previous" => shown.checked_sub(1).ok_or("this is the start"),
                "s" | "start" => Ok(0),
                "e" | "end" => Ok(length),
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
