//! Full-screen mode.

mod board;
mod canvas;
mod dialog;
mod editing;
mod keys;
mod page;
mod palette;
mod panel;
mod play;
mod replay;
mod steering;
mod terminal;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::Result;
use crossterm::event::KeyCode;
use ratatui::style::Style;
use tokio::time::timeout;

use crate::driver::{Action, Controls};
use crate::plain::print_line;
use crate::view::{Game, Remark, View};
use crate::words;
use palette::Depth;
use play::Play;
use terminal::Terminal;

/// Often enough for a clock's tenths of a second.
const REDRAW: Duration = Duration::from_millis(100);

pub(crate) struct Screen {
    terminal: Terminal,
    play: Play,
    /// Remarks that came before the game they are to be shown beside.
    early_remarks: Vec<Remark>,
    complaint: Option<String>,
    /// What stays on the terminal if the program ends now.
    parting: Option<String>,
}

impl Screen {
    pub(crate) fn open() -> Result<Screen> {
        let terminal = Terminal::open()?;
        Ok(Screen { terminal, play: Play::default(), early_remarks: Vec::new(), complaint: None, parting: None })
    }

    async fn wait_for_game(&mut self, why: &str) -> Result<Option<Action>> {
        let remarks: Vec<String> = self.early_remarks.iter().map(words::remark).collect();
        let rows = |width| (remarks.iter().flat_map(|text| canvas::wrapped(text, width, Style::new())).collect(), 1);
        loop {
            let key = self.show_card(why, rows, &[("Esc", "stop waiting")]).await?;
            if key.is_some_and(|key| matches!(key.code, KeyCode::Esc | KeyCode::Char('q'))) {
                return Ok(None);
            }
        }
    }

    async fn play(&mut self, game: &Game) -> Result<Option<Action>> {
        if let Some(action) = self.play.release_kept_key(game) {
            return Ok(Some(action));
        }
        let in_colour = self.terminal.depth != Depth::None;
        self.terminal
            .capture_mouse(game.is_playing() && !game.is_spectator() && game.state().board.snakes.is_none())?;
        loop {
            self.terminal.draw(|buffer| page::draw(buffer, game, &mut self.play, in_colour))?;
            let patience = if game.is_playing() && game.timed { REDRAW } else { Duration::MAX };
            if let Ok(event) = timeout(patience, self.terminal.next_event()).await
                && let ControlFlow::Break(action) = self.play.handle(&event?, game)
            {
                return Ok(action);
            }
        }
    }
}

impl Controls for Screen {
    fn show(&mut self, view: &View, remarks: Vec<Remark>) -> Result<()> {
        const MAX_EARLY_REMARKS: usize = 5;
        self.early_remarks.drain(..self.early_remarks.len().saturating_sub(MAX_EARLY_REMARKS));
        self.early_remarks.extend(remarks);
        if let Some(game) = view.game() {
            // Whoever has been waiting may be in another window, and the first move is timed.
            if game.online.is_some() && game.is_playing() && self.play.is_new(game) {
                self.terminal.ring_bell()?;
            }
            self.play.update(game, self.early_remarks.drain(..));
            self.parting = parting(game);
        }
        Ok(())
    }

    async fn next_action(&mut self, view: &View) -> Result<Option<Action>> {
        match view {
            View::Waiting(why) => self.wait_for_game(why).await,
            View::Game(game) => self.play(game).await,
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        terminal::restore();
        if let Some(parting) = &self.parting {
            // After a hang-up there is nowhere to print, and nobody to read it.
            let _ = print_line(parting);
        }
    }
}

fn parting(game: &Game) -> Option<String> {
    if game.is_finished() {
        return Some(words::conclusion(game));
    }
    let link = &game.online.as_ref().filter(|_| !game.is_spectator())?.link;
    Some(format!("You still have your seat in {link}. Run the same command again soon to return to it."))
}
