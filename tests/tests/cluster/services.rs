use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use boardwire_tests::{binary, query, wait_until};

/// The `HOST:PORT` of one of the script's URLs.
pub(crate) fn address(url: &str) -> &str {
    url[url.find("127.0.0.1:").unwrap()..].split('/').next().unwrap()
}

/// A running `scripts/cluster`. It stops when dropped, or when this process dies.
pub(crate) struct Services {
    pub script: Child,
    output: BufReader<ChildStdout>,
    /// What the script printed, by the first word of each line.
    pub lines: HashMap<String, Vec<String>>,
}

pub(crate) fn script() -> Command {
    let mut script = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/cluster"));
    script.env("BOARDWIRE_BIN", binary("boardwire-server").parent().unwrap());
    script
}

impl Services {
    /// PostgreSQL and NATS.
    pub(crate) fn start() -> Services {
        Services::with(&[])
    }

    /// With further flags of the script.
    pub(crate) fn with(flags: &[&str]) -> Services {
        Services::from(script().args(["--nodes", "0", "--orders"]).args(flags))
    }

    pub(crate) fn from(script: &mut Command) -> Services {
        let mut script = script.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("scripts/cluster runs");
        let output = BufReader::new(script.stdout.take().unwrap());
        let mut services = Services { script, output, lines: HashMap::new() };
        while !services.lines.contains_key("ready") {
            let mut words: Vec<_> = services.read_line().split_whitespace().map(String::from).collect();
            services.lines.insert(words.remove(0), words);
        }
        services
    }

    /// Where a file such as `nats.conf` is.
    pub(crate) fn file(&self, name: &str) -> PathBuf {
        Path::new(self.url("logs")).join(name)
    }

    /// Changes a setting of the primary PostgreSQL, for the sessions that are open too.
    pub(crate) fn set(&self, name: &str, value: &str) {
        let url = self.url("postgres");
        query(url, &format!("ALTER SYSTEM SET {name} = '{value}'"));
        query(url, "SELECT pg_reload_conf()::int::bigint");
        wait_until(|| query(url, &format!("SELECT count(*) WHERE current_setting('{name}') = '{value}'")) == [1]);
    }

    /// Of `postgres`, its `standby`, `pgbouncer`, `nats`, its `monitor` or a node.
    pub(crate) fn url(&self, name: &str) -> &str {
        &self.lines[name][0]
    }

    /// Such as `"freeze nats"`. Returns once it is done.
    pub(crate) fn order(&mut self, order: &str) {
        writeln!(self.script.stdin.as_mut().unwrap(), "{order}").unwrap();
        assert_eq!(self.read_line(), "done\n");
    }

    fn read_line(&mut self) -> String {
        let mut line = String::new();
        assert!(self.output.read_line(&mut line).unwrap() > 0, "scripts/cluster failed, and has said why above");
        line
    }
}

impl Drop for Services {
    fn drop(&mut self) {
        // This closes its input first.
        self.script.wait().unwrap();
    }
}
