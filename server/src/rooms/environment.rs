//! What rooms need from the coordinator that runs them: a single server's, or a cluster node's.

use async_trait::async_trait;
use boardwire_games::GameId;
use boardwire_protocol::{Error, Player, RoomId};
use futures::future::BoxFuture;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::domain::room::{Ending, Room};
use crate::store::GameStats;

/// The `note_` methods do nothing unless an implementation needs to know. None is called under the roster's lock.
#[async_trait]
pub(crate) trait RoomEnvironment: Send + Sync {
    /// The task is dropped if this process loses its rooms.
    fn spawn(&self, task: BoxFuture<'static, ()>);
    /// Claims a room that is not in memory for this process, and returns it if it is waiting or live.
    async fn take_over(&self, room: RoomId) -> Result<Option<Room>, Error>;
    async fn stats(&self, player: &Player, game: GameId) -> Result<GameStats, Error>;
    /// The player's waiting and live rooms, in any process.
    async fn rooms_of(&self, player: Uuid) -> Result<Vec<RoomId>, Error>;
    fn report(&self, news: News);

    /// The player has claimed a seat, which is about to be stored.
    fn note_seated(&self, _player: Uuid, _bot: bool) {}
    /// The game's record is stored, and its seats are about to be freed.
    fn note_ended(&self, _room: &Room, _ending: &Ending) {}
    fn note_bot_freed(&self, _bot: Uuid) {}
    /// The room kept panicking.
    fn note_failure(&self, _room: RoomId) {}
}

/// What a room's events mean outside it. Its JSON passes between nodes.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum News {
    /// The player aborted a game that the queue had arranged.
    WastedAMatch(Uuid),
    PlayedOut(Uuid),
    /// A hosted bot may be able to queue again.
    BotFreed,
    TournamentResult,
    /// A tournament's game was called off, and is to be played again.
    PairingReopened,
    /// A seat was reserved for the player, or is no longer.
    InvitationsChanged(Uuid),
}
