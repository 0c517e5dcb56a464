//! What a node does with each frame that is not for its rooms.

use std::sync::Arc;

use boardwire_protocol::Error;
use serde::Serialize;

use super::frame::{Frame, Rpc, ToSockets};
use super::lease_session::LeaseSession;
use super::link::{Link, PendingCall};
use crate::net::connection::{Connection, Fanout};
use crate::rooms::News;
use crate::sessions::Broadcast;

/// The connections that a batch of frames has left with messages to send.
#[derive(Default)]
pub(super) struct Unflushed {
    few: Vec<Arc<Connection>>,
    /// The receivers of a message that went to many. The link's next packet does not wait for them.
    fanout: Fanout,
}

impl Unflushed {
    pub(super) async fn flush(mut self) {
        for batch in self.few.chunks(Fanout::BATCH_SIZE) {
            batch.iter().for_each(|connection| connection.flush());
            tokio::task::consume_budget().await;
        }
        self.fanout.flush();
    }
}

impl LeaseSession {
    pub(super) fn handle(self: &Arc<LeaseSession>, link: &Arc<Link>, frame: Frame, written: &mut Unflushed) {
        match frame {
            Frame::ToSockets(frame) => to_sockets(link, frame, written),
            Frame::Answer { call, text } => match link.take_call(call) {
                Some(PendingCall::Client(reply)) => {
                    written.few.extend(text.is_some().then(|| reply.connection().clone()));
                    reply.pass_on(text.as_deref());
                }
                Some(PendingCall::Node(done)) => drop(done.send(text)),
                None => {}
            },
            Frame::SetAside { call } => link.set_aside(call),
            Frame::Refuse { call } => drop(link.take_call(call)),
            Frame::Unknown { call } => link.send(Frame::Refuse { call }),
            Frame::Rpc { call, rpc } => self.run(link.clone(), call, *rpc),
            Frame::Signal { room, signal } => self.manager.signal(room, signal),
            Frame::TicketsChanged(game) => self.ownership.queues.wake(Some(game)),
            Frame::Ticket { player, ticket, queued } => self.node.tell_of_ticket(self, player, ticket, queued, None),
            Frame::Broadcast(broadcast) => self.handle_broadcast(&broadcast),
            Frame::Leaving => {
                self.peers.lock().remove(&link.peer);
                self.recover_from_lost_broadcasts();
                self.renew_now.notify_one();
                self.ownership.look_for_orphans();
            }
            Frame::ToRooms(_) => unreachable!("the link's visitors take these"),
        }
    }

    fn run(self: &Arc<LeaseSession>, link: Arc<Link>, call: u64, rpc: Rpc) {
        let lease = self.clone();
        match rpc {
            Rpc::Echo => answer(&link, call, Ok(())),
            Rpc::Listings { game, before, limit } => {
                answer(&link, call, Ok(self.manager.listings.page(game, before, limit)))
            }
            Rpc::Open { settings, seats } => {
                self.spawn(async move { answer(&link, call, lease.manager.open_arranged(*settings, seats).await) });
            }
            Rpc::OpenReserved { settings, players } => {
                self.spawn(async move { answer(&link, call, lease.manager.open_reserved(*settings, players).await) });
            }
            Rpc::AttachPlayer { player, room, withdrawn } => self.spawn(async move {
                lease.node.attach_player(&lease, &link, player, room, withdrawn).await;
                answer(&link, call, Ok(()));
            }),
        }
    }

    pub(super) fn handle_broadcast(&self, broadcast: &Broadcast) {
        broadcast.deliver(&self.node.registry, Some(&self.manager));
        match broadcast {
            Broadcast::Orphans => {
                self.renew_now.notify_one();
                self.ownership.look_for_orphans();
            }
            Broadcast::GameFilesChanged => self.game_files.changed_elsewhere.notify_one(),
            Broadcast::BlocksChanged(player) => self.node.read_blocks_soon([*player]),
            Broadcast::AccountDeleted { .. }
            | Broadcast::BotDeleted(_)
            | Broadcast::BotChanged
            | Broadcast::FromRoom(News::BotFreed) => self.ownership.queues.wake(None),
            _ => {}
        }
    }

    /// Rereads what a missed broadcast could have left stale for good: tournaments' entrants, invitations, revoked tokens
    /// and blocks.
    pub(super) fn recover_from_lost_broadcasts(&self) {
        Broadcast::BotChanged.deliver(&self.node.registry, None);
        self.node.registry.refresh_all_invitations();
        self.node.gateway.tokens_in_doubt.notify_one();
        self.node.read_blocks_soon(self.node.registry.connected_players());
    }
}

fn to_sockets(link: &Link, frame: ToSockets, written: &mut Unflushed) {
    match frame {
        ToSockets::Say { to, text } => {
            // A room tells its players first.
            let (first, rest) = to.split_at(to.len().min(Fanout::BATCH_SIZE));
            for client in first.iter().filter_map(|&connection| link.attached(connection)) {
                client.connection.stage(&text);
                written.few.push(client.connection.clone());
            }
            for client in rest.iter().filter_map(|&connection| link.attached(connection)) {
                written.fanout.stage(&client.connection, &text);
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
