//! What all the bots of one run share.

use std::cell::{Cell, RefCell};

use boardwire_protocol::Name;
use tokio::sync::{Semaphore, watch};
use tokio::time::Instant;

use super::games::Games;
use super::tally::Tally;
use crate::args::LoadArgs;

/// Enough to share the server's writes of new guests, and too few to overflow its listen queue.
const HANDSHAKES_AT_ONCE: usize = 100;

pub(super) struct Run {
    pub args: LoadArgs,
    /// Every bot has this name, which tells them from anyone else in the server's queue.
    pub name: Name,
    pub tally: RefCell<Tally>,
    pub games: RefCell<Games>,
    pub handshakes: Semaphore,
    /// How many bots have yet to connect for the first time.
    pub absent: watch::Sender<u32>,
    stopping: watch::Sender<bool>,
    fault: Cell<Option<anyhow::Error>>,
}

impl Run {
    pub(super) fn new(args: LoadArgs) -> anyhow::Result<Run> {
        Ok(Run {
            name: format!("Load {:06x}", rand::random_range(0..1 << 24)).parse()?,
            tally: RefCell::new(Tally::new()),
            games: RefCell::default(),
            handshakes: Semaphore::new(HANDSHAKES_AT_ONCE),
            absent: watch::Sender::new(args.connections()),
            stopping: watch::Sender::new(false),
            fault: Cell::new(None),
            args,
        })
    }

    /// From now on no bot makes a new move, and each winds up its game.
    pub(super) fn stop(&self) {
        if !self.stopping.send_replace(true) {
            self.tally.borrow_mut().close_window(Instant::now());
        }
    }

    /// Stops the run for a reason that no bot can get round. The first such reason is the one reported.
    pub(super) fn fail(&self, fault: anyhow::Error) {
        self.fault.set(self.fault.take().or(Some(fault)));
        self.stop();
    }

    pub(super) fn take_fault(&self) -> Option<anyhow::Error> {
        self.fault.take()
    }

    pub(super) fn is_stopping(&self) -> bool {
        *self.stopping.borrow()
    }

    pub(super) async fn stopping(&self) {
        let _sender_is_ours = self.stopping.subscribe().wait_for(|&stopping| stopping).await.is_ok();
    }
}
