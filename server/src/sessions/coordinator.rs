//! What a single server and a cluster do differently. `coordinator/` has the two implementations.

use std::collections::HashMap;
use std::sync::Arc;

use async_trait::async_trait;
use boardwire_games::GameId;
use boardwire_protocol::request::Create;
use boardwire_protocol::{Error, Player, RoomId};
use tokio::sync::mpsc;
use uuid::Uuid;

use super::{Arrival, Broadcast};
use crate::domain::matchmaking::{Seek, Ticket};
use crate::domain::room::{Occupant, Settings};
use crate::domain::supports::Supports;
use crate::net::connection::{Connection, Reply, Signal};
use crate::rooms::{Envelope, ListedRooms, RoomManager};
use crate::store::GameStats;

/// Asks for a tournament's director to be started. It runs on this room manager, and stops with it.
pub(crate) type DirectorRequests = mpsc::UnboundedSender<(RoomId, Arc<RoomManager>)>;

#[derive(Default)]
pub(crate) struct Whereabouts {
    pub is_connected: bool,
    /// What any of the player's connections supports.
    pub supports: Supports,
    /// The waiting and live rooms in which the player has a seat.
    pub rooms: Vec<RoomId>,
}

/// Keeps presence, tickets and seats, and knows where each room runs. Where a method tells players something, it does
/// so through the session registry, at a point where no other news about them can overtake it.
#[async_trait]
pub(crate) trait Coordinator: Send + Sync {
    /// Makes the player present and has them welcomed, after which the connection hears from their rooms.
    async fn enter(&self, arrival: Arrival);
    /// Follows the connection's removal from the registry. A ticket goes with the last connection that could play it.
    fn leave(&self, player: Uuid, connection: &Connection);
    /// It may leave out a player who is neither connected nor seated.
    async fn whereabouts(&self, players: &[Uuid]) -> Result<HashMap<Uuid, Whereabouts>, Error>;
    /// Whether the player is connected to this process, or has a seat that the store has no row for.
    fn has_use_for(&self, player: Uuid) -> bool;
    async fn stats(&self, player: &Player, game: GameId) -> Result<GameStats, Error>;

    /// Replaces the player's ticket, unless they have no seat to spare, and answers now or later.
    fn put_ticket(&self, ticket: Ticket, reply: Reply);
    /// If it is too late, returns the room that the ticket led to.
    async fn withdraw_ticket(&self, player: Uuid) -> Result<Option<RoomId>, Error>;
    async fn queue_lengths(&self) -> Result<Vec<(Seek, usize)>, Error>;

    /// Returns once the request is on its way, so that the next one cannot overtake it.
    async fn post(&self, room: RoomId, mail: Envelope);
    async fn create(&self, request: &Create, reply: Reply);
    /// Starts a game that its players did not ask for.
    async fn open_arranged(&self, settings: Settings, seats: [Occupant; 2]) -> Result<RoomId, Error>;
    /// Opens a room that waits for these two players to join.
    async fn open_reserved(&self, settings: Settings, players: [Occupant; 2]) -> Result<RoomId, Error>;
    async fn signal(&self, room: RoomId, signal: Signal) -> Result<(), Error>;
    async fn public_rooms(&self, game: Option<GameId>, before: Option<u64>, limit: usize)
    -> Result<ListedRooms, Error>;
    /// Those of the rooms that are not running, and are not about to.
    async fn abandoned_among(&self, rooms: Vec<RoomId>) -> Result<Vec<RoomId>, Error>;

    /// Sends it to every process. This one has received it when the call returns.
    fn broadcast(&self, broadcast: Broadcast);
    /// Follows every write about a hosted bot, and makes its ticket agree.
    async fn note_bot_changed(&self, bot: Uuid) -> Result<(), Error>;
    /// Follows every write to a player's blocks, and brings their connections and their ticket up to date.
    async fn note_blocks_changed(&self, player: Uuid) -> Result<(), Error>;

    /// Follows the write that starts the tournament, and has exactly one process direct it.
    fn assign_director(&self, tournament: RoomId);
    /// `None` if another process plays the ladders' games. Otherwise they are to run on this room manager, and stop with it.
    async fn claim_ladders(&self) -> Result<Option<Arc<RoomManager>>, Error>;
    /// Follows a pause of this process that was long enough for players to notice.
    fn note_long_pause(&self);

    // The rest matter only where there are other processes.

    fn release_director(&self, _tournament: RoomId) {}

    /// Whether another process has changed the tournament since this revision of it.
    async fn is_changed_elsewhere(&self, _tournament: RoomId, _revision: u32) -> Result<bool, Error> {
        Ok(false)
    }

    fn process_count(&self) -> usize {
        1
    }

    /// The error says why this process cannot take part just now.
    fn check_ready(&self) -> Result<(), &'static str> {
        Ok(())
    }

    /// Gives this process's work to the others, before it stops.
    async fn hand_over(&self) {}
}
