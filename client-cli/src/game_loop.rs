//! The one game loop, for people and bots, online and local.

use anyhow::Result;
use boardwire_games::opening::Choice;
use boardwire_games::{Cell, Move, Rows, Seat};
use boardwire_protocol::{Offer, RoomId};

use crate::changes;
use crate::stop::Stop;
use crate::view::{Notification, View};

/// Where a game is played: on a server, on this machine, or in a replay.
pub(crate) trait Backend {
    fn view(&self) -> Result<View>;

    /// The notifications since the last call.
    fn take_notifications(&mut self) -> Vec<Notification>;

    /// Waits until something happens. Cancelling it loses nothing.
    async fn changed(&mut self) -> Result<()>;

    fn act(&mut self, action: Action) -> Result<()>;

    /// Leaves for good, with nobody left waiting.
    async fn leave(&mut self);
}

/// Where the moves come from: a person in either interface, or a bot.
pub(crate) trait Controls {
    fn show(&mut self, view: &View, notifications: Vec<Notification>) -> Result<()>;

    /// Waits for what to do next, or `None` to leave. Cancelling it loses nothing.
    async fn next_action(&mut self, view: &View) -> Result<Option<Action>>;

    /// Where row 1 is in gomoku and renju. Only a person has a choice.
    fn rows(&self) -> Rows {
        Rows::Top
    }

    fn set_rows(&mut self, _: Rows) {}
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    Move(Seat, Move),
    /// The awaited step of an opening rule.
    Step(Choice, Vec<Cell>),
    Resign(Seat),
    Offer(Offer),
    Decline(Offer),
    Say(String),
    BlockOpponent,
    /// Report the opponent to the server's operator, for this reason.
    ReportOpponent(String),
    AcceptInvitation(RoomId),
    DeclineInvitation(RoomId),
    /// Number the rows from the other edge.
    TurnRowsOver,
    /// Leave a finished game and queue for another.
    NextOpponent,
    /// Show a replay as it was after this many turns.
    GoTo(u32),
    /// Show a replay as this seat saw it, or as a spectator did.
    ViewAs(Option<Seat>),
    /// The awaited player has the shared keyboard, so their view may be shown.
    Uncover,
}

pub(crate) async fn run(mut backend: impl Backend, controls: &mut impl Controls) -> Result<()> {
    match play(&mut backend, controls).await {
        Ok(()) => {
            backend.leave().await;
            controls.show(&backend.view()?.with_rows(controls.rows()), backend.take_notifications())
        }
        Err(error) => {
            if error.downcast_ref() == Some(&Stop::OutputClosed) {
                backend.leave().await;
            }
            Err(error)
        }
    }
}

async fn play(backend: &mut impl Backend, controls: &mut impl Controls) -> Result<()> {
    let mut shown: Option<View> = None;
    loop {
        let (view, mut notifications) = (backend.view()?.with_rows(controls.rows()), backend.take_notifications());
        if let Some((before, now)) = shown.as_ref().and_then(View::game).zip(view.game()) {
            notifications.extend(changes::between(before, now));
        }
        let view = shown.insert(view);
        controls.show(view, notifications)?;
        tokio::select! {
            // Changes come first, so that nobody acts on a game that has already moved on.
            biased;
            changed = backend.changed() => changed?,
            action = controls.next_action(view) => match action? {
                Some(Action::TurnRowsOver) => controls.set_rows(controls.rows().other()),
                Some(action) => backend.act(action)?,
                None => return Ok(()),
            },
        }
    }
}
