use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;
use ureq::http::{HeaderMap, Request};

use crate::{Client, PATIENCE, binary};

/// The password of every account that [`Server::register`] makes.
pub const PASSWORD: &str = "correct horse battery";

/// A server on a free loopback port with a database of its own. It is killed when dropped.
pub struct Server {
    folder: TempDir,
    /// The whole command but `--listen`.
    command: Vec<OsString>,
    process: Child,
    url: String,
}

pub struct Response {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Response {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap_or_else(|_| panic!("not JSON: {:?}", self.text))
    }
}

impl Server {
    /// With rate limits off.
    pub fn start() -> Server {
        Server::with_flags(&["--rate-limits", "off"])
    }

    pub fn with_flags(flags: &[&str]) -> Server {
        Server::in_folder(TempDir::new().unwrap(), flags)
    }

    /// The flags are separated by spaces.
    pub fn with_line(flags: &str) -> Server {
        Server::launched_by(&[], flags)
    }

    /// Through a program that replaces itself with its arguments, such as `env`.
    pub fn launched_by(launcher: &[&str], flags: &str) -> Server {
        Server::new(TempDir::new().unwrap(), launcher, &flags.split_whitespace().collect::<Vec<_>>())
    }

    /// Uses the folder's `test.db`, which may already exist.
    pub fn in_folder(folder: TempDir, flags: &[&str]) -> Server {
        Server::new(folder, &[], flags)
    }

    fn new(folder: TempDir, launcher: &[&str], flags: &[&str]) -> Server {
        let mut command: Vec<OsString> = launcher.iter().map(Into::into).collect();
        command.push(binary("boardwire-server").into());
        command.extend(["--database", "test.db"].iter().chain(flags).map(Into::into));
        let (process, url) = launch(folder.path(), "127.0.0.1:0", &command).unwrap_or_else(|log| panic!("{log}"));
        Server { folder, command, process, url }
    }

    /// `HOST:PORT`.
    pub fn address(&self) -> &str {
        self.url.split_once("://").unwrap().1
    }

    pub fn scheme(&self) -> &str {
        self.url.split_once("://").unwrap().0
    }

    /// The value of a series such as `rooms`, or 0 if it has not begun.
    pub fn metric(&self, series: &str) -> f64 {
        let (metrics, prefix) = (self.http("GET", "/metrics", None, None).text, format!("boardwire_{series} "));
        metrics.lines().find_map(|line| line.strip_prefix(&prefix)).map_or(0.0, |value| value.parse().unwrap())
    }

    /// How often this limit has been met.
    pub fn limited(&self, limit: &str) -> f64 {
        self.metric(&format!(r#"limited_total{{limit="{limit}"}}"#))
    }

    pub fn database(&self) -> PathBuf {
        self.folder.path().join("test.db")
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("server.log")).unwrap()
    }

    #[cfg(unix)]
    pub fn pid(&self) -> rustix::process::Pid {
        rustix::process::Pid::from_child(&self.process)
    }

    /// With SIGKILL, so the server gets no chance to tidy up.
    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }

    /// Sends SIGTERM and returns whether the server then exited successfully.
    #[cfg(unix)]
    pub fn terminate(&mut self) -> bool {
        rustix::process::kill_process(self.pid(), rustix::process::Signal::TERM).unwrap();
        self.process.wait().unwrap().success()
    }

    /// Kills the server if it is running, and starts it again on the same database and port.
    pub fn restart(&mut self) {
        self.kill();
        // Another test's outgoing connection can hold the port for a moment.
        let began = std::time::Instant::now();
        self.process = loop {
            match launch(self.folder.path(), self.address(), &self.command) {
                Ok((process, _)) => break process,
                Err(log) => assert!(log.contains("cannot listen") && began.elapsed() < PATIENCE, "{log}"),
            }
        };
    }

    /// A connection that has not said `hello`.
    pub fn connect(&self) -> Client {
        Client::connect(self.address())
    }

    /// With this address in `X-Forwarded-For`.
    pub fn connect_from(&self, address: &str) -> Client {
        Client::connect_for(self.address(), Some(address))
    }

    pub fn guest(&self, name: &str) -> Client {
        self.connect().hello(json!({"name": name}))
    }

    pub fn resume(&self, token: &str) -> Client {
        self.connect().hello(json!({"token": token}))
    }

    /// Makes an account and returns its token.
    pub fn register(&self, name: &str) -> String {
        let response = self.http("POST", "/api/accounts", None, Some(json!({"name": name, "password": PASSWORD})));
        assert_eq!(response.status, 201, "{}", response.text);
        response.json()["token"].as_str().unwrap().to_owned()
    }

    pub fn account(&self, name: &str) -> Client {
        self.resume(&self.register(name))
    }

    /// The body of a `GET` that must succeed.
    pub fn get(&self, path: &str) -> Value {
        let response = self.http("GET", path, None, None);
        assert_eq!(response.status, 200, "{path}: {}", response.text);
        response.json()
    }

    pub fn http(&self, method: &str, path: &str, token: Option<&str>, body: Option<Value>) -> Response {
        let bearer = token.map(|token| format!("Bearer {token}"));
        let mut headers: Vec<_> = bearer.iter().map(|bearer| ("authorization", bearer.as_str())).collect();
        headers.extend(body.is_some().then_some(("content-type", "application/json")));
        self.raw_http(method, path, &headers, &body.map(|body| body.to_string()).unwrap_or_default())
    }

    pub fn raw_http(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &str) -> Response {
        let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false).max_redirects(0);
        let agent = config.timeout_global(Some(PATIENCE)).build().new_agent();
        let request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        let request = headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        let response =
            if body.is_empty() { agent.run(request.body(()).unwrap()) } else { agent.run(request.body(body).unwrap()) };
        let (head, mut body) = response.unwrap().into_parts();
        Response { status: head.status.as_u16(), headers: head.headers, text: body.read_to_string().unwrap() }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
        let log = self.log();
        if std::thread::panicking() {
            eprintln!("server log:\n{log}");
        } else {
            assert!(!log.contains("panicked"), "{log}");
        }
    }
}

/// The process and its URL, or else its log.
fn launch(folder: &Path, listen: &str, command: &[OsString]) -> Result<(Child, String), String> {
    let log_path = folder.join("server.log");
    let mut process = Command::new(&command[0])
        .args(&command[1..])
        .args(["--listen", listen])
        .current_dir(folder)
        .stdout(Stdio::piped())
        .stderr(File::options().create(true).append(true).open(&log_path).unwrap())
        .spawn()
        .unwrap();
    let mut line = String::new();
    BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
    match line.trim_end().strip_prefix("listening on ") {
        Some(url) => Ok((process, url.to_owned())),
        None => {
            process.kill().unwrap();
            process.wait().unwrap();
            Err(fs::read_to_string(log_path).unwrap())
        }
    }
}
