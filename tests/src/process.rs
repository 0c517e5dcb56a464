use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use crate::PATIENCE;

/// One `boardwire-server` on a free loopback port. It is killed when dropped.
pub(crate) struct Process {
    log: PathBuf,
    /// The whole command but `--listen`.
    command: Vec<OsString>,
    pub child: Child,
    pub url: String,
}

impl Process {
    /// It runs in the folder that its log is in.
    pub(crate) fn start(log: PathBuf, command: Vec<OsString>) -> Process {
        let (child, url) = launch(&log, "127.0.0.1:0", &command).unwrap_or_else(|log| panic!("{log}"));
        Process { log, command, child, url }
    }

    pub(crate) fn address(&self) -> &str {
        self.url.split_once("://").unwrap().1
    }

    pub(crate) fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    pub(crate) fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }

    /// On the same port.
    pub(crate) fn start_again(&mut self) {
        // Another test's outgoing connection can hold the port for a moment.
        let began = Instant::now();
        self.child = loop {
            match launch(&self.log, self.address(), &self.command) {
                Ok((child, _)) => break child,
                Err(log) => assert!(log.contains("cannot listen") && began.elapsed() < PATIENCE, "{log}"),
            }
        };
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        let log = self.log();
        if std::thread::panicking() {
            eprintln!("log of {}:\n{log}", self.url);
        } else {
            assert!(!log.contains("panicked"), "{log}");
        }
    }
}

/// The process and its URL, or else its log.
fn launch(log: &Path, listen: &str, command: &[OsString]) -> Result<(Child, String), String> {
    let mut process = Command::new(&command[0])
        .args(&command[1..])
        .args(["--listen", listen])
        .current_dir(log.parent().unwrap())
        .stdout(Stdio::piped())
        .stderr(File::options().create(true).append(true).open(log).unwrap())
        .spawn()
        .unwrap();
    let mut line = String::new();
    BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
    match line.trim_end().strip_prefix("listening on ") {
        Some(url) => Ok((process, url.to_owned())),
        None => {
            process.kill().unwrap();
            process.wait().unwrap();
            Err(fs::read_to_string(log).unwrap())
        }
    }
}
