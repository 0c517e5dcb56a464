//! Leaving a room or the server, with no seat or ticket left behind.

use std::time::Duration;

use anyhow::Result;
use boardwire_protocol::request::InRoom;
use boardwire_protocol::{Request, Status};
use tokio::time::timeout;

use super::{OnlineBackend, Rematch};
use crate::game_loop::Backend;
use crate::online::goal::Goal;

const LEAVING_TIMEOUT: Duration = Duration::from_secs(3);

impl OnlineBackend {
    pub(super) fn leave_room(&mut self) -> Result<()> {
        (self.last_chat, self.rematch, self.location.room) = (None, Rematch::Possible, None);
        let Some(room) = self.room.take() else { return Ok(()) };
        Ok(self.client.send(Request::Leave(InRoom::new(room.to_string())))?)
    }

    pub(super) async fn leave_server(&mut self) {
        // If the server did not hear, the seat is still taken, and the saved player is the way back to it.
        if let Ok(Ok(())) = timeout(LEAVING_TIMEOUT, self.give_up_seat()).await {
            if let Some(slot) = self.slot.take() {
                slot.vacate();
            }
            // If this is not heard, the opponent only waits longer for an answer about a rematch.
            let _ = timeout(LEAVING_TIMEOUT, self.leave_finished_game()).await;
        }
        self.warn_of_game_left_due();
    }

    /// Sends `leave`, because after a bare disconnection the server would let the opponent go on offering a rematch.
    async fn leave_finished_game(&mut self) -> Result<()> {
        let Some(room) = self.room.filter(|_| self.status() == Some(Status::Finished)) else { return Ok(()) };
        self.last_seen = self.client.room(room).cloned();
        self.client.send(Request::Leave(InRoom::new(room.to_string())))?;
        while self.client.is_connected() && !self.client.is_settled() {
            self.client.next().await?;
        }
        Ok(())
    }

    /// Withdraws the ticket first, because a match may already be on its way.
    async fn give_up_seat(&mut self) -> Result<()> {
        if self.room.is_none() && matches!(self.goal, Goal::Queue(_)) {
            self.client.send(Request::Unqueue)?;
        }
        while !self.client.is_settled() {
            self.changed().await?;
        }
        let Some(named) = self.room.map(|room| InRoom::new(room.to_string())) else { return Ok(()) };
        let mut asked_in = None;
        // A waiting room can start while its host is leaving, and then it takes a resignation after all.
        while let Some(status @ (Status::Waiting | Status::Playing)) = self.status() {
            if asked_in.replace(status) != Some(status) {
                let give_up = if status == Status::Waiting { Request::Leave } else { Request::Resign };
                self.client.send(give_up(named.clone()))?;
            }
            self.changed().await?;
        }
        Ok(())
    }

    pub(super) fn status(&self) -> Option<Status> {
        self.state().filter(|state| state.seat.is_some() && !self.is_watching()).map(|state| state.status)
    }
}
