//! What a room's task does when its game ends.

use boardwire_games::{Reason, Seat};
use boardwire_protocol::{Error, Status};
use tokio::task::JoinSet;

use super::driver::Driver;
use super::peers::News;
use crate::lobby::GameResult;
use crate::metrics;
use crate::room::{Cause, Ending, Event, Origin};
use crate::time::{Timestamp, UnixMs};

impl Driver {
    pub(super) async fn store_ending(&self, before: &[Event], ending: &mut Ending) -> Result<(), Error> {
        match self.room.record_after(before, ending, UnixMs::now()) {
            Some(record) => {
                let logs = match &self.hosted {
                    Some(hosted) => hosted.logs(&self.hub.store, &self.room).await?,
                    None => Vec::new(),
                };
                ending.ratings = self.hub.journal.finish(record, logs).await?;
                metrics::count_game();
            }
            None => self.hub.journal.discard(self.room.id()).await?,
        }
        Ok(())
    }

    pub(super) fn free_the_players(&mut self, ending: &Ending, now: Timestamp) {
        self.thinking = JoinSet::new();
        (self.listing, self.live) = (None, None);
        let hub = self.hub.clone();
        let mut lobby = hub.lobby.lock();
        for (seat, player) in self.room.remote_seats() {
            // Whoever connected during the commit was told of this room in `welcome`, and must hear how it ends.
            lobby.connections(player).iter().for_each(|connection| self.seat_in_audience(seat, connection));
            let settings = self.room.settings();
            if self.room.status() == Status::Waiting {
                lobby.release(player, self.room.id());
                continue;
            }
            let result = GameResult {
                game: settings.game,
                aborted: ending.outcome.reason == Reason::Aborted,
                wasted_a_match: ending.aborted_by[seat] && settings.origin == Origin::Queue,
                new_rating: ending.ratings.map(|changes| changes[seat].after),
            };
            if result.wasted_a_match || !result.aborted {
                hub.spread(if result.aborted { News::WastedAMatch(player) } else { News::PlayedOut(player) });
            }
            lobby.finish(player, self.seating(seat), result, now);
        }
        drop(lobby);
        self.free_the_hosted_bots();
        if self.room.settings().tournament().is_some() {
            if ending.forfeit_cause == Some(Cause::Lost) {
                // The pairing now has neither room nor verdict, which its tournament sees only by reading it all again.
                hub.note_player_change();
            }
            hub.tournament_results.send_replace(());
            hub.spread(News::TournamentResult);
        }
        if let [Some(first), Some(second)] = Seat::BOTH.map(|seat| self.room.occupant(seat)) {
            let (room, game, reason) = (self.room.id(), self.room.settings().game, ending.outcome.reason);
            tracing::info!(%room, %game, player0 = %first.id, player1 = %second.id, ?reason, "game ended");
        }
    }

    pub(super) fn free_the_hosted_bots(&mut self) {
        if self.hosted.take().is_some() {
            for (_, bot) in self.room.claimed_seats().filter(|&(seat, _)| self.room.is_run_here(seat)) {
                self.hub.lobby.lock().release(bot, self.room.id());
                self.hub.renew_ticket_soon(bot);
            }
            if self.room.settings().tournament().is_none() {
                self.hub.spread(News::BotFreed);
            }
        }
    }
}
