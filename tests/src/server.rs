use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::process::Process;
use crate::{Client, Database, Response, binary, fetch, wait_until};

/// The password of every account that [`Server::register`] makes.
pub const PASSWORD: &str = "correct horse battery";

/// A server on a free loopback port with a database of its own. It is killed when dropped.
///
/// With `BOARDWIRE_TEST_NODES` set it is a cluster of that many nodes, which sockets and requests go round, unless it is
/// made by [`Server::one_process`], [`Server::launched_by`] or [`Server::in_folder`].
pub struct Server {
    processes: Vec<Process>,
    postgres: Option<Database>,
    folder: TempDir,
    turns: AtomicUsize,
}

impl Server {
    /// With rate limits off.
    pub fn start() -> Server {
        Server::with_flags(&["--rate-limits", "off"])
    }

    pub fn with_flags(flags: &[&str]) -> Server {
        match std::env::var("BOARDWIRE_TEST_NODES") {
            Ok(nodes) => Server::cluster(nodes.parse().expect("BOARDWIRE_TEST_NODES must be a number"), flags),
            Err(_) => Server::in_folder(TempDir::new().unwrap(), flags),
        }
    }

    /// The flags are separated by spaces.
    pub fn with_line(flags: &str) -> Server {
        Server::with_flags(&flags.split_whitespace().collect::<Vec<_>>())
    }

    /// Never a cluster: for a test of SQLite's file, or of what each process counts or holds for itself.
    pub fn one_process(flags: &str) -> Server {
        Server::launched_by(&[], flags)
    }

    /// Through a program that replaces itself with its arguments, such as `env`.
    pub fn launched_by(launcher: &[&str], flags: &str) -> Server {
        Server::new(TempDir::new().unwrap(), 1, launcher, &flags.split_whitespace().collect::<Vec<_>>())
    }

    /// Uses the folder's `test.db`, which may already exist.
    pub fn in_folder(folder: TempDir, flags: &[&str]) -> Server {
        Server::new(folder, 1, &[], flags)
    }

    fn cluster(nodes: usize, flags: &[&str]) -> Server {
        let [postgres, nats] = ["BOARDWIRE_TEST_POSTGRES", "BOARDWIRE_TEST_NATS"]
            .map(|name| std::env::var(name).unwrap_or_else(|_| panic!("{name} is not set; use scripts/cluster")));
        let database = Database::create(&postgres);
        let url = database.url();
        let flags = [&["--database", &url, "--nats", &nats], flags].concat();
        let mut server = Server::new(TempDir::new().unwrap(), nodes, &[], &flags);
        server.postgres = Some(database);
        server
    }

    fn new(folder: TempDir, processes: usize, launcher: &[&str], flags: &[&str]) -> Server {
        let mut command: Vec<OsString> = launcher.iter().map(Into::into).collect();
        command.push(binary("boardwire-server").into());
        command.extend(["--database", "test.db"].iter().chain(flags).map(Into::into));
        let start = |number| Process::start(folder.path().join(format!("server{number}.log")), command.clone());
        Server { processes: (0..processes).map(start).collect(), postgres: None, folder, turns: AtomicUsize::new(0) }
    }

    fn next_process(&self) -> &Process {
        &self.processes[self.turns.fetch_add(1, Ordering::Relaxed) % self.processes.len()]
    }

    #[track_caller]
    fn only_process(&self) -> &Process {
        assert!(self.postgres.is_none(), "this test needs Server::one_process");
        &self.processes[0]
    }

    pub(crate) fn process_count(&self) -> usize {
        self.processes.len()
    }

    /// `HOST:PORT`.
    pub fn address(&self) -> &str {
        self.next_process().address()
    }

    pub fn scheme(&self) -> &str {
        self.processes[0].url.split_once("://").unwrap().0
    }

    /// The value of a series such as `rooms`, or 0 if it has not begun. A cluster's is the sum.
    pub fn metric(&self, series: &str) -> f64 {
        let prefix = format!("boardwire_{series} ");
        let of = |process: &Process| {
            let metrics = fetch("GET", &format!("{}/metrics", process.url), &[], "").text;
            metrics.lines().find_map(|line| line.strip_prefix(&prefix)).map_or(0.0, |value| value.parse().unwrap())
        };
        self.processes.iter().map(of).sum()
    }

    /// How often this limit has been met.
    pub fn limited(&self, limit: &str) -> f64 {
        self.metric(&format!(r#"limited_total{{limit="{limit}"}}"#))
    }

    #[track_caller]
    pub fn database(&self) -> PathBuf {
        self.only_process();
        self.folder.path().join("test.db")
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// What follows `--database`, in its folder.
    pub fn database_argument(&self) -> String {
        self.postgres.as_ref().map_or("test.db".into(), Database::url)
    }

    pub fn log(&self) -> String {
        self.processes.iter().map(Process::log).collect()
    }

    #[cfg(unix)]
    #[track_caller]
    pub fn pid(&self) -> rustix::process::Pid {
        rustix::process::Pid::from_child(&self.only_process().child)
    }

    /// With SIGKILL, so the server gets no chance to tidy up.
    pub fn kill(&mut self) {
        self.processes.iter_mut().for_each(Process::kill);
    }

    /// Sends SIGTERM and returns whether the server then exited successfully.
    #[cfg(unix)]
    pub fn terminate(&mut self) -> bool {
        self.signal(rustix::process::Signal::TERM);
        self.processes.iter_mut().all(|process| process.child.wait().unwrap().success())
    }

    #[cfg(unix)]
    pub fn hang_up(&self) {
        self.signal(rustix::process::Signal::HUP);
    }

    #[cfg(unix)]
    fn signal(&self, signal: rustix::process::Signal) {
        for process in &self.processes {
            rustix::process::kill_process(rustix::process::Pid::from_child(&process.child), signal).unwrap();
        }
    }

    /// Kills the server if it is running, and starts it again on the same database and port.
    pub fn restart(&mut self) {
        self.kill();
        let Some(database) = &self.postgres else { return self.processes[0].start_again() };
        // As if it had been down for longer than a lease. The cluster's own tests wait for leases to run out.
        database.query("UPDATE nodes SET expires_at = now() - interval '1 hour'");
        self.processes.iter_mut().for_each(Process::start_again);
        let orphans = "SELECT count(*) FROM leases LEFT JOIN nodes ON id = node WHERE (expires_at > now()) IS NOT TRUE";
        wait_until(|| database.query(orphans) == [0]);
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
        fetch(method, &format!("{}{path}", self.next_process().url), headers, body)
    }
}
