//! `queue` and `unqueue`. Each is one transaction, which is what orders it against the opening of a game.

use std::sync::Arc;

use boardwire_protocol::request::{Opponents, Queue};
use boardwire_protocol::{Error, Message, Player, RoomId};

use crate::cluster::Node;
use crate::cluster::frame::Frame;
use crate::cluster::term::Term;
use crate::connection::Reply;
use crate::hub::{Ask, Mail, seek_of};
use crate::matchmaking::{Seek, Ticket, check_may_seek};
use crate::room::Occupant;
use crate::store::{Form, NodeId, Unqueued};
use crate::time::Timestamp;

impl Node {
    pub(crate) fn queue(self: &Arc<Node>, request: &Queue, reply: Reply, at: Timestamp) {
        let (node, seek, people_only) = (self.clone(), seek_of(request), request.opponents == Some(Opponents::People));
        tokio::spawn(async move {
            let _turn = node.gateway.take_turn(reply.player().id).await;
            let queueing =
                async { node.put_ticket(reply.player(), seek?, people_only, at, reply.connection().id()).await };
            match queueing.await {
                Ok(seek) => reply.answer(&Message::Queued(seek.into())),
                Err(error) => reply.refuse(error),
            }
        });
    }

    async fn put_ticket(
        &self,
        player: &Player,
        seek: Seek,
        people_only: bool,
        at: Timestamp,
        asker: u64,
    ) -> Result<Seek, Error> {
        let term = self.term()?;
        check_may_seek(player, seek, self.aborts.lock().as_ref(), at)?;
        term.hub.check_has_room()?;
        let Form { rating, seat_balance } = term.store.past(player.id).await?.form(seek.game);
        let occupant = Occupant::new(player, rating.or(seek.rated.then_some(crate::rating::INITIAL)));
        let queued =
            term.store.put_ticket(&Ticket { seek, player: occupant, people_only, seat_balance, since: at }).await??;
        self.spread_ticket(&term, &queued.nodes, player, seek, true, Some(asker));
        if let Some(owner) = queued.queue_owner {
            term.send(owner, Frame::TicketsChanged(seek.game));
        }
        Ok(seek)
    }

    pub(crate) fn unqueue(self: &Arc<Node>, reply: Reply, at: Timestamp) {
        let node = self.clone();
        tokio::spawn(async move {
            match node.withdraw_ticket(reply.player()).await {
                Ok(None) => reply.answer(&Message::Ok),
                Ok(Some(room)) => node.post(room, Mail { ask: Ask::LateUnqueue, at, reply }).await,
                Err(error) => reply.refuse(error),
            }
        });
    }

    /// If it is too late, returns the room that the ticket led to.
    async fn withdraw_ticket(&self, player: &Player) -> Result<Option<RoomId>, Error> {
        let (term, _turn) = (self.term()?, self.gateway.take_turn(player.id).await);
        let Unqueued { withdrawn, nodes, matched } = term.store.withdraw_ticket(player.id).await?;
        if let Some(seek) = withdrawn {
            self.spread_ticket(&term, &nodes, player, seek, false, None);
        }
        Ok(matched)
    }

    fn spread_ticket(
        &self,
        term: &Term,
        nodes: &[NodeId],
        player: &Player,
        seek: Seek,
        queued: bool,
        asker: Option<u64>,
    ) {
        for &node in nodes.iter().filter(|&&node| node != term.id) {
            term.send(node, Frame::Ticket { player: player.id, ticket: seek.into(), queued });
        }
        self.gateway.tell_of_ticket(term, player.id, seek.into(), queued, asker);
    }
}
