use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::{fs, io, thread};

use boardwire_tests::{Client, PASSWORD, PATIENCE, Server, binary};
use serde_json::json;
use tempfile::TempDir;

/// Someone whose login is Ada, with a home folder and a server of their own.
pub(crate) struct User {
    pub server: Server,
    home: TempDir,
}

impl User {
    pub(crate) fn new() -> User {
        User::of(Server::start())
    }

    pub(crate) fn of(server: Server) -> User {
        User { server, home: TempDir::new().unwrap() }
    }

    pub(crate) fn run(&self, args: &str) -> Run {
        self.run_with_variables(args, &[])
    }

    pub(crate) fn run_with_variables(&self, args: &str, variables: &[(&str, &str)]) -> Run {
        Run::start(self.command(args).env("BOARDWIRE_SERVER", self.server.address()).envs(variables.iter().copied()))
    }

    /// For commands that start programs: `args` are split at spaces and `more` are not. It runs in the home folder,
    /// where `$SOURCE` is the repository.
    pub(crate) fn run_programs(&self, args: &str, more: &[&str]) -> Run {
        let mut command = self.command(args);
        command.args(more).current_dir(self.home.path()).env("TMPDIR", self.home.path());
        command
            .env("BOARDWIRE_SERVER", self.server.address())
            .env("SOURCE", concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
        Run::start(command.env("PATH", std::env::var_os("PATH").unwrap()))
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub(crate) fn run_with_input(&self, args: &str, input: &str) -> Run {
        let mut run = self.run(args);
        run.type_lines(input);
        run
    }

    /// Runs `boardwire register`, and returns its output.
    pub(crate) fn register(&self, args: &str) -> String {
        self.run_with_input(&format!("register {args}"), PASSWORD).finish()
    }

    pub(crate) fn saved_token(&self) -> String {
        self.token_in("login.json")
    }

    pub(crate) fn token_in(&self, file: &str) -> String {
        let saved: serde_json::Value = serde_json::from_slice(&fs::read(self.saved_file(file)).unwrap()).unwrap();
        saved["token"].as_str().unwrap().to_owned()
    }

    /// For arguments that name the server themselves.
    pub(crate) fn run_without_server(&self, args: &str) -> Run {
        Run::start(&mut self.command(args))
    }

    /// Ada as X and to move in tic-tac-toe, Bob on a raw socket, and their room.
    pub(crate) fn play_against_socket(&self, options: &str) -> (Run, Client, String) {
        let mut ada = self.run(&format!("host tictactoe --seat x {options}"));
        let room = ada.read_after("Invite code: ");
        let mut bob = self.server.guest("Bob");
        bob.ask(json!({"type": "join", "room": room}));
        ada.read_after("Your move");
        (ada, bob, room)
    }

    pub(crate) fn saved_file(&self, name: &str) -> PathBuf {
        let mut servers = fs::read_dir(self.home.path().join(".local/state/boardwire")).unwrap();
        servers.next().unwrap().unwrap().path().join(name)
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(binary("boardwire"));
        command.args(args.split_whitespace()).env_clear().env("HOME", self.home.path()).env("USER", "Ada");
        command
    }
}

#[track_caller]
pub(crate) fn assert_has(text: &str, phrase: &str) {
    assert!(text.contains(phrase), "no {phrase:?} in:\n{text}");
}

/// A running `boardwire`. Dropping it kills it with no chance to tidy up.
pub(crate) struct Run {
    process: Child,
    lines: mpsc::Receiver<String>,
    output: String,
}

impl Run {
    fn start(command: &mut Command) -> Run {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let stdout = BufReader::new(process.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Run { process, lines, output: String::new() }
    }

    pub(crate) fn type_lines(&mut self, lines: &str) {
        self.process.stdin.as_mut().unwrap().write_all(lines.as_bytes()).unwrap();
    }

    /// Reads on to a line with `phrase` in it, and returns the rest of that line.
    #[track_caller]
    pub(crate) fn read_after(&mut self, phrase: &str) -> String {
        while let Some(line) = self.next_line() {
            if let Some((_, rest)) = line.split_once(phrase) {
                return rest.to_owned();
            }
        }
        let errors = self.errors();
        panic!("no {phrase:?} in:\n{}{errors}", self.output);
    }

    /// Ends the input, expects success, and returns all the output.
    #[track_caller]
    pub(crate) fn finish(mut self) -> String {
        assert!(self.succeeds(), "{}{}", self.errors(), self.output);
        std::mem::take(&mut self.output)
    }

    /// Ends the input, expects success, and reads the output as JSON.
    #[track_caller]
    pub(crate) fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.finish()).unwrap()
    }

    /// Ends the input, expects success, and returns standard error.
    #[track_caller]
    pub(crate) fn warnings(mut self) -> String {
        assert!(self.succeeds(), "{}{}", self.errors(), self.output);
        self.errors()
    }

    /// Ends the input, expects failure, and returns the complaint.
    #[track_caller]
    pub(crate) fn fail(mut self) -> String {
        assert!(!self.succeeds(), "{}", self.output);
        self.errors()
    }

    /// Presses Ctrl-C, expects to hear no complaint, and returns all the output.
    #[cfg(unix)]
    #[track_caller]
    pub(crate) fn interrupt(self) -> String {
        self.signal(rustix::process::Signal::INT)
    }

    /// Presses Ctrl-C, and returns the complaint.
    #[cfg(unix)]
    #[track_caller]
    pub(crate) fn interrupt_and_fail(self) -> String {
        let process = rustix::process::Pid::from_child(&self.process);
        rustix::process::kill_process(process, rustix::process::Signal::INT).unwrap();
        self.fail()
    }

    #[cfg(unix)]
    #[track_caller]
    pub(crate) fn signal(mut self, signal: rustix::process::Signal) -> String {
        rustix::process::kill_process(rustix::process::Pid::from_child(&self.process), signal).unwrap();
        assert!(!self.succeeds(), "{}", self.output);
        assert_eq!(self.errors(), "", "{}", self.output);
        std::mem::take(&mut self.output)
    }

    #[track_caller]
    fn succeeds(&mut self) -> bool {
        self.process.stdin = None;
        while self.next_line().is_some() {}
        self.process.wait().unwrap().success()
    }

    #[track_caller]
    fn next_line(&mut self) -> Option<String> {
        let line = self.lines.recv_timeout(PATIENCE);
        assert_ne!(line, Err(mpsc::RecvTimeoutError::Timeout), "stuck after:\n{}", self.output);
        line.ok().inspect(|line| self.output.extend([line, "\n"]))
    }

    fn errors(&mut self) -> String {
        io::read_to_string(self.process.stderr.as_mut().unwrap()).unwrap()
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

/// Passes TCP on to the server, and can lose it as a bad network would.
pub(crate) struct Relay {
    pub address: SocketAddr,
    outages: Arc<AtomicUsize>,
    to_swallow: Arc<AtomicUsize>,
}

impl Relay {
    pub(crate) fn to(server: &str) -> Relay {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let relay =
            Relay { address: listener.local_addr().unwrap(), outages: Arc::default(), to_swallow: Arc::default() };
        let (server, outages, to_swallow) = (server.to_owned(), relay.outages.clone(), relay.to_swallow.clone());
        thread::spawn(move || {
            let mut swallowed = Vec::new();
            for near in listener.incoming().map_while(Result::ok) {
                if swallowed.len() < to_swallow.load(Ordering::SeqCst) {
                    swallowed.push(near);
                    continue;
                }
                let Ok(far) = TcpStream::connect(&server) else { continue };
                pass_on(near.try_clone().unwrap(), far.try_clone().unwrap(), outages.clone());
                pass_on(far, near, outages.clone());
            }
        });
        relay
    }

    /// The next connections are accepted, and then never answered or closed.
    pub(crate) fn swallow_new_connections(&self, count: usize) {
        self.to_swallow.fetch_add(count, Ordering::SeqCst);
    }

    /// They stay open, but nothing gets through them any more.
    pub(crate) fn silence_open_connections(&self) {
        self.outages.fetch_add(1, Ordering::SeqCst);
    }
}

fn pass_on(mut from: TcpStream, mut to: TcpStream, outages: Arc<AtomicUsize>) {
    let outages_at_start = outages.load(Ordering::SeqCst);
    thread::spawn(move || -> io::Result<()> {
        let mut buffer = [0; 4096];
        while let length @ 1.. = from.read(&mut buffer)? {
            if outages.load(Ordering::SeqCst) == outages_at_start {
                to.write_all(&buffer[..length])?;
            }
        }
        to.shutdown(Shutdown::Write)
    });
}
