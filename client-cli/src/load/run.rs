//! What all the bots of one run share.

use std::cell::RefCell;

use boardwire_client::ServerAddress;
use boardwire_protocol::Name;
use boardwire_protocol::api::GameInfo;
use tokio::sync::{Semaphore, watch};
use tokio::time::Instant;

use super::games::Games;
use super::servers::Servers;
use super::stats::Stats;
use crate::args::LoadArgs;

/// Enough to share the server's writes of new guests, and too few to overflow its listen queue.
const HANDSHAKES_AT_ONCE: usize = 100;

pub(super) struct Run {
    pub args: LoadArgs,
    pub game: GameInfo,
    pub servers: Servers,
    /// Every bot's name begins with this, which tells them from anyone else in the server's queue.
    pub name: Name,
    pub stats: RefCell<Stats>,
    pub games: RefCell<Games>,
    pub handshakes: Semaphore,
    /// How many bots have yet to connect for the first time.
    pub absent: watch::Sender<u32>,
    stopping: watch::Sender<bool>,
    fault: RefCell<Option<anyhow::Error>>,
}

impl Run {
    pub(super) fn new(args: LoadArgs, game: GameInfo, servers: &[ServerAddress]) -> anyhow::Result<Run> {
        Ok(Run {
            name: format!("Load {:06x}", rand::random_range(0..1 << 24)).parse()?,
            servers: Servers::new(servers),
            stats: RefCell::new(Stats::new()),
            games: RefCell::new(Games::new(args.verify_records || args.rated)),
            handshakes: Semaphore::new(HANDSHAKES_AT_ONCE),
            absent: watch::Sender::new(args.connections()),
            stopping: watch::Sender::new(false),
            fault: RefCell::new(None),
            args,
            game,
        })
    }

    /// From now on no bot makes a new move, and each winds up its game.
    pub(super) fn stop(&self) {
        if !self.stopping.send_replace(true) {
            self.stats.borrow_mut().close_window(Instant::now());
        }
    }

    /// Stops the run for a reason that no bot can get round. The first such reason is the one reported.
    pub(super) fn fail(&self, fault: anyhow::Error) {
        self.fault.borrow_mut().get_or_insert(fault);
        self.stop();
    }

    pub(super) fn has_failed(&self) -> bool {
        self.fault.borrow().is_some()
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
