//! The one game loop, for people and bots, online and local.

use anyhow::Result;
use boardwire_games::{Move, Seat};
use boardwire_protocol::Offer;

use crate::stop::Stop;
use crate::view::{Remark, View};

/// Where a game is played.
pub(crate) trait Table {
    fn view(&self) -> Result<View>;

    /// What there is to tell since the last call.
    fn take_remarks(&mut self) -> Vec<Remark>;

    /// Waits until something happens. Cancelling it loses nothing.
    async fn changed(&mut self) -> Result<()>;

    fn act(&mut self, action: Action) -> Result<()>;

    /// Leaves for good, with nobody left waiting.
    async fn leave(&mut self);
}

/// Who plays it.
pub(crate) trait Controls {
    fn show(&mut self, view: &View, remarks: Vec<Remark>) -> Result<()>;

    /// Waits for what to do next, or `None` to leave. Cancelling it loses nothing.
    async fn next_action(&mut self, view: &View) -> Result<Option<Action>>;
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    Move(Seat, Move),
    Resign(Seat),
    Offer(Offer),
    Decline(Offer),
    Say(String),
    /// Leave a finished game and queue for another.
    NextOpponent,
    /// Show a replay as it was after this many turns.
    GoTo(u32),
}

pub(crate) async fn run(mut table: impl Table, controls: &mut impl Controls) -> Result<()> {
    match play(&mut table, controls).await {
        Ok(()) => {
            table.leave().await;
            controls.show(&table.view()?, table.take_remarks())
        }
        Err(error) => {
            if error.downcast_ref() == Some(&Stop::OutputClosed) {
                table.leave().await;
            }
            Err(error)
        }
    }
}

async fn play(table: &mut impl Table, controls: &mut impl Controls) -> Result<()> {
    loop {
        let view = table.view()?;
        controls.show(&view, table.take_remarks())?;
        tokio::select! {
            // News comes first, so that nobody acts on a game that has already moved on.
            biased;
            changed = table.changed() => changed?,
            action = controls.next_action(&view) => match action? {
                Some(action) => table.act(action)?,
                None => return Ok(()),
            },
        }
    }
}
