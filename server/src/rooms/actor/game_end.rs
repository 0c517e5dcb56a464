//! What a room does when its game ends: it stores the record, and frees the players.

use boardwire_games::{Reason, Seat};
use boardwire_protocol::{Error, Status};
use tokio::task::JoinSet;

use super::RoomActor;
use crate::domain::room::{Cause, Ending, Event, Origin};
use crate::rooms::environment::News;
use crate::support::metrics;
use crate::support::time::UnixMs;

impl RoomActor {
    pub(super) async fn store_ending(&self, before: &[Event], ending: &mut Ending) -> Result<(), Error> {
        match self.room.record_after(before, ending, UnixMs::now()) {
            Some(record) => {
                let logs = match &self.hosted {
                    Some(hosted) => hosted.logs(&self.manager.store, &self.room).await?,
                    None => Vec::new(),
                };
                ending.ratings = self.manager.journal.finish(record, logs).await?;
                if self.room.status() == Status::Playing {
                    metrics::count_game();
                }
            }
            None => self.manager.journal.discard(self.room.id()).await?,
        }
        Ok(())
    }

    pub(super) fn free_the_players(&mut self, ending: &Ending) {
        self.thinking = JoinSet::new();
        (self.listing, self.live) = (None, None);
        let (manager, was_played) = (self.manager.clone(), self.room.status() != Status::Waiting);
        if was_played {
            manager.environment.note_ended(&self.room, ending);
        }
        for (seat, player) in self.room.remote_seats() {
            if ending.aborted_by[seat] && self.room.settings().origin == Origin::Queue {
                manager.environment.report(News::WastedAMatch(player));
            } else if ending.outcome.reason != Reason::Aborted {
                manager.environment.report(News::PlayedOut(player));
            }
            let mut roster = manager.roster.lock();
            // Whoever connected during the commit was told of this room in `welcome`, and must hear how it ends.
            roster.connections(player).iter().for_each(|connection| self.seat_in_audience(seat, connection));
            if was_played { roster.linger(player, self.seating(seat)) } else { roster.release(player, self.room.id()) }
        }
        self.free_the_hosted_bots();
        self.room.invitees().for_each(|player| manager.environment.report(News::InvitationsChanged(player)));
        if self.room.settings().tournament().is_some() {
            if ending.forfeit_cause == Some(Cause::Lost) {
                manager.environment.report(News::PairingReopened);
            }
            manager.environment.report(News::TournamentResult);
        }
        if let [Some(first), Some(second)] = Seat::BOTH.map(|seat| self.room.occupant(seat)) {
            let (room, game, reason) = (self.room.id(), self.room.settings().game, ending.outcome.reason);
            tracing::info!(%room, %game, player0 = %first.id, player1 = %second.id, ?reason, "game ended");
            if let Some(fault) = &ending.full_fault {
                tracing::warn!(%room, %game, "a game file failed, and its game is aborted: {fault}");
                metrics::count_game_fault(game);
            }
        }
    }

    pub(super) fn free_the_hosted_bots(&mut self) {
        if self.hosted.take().is_some() {
            for (_, bot) in self.room.claimed_seats().filter(|&(seat, _)| self.room.is_server_bot(seat)) {
                self.manager.roster.lock().release(bot, self.room.id());
                self.manager.environment.note_bot_freed(bot);
            }
            if self.room.settings().tournament().is_none() {
                self.manager.environment.report(News::BotFreed);
            }
        }
    }
}
