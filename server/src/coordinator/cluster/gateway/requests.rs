//! Sending a client's request to the node that has its room.

use std::sync::Arc;

use boardwire_games::Seat;
use boardwire_protocol::request::Create;
use boardwire_protocol::{Error, RoomId};

use crate::coordinator::cluster::Node;
use crate::coordinator::cluster::client::Client;
use crate::coordinator::cluster::frame::Forwarded;
use crate::coordinator::cluster::lease_session::LeaseSession;
use crate::coordinator::cluster::link::{Link, PendingCall};
use crate::domain::room::Settings;
use crate::net::connection::Reply;
use crate::rooms::{Envelope, RoomRequest, watching_too_many};
use crate::support::errors::{no_such_room, one_line, unavailable};
use crate::support::time::Timestamp;

impl Node {
    pub(in crate::coordinator::cluster) async fn forward(
        &self,
        room: RoomId,
        Envelope { mut request, at, reply }: Envelope,
    ) {
        let routed = async {
            let (lease, client) = self.find(&reply)?;
            self.check_limits(&client, room, &mut request)?;
            let link = match client.node_of(room) {
                Some(node) => lease.link(node),
                None => Box::pin(locate(lease, room)).await?,
            };
            Ok((client, link.ok_or_else(unavailable)?))
        };
        match routed.await {
            Ok((client, link)) => link.forward(&client, Forwarded::Room(room, request), at, PendingCall::Client(reply)),
            Err(error) => reply.refuse(error),
        }
    }

    pub(in crate::coordinator::cluster) fn forward_create(&self, request: &Create, reply: Reply) {
        let routed = self.find(&reply).and_then(|(lease, client)| {
            // Checked here too, since only a valid request is sure to fit in a packet.
            Settings::for_invite(self.dependencies.games.named(&request.game)?, request, Seat::First, 0)?;
            Ok((client, lease.place(&[lease.id]).ok_or_else(unavailable)?))
        });
        match routed {
            Ok((client, link)) => {
                link.forward(
                    &client,
                    Forwarded::Create(Box::new(request.clone())),
                    Timestamp::now(),
                    PendingCall::Client(reply),
                );
            }
            Err(error) => reply.refuse(error),
        }
    }

    fn find(&self, reply: &Reply) -> Result<(Arc<LeaseSession>, Arc<Client>), Error> {
        let client = self.gateway.clients.get(&reply.connection().id()).ok_or_else(unavailable)?.clone();
        Ok((self.lease()?, client))
    }

    /// Checks the limits that span nodes, which no single room's node could.
    fn check_limits(&self, client: &Client, room: RoomId, request: &mut RoomRequest) -> Result<(), Error> {
        let caps = &self.dependencies.caps;
        match request {
            RoomRequest::Chat(line) => line.text = one_line("text", &line.text, caps.chat_chars)?,
            RoomRequest::Watch if !client.can_follow(room, caps.watched_rooms) => return Err(watching_too_many(caps)),
            // The room's new owner does not know the connection, and so would not say that it has left.
            RoomRequest::Leave => drop(client.unfollow(room, None)),
            _ => {}
        }
        Ok(())
    }
}

/// In a task of its own, so that a socket that closes meanwhile cannot leave a lease behind.
async fn locate(lease: Arc<LeaseSession>, room: RoomId) -> Result<Option<Arc<Link>>, Error> {
    let locating = tokio::spawn(async move {
        let owner = lease.owners(&lease.store, &[room]).await?.remove(&room).ok_or_else(no_such_room)?;
        Ok(lease.reach(owner).await)
    });
    locating.await.map_err(|_| unavailable())?
}
