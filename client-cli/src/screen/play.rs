//! What the screen remembers during a game, apart from the game itself.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use boardwire_games::Cell;
use boardwire_protocol::{RoomId, Status};

use super::board::Grid;
use super::picture_pane::PicturePane;
use super::steering::Steering;
use crate::game_loop::Action;
use crate::step_draft::StepDraft;
use crate::view::{Game, Notification};
use crate::wording;

const LOG_LINES: usize = 100;

/// Breaks with an action, or with `None` to leave.
pub(super) type Outcome = ControlFlow<Option<Action>>;

#[derive(Default)]
pub(super) struct Play {
    pub cursor: Option<Cell>,
    pub focus: Focus,
    /// The move being typed.
    pub typed: String,
    /// A chat line that was refused, kept for the next time that the chat opens.
    pub unsaid: String,
    /// Why the last key did nothing.
    pub refusal: Option<Notification>,
    pub log: VecDeque<Notification>,
    /// Where the board was last drawn, for clicks.
    pub grid: Option<Grid>,
    /// In a game file, in place of `cursor` and `grid`.
    pub pane: PicturePane,
    pub draft: StepDraft,
    /// Which of the step's choices the arrows have selected.
    pub selected_option: usize,
    /// By seat.
    pub steering: [Steering; 2],
    /// In a tournament the next game can replace a result before it has been read.
    last_result: Option<Notification>,
    seen: Option<(RoomId, Status)>,
    /// The numbers of turns and steps when last seen.
    progress: (u32, usize),
}

/// Where keys go.
#[derive(Default)]
pub(super) enum Focus {
    #[default]
    Board,
    Chat(String),
    /// The reason for reporting the opponent.
    Report(String),
    Rules {
        scroll: usize,
    },
    /// The choices are fixed on opening, so that news cannot move one under the pointer.
    Menu {
        choices: Vec<(String, Choice)>,
        selected: usize,
    },
}

#[derive(Clone)]
pub(super) enum Choice {
    Close,
    Act(Action),
    Report,
    Leave,
}

impl Play {
    /// Whether the room or its status has changed since the last update.
    pub(super) fn is_new(&self, game: &Game) -> bool {
        self.seen != Some((game.state().room, game.state().status))
    }

    pub(super) fn refuse(&mut self, cause: String) -> Outcome {
        self.refusal = Some(Notification::Refusal(cause));
        ControlFlow::Continue(())
    }

    pub(super) fn forget_chat_of(&mut self, name: &str) {
        self.log.retain(|line| !matches!(line, Notification::Chat { from, .. } if from == name));
    }

    pub(super) fn update(&mut self, game: &Game, notifications: impl Iterator<Item = Notification>) {
        if self.is_new(game) {
            self.seen = Some((game.state().room, game.state().status));
            if game.is_playing() {
                // The chat carries on into a rematch, but the last game's offers would mislead.
                self.log.retain(|notification| matches!(notification, Notification::Chat { .. }));
                self.log.extend(self.last_result.take());
            } else if game.awaits_next_game() || (game.is_finished() && game.tournament_game_is_due()) {
                self.last_result =
                    Some(Notification::naming_cells(game, |game| format!("Last game: {}", wording::result(game))));
            }
            self.cursor = Some(Cell::new(game.layout.rows() / 2, game.layout.cols() / 2)).filter(|_| game.is_playing());
            (self.typed, self.refusal, self.steering, self.pane) = Default::default();
            if !matches!(self.focus, Focus::Chat(_) | Focus::Report(_)) {
                self.focus = Focus::Board;
            }
        }
        let progress = (game.state().turn, game.steps().len());
        if std::mem::replace(&mut self.progress, progress) != progress {
            // It was about an earlier position.
            self.refusal = None;
        }
        self.pane.update(game);
        if self.draft.update(game) {
            self.selected_option = 0;
            self.cursor = self.offers(game).first().copied().or(self.cursor);
        }
        for notification in notifications {
            match notification {
                Notification::Refusal(_) => self.refusal = Some(notification),
                Notification::ChatRefused { text, cause } => {
                    self.log.push_back(Notification::Notice(format!("Not sent ({cause}). Tab brings your line back.")));
                    self.unsaid = text;
                }
                _ => self.log.push_back(notification),
            }
        }
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
    }
}
