//! Telling players of the seats that are reserved for them. One task reads a player's invitations whenever they may have
//! changed, and sends each connection the difference from what it knows. So no news is doubled or out of order, and a
//! crowd that says `hello` shares a few queries.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use boardwire_protocol::message::{Invitation, InvitationClosed};
use boardwire_protocol::{Message, RoomId};
use parking_lot::Mutex;
use tokio::sync::Notify;
use uuid::Uuid;

use super::registry::Connections;
use super::{Services, SessionRegistry};

const PLAYERS_AT_ONCE: usize = 32;
const TRY_AGAIN: Duration = Duration::from_millis(500);

/// The players whose connections may be behind on their invitations.
#[derive(Default)]
pub(super) struct StaleInvitations {
    players: Mutex<HashSet<Uuid>>,
    has_any: Notify,
}

impl SessionRegistry {
    pub(super) fn refresh_invitations(&self, players: impl IntoIterator<Item = Uuid>) {
        self.stale_invitations.players.lock().extend(players);
        self.stale_invitations.has_any.notify_one();
    }

    /// For when news of a change may have been lost.
    pub(crate) fn refresh_all_invitations(&self) {
        let everyone = Vec::from_iter(self.players.lock().keys().copied());
        self.refresh_invitations(everyone);
    }

    fn tell_invitations(&self, player: Uuid, open: &[&Invitation]) {
        let rooms: HashSet<RoomId> = open.iter().map(|invitation| invitation.room).collect();
        let (connections, mut known) = {
            let mut players = self.players.lock();
            let Some(Connections { welcomed, invited_to, .. }) = players.get_mut(&player) else { return };
            let told = welcomed.iter().filter(|_| !rooms.is_empty()).map(|it| (it.id(), rooms.clone()));
            (welcomed.clone(), std::mem::replace(invited_to, HashMap::from_iter(told)))
        };
        for connection in connections {
            let known = known.remove(&connection.id()).unwrap_or_default();
            for &room in known.difference(&rooms) {
                connection.send(&Message::InvitationClosed(InvitationClosed::new(room)));
            }
            for &invitation in open.iter().filter(|invitation| !known.contains(&invitation.room)) {
                connection.send(&Message::Invitation(Box::new(invitation.clone())));
            }
        }
    }
}

impl Services {
    /// Never returns.
    pub(crate) async fn keep_telling_invitations(&self) {
        let registry = &self.registry;
        loop {
            registry.stale_invitations.has_any.notified().await;
            let mut stale = Vec::from_iter(std::mem::take(&mut *registry.stale_invitations.players.lock()));
            stale.retain(|&player| registry.knows(player));
            for players in stale.chunks(PLAYERS_AT_ONCE) {
                let Ok(invitations) = self.store.invitations_of(players).await else {
                    registry.refresh_invitations(stale.iter().copied());
                    tokio::time::sleep(TRY_AGAIN).await;
                    break;
                };
                for &player in players {
                    let theirs = invitations.iter().filter(|(invitee, _)| *invitee == player).map(|(_, it)| it);
                    registry.tell_invitations(player, &Vec::from_iter(theirs));
                }
            }
        }
    }
}
