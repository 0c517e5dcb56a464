//! What a node does with each frame that is not for its rooms.

use std::sync::Arc;

use boardwire_protocol::Error;
use serde::Serialize;

use super::frame::{Errand, Frame, ToSockets};
use super::lease_session::Term;
use super::link::{Caller, Link};
use crate::net::connection::{Connection, Crowd};
use crate::rooms::News;
use crate::sessions::Broadcast;

/// The connections that a batch of frames has left with messages to send.
#[derive(Default)]
pub(super) struct Unflushed {
    few: Vec<Arc<Connection>>,
    /// Those who got a message that went to many, and for whom the link's next packet does not wait.
    crowd: Crowd,
}

impl Unflushed {
    pub(super) async fn flush(mut self) {
        for stretch in self.few.chunks(Crowd::STRETCH) {
            stretch.iter().for_each(|connection| connection.flush());
            tokio::task::consume_budget().await;
        }
        self.crowd.flush();
    }
}

impl Term {
    pub(super) fn handle(self: &Arc<Term>, link: &Arc<Link>, frame: Frame, written: &mut Unflushed) {
        match frame {
            Frame::ToSockets(frame) => to_sockets(link, frame, written),
            Frame::Answer { call, text } => match link.take_caller(call) {
                Some(Caller::Client(reply)) => {
                    written.few.extend(text.is_some().then(|| reply.connection().clone()));
                    reply.pass_on(text.as_deref());
                }
                Some(Caller::Node(done)) => drop(done.send(text)),
                None => {}
            },
            Frame::Refuse { call } => drop(link.take_caller(call)),
            Frame::Unknown { call } => link.send(Frame::Refuse { call }),
            Frame::Errand { call, errand } => self.run(link.clone(), call, *errand),
            Frame::Ring { room, notice } => self.hub.ring(room, notice),
            Frame::TicketsChanged(game) => self.duties.wake_queues(Some(game)),
            Frame::Ticket { player, ticket, queued } => self.node.tell_of_ticket(self, player, ticket, queued, None),
            Frame::Bulletin(bulletin) => self.hear(&bulletin),
            Frame::Leaving => {
                self.peers.lock().remove(&link.peer);
                self.make_up_for_lost_bulletins();
                self.roll_call.notify_one();
                self.duties.look_for_orphans();
            }
            Frame::ToRooms(_) => unreachable!("the link's visitors take these"),
        }
    }

    fn run(self: &Arc<Term>, link: Arc<Link>, call: u64, errand: Errand) {
        let term = self.clone();
        match errand {
            Errand::Echo => answer(&link, call, Ok(())),
            Errand::Listings { game, before, limit } => {
                answer(&link, call, Ok(self.hub.listings.page(game, before, limit)))
            }
            Errand::Open { settings, seats } => {
                self.spawn(async move { answer(&link, call, term.hub.open_arranged(settings, seats).await) });
            }
            Errand::Summon { player, room, withdrawn } => self.spawn(async move {
                term.node.summon(&term, &link, player, room, withdrawn).await;
                answer(&link, call, Ok(()));
            }),
        }
    }

    pub(super) fn hear(&self, broadcast: &Broadcast) {
        broadcast.deliver(&self.node.registry, Some(&self.hub));
        match broadcast {
            Broadcast::Orphans => {
                self.roll_call.notify_one();
                self.duties.look_for_orphans();
            }
            Broadcast::AccountDeleted { .. }
            | Broadcast::BotDeleted(_)
            | Broadcast::BotChanged
            | Broadcast::FromRoom(News::BotFreed) => self.duties.wake_queues(None),
            _ => {}
        }
    }

    /// Queues and tournaments look again soon by themselves, so only what is cached for good needs this.
    pub(super) fn make_up_for_lost_bulletins(&self) {
        Broadcast::BotChanged.deliver(&self.node.registry, None);
        self.node.gateway.tokens_in_doubt.notify_one();
    }
}

fn to_sockets(link: &Link, frame: ToSockets, written: &mut Unflushed) {
    match frame {
        ToSockets::Say { to, text } => {
            // A room tells its players first.
            let (first, rest) = to.split_at(to.len().min(Crowd::STRETCH));
            for client in first.iter().filter_map(|&connection| link.attached(connection)) {
                client.connection.stage(&text);
                written.few.push(client.connection.clone());
            }
            for client in rest.iter().filter_map(|&connection| link.attached(connection)) {
                written.crowd.stage(&client.connection, &text);
            }
        }
        ToSockets::Following { connection, room, following } => match link.attached(connection) {
            Some(client) if following => client.follow(room, link.peer),
            Some(client) => drop(client.unfollow(room, Some(link.peer))),
            None => {}
        },
        ToSockets::Idle { connection } => link.detach_if_unused(connection),
    }
}

fn answer(link: &Link, call: u64, result: Result<impl Serialize, Error>) {
    link.send(Frame::Answer { call, text: serde_json::to_string(&result).ok() });
}
