//! Questions about the whole cluster, and a tournament's orders to it.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use boardwire_games::GameKind;
use boardwire_protocol::api::RoomSummary;
use boardwire_protocol::{Error, RoomId};
use futures::future::{join_all, try_join_all};
use tokio::time::timeout;

use super::frame::{Errand, Frame};
use super::link::Link;
use super::{Node, Term};
use crate::connection::Notice;
use crate::matchmaking::Seek;
use crate::room::{Occupant, Settings};

/// A list is better without one node's rooms than late.
const LISTING_LIMIT: Duration = Duration::from_secs(1);

impl Node {
    pub(crate) async fn public_rooms(
        &self,
        game: Option<GameKind>,
        before: Option<u64>,
        limit: usize,
    ) -> Result<Vec<(u64, RoomSummary)>, Error> {
        let ask = |link: &Arc<Link>| {
            timeout(LISTING_LIMIT, link.run::<Vec<(u64, RoomSummary)>>(Errand::Listings { game, before, limit }))
        };
        let pages = join_all(self.term()?.links().iter().map(ask).collect::<Vec<_>>()).await;
        let mut rooms: Vec<_> = pages.into_iter().flatten().flatten().flatten().collect();
        rooms.sort_unstable_by_key(|&(position, _)| Reverse(position));
        rooms.truncate(limit);
        Ok(rooms)
    }

    pub(crate) async fn queue_lengths(&self) -> Result<Vec<(Seek, usize)>, Error> {
        let mut lengths = HashMap::new();
        let term = self.term()?;
        let queues = try_join_all(GameKind::ALL.iter().map(|&game| term.tickets(game)).collect::<Vec<_>>()).await?;
        for (ticket, _) in queues.into_iter().flatten() {
            *lengths.entry(ticket.seek).or_default() += 1;
        }
        Ok(lengths.into_iter().collect())
    }
}

impl Term {
    pub(crate) fn nodes(&self) -> usize {
        self.links().len()
    }

    pub(crate) async fn open_arranged(&self, settings: Settings, seats: [Occupant; 2]) -> Result<RoomId, Error> {
        self.open_room(settings, seats, &[]).await
    }

    pub(crate) async fn ring(&self, room: RoomId, notice: Notice) -> Result<(), Error> {
        for (_, owner) in self.store.owners(&[room]).await? {
            owner.into_iter().for_each(|owner| self.send(owner, Frame::Ring { room, notice }));
        }
        Ok(())
    }
}
