//! One tournament's copy in memory, through which every change to it passes. The store holds the truth: whoever is
//! unsure of the copy marks it stale, and it is read again.

use std::sync::Arc;

use axum::body::Bytes;
use boardwire_protocol::{Error, RoomId};
use tokio::sync::{MappedMutexGuard, Mutex, MutexGuard};

use crate::contest::Contest;
use crate::refusal::no_such_tournament;
use crate::service::Service;

pub(super) struct Desk {
    pub service: Arc<Service>,
    pub id: RoomId,
    file: Mutex<Option<File>>,
}

pub(super) struct File {
    contest: Contest,
    /// The service's count of changes to players when this was read. `None` once stale.
    read_at: Option<u64>,
    /// Made once for all followers.
    json: Option<Bytes>,
}

impl Desk {
    pub(super) fn new(service: Arc<Service>, id: RoomId) -> Desk {
        Desk { service, id, file: Mutex::default() }
    }

    pub(super) async fn open(&self) -> Result<MappedMutexGuard<'_, File>, Error> {
        let mut file = self.file.lock().await;
        let read_at = Some(self.service.player_changes());
        let fresh = match file.take().filter(|file| file.read_at == read_at) {
            Some(kept) if !self.service.is_changed_elsewhere(self.id, kept.revision()).await? => kept,
            _ => {
                let contest = self.service.store.contest(self.id).await?.ok_or_else(no_such_tournament)?;
                File { contest, read_at, json: None }
            }
        };
        Ok(MutexGuard::map(file, |file| file.insert(fresh)))
    }
}

impl File {
    pub(super) fn contest(&self) -> &Contest {
        &self.contest
    }

    /// For a change that has been stored.
    pub(super) fn contest_mut(&mut self) -> &mut Contest {
        self.json = None;
        &mut self.contest
    }

    pub(super) fn revision(&self) -> u32 {
        self.contest.revision()
    }

    pub(super) fn mark_stale(&mut self) {
        self.read_at = None;
    }

    pub(super) fn json(&mut self, workers: usize) -> Bytes {
        let encode = || serde_json::to_vec(&self.contest.view(workers)).expect("a view has only string keys").into();
        self.json.get_or_insert_with(encode).clone()
    }
}
