//! Keeping the database's list of who is connected to this node. Departures are stored in batches by one task, so that a
//! crowd that hangs up takes one database connection.

use std::sync::Arc;
use std::time::Duration;

use boardwire_protocol::{Error, RoomId};
use tokio::time::{sleep, timeout};
use uuid::Uuid;

use super::PLAYERS_AT_ONCE;
use crate::coordinator::cluster::Node;
use crate::coordinator::cluster::client::Client;
use crate::coordinator::cluster::lease_session::LeaseSession;
use crate::domain::supports::Supports;
use crate::net::connection::Connection;
use crate::sessions::{Arrival, close_revoked};
use crate::store::{PlayerStatus, Store};
use crate::support::errors::unavailable;

const TRY_AGAIN: Duration = Duration::from_millis(100);
/// For a revocation on a node that could tell no one, and then stopped.
const CHECK_TOKENS_EVERY: Duration = Duration::from_secs(30);

impl Node {
    /// It needs only the database, and so works between lease sessions too.
    pub(in crate::coordinator::cluster) async fn admit(&self, arrival: Arrival) {
        let (player, gateway) = (arrival.player.id, &self.gateway);
        gateway.members.lock().entry(player).or_default();
        let (_locked, lease) = (gateway.lock_player(player).await, self.lease().ok());
        let (PlayerStatus { rooms, ticket, .. }, last_room) = match self.look_up(&arrival, lease.as_deref()).await {
            Ok(found) => found,
            Err(error) => return arrival.reply.refuse(error),
        };
        let (lease, ticket) = (lease.map(|lease| lease.id), ticket.map(|ticket| ticket.seek.into()));
        if self.registry.connections_of(player).is_empty() {
            gateway.update(player, |member| (member.settled_in, member.ticket) = (lease, ticket.clone()));
        }
        let (client, has_rooms) = (Client::new(arrival.reply.connection().clone()), !rooms.is_empty());
        rooms.iter().for_each(|&room| client.want(room));
        gateway.clients.insert(client.connection.id(), client);
        let is_welcomed = self.registry.welcome(arrival, rooms, ticket, last_room);
        if is_welcomed
            && (has_rooms || lease != self.lease().ok().map(|lease| lease.id) || self.has_stale_supports(player))
        {
            gateway.repair_soon([player]);
        }
    }

    /// Makes the player present if there is a lease session, and also returns their latest finished game.
    async fn look_up(
        &self,
        arrival: &Arrival,
        lease: Option<&LeaseSession>,
    ) -> Result<(PlayerStatus, Option<RoomId>), Error> {
        let (player, store) = (arrival.player.id, &self.dependencies.store);
        let statuses = match lease {
            Some(lease) => {
                // If the player has departed meanwhile, nothing would remove their presence again.
                self.gateway.members.lock().get_mut(&player).ok_or_else(unavailable)?.entered_in = Some(lease.id);
                let supports = Supports::from_iter([arrival.supports, self.registry.supports_of(player)]);
                self.gateway.update(player, |member| member.supports = supports);
                lease.store.enter(&[(player, supports)]).await?
            }
            None => store.statuses(&[player]).await?,
        };
        // After the seats, so that a game that ends in between is in both and not in neither.
        let last_room = if arrival.is_new { None } else { store.history(player).await?.last_room };
        Ok((statuses.into_values().next().unwrap_or_default(), last_room))
    }

    pub(in crate::coordinator::cluster) fn depart(&self, player: Uuid, connection: &Connection) {
        let has_others = self.registry.knows(player);
        if let Some((_, client)) = self.gateway.clients.remove(&connection.id()) {
            client.depart();
            for link in self.lease().map(|lease| lease.links()).unwrap_or_default() {
                link.detach(connection.id(), has_others);
            }
        }
        if !has_others {
            self.gateway.departed.lock().insert(player);
            self.gateway.has_departures.notify_one();
        } else if self.has_stale_supports(player) {
            self.gateway.repair_soon([player]);
        }
    }

    /// Finds the sockets whose token was revoked while this node could not hear of it. Never returns.
    pub(in crate::coordinator::cluster) async fn keep_checking_tokens(&self, store: &Store) {
        loop {
            while close_revoked(store, &self.registry.connections()).await.is_err() {
                sleep(5 * TRY_AGAIN).await;
            }
            timeout(CHECK_TOKENS_EVERY, self.gateway.tokens_in_doubt.notified()).await.ok();
        }
    }

    /// Never returns.
    pub(in crate::coordinator::cluster) async fn keep_storing_departures(self: Arc<Node>) {
        loop {
            self.gateway.has_departures.notified().await;
            let (players, mut left) = (Vec::from_iter(self.gateway.departed.lock().drain()), Vec::new());
            for some in players.chunks(PLAYERS_AT_ONCE) {
                left.extend(self.store_departures(some).await);
            }
            if !left.is_empty() {
                self.gateway.departed.lock().extend(left);
                self.gateway.has_departures.notify_one();
                sleep(TRY_AGAIN).await;
            }
        }
    }

    /// Passes over those who have come back, and returns those to try again.
    async fn store_departures(&self, players: &[Uuid]) -> Vec<Uuid> {
        let lease = self.lease().ok();
        let (mut locks, mut present, mut left) = (Vec::new(), Vec::new(), Vec::new());
        for &player in players {
            let members = self.gateway.members.lock();
            let Some(member) = members.get(&player).filter(|_| !self.registry.knows(player)) else { continue };
            // Waiting for one player's lock while holding others could deadlock with a repair, which does the same.
            let Ok(lock) = member.lock.clone().try_lock_owned() else {
                left.push(player);
                continue;
            };
            locks.push((player, lock));
            if lease.as_ref().is_some_and(|lease| member.entered_in == Some(lease.id)) {
                present.push(player);
            }
        }
        if let Some(lease) = lease.filter(|_| !present.is_empty())
            && lease.priority_store.leave(&present).await.is_err()
        {
            return players.to_vec();
        }
        let mut members = self.gateway.members.lock();
        for (player, _) in &locks {
            if !self.registry.knows(*player) {
                members.remove(player);
            }
        }
        left
    }
}
