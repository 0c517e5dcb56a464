//! Putting connections back in touch with their rooms, after `hello` and after a link or a lease session has ended.

use std::sync::Arc;
use std::time::Duration;

use boardwire_games::{Outcome, Reason};
use boardwire_protocol::message::{Ended, Ticket};
use boardwire_protocol::{Error, ErrorCode, Message, RoomId};
use tokio::time::sleep;
use uuid::Uuid;

use super::{Gateway, PLAYERS_AT_ONCE};
use crate::coordinator::cluster::Node;
use crate::coordinator::cluster::client::Client;
use crate::coordinator::cluster::lease_session::LeaseSession;
use crate::coordinator::cluster::link::Link;
use crate::store::NodeId;

const TRY_AGAIN: Duration = Duration::from_millis(200);

impl Gateway {
    pub(super) fn repair_soon(&self, players: impl IntoIterator<Item = Uuid>) {
        self.needing_repair.lock().extend(players);
        self.needs_repair.notify_one();
    }

    /// The link that carried these connections to that node has closed.
    pub(in crate::coordinator::cluster) fn lose(&self, node: NodeId, clients: Vec<Arc<Client>>) {
        clients.iter().for_each(|client| client.lose(|_, other| other == node));
        self.repair_soon(clients.iter().map(|client| client.player().id));
    }
}

impl Node {
    /// Runs for as long as the lease session does.
    pub(in crate::coordinator::cluster) async fn keep_in_repair(&self, lease: &Arc<LeaseSession>) {
        let everyone: Vec<_> = self.gateway.members.lock().keys().copied().collect();
        self.gateway.repair_soon(everyone);

        let mut has_complained = false;
        loop {
            self.gateway.needs_repair.notified().await;
            let players: Vec<_> = self.gateway.needing_repair.lock().drain().collect();
            let mut left = Vec::new();
            for some in players.chunks(PLAYERS_AT_ONCE) {
                let repaired = self.repair(lease, some).await;
                if repaired.is_err() && !std::mem::replace(&mut has_complained, true) {
                    tracing::warn!("cannot put some players back in touch with their rooms; trying again");
                }
                left.extend(repaired.unwrap_or_else(|_| some.to_vec()));
            }
            if !left.is_empty() {
                let later = lease.clone();
                lease.spawn(async move {
                    sleep(TRY_AGAIN).await;
                    later.node.gateway.repair_soon(left);
                });
            }
        }
    }

    /// Returns those of the players who have a room that cannot be reached yet.
    async fn repair(&self, lease: &Arc<LeaseSession>, players: &[Uuid]) -> Result<Vec<Uuid>, Error> {
        self.enter_again(lease, players).await?;
        let clients = players.iter().flat_map(|&player| self.clients_of(player));
        let lost: Vec<_> =
            clients.flat_map(|it| it.lost_rooms().into_iter().map(move |room| (it.clone(), room))).collect();
        let mut rooms: Vec<_> = lost.iter().map(|&(_, room)| room).collect();
        rooms.sort_unstable();
        rooms.dedup();
        let (owners, mut left) = (lease.owners(&lease.priority_store, &rooms).await?, Vec::new());
        for (client, room) in lost {
            match owners.get(&room).map(|&owner| lease.link(owner)) {
                Some(Some(link)) => resume(lease, &link, client, room),
                Some(None) => left.push(client.player().id),
                None => tell_it_was_cancelled(&client, room, None),
            }
        }
        Ok(left)
    }

    /// Stores the presence of players from an earlier lease session, or whose connections support less than they did, and
    /// tells them what became of their tickets.
    async fn enter_again(&self, lease: &LeaseSession, players: &[Uuid]) -> Result<(), Error> {
        let is_missing = |player| {
            let is_unsettled =
                self.gateway.members.lock().get(&player).is_some_and(|it| it.settled_in != Some(lease.id));
            (is_unsettled || self.has_stale_supports(player)) && !self.clients_of(player).is_empty()
        };
        let (mut missing, mut locks) = (Vec::new(), Vec::new());
        for &player in players.iter().filter(|&&player| is_missing(player)) {
            if let Some(lock) = self.gateway.lock_player(player).await.filter(|_| is_missing(player)) {
                missing.push((player, self.registry.supports_of(player)));
                locks.push(lock);
            }
        }
        if missing.is_empty() {
            return Ok(());
        }
        let mut statuses = lease.write(lease.priority_store.enter(&missing)).await?;
        for (player, supports) in missing {
            let status = statuses.remove(&player).unwrap_or_default();
            let held = status.ticket.map(|ticket| Ticket::from(ticket.seek));
            let told = self.gateway.members.lock().get_mut(&player).and_then(|member| {
                (member.entered_in, member.settled_in) = (Some(lease.id), Some(lease.id));
                member.supports = supports;
                std::mem::replace(&mut member.ticket, held.clone())
            });
            if self.has_stale_supports(player) {
                self.gateway.repair_soon([player]);
            }
            match (told, held) {
                (told, Some(held)) if told.as_ref() != Some(&held) => {
                    self.tell_of_ticket(lease, player, held, true, None)
                }
                (Some(told), None) if status.rooms.is_empty() => self.tell_of_ticket(lease, player, told, false, None),
                _ => {}
            }
            for client in self.clients_of(player) {
                status.rooms.iter().for_each(|&room| client.want(room));
            }
        }
        Ok(())
    }
}

pub(super) fn resume(lease: &Arc<LeaseSession>, link: &Link, client: Arc<Client>, room: RoomId) {
    let (later, owner) = (lease.clone(), link.peer);
    client.follow(room, owner);
    let answer = link.resume(&client, room);
    // Not one of the lease session's tasks, since the room must be looked for again if the lease session ends first.
    tokio::spawn(async move {
        match answer.await.map(|refusal| refusal.map(|text| Message::decode(&text))) {
            Ok(None) => {}
            Ok(Some(Ok((_, Message::Error(error))))) if error.code == ErrorCode::NoSuchRoom => {
                tell_it_was_cancelled(&client, room, Some(owner));
            }
            _ => {
                client.lose(|other, node| (other, node) == (room, owner));
                sleep(TRY_AGAIN).await;
                later.node.gateway.repair_soon([client.player().id]);
            }
        }
    });
}

/// Only a waiting room can vanish without a record.
fn tell_it_was_cancelled(client: &Client, room: RoomId, owner: Option<NodeId>) {
    if client.unfollow(room, owner) {
        client.connection.send(&Message::Ended(Ended::new(room, Outcome::new(None, Reason::Aborted), [0; 2])));
    }
}
