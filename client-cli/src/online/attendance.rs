//! Playing each of an entrant's games in a tournament, until its result arrives.

use anyhow::{Context, Result};
use tokio::sync::oneshot;

use crate::game_loop::{self, Action, Backend, Controls};
use crate::view::{Game, Notification, View};

pub(crate) struct Attendance {
    /// The id of the tournament's game.
    pub game: String,
    /// Receives the entrant's result, as a sentence, once there are no more games to play.
    pub final_message: oneshot::Receiver<Result<String>>,
}

/// Ends the game loop, and carries the entrant's result.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct TournamentOver(String);

struct TournamentBackend<T> {
    backend: T,
    attendance: Attendance,
}

impl Attendance {
    /// Plays until the controls leave, or until there are no more games, and then returns the entrant's result.
    pub(crate) async fn play(self, backend: impl Backend, controls: &mut impl Controls) -> Result<Option<String>> {
        match game_loop::run(TournamentBackend { backend, attendance: self }, controls).await {
            Ok(()) => Ok(None),
            Err(error) => error.downcast().map(|TournamentOver(final_message)| Some(final_message)),
        }
    }
}

impl<T: Backend> Backend for TournamentBackend<T> {
    fn view(&self) -> Result<View> {
        self.backend.view()
    }

    fn take_notifications(&mut self) -> Vec<Notification> {
        self.backend.take_notifications()
    }

    async fn changed(&mut self) -> Result<()> {
        // The last game's result is shown first.
        let is_between_games = self.backend.view()?.game().is_none_or(Game::is_finished);
        tokio::select! {
            biased;
            changed = self.backend.changed() => changed,
            final_message = &mut self.attendance.final_message, if is_between_games => {
                Err(TournamentOver(final_message.context("the tournament could not be followed")??).into())
            }
        }
    }

    fn act(&mut self, action: Action) -> Result<()> {
        self.backend.act(action)
    }

    async fn leave(&mut self) {
        self.backend.leave().await;
    }
}
