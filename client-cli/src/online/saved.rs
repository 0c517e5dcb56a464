//! The files that let a killed process return to its game, and a person stay the same guest until they register.
//!
//! Each server has a folder of numbered slots. A running process holds a lock on its slot, so another process cannot
//! take its player; the lock ends with the process, however it ends. A slot is emptied and never deleted, since
//! deleting a locked file would let two processes each hold one of the same name.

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
/// No game outlasts this.
const GAME_LIFETIME: Duration = Duration::from_secs(24 * 3600);
/// The server forgets a token that is unused for this long.
const TOKEN_LIFETIME: Duration = Duration::from_secs(30 * 24 * 3600);

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct SavedGuest {
    pub token: String,
    pub name: String,
    pub bot: bool,
    #[serde(rename = "whereabouts")]
    pub location: Location,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Location {
    pub game: Option<String>,
    pub room: Option<RoomId>,
    /// The terms of the player's own room, while it waits for an opponent.
    pub hosting: Option<Create>,
}

pub(crate) struct Slots {
    folder: PathBuf,
}

/// A locked slot.
pub(crate) struct Slot {
    file: File,
    path: PathBuf,
}

impl SavedGuest {
    pub(super) fn is_idle(&self) -> bool {
        self.location == Location::default()
    }
}

impl Slots {
    pub(crate) fn of(server: &ServerAddress) -> io::Result<Slots> {
        Ok(Slots { folder: state_folder::of(server)? })
    }

    /// The saved guests that `suits` accepts and that no running process holds, locked one at a time.
    pub(super) fn unused(&self, suits: impl Fn(&SavedGuest) -> bool) -> impl Iterator<Item = (Slot, SavedGuest)> {
        self.paths().take_while(|path| path.exists()).filter_map(move |path| {
            // Looking before locking keeps out of the way of another process that is starting and wants this slot.
            read(&path).filter(&suits)?;
            Some((Slot::lock(&path).ok()??, read(&path).filter(&suits)?))
        })
    }

    /// A person's slot and token.
    pub(crate) fn guest_named(&self, name: &str) -> Option<(Slot, String)> {
        self.unused(|saved| !saved.bot && saved.name == name).next().map(|(slot, saved)| (slot, saved.token))
    }

    /// When all are taken, a guest who has no game is forgotten.
    pub(super) fn vacant(&self) -> io::Result<Slot> {
        state_folder::create(&self.folder)?;
        for path in self.paths().filter(|path| read(path).is_none()) {
            if let Some(slot) = Slot::lock(&path)? {
                return Ok(slot);
            }
        }
        let full = || io::Error::other(format!("all {MAX_SLOTS} files in {} are in use", self.folder.display()));
        self.unused(SavedGuest::is_idle).next().map(|(slot, _)| slot).ok_or_else(full)
    }

    fn paths(&self) -> impl Iterator<Item = PathBuf> {
        (1..=MAX_SLOTS).map(|number| self.folder.join(format!("guest-{number}.json")))
    }
}

impl Slot {
    /// `None` if a running process holds it.
    fn lock(path: &Path) -> io::Result<Option<Slot>> {
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = options.write(true).create(true).truncate(false).open(path)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Slot { file, path: path.into() })),
            Err(fs::TryLockError::WouldBlock) => Ok(None),
            Err(fs::TryLockError::Error(error)) => Err(error),
        }
    }

    /// Overwrites before it shortens, so that a kill in between leaves the new contents readable.
    pub(super) fn write(&mut self, saved: &SavedGuest) -> io::Result<()> {
        let json = serde_json::to_vec(saved)?;
        self.file.rewind()?;
        self.file.write_all(&json)?;
        self.file.set_len(json.len() as u64)
    }

    /// Forgets the game, which has ended, and keeps a person's guest token. If it fails, a later run finds that the
    /// player has no game and tries again.
    pub(super) fn vacate(mut self) {
        match read(&self.path).filter(|saved| !saved.bot) {
            Some(person) => drop(self.write(&SavedGuest { location: Location::default(), ..person })),
            None => self.erase(),
        }
    }

    /// For a token that is no longer a guest's. If it fails, a later run finds that out again.
    pub(crate) fn erase(self) {
        let _ = self.file.set_len(0);
    }
}

/// `None` for a slot that is missing, empty, damaged or too old to matter.
fn read(path: &Path) -> Option<SavedGuest> {
    let file = File::open(path).ok()?;
    let age = file.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default();
    let mut json = serde_json::Deserializer::from_reader(io::BufReader::new(file));
    let saved = SavedGuest::deserialize(&mut json).ok()?;
    if age < GAME_LIFETIME {
        return Some(saved);
    }
    (age < TOKEN_LIFETIME && !saved.bot).then(|| SavedGuest { location: Location::default(), ..saved })
}
