//! The servers that can be compared, and how each is started.

use std::ffi::OsString;
use std::path::{Path, PathBuf, absolute};
use std::process::Command;

use anyhow::{Context, Result};
use serde::Serialize;

use super::Options;
use crate::process::{ServerProcess, sibling};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Boardwire,
    RateLimited,
    ConnectFour,
    Bun,
    Colyseus,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Protocol {
    Boardwire,
    Colyseus,
}

pub(super) struct Server {
    pub name: String,
    pub kind: Kind,
    program: PathBuf,
    flags: Vec<OsString>,
    variables: Vec<(String, String)>,
}

/// A file of the npm package that holds the peers and the Node client.
pub(super) fn js_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("js").join(name)
}

impl Server {
    /// From a value of `--server`. Paths are made absolute, because a server runs in a temporary folder.
    pub(super) fn parse(text: &str, options: &Options) -> Result<Server> {
        let binary = absolute(options.binary.clone().map_or_else(|| sibling("boardwire-server"), Ok)?)?;
        let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/games");
        let (name, kind, program, flags) = match text {
            "boardwire" => ("Boardwire, synced", Kind::Boardwire, binary, vec![]),
            "limits" => ("Boardwire with rate limits", Kind::RateLimited, binary, vec![]),
            "connect-four" => {
                let folder = absolute(options.game_files.as_ref().unwrap_or(&examples))?;
                ("Boardwire, Connect Four file", Kind::ConnectFour, binary, vec!["--games".into(), folder.into()])
            }
            "bun" => {
                ("Bun, synced", Kind::Bun, js_file("node_modules/.bin/bun"), vec![js_file("bun-server.js").into()])
            }
            "colyseus" => {
                ("Colyseus, stores nothing", Kind::Colyseus, "node".into(), vec![js_file("colyseus-server.js").into()])
            }
            _ => return Server::parse_labelled(text),
        };
        Ok(Server { name: name.into(), kind, program, flags, variables: Vec::new() })
    }

    fn parse_labelled(text: &str) -> Result<Server> {
        let (label, command) =
            text.split_once('=').with_context(|| format!("there is no server {text:?}; see --help"))?;
        let (mut words, mut variables) = (command.split_whitespace(), Vec::new());
        let program = loop {
            let word = words.next().with_context(|| format!("the server {label:?} has no path"))?;
            match word.split_once('=') {
                Some((name, value)) => variables.push((name.into(), value.into())),
                None => break absolute(word)?,
            }
        };
        let flags = words.map(OsString::from).collect();
        Ok(Server { name: label.into(), kind: Kind::Boardwire, program, flags, variables })
    }

    pub(super) fn protocol(&self) -> Protocol {
        if self.kind == Kind::Colyseus { Protocol::Colyseus } else { Protocol::Boardwire }
    }

    pub(super) fn start(&self) -> Result<ServerProcess> {
        let mut command = Command::new(&self.program);
        match self.kind {
            Kind::Bun | Kind::Colyseus => command.env("NODE_ENV", "production"),
            // As variables, so that a labelled build's own flags win over them.
            Kind::Boardwire | Kind::RateLimited | Kind::ConnectFour => command.envs([
                ("BOARDWIRE_LISTEN", "127.0.0.1:0"),
                ("BOARDWIRE_RATE_LIMITS", if self.kind == Kind::RateLimited { "on" } else { "off" }),
                ("RUST_LOG", "warn"),
            ]),
        };
        ServerProcess::start(command.args(&self.flags).envs(self.variables.iter().cloned()))
    }
}
