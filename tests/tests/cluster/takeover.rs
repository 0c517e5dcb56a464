//! When a node is expelled before its lease runs out, and when it must not be.

use std::thread::sleep;
use std::time::Duration;

use boardwire_tests::{Database, Table, X_WINS, assert_includes, cell, query, wait_until};
use serde_json::json;

use crate::games::{nearly_won, win};
use crate::harness::{Cluster, start_node};
use crate::pausable_proxy::PausableProxy;
use crate::services::Services;

/// Node 0 reaches PostgreSQL and NATS through the two proxies.
fn behind_proxies() -> (Cluster, [PausableProxy; 2]) {
    let proxies = [(); 2].map(|()| PausableProxy::default());
    let cluster = Cluster::with_nodes(|postgres, nats| {
        let first = start_node(&proxies[0].before(postgres), &proxies[1].before(nats));
        [first, start_node(postgres, nats), start_node(postgres, nats)]
    });
    (cluster, proxies)
}

fn game_with_one_move_left(cluster: &Cluster, owner: usize, seats: [usize; 2]) -> Table {
    let mut table = cluster.table_on(owner, seats, nearly_won(120_000));
    table.play(&X_WINS[2..4]);
    table
}

/// The process id of the session that renews the node's lease, if it has one.
fn session_of(cluster: &Cluster, id: i64) -> Option<i64> {
    let lock = format!("locktype = 'advisory' AND (classid::bigint << 32 | objid::bigint) = {}", -id);
    cluster.database.query(&format!("SELECT pid::bigint FROM pg_locks WHERE {lock} AND mode = 'ExclusiveLock'")).pop()
}

fn terminate(cluster: &Cluster, session: i64) {
    cluster.database.query(&format!("SELECT pg_terminate_backend({session})::int::bigint"));
}

fn is_member(cluster: &Cluster, id: i64) -> bool {
    cluster.database.query(&format!("SELECT id FROM nodes WHERE id = {id}")) == [id]
}

/// Long enough for the others to read the list of nodes several times, and to give up waiting for NATS's answer.
#[track_caller]
fn assert_stays(cluster: &Cluster, id: i64) {
    sleep(Duration::from_millis(1_500));
    assert!(is_member(cluster, id) && cluster.deaths() == 0);
}

/// Node 0 must open a new session for its lease, and keep its id and so its rooms.
fn outlive_its_session(cluster: &Cluster, end: impl Fn(i64)) {
    let id = cluster.id(0);
    let session = session_of(cluster, id).unwrap();
    end(session);
    wait_until(|| session_of(cluster, id).is_some_and(|new| new != session));
    assert_stays(cluster, id);
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn a_node_whose_database_session_is_terminated_or_cut_keeps_its_rooms() {
    let (cluster, [to_postgres, _]) = behind_proxies();
    let mut table = game_with_one_move_left(&cluster, 0, [1, 0]);
    outlive_its_session(&cluster, |session| terminate(&cluster, session));
    outlive_its_session(&cluster, |_| to_postgres.cut());
    assert_eq!(cluster.owner("room", &table.room), 0);
    win(&mut table);
    assert_eq!(cluster.logged("giving up"), 0);
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn a_node_that_has_lost_only_its_database_session_is_left_to_its_lease() {
    let cluster = Cluster::start();
    let (mut table, id) = (game_with_one_move_left(&cluster, 0, [1, 2]), cluster.id(0));
    cluster.freeze(0);
    cluster.set_lease(id, "1 hour");
    terminate(&cluster, session_of(&cluster, id).unwrap());
    assert_stays(&cluster, id);

    cluster.set_lease(id, "0");
    win(&mut table);
    assert_eq!((cluster.logged("another node's lease has run out"), cluster.deaths()), (1, 0));
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn a_node_that_has_lost_only_nats_stays_and_one_that_has_lost_both_is_fenced() {
    let (cluster, [to_postgres, to_nats]) = behind_proxies();
    let (mut table, id) = (cluster.table_on(0, [1, 2], json!({"game": "tictactoe"})), cluster.id(0));
    let mut tab = cluster.nodes[0].resume(&table.seats[0].token());
    tab.take(json!({"type": "state"}));
    cluster.freeze(0);
    cluster.set_lease(id, "1 hour");
    to_nats.cut();
    assert_stays(&cluster, id);

    let mut stale = table.a_move(0, cell(2, 2));
    stale["id"] = (-1).into();
    tab.send(stale);
    to_postgres.cut();
    table = Table::once_playing(table.seats, json!({"type": "state", "connected": [true, true]}));
    table.play(&X_WINS[..1]);
    cluster.thaw(0);
    assert_includes!(tab.take(json!({"re": -1})), {"type": "error"});
    table.play(&X_WINS[1..]);
    assert_includes!(cluster.record(1, &table), {"turn": 5, "result": {"winner": 0, "reason": "line"}});
    assert_eq!(cluster.deaths(), 1);
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn behind_pgbouncer_only_a_killed_node_is_taken_for_dead() {
    let services = Services::with(&["--pgbouncer"]);
    let database = Database::create(services.url("postgres"));
    let pooled = database.url().replace(services.url("postgres"), services.url("pgbouncer"));
    let nodes = [(); 3].map(|()| start_node(&pooled, services.url("nats")));
    let mut cluster = Cluster { nodes, database, services };
    outlive_its_session(&cluster, |session| terminate(&cluster, session));

    let ids = [0, 1, 2].map(|node| cluster.id(node));
    cluster.services.order("kill pgbouncer");
    wait_until(|| cluster.logged("giving up") == 3);
    cluster.services.order("start pgbouncer");
    wait_until(|| (0..3).all(|node| cluster.id(node) != ids[node]));
    cluster.wait_until_ready();
    assert_eq!(cluster.deaths(), 0);

    let mut table = game_with_one_move_left(&cluster, 0, [1, 2]);
    cluster.kill(0);
    win(&mut table);
    assert_eq!(cluster.deaths(), 1);
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn a_node_that_starts_after_all_were_killed_waits_for_none_of_their_leases() {
    let mut cluster = Cluster::start();
    let tables = [0, 1, 2].map(|node| game_with_one_move_left(&cluster, node, [node; 2]));
    (0..3).for_each(|node| cluster.kill(node));
    cluster.nodes[0].restart();
    for table in tables {
        let seats = table.seats.map(|seat| cluster.nodes[0].resume(&seat.token()));
        Table::once_playing(seats, json!({"type": "state", "turn": 4})).play(&X_WINS[4..]);
    }
}

/// All that the others can tell of such a node is its row, which has no `format`. It holds no lock for its session,
/// and has no subscription that lasts as long as its process.
#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn a_node_of_the_first_release_keeps_its_place_and_its_queues_until_its_lease_runs_out() {
    let queues = "SELECT DISTINCT node FROM leases WHERE kind = 'queue'";
    let cluster = Cluster::with_nodes(|postgres, nats| {
        let first = start_node(postgres, nats);
        wait_until(|| query(postgres, queues).len() == 1);
        let old_node = "INSERT INTO nodes VALUES (1, now() + '1 hour', 1000)";
        query(postgres, &format!("{old_node}; UPDATE leases SET node = 1 WHERE kind = 'queue'"));
        wait_until(|| first.log().contains("no longer pairs"));
        [first, start_node(postgres, nats), start_node(postgres, nats)]
    });
    let mut players = [0, 1].map(|node| cluster.nodes[node].guest("Ada"));
    players.iter_mut().for_each(|player| drop(player.ask(json!({"type": "queue", "game": "gomoku"}))));
    assert_stays(&cluster, 1);
    assert_eq!([queues, "SELECT count(*) FROM tickets"].map(|query| cluster.database.query(query)), [[1], [2]]);

    cluster.set_lease(1, "0");
    Table::once_playing(players, json!({"type": "state", "status": "playing"}));
    cluster.wait_until_queues_are_spread();
}
