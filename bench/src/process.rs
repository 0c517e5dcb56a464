//! A server under measurement.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::usage::{self, ContextSwitches};

/// Killed when dropped.
pub(crate) struct ServerProcess {
    child: Child,
    pub address: String,
    folder: TempDir,
}

/// A binary built beside this one.
pub(crate) fn sibling(name: &str) -> Result<PathBuf> {
    Ok(std::env::current_exe()?.with_file_name(name))
}

impl ServerProcess {
    /// With its default, synced storage.
    pub(crate) fn boardwire() -> Result<ServerProcess> {
        ServerProcess::boardwire_with(&[])
    }

    pub(crate) fn boardwire_with(flags: &[&str]) -> Result<ServerProcess> {
        ServerProcess::start(boardwire_command()?.args(flags))
    }

    pub(crate) fn node(postgres: &str, nats: &str) -> Result<ServerProcess> {
        ServerProcess::boardwire_with(&["--database", postgres, "--nats", nats])
    }

    pub(crate) fn start(command: &mut Command) -> Result<ServerProcess> {
        // Beside the binaries, because the system's temporary folder may be in memory, where a sync is free.
        let folder = TempDir::new_in(sibling("")?)?;
        let mut server = ServerProcess { child: spawn(command, &folder)?, address: String::new(), folder };
        server.wait_until_listening().with_context(|| format!("{command:?} did not start"))?;
        Ok(server)
    }

    /// Ends Boardwire with SIGKILL and starts it again on the same database. Its `address` changes.
    pub(crate) fn crash_and_restart(&mut self) -> Result<()> {
        self.child.kill()?;
        self.child.wait()?;
        self.child = spawn(&mut boardwire_command()?, &self.folder)?;
        self.wait_until_listening().context("the server did not start again")
    }

    fn wait_until_listening(&mut self) -> Result<()> {
        let mut line = String::new();
        BufReader::new(self.child.stdout.as_mut().context("no output")?).read_line(&mut line)?;
        self.address = line.trim().strip_prefix("listening on http://").context("it gave no address")?.into();
        Ok(())
    }

    /// Such as `TERM`. Through the shell, so that the workspace still builds where there are no signals.
    pub(crate) fn signal(&self, name: &str) -> Result<()> {
        let sent = Command::new("sh").args(["-c", &format!("kill -{name} {}", self.child.id())]).status()?;
        ensure!(sent.success(), "cannot send SIG{name}");
        Ok(())
    }

    /// User and system time of all its threads.
    pub(crate) fn cpu_time(&self) -> Result<Duration> {
        usage::cpu_time(self.child.id())
    }

    pub(crate) fn context_switches(&self) -> Result<ContextSwitches> {
        ContextSwitches::of(self.child.id())
    }

    pub(crate) fn resident_kib(&self) -> Result<f64> {
        let status = self.read("status")?;
        let value = status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.strip_suffix("kB"));
        Ok(value.context("unexpected /proc/PID/status")?.trim().parse()?)
    }

    /// One of Boardwire's metrics.
    pub(crate) fn metric(&self, name: &str) -> Result<f64> {
        let text = agent().get(format!("http://{}/metrics", self.address)).call()?.body_mut().read_to_string()?;
        let value = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        Ok(value.with_context(|| format!("no metric {name}"))?.parse()?)
    }

    fn read(&self, file: &str) -> Result<String> {
        std::fs::read_to_string(format!("/proc/{}/{file}", self.child.id()))
            .context("the benchmark needs Linux's /proc")
    }
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn boardwire_command() -> Result<Command> {
    let mut command = Command::new(sibling("boardwire-server")?);
    command.args(["--listen", "127.0.0.1:0", "--rate-limits", "off"]).env("RUST_LOG", "warn");
    Ok(command)
}

fn spawn(command: &mut Command, folder: &TempDir) -> Result<Child> {
    command.current_dir(folder).stdout(Stdio::piped()).spawn().with_context(|| format!("cannot start {command:?}"))
}

pub(crate) fn agent() -> ureq::Agent {
    ureq::Agent::config_builder().proxy(None).timeout_global(Some(Duration::from_secs(30))).build().new_agent()
}
