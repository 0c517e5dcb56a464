//! Full-screen mode.

mod board;
mod canvas;
mod dialog;
mod editing;
mod keys;
mod page;
mod palette;
mod panel;
mod picture_keys;
mod picture_pane;
#[cfg(test)]
mod picture_tests;
mod play;
mod replay;
mod rules;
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

use crate::game_loop::{Action, Controls};
use crate::plain::print_line;
use crate::view::{Game, Notification, View};
use crate::wording;
use palette::Depth;
use play::Play;
use terminal::Terminal;

/// Often enough for a clock's tenths of a second.
const REDRAW: Duration = Duration::from_millis(100);

pub(crate) struct Screen {
    terminal: Terminal,
    play: Play,
    /// Notifications that came before the game they are to be shown beside.
    early_remarks: Vec<Notification>,
    complaint: Option<String>,
    /// What stays on the terminal if the program ends now.
    exit_message: Option<String>,
}

impl Screen {
    pub(crate) fn open() -> Result<Screen> {
        let terminal = Terminal::open()?;
        Ok(Screen { terminal, play: Play::default(), early_remarks: Vec::new(), complaint: None, exit_message: None })
    }

    async fn wait_for_game(&mut self, why: &str) -> Result<Option<Action>> {
        let notifications: Vec<String> = self.early_remarks.iter().map(wording::notification).collect();
        let rows =
            |width| (notifications.iter().flat_map(|text| canvas::wrapped(text, width, Style::new())).collect(), 1);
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
            let time_limit = if game.is_playing() && game.timed { REDRAW } else { Duration::MAX };
            if let Ok(event) = timeout(time_limit, self.terminal.next_event()).await
                && let ControlFlow::Break(action) = self.play.handle(&event?, game)
            {
                return Ok(action);
            }
        }
    }
}

impl Controls for Screen {
    fn show(&mut self, view: &View, notifications: Vec<Notification>) -> Result<()> {
        const MAX_EARLY_NOTIFICATIONS: usize = 5;
        self.early_remarks.drain(..self.early_remarks.len().saturating_sub(MAX_EARLY_NOTIFICATIONS));
        self.early_remarks.extend(notifications);
        if let Some(game) = view.game() {
            // Whoever has been waiting may be in another window, and the first move is timed.
            if game.online.is_some() && game.is_playing() && self.play.is_new(game) {
                self.terminal.ring_bell()?;
            }
            self.play.update(game, self.early_remarks.drain(..));
            self.exit_message = exit_message(game);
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
        if let Some(exit_message) = &self.exit_message {
            // After a hang-up there is nowhere to print, and nobody to read it.
            let _ = print_line(exit_message);
        }
    }
}

fn exit_message(game: &Game) -> Option<String> {
    if game.is_finished() {
        return Some(wording::conclusion(game));
    }
    let link = &game.online.as_ref().filter(|_| !game.is_spectator())?.link;
    Some(format!("You still have your seat in {link}. Run the same command again soon to return to it."))
}
