//! Questions about the whole cluster, and a tournament's orders to it.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use boardwire_games::GameKind;
use boardwire_protocol::api::RoomSummary;
use boardwire_protocol::{Error, RoomId};
use futures::future::join_all;
use tokio::time::{Instant, timeout};

use super::frame::{Errand, Frame};
use super::link::Link;
use super::{Node, Term};
use crate::connection::Notice;
use crate::matchmaking::Seek;
use crate::room::{Occupant, Settings};

/// A list is better without one node's rooms than late.
const LISTING_LIMIT: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct QueueCount {
    began_at: Option<Instant>,
    lengths: Vec<(Seek, usize)>,
}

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

    /// Those who ask during one count share the next, so a crowd costs the database no more than one does.
    pub(crate) async fn queue_lengths(&self) -> Result<Vec<(Seek, usize)>, Error> {
        let (term, asked_at) = (self.term()?, Instant::now());
        let mut latest = self.queue_count.lock().await;
        if latest.began_at < Some(asked_at) {
            let (began_at, mut lengths) = (Some(Instant::now()), HashMap::new());
            for &game in GameKind::ALL {
                term.tickets(game).await?.iter().for_each(|(ticket, _)| *lengths.entry(ticket.seek).or_default() += 1);
            }
            *latest = QueueCount { began_at, lengths: lengths.into_iter().collect() };
        }
        Ok(latest.lengths.clone())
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
