//! A played game as a backend, whose only actions are to go to another turn or another view.

use std::future::pending;

use anyhow::Result;
use boardwire_games::{Rows, Seat};

use crate::game_loop::{Action, Backend};
use crate::record::AnyRecord;
use crate::view::{Notification, View};

pub(crate) struct Replay {
    record: AnyRecord,
    shown: u32,
    viewer: Option<Seat>,
    notes: Vec<Notification>,
}

impl Replay {
    pub(crate) fn new(record: AnyRecord) -> Replay {
        let (viewer, notes) = match &record {
            AnyRecord::BuiltIn(record) => {
                let both_ways = record.notes(Rows::Top).into_iter().zip(record.notes(Rows::Bottom));
                (None, both_ways.map(|(top, bottom)| Notification::NamingCells { top, bottom }).collect())
            }
            AnyRecord::File(record) => {
                (record.viewers().first().copied().flatten(), Vec::from_iter(record.note().map(Notification::Notice)))
            }
        };
        Replay { record, shown: 0, viewer, notes }
    }
}

impl Backend for Replay {
    fn view(&self) -> Result<View> {
        Ok(View::Game(Box::new(self.record.after(self.shown, self.viewer)?)))
    }

    fn take_notifications(&mut self) -> Vec<Notification> {
        std::mem::take(&mut self.notes)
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
