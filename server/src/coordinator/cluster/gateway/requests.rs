//! Sending a client's request to the node that has its room.

use std::sync::Arc;

use boardwire_games::Seat;
use boardwire_protocol::request::Create;
use boardwire_protocol::{Error, RoomId};

use crate::coordinator::cluster::Node;
use crate::coordinator::cluster::client::Client;
use crate::coordinator::cluster::frame::Wish;
use crate::coordinator::cluster::lease_session::Term;
use crate::coordinator::cluster::link::{Caller, Link};
use crate::domain::room::Settings;
use crate::net::connection::Reply;
use crate::rooms::{Ask, Mail, watching_too_many};
use crate::support::errors::{no_such_room, one_line, unavailable};
use crate::support::time::Timestamp;

impl Node {
    pub(in crate::coordinator::cluster) async fn forward(&self, room: RoomId, Mail { mut ask, at, reply }: Mail) {
        let routed = async {
            let (term, client) = self.find(&reply)?;
            self.vet(&client, room, &mut ask)?;
            let link = match client.node_of(room) {
                Some(node) => term.link(node),
                None => Box::pin(locate(term, room)).await?,
            };
            Ok((client, link.ok_or_else(unavailable)?))
        };
        match routed.await {
            Ok((client, link)) => link.forward(&client, Wish::Room(room, ask), at, Caller::Client(reply)),
            Err(error) => reply.refuse(error),
        }
    }

    pub(in crate::coordinator::cluster) fn forward_create(&self, request: &Create, reply: Reply) {
        let routed = self.find(&reply).and_then(|(term, client)| {
            // Checked here too, since only a valid request is sure to fit in a packet.
            Settings::for_invite(request, Seat::First, 0)?;
            Ok((client, term.place(&[term.id]).ok_or_else(unavailable)?))
        });
        match routed {
            Ok((client, link)) => {
                link.forward(&client, Wish::Create(Box::new(request.clone())), Timestamp::now(), Caller::Client(reply));
            }
            Err(error) => reply.refuse(error),
        }
    }

    fn find(&self, reply: &Reply) -> Result<(Arc<Term>, Arc<Client>), Error> {
        let client = self.gateway.clients.get(&reply.connection().id()).ok_or_else(unavailable)?.clone();
        Ok((self.term()?, client))
    }

    /// What no single room's node can see to.
    fn vet(&self, client: &Client, room: RoomId, ask: &mut Ask) -> Result<(), Error> {
        let caps = &self.facilities.caps;
        match ask {
            Ask::Chat(text) => *text = one_line("text", text, caps.chat_chars)?,
            Ask::Watch if !client.can_follow(room, caps.watched_rooms) => return Err(watching_too_many(caps)),
            // The room's new owner does not know the connection, and so would not say that it has left.
            Ask::Leave => drop(client.unfollow(room, None)),
            _ => {}
        }
        Ok(())
    }
}

/// In a task of its own, so that a socket that closes meanwhile cannot leave a lease behind.
async fn locate(term: Arc<Term>, room: RoomId) -> Result<Option<Arc<Link>>, Error> {
    let locating = tokio::spawn(async move {
        let owner = term.owners(&term.store, &[room]).await?.remove(&room).ok_or_else(no_such_room)?;
        Ok(term.reach(owner).await)
    });
    locating.await.map_err(|_| unavailable())?
}
