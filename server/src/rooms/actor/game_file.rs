//! What a room does only for a game file: it waits while the file's code runs on another thread. As with a commit, the
//! next turn begins after the wait, so no clock is charged for it.

use boardwire_games::{Position, Turn};
use boardwire_protocol::Error;

use super::RoomActor;
use crate::catalogue::threads::{Lane, run_rules};
use crate::domain::room::{Event, Fact};
use crate::rooms::journal::replay;
use crate::support::errors::not_allowed;
use crate::support::time::Timestamp;

impl RoomActor {
    /// The events of a turn that the room has accepted.
    pub(super) async fn compute_turn(&self, &moves: &Turn, clocks: [u32; 2]) -> Vec<Event> {
        let (game, mut next) = (self.room.position().kind(), self.room.position().clone());
        let played = run_rules(game, Lane::Turn, move || next.play(moves).map(|()| next)).await;
        let next = played.and_then(Result::ok).unwrap_or_else(|| Position::stopped(game, "a turn did not finish"));
        self.room.adopt_turn(next, moves, clocks)
    }

    /// A takeback that the room has decided on. If the file now plays differently, the game goes on as it is.
    pub(super) async fn rewind(&self, turn: u32, clocks: [u32; 2]) -> Result<Event, Error> {
        let (game, replay) = (self.room.position().kind(), self.room.replay_up_to(turn));
        let position = run_rules(game, Lane::Recovery, move || replay.run().position).await;
        let position = position.filter(|it| it.outcome().is_none());
        let position = position.ok_or_else(|| not_allowed("the game's file failed as its turns were played again"))?;
        Ok(Event::Rewound { took_back: Fact::TookBack { turn, clocks }, position: Box::new(position) })
    }

    /// A restored room replays itself, so that a slow file delays neither start-up nor the loading of other rooms.
    pub(super) async fn replay_if_restored(&mut self) {
        let lane = if self.live.is_some() { Lane::Recovery } else { Lane::Replay };
        if replay(&mut self.room, lane).await {
            self.expire_until(Timestamp::now()).await;
        }
    }
}
