//! A played game as a backend, whose only actions are to go to another turn or another view.

use std::future::pending;

use anyhow::Result;
use boardwire_games::Seat;

use crate::game_loop::{Action, Backend};
use crate::record::AnyRecord;
use crate::view::{Notification, View};

pub(crate) struct Replay {
    record: AnyRecord,
    shown: u32,
    viewer: Option<Seat>,
    notes: Vec<String>,
}

impl Replay {
    pub(crate) fn new(record: AnyRecord) -> Replay {
        let (viewer, notes) = match &record {
            AnyRecord::BuiltIn(record) => (None, record.notes.clone()),
            AnyRecord::File(record) => (record.viewers().first().copied().flatten(), Vec::from_iter(record.note())),
        };
        Replay { record, shown: 0, viewer, notes }
    }
}

impl Backend for Replay {
    fn view(&self) -> Result<View> {
        Ok(View::Game(Box::new(self.record.after(self.shown, self.viewer)?)))
    }

    fn take_notifications(&mut self) -> Vec<Notification> {
        self.notes.drain(..).map(Notification::Notice).collect()
    }

    async fn changed(&mut self) -> Result<()> {
        pending().await
    }

    fn act(&mut self, action: Action) -> Result<()> {
        match action {
            Action::GoTo(turn) => self.shown = turn.min(self.record.length()),
            Action::ViewAs(viewer) => self.viewer = viewer,
            _ => {}
        }
        Ok(())
    }

    async fn leave(&mut self) {}
}
