//! Where the tokens for a server are kept.

use std::fs::DirBuilder;
use std::io;
use std::path::{Path, PathBuf};

use boardwire_client::ServerAddress;

pub(crate) fn of(server: &ServerAddress) -> io::Result<PathBuf> {
    let variable = |name| std::env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let state = variable("XDG_STATE_HOME").or_else(|| Some(std::env::home_dir()?.join(".local/state")));
    let state = state.ok_or_else(|| io::Error::other("neither XDG_STATE_HOME nor HOME is set"))?;
    let name = server.to_string().replace("://", "_").replace(|c: char| !c.is_alphanumeric() && !".-".contains(c), "_");
    Ok(state.join("boardwire").join(name))
}

/// Makes it for its owner only.
pub(crate) fn create(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}
