//! Every kind of failure in turn, under `boardwire load`.

use std::io::Read;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use boardwire_tests::{assert_includes, binary, wait_until};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::harness::Cluster;

const GAMES: i64 = 16;
/// Longer than a lease.
const DOWNTIME: Duration = Duration::from_secs(7);

/// Killed when dropped.
struct Load(Child);

impl Drop for Load {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn every_announced_move_is_recorded_and_every_game_has_one_result_rated_once() {
    let mut cluster = Cluster::start();
    let flags =
        "load --json --churn --rated --verify-records --game tictactoe --clock 60s --think-ms 100 --spectators 3";
    let mut command = Command::new(binary("boardwire"));
    command.args(flags.split(' ')).args(["--games", &GAMES.to_string(), "--duration", "900"]);
    command.args(cluster.nodes.iter().flat_map(|node| ["--server", node.address()]));
    let mut load = Load(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
    play_on(&cluster);

    cluster.kill(0);
    wait_until(|| cluster.deaths() == 1);
    play_on(&cluster);
    cluster.nodes[0].restart();
    play_on(&cluster);

    cluster.freeze(1);
    sleep(DOWNTIME);
    cluster.thaw(1);
    play_on(&cluster);

    for node in 0..3 {
        assert!(cluster.nodes[node].terminate());
        cluster.nodes[node].restart();
        play_on(&cluster);
    }

    for service in ["nats", "postgres"] {
        cluster.services.order(&format!("stop {service}"));
        sleep(DOWNTIME / 3);
        cluster.services.order(&format!("start {service}"));
        cluster.wait_until_ready();
        play_on(&cluster);
    }

    kill_process(Pid::from_child(&load.0), Signal::INT).unwrap();
    let (mut summary, mut complaints) = (String::new(), String::new());
    load.0.stdout.take().unwrap().read_to_string(&mut summary).unwrap();
    load.0.stderr.take().unwrap().read_to_string(&mut complaints).unwrap();
    assert_eq!((load.0.wait().unwrap().code(), complaints.as_str()), (Some(130), ""), "{summary}");
    let summary: Value = serde_json::from_str(&summary).unwrap();
    assert_includes!(summary, {
        "mismatches": 0, "lost_moves": 0, "accounts_checked": 2 * GAMES, "records_checked": records(&cluster),
        "errors_by_code": {"game_timeout": null, "game_abandoned": null, "game_aborted": null},
    });
    assert!(summary["drops"].as_u64() > Some(0) && summary["errors_by_code"]["unavailable"].is_number(), "{summary}");
    assert_eq!(cluster.deaths(), 1, "only the node that was killed");
    for table in ["live_rooms", "seats", "tickets"] {
        assert_eq!(cluster.database.query(&format!("SELECT count(*) FROM {table}")), [0], "{table}");
    }
}

fn records(cluster: &Cluster) -> i64 {
    cluster.database.query("SELECT count(*) FROM records")[0]
}

#[track_caller]
fn play_on(cluster: &Cluster) {
    let enough = records(cluster) + GAMES;
    wait_until(|| {
        sleep(Duration::from_millis(200));
        records(cluster) >= enough
    });
}
