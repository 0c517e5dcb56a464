//! Tickets in the database. Each change is one transaction, which is what orders it against the opening of a game.

use boardwire_games::GameId;
use boardwire_protocol::{Error, Message, RoomId, message};
use uuid::Uuid;

use crate::coordinator::cluster::Node;
use crate::coordinator::cluster::frame::{Frame, ToRooms};
use crate::coordinator::cluster::lease_session::LeaseSession;
use crate::domain::matchmaking::{Seek, Ticket};
use crate::net::connection::Reply;
use crate::store::{NodeId, PlayerStatus};

impl Node {
    pub(in crate::coordinator::cluster) async fn queue(&self, lease: &LeaseSession, ticket: Ticket, reply: Reply) {
        let _locked = self.gateway.lock_player(ticket.player.id).await;
        let queued = match lease.store.put_ticket(&ticket).await.map_err(Error::from).flatten() {
            Ok(queued) => queued,
            Err(error) => return reply.refuse(error),
        };
        self.spread_ticket(lease, &queued.nodes, ticket.player.id, ticket.seek, Some(reply));
        if let Some(owner) = queued.queue_owner {
            lease.send(owner, Frame::TicketsChanged(ticket.seek.game));
        }
    }

    /// With `only_for`, leaves a ticket for any other game.
    pub(in crate::coordinator::cluster) async fn unqueue(
        &self,
        lease: &LeaseSession,
        player: Uuid,
        only_for: Option<GameId>,
    ) -> Result<Option<RoomId>, Error> {
        let _locked = self.gateway.lock_player(player).await;
        let PlayerStatus { ticket, nodes, matched, .. } = lease.store.withdraw_ticket(player, only_for).await?;
        if let Some(Ticket { seek, .. }) = ticket
            && only_for.is_none_or(|game| game == seek.game)
        {
            self.spread_ticket(lease, &nodes, player, seek, None);
        }
        Ok(matched)
    }

    /// Tells the player's connections on these nodes. The ticket is new if there is a `queue` to answer, and else gone.
    fn spread_ticket(&self, lease: &LeaseSession, nodes: &[NodeId], player: Uuid, seek: Seek, queue: Option<Reply>) {
        for &node in nodes.iter().filter(|&&node| node != lease.id) {
            lease.send(node, Frame::Ticket { player, ticket: seek.into(), queued: queue.is_some() });
        }
        self.tell_of_ticket(lease, player, seek.into(), queue.is_some(), queue);
    }

    pub(in crate::coordinator::cluster) fn tell_of_ticket(
        &self,
        lease: &LeaseSession,
        player: Uuid,
        ticket: message::Ticket,
        queued: bool,
        reply: Option<Reply>,
    ) {
        self.gateway.update(player, |member| member.ticket = queued.then(|| ticket.clone()));
        if queued {
            self.tell_their_rooms(lease, player, None, || ToRooms::Queued { player });
        }
        self.registry.tell(player, &if queued { Message::Queued(ticket) } else { Message::Unqueued(ticket) }, reply);
    }
}
