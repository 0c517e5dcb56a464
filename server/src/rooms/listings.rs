//! The public rooms, kept apart from their tasks so that listing them disturbs no game.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use boardwire_games::GameId;
use boardwire_protocol::Status;
use boardwire_protocol::api::RoomSummary;
use parking_lot::Mutex;

use crate::domain::room::Room;

/// Set in the position of a waiting room, which puts it ahead of every live one.
const WAITING: u64 = 1 << 52;

/// Rooms, each with its position in the list.
pub(crate) type ListedRooms = Vec<(u64, RoomSummary)>;

#[derive(Default)]
pub(crate) struct Listings {
    rooms: Mutex<BTreeMap<u64, RoomSummary>>,
    latest: AtomicU64,
}

/// One room's entry, removed when this is dropped.
pub(super) struct Listing {
    listings: Arc<Listings>,
    position: u64,
}

impl Listings {
    /// `None` for a room that is private, over or reserved, or in which someone who joined would wait for the host.
    pub(super) fn list(self: &Arc<Listings>, room: &Room) -> Option<Listing> {
        let (settings, status) = (room.settings(), room.status());
        let is_reserved = room.invitees().next().is_some();
        if !settings.public || status == Status::Finished || room.is_waiting_for_its_host() || is_reserved {
            return None;
        }
        let game = settings.game.to_string();
        let mut summary = RoomSummary::new(room.id(), game, settings.clock, settings.rated, status, room.players());
        summary.opening_rule = settings.opening_rule;
        let position = self.next_position() | if status == Status::Waiting { WAITING } else { 0 };
        self.rooms.lock().insert(position, summary);
        Some(Listing { listings: self.clone(), position })
    }

    /// Microseconds since 1970, so that the lists of several nodes can be merged.
    fn next_position(&self) -> u64 {
        self.latest
            .fetch_max(SystemTime::UNIX_EPOCH.elapsed().map_or(0, |it| it.as_micros() as u64), Ordering::Relaxed);
        self.latest.fetch_add(1, Ordering::Relaxed)
    }

    pub(crate) fn page(&self, game: Option<GameId>, before: Option<u64>, limit: usize) -> ListedRooms {
        let rooms = self.rooms.lock();
        let wanted = rooms
            .range(..before.unwrap_or(u64::MAX))
            .rev()
            .filter(|(_, room)| game.is_none_or(|it| it.as_str() == room.game));
        wanted.take(limit).map(|(&position, room)| (position, room.clone())).collect()
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        self.listings.rooms.lock().remove(&self.position);
    }
}
