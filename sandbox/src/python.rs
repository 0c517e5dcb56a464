//! Finding the host's Python, and the files that it needs.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::process::Command;
use tokio::time::timeout;

use crate::process::Process;
use crate::wire::Engine;
use crate::{Bot, Fault};

const SURVEY: &str = include_str!("survey.py");
const SURVEY_TIME: Duration = Duration::from_secs(60);
const TRIAL: &str = "import collections, math, random\ndef move(state): pass";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Python {
    /// The interpreter itself, where `python3` may be a shim.
    pub executable: PathBuf,
    /// The loader and shared libraries.
    pub libraries: Vec<PathBuf>,
    /// The standard library.
    pub folders: Vec<PathBuf>,
}

impl Python {
    /// The `python3` on the path, once it has run a bot in full confinement.
    pub(crate) async fn find() -> Result<Python, Fault> {
        let find = async {
            let python = survey().await?;
            Bot::new(Process::start(Engine::Python(python.clone())).await?, TRIAL.into()).check().await?;
            Ok(python)
        };
        find.await.map_err(|why: Fault| Fault::unavailable(format!("Python is not offered on this machine: {why}")))
    }
}

async fn survey() -> Result<Python, Fault> {
    if !cfg!(target_os = "linux") {
        return Err(Fault::unavailable("only Linux can confine it"));
    }
    let mut command = Command::new("python3");
    command.args(["-I", "-S", "-B", "-c", SURVEY]).stdin(Stdio::null()).kill_on_drop(true);
    let output = match timeout(SURVEY_TIME, command.output()).await {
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
