//! Taking an opening rule's step, and the guide beside the board.

use std::ops::ControlFlow::{Break, Continue};

use boardwire_games::{Cell, Direction, OpeningRule};
use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Size;
use ratatui::style::Style;
use ratatui::text::Line;

use super::canvas::{option, wrapped};
use super::editing::{arrow, move_selection};
use super::palette::ACCENT;
use super::play::{Outcome, Play};
use crate::step_draft::Progress;
use crate::view::Game;
use crate::wording::opening;

impl Play {
    /// Whether the player has yet to say which kind of step they take.
    pub(super) fn is_choosing(&self, game: &Game) -> bool {
        game.is_in_opening() && game.awaited().is_some() && self.draft.option().is_none()
    }

    /// The cells that the player is to pick from, row by row.
    pub(super) fn offers(&self, game: &Game) -> Vec<Cell> {
        let offers = self.draft.option().filter(|_| game.awaited().is_some()).and_then(|option| option.among.clone());
        let mut offers = offers.unwrap_or_default();
        offers.sort();
        offers
    }

    /// `None` for a key that does the same as in an ordinary move.
    pub(super) fn press_for_step(&mut self, key: KeyEvent, game: &Game) -> Option<Outcome> {
        let (options, offers) = (game.step_options(), self.offers(game));
        match (key.code, arrow(key.code)) {
            (_, Some(_)) if self.is_choosing(game) => move_selection(&mut self.selected_option, options.len(), key),
            (_, Some(way)) if !offers.is_empty() => {
                let at = offers.iter().position(|&offer| Some(offer) == self.cursor).unwrap_or(0);
                let ahead = if matches!(way, Direction::Right | Direction::Down) { 1 } else { offers.len() - 1 };
                self.cursor = Some(offers[(at + ahead) % offers.len()]);
            }
            _ if !self.typed.is_empty() => return None,
            (KeyCode::Backspace, _) => drop(self.draft.undo(game)),
            (KeyCode::Enter | KeyCode::Char(' '), _) if self.is_choosing(game) => {
                let step = self.draft.choose(options.get(self.selected_option)?);
                return Some(self.go_on(Ok(step)));
            }
            _ => return None,
        }
        self.typed.clear();
        Some(Continue(()))
    }

    pub(super) fn go_on(&mut self, progress: Progress) -> Outcome {
        match progress {
            Ok(Some(step)) => Break(Some(step)),
            Ok(None) => Continue(()),
            Err(cause) => self.refuse(cause),
        }
    }
}

/// The choices, or what the chosen one needs next. Whoever is not awaited gets the steps so far.
pub(super) fn guide(game: &Game, play: &Play, rule: OpeningRule, room: Size) -> Vec<Line<'static>> {
    let (plain, dim) = (Style::new(), Style::new().dim());
    let paragraph = |text: &str, style| wrapped(text, room.width, style);
    if game.awaited().is_none() {
        let steps = opening::steps(game).into_iter().flat_map(|step| paragraph(&step, plain));
        let lines: Vec<_> = paragraph(opening::summary(rule), dim).into_iter().chain(steps).collect();
        return lines[lines.len().saturating_sub(room.height.into())..].to_vec();
    }
    if let Some((chosen, instruction)) = play.draft.option().zip(play.draft.instruction(game)) {
        let (label, meaning) = opening::option(game, chosen);
        let heading = paragraph(&label, Style::new().fg(ACCENT).bold());
        return [heading, paragraph(&instruction, plain), vec![Line::default()], paragraph(&meaning, dim)].concat();
    }
    let list = |explains_all: bool| -> Vec<Line<'static>> {
        let entries = game.step_options().iter().enumerate().flat_map(|(index, choice)| {
            let ((label, meaning), is_selected) = (opening::option(game, choice), index == play.selected_option);
            let meaning = wrapped(&meaning, room.width.saturating_sub(2), dim).into_iter();
            let meaning = meaning.map(|line| Line::styled(format!("  {line}"), dim));
            [option(&label, 0, is_selected).into()]
                .into_iter()
                .chain(meaning.filter(move |_| explains_all || is_selected))
        });
        entries.collect()
    };
    Some(list(true)).filter(|lines| lines.len() <= room.height.into()).unwrap_or_else(|| list(false))
}

/// The guide in a sentence or two, for a terminal with no room for the panel.
pub(super) fn short_guide(game: &Game, play: &Play) -> Option<String> {
    game.awaited()?;
    play.draft.instruction(game).or_else(|| {
        let (label, meaning) = opening::option(game, game.step_options().get(play.selected_option)?);
        Some(format!("> {label}. {meaning}"))
    })
}
