//! A played game as a table, at which the only action is to go to another turn.

use std::future::pending;

use anyhow::Result;

use crate::driver::{Action, Table};
use crate::record::Record;
use crate::view::{Remark, View};

pub(crate) struct Replay {
    record: Record,
    shown: u32,
}

impl Replay {
    pub(crate) fn new(record: Record) -> Replay {
        Replay { record, shown: 0 }
    }
}

impl Table for Replay {
    fn view(&self) -> Result<View> {
        Ok(View::Game(Box::new(self.record.after(self.shown)?)))
    }

    fn take_remarks(&mut self) -> Vec<Remark> {
        self.record.notes.drain(..).map(Remark::Notice).collect()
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
