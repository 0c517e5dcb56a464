//! Players in a Node process, `js/client.js`, which answers each line of JSON with one.

use std::process::Stdio;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::process::{Child, ChildStdout, Command};

use super::round::{Players, Round, Waits};
use super::server::js_file;

pub(super) struct NodePlayers {
    child: Child,
    answers: Lines<BufReader<ChildStdout>>,
}

impl NodePlayers {
    pub(super) fn start() -> Result<NodePlayers> {
        let mut command = Command::new("node");
        command.arg(js_file("client.js")).stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
        let mut child = command.spawn().context("cannot start node")?;
        let answers = BufReader::new(child.stdout.take().context("no output")?).lines();
        Ok(NodePlayers { child, answers })
    }

    async fn ask(&mut self, request: Value) -> Result<String> {
        let input = self.child.stdin.as_mut().context("no input")?;
        input.write_all(format!("{request}\n").as_bytes()).await.context("the Node client failed")?;
        self.answers.next_line().await?.context("the Node client failed")
    }
}

impl Players for NodePlayers {
    async fn seat(&mut self, round: &Round) -> Result<()> {
        self.ask(json!({"type": "seat", "round": round})).await.map(drop)
    }

    async fn play(&mut self, _: &Round) -> Result<Waits> {
        Ok(serde_json::from_str(&self.ask(json!({"type": "play"})).await?)?)
    }
}
