//! A played game as a backend, whose only action is to go to another turn.

use std::future::pending;

use anyhow::Result;

use crate::game_loop::{Action, Backend};
use crate::record::Record;
use crate::view::{Notification, View};

pub(crate) struct Replay {
    record: Record,
    shown: u32,
}

impl Replay {
    pub(crate) fn new(record: Record) -> Replay {
        Replay { record, shown: 0 }
    }
}

impl Backend for Replay {
    fn view(&self) -> Result<View> {
        Ok(View::Game(Box::new(self.record.after(self.shown)?)))
    }

    fn take_notifications(&mut self) -> Vec<Notification> {
        self.record.notes.drain(..).map(Notification::Notice).collect()
    }

    async fn changed(&mut self) -> Result<()> {
        pending().await
    }

    fn act(&mut self, action: Action) -> Result<()> {
        if let Action::GoTo(turn) = action {
            self.shown = turn.min(self.record.position.turn());
        }
        Ok(())
    }

    async fn leave(&mut self) {}
}
