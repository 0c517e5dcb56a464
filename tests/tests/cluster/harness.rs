use std::process::Command;

use boardwire_tests::{Client, Database, Server, Table, binary, wait_until};
use rustix::process::{Signal, WaitOptions, kill_process, waitpid};
use serde_json::{Value, json};

use crate::services::Services;

/// Three nodes, with a PostgreSQL and a NATS of their own.
pub(crate) struct Cluster {
    pub nodes: [Server; 3],
    pub database: Database,
    pub services: Services,
}

pub(crate) fn start_node(postgres: &str, nats: &str) -> Server {
    Server::one_process(&format!("--rate-limits off --database {postgres} --nats {nats}"))
}

/// What a server that must refuse to start says.
pub(crate) fn start_up_error(flags: &[&str]) -> String {
    let mut server = Command::new("timeout");
    let output = server.arg("60").arg(binary("boardwire-server")).args(["--listen", "127.0.0.1:0"]).args(flags);
    let output = output.output().unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)) && output.stdout.is_empty(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

pub(crate) fn status(node: &Server, path: &str) -> u16 {
    node.http("GET", path, None, None).status
}

/// The two nodes that are not this one.
pub(crate) fn others(node: usize) -> [usize; 2] {
    [(node + 1) % 3, (node + 2) % 3]
}

impl Cluster {
    pub(crate) fn start() -> Cluster {
        Cluster::with_nodes(|postgres, nats| [(); 3].map(|()| start_node(postgres, nats)))
    }

    /// `start` is given the URLs of PostgreSQL and NATS.
    pub(crate) fn with_nodes(start: impl FnOnce(&str, &str) -> [Server; 3]) -> Cluster {
        let services = Services::start();
        let database = Database::create(services.url("postgres"));
        Cluster { nodes: start(&database.url(), services.url("nats")), database, services }
    }

    /// The id of the node's latest lease session.
    pub(crate) fn id(&self, node: usize) -> i64 {
        let log = self.nodes[node].log();
        let joining = log.lines().rfind(|line| line.contains("joined the cluster")).unwrap();
        joining.split_whitespace().find_map(|word| word.strip_prefix("node=")).unwrap().parse().unwrap()
    }

    /// `left` is an interval, such as `1 hour`.
    pub(crate) fn set_lease(&self, id: i64, left: &str) {
        self.database.query(&format!("UPDATE nodes SET expires_at = now() + '{left}' WHERE id = {id}"));
    }

    /// Leaves it a lease of an hour, so that whatever follows is not owed to that running out.
    pub(crate) fn kill(&mut self, node: usize) {
        self.freeze(node);
        self.set_lease(self.id(node), "1 hour");
        self.nodes[node].kill();
    }

    /// How many nodes were expelled as dead, without waiting for their leases.
    pub(crate) fn deaths(&self) -> usize {
        self.logged("another node has died")
    }

    pub(crate) fn logged(&self, phrase: &str) -> usize {
        self.nodes.iter().map(|node| node.log().matches(phrase).count()).sum()
    }

    /// Until every queue has a live owner, and no node has two more than another.
    #[track_caller]
    pub(crate) fn wait_until_queues_are_spread(&self) {
        let counts = "SELECT count(name) FROM nodes LEFT JOIN leases ON node = id AND kind = 'queue' GROUP BY id";
        let games = self.nodes[0].get("/api/games")["games"].as_array().unwrap().len() as i64;
        wait_until(|| {
            let counts = self.database.query(counts);
            counts.iter().sum::<i64>() == games
                && counts.iter().all(|&count| (games / 3..=(games + 2) / 3).contains(&count))
        });
    }

    /// On a busy machine some threads run on for a moment after SIGSTOP is sent, so this waits for the last.
    pub(crate) fn freeze(&self, node: usize) {
        let pid = self.nodes[node].pid();
        kill_process(pid, Signal::STOP).unwrap();
        waitpid(Some(pid), WaitOptions::UNTRACED).unwrap();
    }

    pub(crate) fn thaw(&self, node: usize) {
        kill_process(self.nodes[node].pid(), Signal::CONT).unwrap();
    }

    #[track_caller]
    pub(crate) fn wait_until_ready(&self) {
        wait_until(|| self.nodes.iter().all(|node| status(node, "/readyz") == 200));
    }

    /// Which node has this `room`, `queue` or `tournament`, once one does.
    pub(crate) fn owner(&self, kind: &str, name: &str) -> usize {
        let mut ids = Vec::new();
        wait_until(|| {
            ids = self.database.query(&format!("SELECT node FROM leases WHERE kind = '{kind}' AND name = '{name}'"));
            !ids.is_empty()
        });
        let is_its_joining = |line: &str| line.contains("joined the cluster") && line.contains(&ids[0].to_string());
        self.nodes.iter().position(|node| node.log().lines().any(is_its_joining)).expect("a node has logged that id")
    }

    /// A waiting room that `owner` has, and the token of its host, who is not connected.
    pub(crate) fn room_on(&self, owner: usize, mut create: Value) -> (String, String) {
        (create["type"], create["seat"]) = ("create".into(), 0.into());
        // A room made on another node stays open, so that node is less likely to get the next.
        for _ in 0..30 {
            let mut host = self.nodes[owner].guest("Host");
            let state = crate::games::retry_while_unavailable(&mut host, &create);
            let room = state["room"].as_str().unwrap_or_else(|| panic!("{state}"));
            if self.owner("room", room) == owner {
                return (room.into(), host.token());
            }
        }
        panic!("no room went to node {owner}");
    }

    /// A game that `owner` has, between guests who are connected to these nodes.
    pub(crate) fn table_on(&self, owner: usize, [first, second]: [usize; 2], create: Value) -> Table {
        let (room, token) = self.room_on(owner, create);
        let (mut host, mut guest) = (self.nodes[first].resume(&token), self.nodes[second].guest("Guest"));
        host.take(json!({"type": "state", "room": room}));
        guest.ask(json!({"type": "join", "room": room}));
        let mut seats = [host, guest];
        let state = seats[0].take(json!({"type": "state", "status": "playing"}));
        seats.iter_mut().for_each(|seat| drop(seat.drain()));
        Table { seats, room, turn: state["turn"].as_u64().unwrap() as usize, state }
    }

    pub(crate) fn spectator(&self, node: usize, table: &Table) -> Client {
        let mut spectator = self.nodes[node].guest("Spectator");
        boardwire_tests::assert_includes!(spectator.ask(table.request("watch")), {"type": "state"});
        spectator
    }

    pub(crate) fn record(&self, node: usize, table: &Table) -> Value {
        self.nodes[node].get(&format!("/api/records/{}", table.room))
    }
}
