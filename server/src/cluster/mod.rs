//! Many processes as one service, on PostgreSQL and NATS. The database decides everything that two nodes could
//! disagree on; NATS only carries messages. A node on PostgreSQL alone is a cluster of one.

mod client;
mod dispatch;
mod duties;
mod frame;
mod gateway;
mod life;
mod link;
mod membership;
mod nats;
mod packet;
mod peer;
mod queues;
mod rooms;
mod survey;
mod term;
mod visitors;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use boardwire_protocol::{Error, Message, RoomId};
use parking_lot::{Mutex, RwLock};
use tokio_util::sync::CancellationToken;

pub(crate) use frame::Bulletin;
pub(crate) use term::Term;

use crate::hub::{Facilities, News};
use crate::matchmaking::Aborts;
use crate::refusal::unavailable;
use crate::time::Timestamp;
use gateway::Gateway;
use nats::Nats;

/// Starts the director of a tournament that a term has been given.
pub(crate) type Direct = Box<dyn Fn(RoomId, Arc<Term>) + Send + Sync>;

pub(crate) struct Node {
    facilities: Facilities,
    nats: Option<Nats>,
    pub gateway: Gateway,
    /// Why there is none, between terms.
    term: RwLock<Result<Arc<Term>, &'static str>>,
    direct: Direct,
    /// `None` when rate limits are off.
    aborts: Mutex<Option<Aborts>>,
    /// Counts the writes after which a tournament's copy of its entrants may be out of date.
    pub player_changes: AtomicU64,
    queue_count: tokio::sync::Mutex<survey::QueueCount>,
    stopping: CancellationToken,
    stopped: CancellationToken,
}

impl Node {
    fn term(&self) -> Result<Arc<Term>, Error> {
        self.term.read().clone().ok().filter(|term| term.is_current()).ok_or_else(unavailable)
    }

    pub(crate) fn check_ready(&self) -> Result<(), &'static str> {
        let term = self.term.read().clone()?;
        term.is_current().then_some(()).ok_or(life::REJOINING)?;
        (!term.is_cut_off()).then_some(()).ok_or("cannot reach the other nodes through NATS")
    }

    /// Between terms it reaches only this node. The others find out from the database.
    pub(crate) fn broadcast(&self, bulletin: &Bulletin) {
        match self.term() {
            Ok(term) => term.broadcast(bulletin),
            Err(_) => self.hear(bulletin),
        }
    }

    /// Follows the write that starts a tournament. A new term looks for itself.
    pub(crate) fn find_a_director(&self) {
        self.term().iter().for_each(|term| term.duties.look_for_unassigned());
    }

    fn hear(&self, bulletin: &Bulletin) {
        match *bulletin {
            Bulletin::Revoked { player, revoked, code } => self.gateway.close_connections(player, revoked, code),
            Bulletin::AccountDeleted { .. } | Bulletin::BotDeleted(_) | Bulletin::BotChanged => {
                self.player_changes.fetch_add(1, Ordering::SeqCst);
            }
            Bulletin::FromRoom(News::WastedAMatch(player)) => {
                self.aborts.lock().iter_mut().for_each(|aborts| aborts.strike(player, Timestamp::now()));
            }
            Bulletin::FromRoom(News::PlayedOut(player)) => {
                self.aborts.lock().iter_mut().for_each(|aborts| aborts.forgive_one(player));
            }
            Bulletin::Tournament { player, ref news } => self.gateway.tell(player, &Message::Tournament(news.clone())),
            Bulletin::FromRoom(_) | Bulletin::Orphans => {}
        }
    }

    /// Keeps the end of an ordinary game from being sent to every node.
    fn is_of_interest(&self, news: News) -> bool {
        match news {
            News::WastedAMatch(_) => self.aborts.lock().is_some(),
            News::PlayedOut(player) => self.aborts.lock().as_ref().is_some_and(|aborts| aborts.has_struck(player)),
            News::BotFreed | News::TournamentResult => true,
        }
    }

    pub(crate) fn forget_old_aborts(&self) {
        self.aborts.lock().iter_mut().for_each(|aborts| aborts.forget_old(Timestamp::now()));
    }
}
