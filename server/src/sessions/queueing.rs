//! Answering `queue` and `unqueue`.

use boardwire_protocol::request::{Opponents, Queue};
use boardwire_protocol::{Error, Message};

use super::Services;
use crate::domain::blocks::BlockList;
use crate::domain::matchmaking::{Seek, Ticket, check_may_seek};
use crate::domain::room::{Occupant, check_clock, check_opening_rule};
use crate::net::connection::Reply;
use crate::rooms::{Envelope, RoomRequest};
use crate::support::time::Timestamp;

impl Services {
    pub(crate) async fn queue(&self, request: &Queue, reply: Reply, at: Timestamp) {
        match self.ticket_for(&reply, request, at).await {
            Ok(ticket) => self.coordinator.put_ticket(ticket, reply),
            Err(error) => reply.refuse(error),
        }
    }

    async fn ticket_for(&self, reply: &Reply, request: &Queue, at: Timestamp) -> Result<Ticket, Error> {
        let (player, game) = (reply.player(), self.games.named(&request.game)?);
        let seek = Seek {
            game: game.game_id(),
            clock: check_clock(game, request.clock)?,
            rated: request.rated.unwrap_or(false),
            opening_rule: check_opening_rule(game, request.opening_rule)?,
        };
        reply.connection().supports().check(seek.opening_rule)?;
        check_may_seek(player, seek, self.registry.aborts.as_ref().map(|aborts| aborts.lock()).as_deref(), at)?;
        self.store.check_every_node_knows(seek.opening_rule).await?;
        let stats = self.coordinator.stats(player, seek.game).await?;
        Ok(Ticket {
            seek,
            player: Occupant::sitting_down(player, stats.rating, seek.rated),
            people_only: request.opponents == Some(Opponents::People),
            seat_balance: stats.seat_balance,
            since: at,
            blocked: BlockList::default(),
        })
    }

    pub(crate) async fn unqueue(&self, reply: Reply, at: Timestamp) {
        match self.coordinator.withdraw_ticket(reply.player().id).await {
            Ok(None) => reply.answer(&Message::Ok),
            // The room answers, so that its `state` comes first.
            Ok(Some(room)) => {
                self.coordinator.post(room, Envelope { request: RoomRequest::LateUnqueue, at, reply }).await
            }
            Err(error) => reply.refuse(error),
        }
    }
}
