//! The folder that `--games` names: which of its files are games, and the version of each that last loaded.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs::Metadata;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, ensure};
use boardwire_games::GameKind;

use super::load_off_the_runtime;

/// Endings of files that were probably meant as games, and so are not ignored in silence.
const NEAR_MISSES: &[&str] = &[".js", ".mjs", ".cjs", ".ts", ".js.txt"];

pub(crate) struct GameFolder {
    path: PathBuf,
    /// The folder as it was when its files were last loaded.
    pub(super) loaded_from: Listing,
    /// By file name. A file that no longer loads keeps its last good version here.
    games: BTreeMap<OsString, GameKind>,
}

/// By file name. A file that cannot be looked at, such as a dangling link, has no stamp.
pub(super) type Listing = BTreeMap<OsString, Option<Stamp>>;

/// Changes whenever a file is saved or replaced.
#[derive(Clone, PartialEq)]
pub(super) struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// For a copy that keeps its original's time, and for a change of permissions.
    #[cfg(unix)]
    inode_and_change_time: (u64, i64, i64),
}

impl GameFolder {
    pub(crate) fn open(path: &Path) -> anyhow::Result<GameFolder> {
        ensure!(!path.is_file(), "--games takes a folder, and {} is a file; name its folder", path.display());
        path.read_dir().with_context(|| format!("cannot read the folder of games {}", path.display()))?;
        Ok(GameFolder { path: path.into(), loaded_from: Listing::new(), games: BTreeMap::new() })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) async fn list(&self) -> io::Result<Listing> {
        let path = self.path.clone();
        tokio::task::spawn_blocking(move || list(&path)).await?
    }

    /// Loads the files whose stamps differ from `loaded_from`, and returns all the games.
    pub(super) async fn load_changed(&mut self, listing: Listing) -> Vec<GameKind> {
        self.games.retain(|name, _| listing.contains_key(name));
        let changed = listing.iter().filter(|&(name, stamp)| self.loaded_from.get(name) != Some(stamp));
        for name in Vec::from_iter(changed.map(|(name, _)| name.clone())) {
            if Path::new(&name).extension() == Some(OsStr::new("js")) {
                self.load(name).await;
            } else {
                tracing::warn!("{name:?} is ignored, because a game file is JavaScript and its name ends in .js");
            }
        }
        self.loaded_from = listing;
        self.games.values().copied().collect()
    }

    async fn load(&mut self, name: OsString) {
        let path = self.path.join(&name);
        let cause = match load_off_the_runtime(move || GameKind::from_file(&path)).await {
            Some(Ok(game)) => {
                self.games.insert(name, game);
                return;
            }
            Some(Err(fault)) => fault.to_string(),
            None => format!("{name:?} took too long to read"),
        };
        let outcome = if self.games.contains_key(&name) { "so its last version stays" } else { "and is left out" };
        tracing::error!("a game file does not load, {outcome}: {cause}");
    }
}

fn list(folder: &Path) -> io::Result<Listing> {
    let mut listing = Listing::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        if may_be_a_game(&entry.file_name().to_string_lossy()) {
            // Through the path, which follows a link.
            listing.insert(entry.file_name(), entry.path().metadata().ok().map(Stamp::from));
        }
    }
    Ok(listing)
}

/// Leaves out hidden files, editors' locks and backups, and declarations of types.
fn may_be_a_game(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    !name.starts_with(['.', '#', '~']) && !name.ends_with(".d.ts") && NEAR_MISSES.iter().any(|end| name.ends_with(end))
}

impl From<Metadata> for Stamp {
    fn from(file: Metadata) -> Stamp {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;

        Stamp {
            length: file.len(),
            modified: file.modified().ok(),
            #[cfg(unix)]
            inode_and_change_time: (file.ino(), file.ctime(), file.ctime_nsec()),
        }
    }
}
