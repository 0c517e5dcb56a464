//! Finding the host's Python, and the files that it needs.

use std::io::ErrorKind;
use std::process::Stdio;
use std::time::Duration;

use tokio::process::Command;
use tokio::time::timeout;

use crate::ipc::{Engine, PythonPaths};
use crate::process::Process;
use crate::{Bot, Fault};

const PATHS_SCRIPT: &str = include_str!("python_paths.py");
const QUERY_TIMEOUT: Duration = Duration::from_secs(60);
const TRIAL: &str = "import collections, math, random\ndef move(state): pass";

/// The `python3` on the path, once it has run a bot in full confinement.
pub(crate) async fn find() -> Result<PythonPaths, Fault> {
    let find = async {
        let python = query_paths().await?;
        Bot::new(Process::start(Engine::Python(python.clone())).await?, TRIAL.into()).check().await?;
        Ok(python)
    };
    find.await.map_err(|why: Fault| Fault::unavailable(format!("Python is not offered on this machine: {why}")))
}

async fn query_paths() -> Result<PythonPaths, Fault> {
    if !cfg!(target_os = "linux") {
        return Err(Fault::unavailable("only Linux can confine it"));
    }
    let mut command = Command::new("python3");
    command.args(["-I", "-S", "-B", "-c", PATHS_SCRIPT]).stdin(Stdio::null()).kill_on_drop(true);
    let output = match timeout(QUERY_TIMEOUT, command.output()).await {
        Ok(Ok(output)) => output,
        Ok(Err(error)) if error.kind() == ErrorKind::NotFound => {
            return Err(Fault::unavailable("python3 is not installed, or not on the path"));
        }
        Ok(Err(error)) => return Err(Fault::unavailable(format!("python3 did not start: {error}"))),
        Err(_) => return Err(Fault::unavailable("python3 did not answer")),
    };
    serde_json::from_slice(&output.stdout).map_err(|_| {
        let stderr = String::from_utf8_lossy(&output.stderr);
        Fault::unavailable(format!("python3 failed ({}) {}", output.status, stderr.lines().last().unwrap_or_default()))
    })
}
