//! The files that let a killed copy return to its game.
//!
//! Each server has a folder of numbered slots. A running copy holds a lock on its slot, so another copy cannot take
//! its player; the lock ends with the process, however it ends. A slot is emptied and never deleted, since deleting a
//! locked file would let two copies each hold one of the same name.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use boardwire_client::ServerAddress;
use boardwire_protocol::RoomId;
use boardwire_protocol::request::Create;
use serde::{Deserialize, Serialize};

use crate::state_folder;

const MAX_SLOTS: usize = 1000;
/// No game outlasts this, so an older slot can be used again.
const LIFETIME: Duration = Duration::from_secs(24 * 3600);

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Saved {
    pub token: String,
    pub name: String,
    pub bot: bool,
    pub whereabouts: Whereabouts,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Whereabouts {
    pub game: Option<String>,
    pub room: Option<RoomId>,
    /// The terms of the player's own room, while it waits for an opponent.
    pub hosting: Option<Create>,
}

pub(super) struct Slots {
    folder: PathBuf,
}

/// A locked slot.
pub(super) struct Slot(File);

impl Slots {
    pub(super) fn of(server: &ServerAddress) -> io::Result<Slots> {
        Ok(Slots { folder: state_folder::of(server)? })
    }

    /// The players that `suits` accepts and that no running copy holds, locked one at a time.
    pub(super) fn left_behind(&self, suits: impl Fn(&Saved) -> bool) -> impl Iterator<Item = (Slot, Saved)> {
        self.paths().take_while(|path| path.exists()).filter_map(move |path| {
            // Looking before locking keeps out of the way of another copy that is starting and wants this slot.
            read(&path).filter(&suits)?;
            Some((Slot::lock(&path).ok()??, read(&path).filter(&suits)?))
        })
    }

    pub(super) fn vacant(&self) -> io::Result<Slot> {
        state_folder::create(&self.folder)?;
        for path in self.paths().filter(|path| read(path).is_none()) {
            if let Some(slot) = Slot::lock(&path)? {
                return Ok(slot);
            }
        }
        Err(io::Error::other(format!("all {MAX_SLOTS} files in {} are in use", self.folder.display())))
    }

    fn paths(&self) -> impl Iterator<Item = PathBuf> {
        (1..=MAX_SLOTS).map(|number| self.folder.join(format!("guest-{number}.json")))
    }
}

impl Slot {
    /// `None` if a running copy holds it.
    fn lock(path: &Path) -> io::Result<Option<Slot>> {
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = options.write(true).create(true).truncate(false).open(path)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Slot(file))),
            Err(fs::TryLockError::WouldBlock) => Ok(None),
            Err(fs::TryLockError::Error(error)) => Err(error),
        }
    }

    /// Overwrites before it shortens, so that a kill in between leaves the new contents readable.
    pub(super) fn write(&mut self, saved: &Saved) -> io::Result<()> {
        let json = serde_json::to_vec(saved)?;
        self.0.rewind()?;
        self.0.write_all(&json)?;
        self.0.set_len(json.len() as u64)
    }

    pub(super) fn vacate(self) {
        // If this fails, a later run finds that the player has no game and tries again.
        let _ = self.0.set_len(0);
    }
}

/// `None` for a slot that is missing, empty, damaged or too old to matter.
fn read(path: &Path) -> Option<Saved> {
    let file = File::open(path).ok()?;
    let age = file.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default();
    let mut json = serde_json::Deserializer::from_reader(io::BufReader::new(file));
    Saved::deserialize(&mut json).ok().filter(|_| age < LIFETIME)
}
