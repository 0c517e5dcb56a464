//! Where a tournament's director does its work.

use std::collections::HashMap;
use std::sync::Arc;

use boardwire_protocol::{Error, Player, RoomId};
use tokio::sync::watch;
use uuid::Uuid;

use crate::cluster::Term;
use crate::connection::Notice;
use crate::contest::Attendance;
use crate::hub::Hub;
use crate::matchmaking::check_may_sit;
use crate::room::{Occupant, Settings};
use crate::store::Store;

/// In a cluster it lasts for one term, as does the right to direct the tournament.
#[derive(Clone)]
pub(crate) struct Venue {
    pub(super) hub: Arc<Hub>,
    pub(super) term: Option<Arc<Term>>,
}

impl Venue {
    pub(crate) fn store(&self) -> &Store {
        &self.hub.store
    }

    pub(crate) fn spawn(&self, director: impl Future<Output = ()> + Send + 'static) {
        self.hub.spawn(director);
    }

    pub(crate) fn note_over(&self, tournament: RoomId) {
        self.term.iter().for_each(|term| term.release_tournament(tournament));
    }

    /// Changes when a tournament's game has been recorded.
    pub(crate) fn results(&self) -> watch::Receiver<()> {
        self.hub.tournament_results.subscribe()
    }

    /// How many hosted bots can think at once.
    pub(crate) fn workers(&self) -> usize {
        self.hub.host.workers() * self.term.as_ref().map_or(1, |term| term.nodes())
    }

    /// Those that are not being run, and are not about to be.
    pub(crate) async fn gone_among(&self, rooms: Vec<RoomId>) -> Result<Vec<RoomId>, Error> {
        match self.term {
            Some(_) if !rooms.is_empty() => Ok(self.store().abandoned_among(&rooms).await?),
            _ => Ok(rooms.into_iter().filter(|&room| !self.hub.is_in_memory(room)).collect()),
        }
    }

    pub(crate) async fn attendance(&self, players: Vec<&Player>) -> Result<HashMap<Uuid, Attendance>, Error> {
        let judge = |player: &Player, is_connected: bool, may_sit: bool| match may_sit {
            _ if player.owner.is_none() && !is_connected => (player.id, Attendance::Away),
            true => (player.id, Attendance::Ready),
            false => (player.id, Attendance::Busy),
        };
        if self.term.is_none() {
            let lobby = self.hub.lobby.lock();
            let here = |it: &Player| {
                judge(it, !lobby.connections(it.id).is_empty(), lobby.check_may_sit(it.id, it.bot).is_ok())
            };
            return Ok(players.into_iter().map(here).collect());
        }
        let mut standings = self.store().standings(&Vec::from_iter(players.iter().map(|player| player.id))).await?;
        let anywhere = |player: &Player| {
            let standing = standings.remove(&player.id).unwrap_or_default();
            judge(player, !standing.nodes.is_empty(), check_may_sit(standing.rooms.into_iter(), player.bot).is_ok())
        };
        Ok(players.into_iter().map(anywhere).collect())
    }

    pub(crate) async fn open(&self, settings: Settings, seats: [Occupant; 2]) -> Result<RoomId, Error> {
        match &self.term {
            Some(term) => term.open_arranged(settings, seats).await,
            None => self.hub.open_arranged(settings, seats).await,
        }
    }

    pub(crate) async fn ring(&self, room: RoomId, notice: Notice) -> Result<(), Error> {
        match &self.term {
            Some(term) => term.ring(room, notice).await?,
            None => self.hub.ring(room, notice),
        }
        Ok(())
    }
}
