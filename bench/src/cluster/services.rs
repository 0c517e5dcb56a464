//! A fresh PostgreSQL and NATS, from `scripts/cluster`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};
use serde_json::Value;
use sqlx::{Connection, PgConnection};

use crate::process::{ServerProcess, agent, sibling};

/// They stop when this is dropped.
pub(super) struct Services {
    script: Child,
    /// The script's lines: each has a name, a URL, and perhaps the word `pid` and a process id.
    lines: Vec<Vec<String>>,
}

impl Services {
    pub(super) fn start() -> Result<Services> {
        let mut command = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/cluster"));
        // On the same disk as the single server's file.
        command.args(["--nodes", "0", "--orders"]).env("TMPDIR", sibling("")?);
        let mut script =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().context("cannot run scripts/cluster")?;
        let output = BufReader::new(script.stdout.take().context("no output")?);
        let lines = output.lines().map_while(Result::ok).take_while(|line| line != "ready");
        Ok(Services { script, lines: lines.map(|line| line.split_whitespace().map(String::from).collect()).collect() })
    }

    pub(super) fn start_nodes(&self, count: usize) -> Result<Vec<ServerProcess>> {
        (0..count).map(|_| ServerProcess::node(self.word("postgres", 1)?, self.word("nats", 1)?)).collect()
    }

    pub(super) fn pid(&self, name: &str) -> Result<u32> {
        Ok(self.word(name, 3)?.parse()?)
    }

    pub(super) async fn database(&self) -> Result<PgConnection> {
        Ok(PgConnection::connect(self.word("postgres", 1)?).await?)
    }

    pub(super) async fn wal_bytes(&self) -> Result<f64> {
        let position = sqlx::query_scalar("SELECT (pg_current_wal_lsn() - '0/0')::float");
        Ok(position.fetch_one(&mut self.database().await?).await?)
    }

    /// Of the messages that it has been sent, each of which it sends on once.
    pub(super) fn nats_bytes(&self) -> Result<f64> {
        let text = agent().get(format!("{}/varz", self.word("monitor", 1)?)).call()?.body_mut().read_to_string()?;
        serde_json::from_str::<Value>(&text)?["in_bytes"].as_f64().context("NATS reports no in_bytes")
    }

    fn word(&self, name: &str, index: usize) -> Result<&str> {
        let line = self.lines.iter().find(|words| words.first().is_some_and(|first| first == name));
        Ok(line.and_then(|words| words.get(index)).context("scripts/cluster did not start")?)
    }
}

impl Drop for Services {
    fn drop(&mut self) {
        // This closes its input first.
        self.script.wait().ok();
    }
}
