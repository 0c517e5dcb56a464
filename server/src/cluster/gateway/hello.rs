//! `hello`, which needs only the database, and so works between terms too.

use std::sync::Arc;

use boardwire_protocol::message::Welcome;
use boardwire_protocol::{Error, Message, Player};
use uuid::Uuid;

use crate::cluster::Node;
use crate::cluster::client::Client;
use crate::connection::{Connection, Identity, Reply};
use crate::refusal::unavailable;
use crate::store::{NodeId, Standing};
use crate::token::TokenHash;

impl Node {
    pub(crate) fn arrive(&self, player: Uuid, connection: &Arc<Connection>) {
        self.gateway.members.lock().entry(player).or_default().arriving.push(connection.clone());
    }

    /// Answers `hello`, and returns whether that was with `welcome`.
    pub(crate) async fn admit(self: &Arc<Node>, reply: Reply, player: Player, token: String, is_new: bool) -> bool {
        if is_new {
            self.arrive(player.id, reply.connection());
        }
        let node = self.clone();
        // In a task of its own, so that a socket that closes meanwhile cannot leave a write behind its departure.
        let admitting = tokio::spawn(async move {
            let _turn = node.gateway.take_turn(player.id).await;
            match node.look_up(Welcome::new(player, token), is_new).await {
                Ok((welcome, term)) => node.welcome(reply, welcome, term),
                Err(error) => {
                    reply.refuse(error);
                    false
                }
            }
        });
        admitting.await.unwrap_or(false)
    }

    /// Also returns the term under which the player is now present.
    async fn look_up(&self, mut welcome: Welcome, is_new: bool) -> Result<(Welcome, Option<NodeId>), Error> {
        let (player, term, store) = (welcome.player.id, self.term().ok(), &self.facilities.store);
        let standings = match &term {
            Some(term) => {
                self.gateway.members.lock().get_mut(&player).ok_or_else(unavailable)?.entered_in = Some(term.id);
                term.store.enter(&[player]).await?
            }
            None => store.standings(&[player]).await?,
        };
        let Standing { rooms, ticket, .. } = standings.into_values().next().unwrap_or_default();
        (welcome.rooms, welcome.ticket) = (rooms, ticket.map(|ticket| ticket.seek.into()));
        // After the seats, so that a game that ends in between is in both and not in neither.
        if !is_new {
            welcome.last_room = store.past(player).await?.last_room;
        }
        Ok((welcome, term.map(|term| term.id)))
    }

    fn welcome(&self, reply: Reply, welcome: Welcome, term: Option<NodeId>) -> bool {
        let (connection, player) = (reply.connection().clone(), welcome.player.id);
        let mut members = self.gateway.members.lock();
        let Some(member) = members.get_mut(&player) else { return false };
        if member.arriving.extract_if(.., |other| other.id() == connection.id()).count() == 0 {
            return false;
        }
        connection.identify(Identity { player: welcome.player.clone(), token: TokenHash::of(&welcome.token) });
        let client = Client::new(connection);
        welcome.rooms.iter().for_each(|&room| client.want(room));
        let needs_repair = !welcome.rooms.is_empty() || term != self.term().ok().map(|term| term.id);
        if member.clients.is_empty() {
            (member.settled_in, member.ticket) = (term, welcome.ticket.clone());
        }
        self.gateway.clients.insert(client.connection.id(), client.clone());
        reply.answer(&Message::Welcome(welcome));
        member.clients.push(client);
        drop(members);
        if needs_repair {
            self.gateway.repair_soon([player]);
        }
        true
    }
}
