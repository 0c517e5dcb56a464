//! Giving each running tournament one director, and keeping the copies of tournaments in memory true.

use std::sync::atomic::Ordering;

use boardwire_protocol::message::TournamentNews;
use boardwire_protocol::{Error, Message, RoomId};

use super::{Route, Service, Venue};
use crate::cluster::Bulletin;

impl Service {
    /// Follows the write that starts it.
    pub(crate) fn note_tournament_started(&self, id: RoomId) {
        match &self.route {
            Route::Here(hub) => drop(self.direct.send((id, Venue { hub: hub.clone(), term: None }))),
            Route::Cluster(node) => node.find_a_director(),
        }
    }

    pub(crate) async fn next_to_direct(&self) -> Option<(RoomId, Venue)> {
        self.to_direct.lock().await.recv().await
    }

    /// Sends it to each connection of the entrant, or of a hosted bot's owner.
    pub(crate) fn tell_entrant(&self, news: TournamentNews) {
        let (player, news) = (news.entrant.owner.unwrap_or(news.entrant.id), Box::new(news));
        match &self.route {
            Route::Here(hub) => {
                let message = Message::Tournament(news);
                hub.lobby.lock().connections(player).iter().for_each(|connection| connection.send(&message));
            }
            Route::Cluster(node) => node.broadcast(&Bulletin::Tournament { player, news }),
        }
    }

    /// Counts the writes after which a tournament's copy of its entrants may be out of date.
    pub(crate) fn player_changes(&self) -> u64 {
        match &self.route {
            Route::Here(hub) => hub.player_changes.load(Ordering::SeqCst),
            Route::Cluster(node) => node.player_changes.load(Ordering::SeqCst),
        }
    }

    /// Whether another process has changed the tournament since this revision of it.
    pub(crate) async fn is_changed_elsewhere(&self, id: RoomId, revision: u32) -> Result<bool, Error> {
        Ok(matches!(self.route, Route::Cluster(_)) && self.store.tournament_revision(id).await? != Some(revision))
    }
}
