//! Full-screen mode.

mod board;
mod canvas;
#[cfg(test)]
mod club_tests;
mod dialog;
mod editing;
mod game_menu;
mod keys;
mod opening;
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
use boardwire_games::Rows;
use boardwire_protocol::RoomId;
use crossterm::event::{Event, KeyCode};
use ratatui::style::Style;
use tokio::time::timeout;

use crate::game_loop::{Action, Controls};
use crate::plain::print_line;
use crate::view::{Game, Notification, View};
use crate::wording;
use palette::Depth;
use play::{Focus, Play};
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
    rows: Rows,
    /// The room of the last invitation that was shown, until it is answered.
    invited_to: Option<RoomId>,
}

impl Screen {
    pub(crate) fn open(rows: Option<Rows>) -> Result<Screen> {
        let terminal = Terminal::open()?;
        Ok(Screen {
            terminal,
            play: Play::default(),
            early_remarks: Vec::new(),
            complaint: None,
            exit_message: None,
            rows: rows.unwrap_or(Rows::Bottom),
            invited_to: None,
        })
    }

    fn answer_invitation(&mut self, key: KeyCode) -> Option<Action> {
        let answer = match key {
            KeyCode::Char('y' | 'Y') => Action::AcceptInvitation,
            KeyCode::Char('n' | 'N') => Action::DeclineInvitation,
            _ => return None,
        };
        let answered = self.invited_to.take()?;
        let still_holds =
            |news: &Notification| !matches!(news, Notification::Invitation { room, .. } if *room == answered);
        self.early_remarks.retain(still_holds);
        self.play.log.retain(still_holds);
        Some(answer(answered))
    }

    async fn wait_for_game(&mut self, why: &str) -> Result<Option<Action>> {
        let notifications: Vec<String> =
            self.early_remarks.iter().map(|remark| wording::notification(&remark.with_rows(self.rows))).collect();
        let rows =
            |width| (notifications.iter().flat_map(|text| canvas::wrapped(text, width, Style::new())).collect(), 1);
        loop {
            let key = self.show_card(why, rows, &[("Esc", "stop waiting")]).await?;
            if key.is_some_and(|key| matches!(key.code, KeyCode::Esc | KeyCode::Char('q'))) {
                return Ok(None);
            } else if let Some(answer) = key.and_then(|key| self.answer_invitation(key.code)) {
                return Ok(Some(answer));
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
            let Ok(event) = timeout(time_limit, self.terminal.next_event()).await else { continue };
            let (event, is_free) = (event?, game.is_spectator() || !game.is_playing());
            if let (Event::Key(key), Focus::Board, true) = (&event, &self.play.focus, is_free)
                && let Some(answer) = self.answer_invitation(key.code)
            {
                return Ok(Some(answer));
            }
            if let ControlFlow::Break(action) = self.play.handle(&event, game) {
                if let (Some(Action::BlockOpponent), Some(you)) = (&action, game.you()) {
                    self.play.forget_chat_of(&wording::name(game, you.other()));
                }
                return Ok(action);
            }
        }
    }
}

impl Controls for Screen {
    fn show(&mut self, view: &View, notifications: Vec<Notification>) -> Result<()> {
        const MAX_EARLY_NOTIFICATIONS: usize = 5;
        self.early_remarks.drain(..self.early_remarks.len().saturating_sub(MAX_EARLY_NOTIFICATIONS));
        for mut notification in notifications {
            if let Notification::Invitation { room, text } = &mut notification {
                self.invited_to = Some(*room);
                text.push_str(" While you are not in a game, Y accepts and N declines.");
                self.terminal.ring_bell()?;
            }
            self.early_remarks.push(notification);
        }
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

    fn rows(&self) -> Rows {
        self.rows
    }

    fn set_rows(&mut self, rows: Rows) {
        self.rows = rows;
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
