//! Running `boardwire load`.

use std::process::{Child, Command, Stdio};

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::process::{ServerProcess, sibling};

pub(crate) fn start_load<'a>(servers: impl IntoIterator<Item = &'a ServerProcess>, flags: &str) -> Result<Child> {
    let mut load = Command::new(sibling("boardwire")?);
    load.args(["load", "--json"]).args(servers.into_iter().flat_map(|server| ["--server", &server.address]));
    Ok(load.args(flags.split(' ')).stdout(Stdio::piped()).spawn()?)
}

/// Its summary.
pub(crate) fn finish_load(load: Child) -> Result<Value> {
    let output = load.wait_with_output()?;
    ensure!(output.status.success(), "the load failed: {}", String::from_utf8_lossy(&output.stdout));
    Ok(serde_json::from_slice(&output.stdout)?)
}
