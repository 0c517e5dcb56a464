//! Players going. One task tells the database of them in batches, so that a crowd that hangs up takes one connection.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;
use uuid::Uuid;

use super::{Member, PLAYERS_AT_ONCE};
use crate::cluster::Node;
use crate::connection::Connection;

const TRY_AGAIN: Duration = Duration::from_millis(100);

impl Member {
    fn is_gone(&self) -> bool {
        self.arriving.is_empty() && self.clients.is_empty()
    }
}

impl Node {
    pub(crate) fn depart(&self, player: Uuid, connection: &Connection) {
        let mut members = self.gateway.members.lock();
        let Some(member) = members.get_mut(&player) else { return };
        member.arriving.retain(|other| other.id() != connection.id());
        member.clients.retain(|client| client.connection.id() != connection.id());
        let was_the_last = member.is_gone();
        drop(members);
        if let Some((_, client)) = self.gateway.clients.remove(&connection.id()) {
            client.depart();
            for link in self.term().map(|term| term.links()).unwrap_or_default() {
                link.detach(connection.id(), !was_the_last);
            }
        }
        if was_the_last {
            self.gateway.departed.lock().insert(player);
            self.gateway.has_departures.notify_one();
        }
    }

    /// Never returns.
    pub(in crate::cluster) async fn keep_storing_departures(self: Arc<Node>) {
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
        let term = self.term().ok();
        let (mut turns, mut present, mut left) = (Vec::new(), Vec::new(), Vec::new());
        for &player in players {
            let members = self.gateway.members.lock();
            let Some(member) = members.get(&player).filter(|member| member.is_gone()) else { continue };
            // Waiting for one turn while holding others could deadlock with a repair, which does so.
            let Ok(turn) = member.turn.clone().try_lock_owned() else {
                left.push(player);
                continue;
            };
            turns.push((player, turn));
            if term.as_ref().is_some_and(|term| member.entered_in == Some(term.id)) {
                present.push(player);
            }
        }
        if let Some(term) = term.filter(|_| !present.is_empty())
            && term.priority_store.leave(&present).await.is_err()
        {
            return players.to_vec();
        }
        let mut members = self.gateway.members.lock();
        for (player, _) in &turns {
            if members.get(player).is_some_and(Member::is_gone) {
                members.remove(player);
            }
        }
        left
    }
}
