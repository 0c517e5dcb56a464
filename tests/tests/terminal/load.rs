//! Short load runs. They show that bots and server agree, and say nothing about speed.

use std::time::{Duration, Instant};

use boardwire_tests::{PATIENCE, Server};
use serde_json::{Value, json};

use crate::support::{Run, User, assert_has};

pub(crate) fn metric(server: &Server, name: &str) -> f64 {
    let metrics = server.http("GET", "/metrics", None, None).text;
    metrics.lines().find_map(|line| line.strip_prefix(&format!("boardwire_{name} "))).unwrap().parse().unwrap()
}

#[track_caller]
pub(crate) fn wait_until(is_so: impl Fn() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(began.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Starts a run, and returns once the server has played this many turns, however busy the machine is.
fn play_turns(user: &User, options: &str, turns: u32) -> Run {
    let run = user.run(&format!("load --json --games 3 --duration 60 {options}"));
    wait_until(|| metric(&user.server, "turns_total") >= turns.into());
    run
}

/// The summary of a run that is ended with Ctrl-C, and that must leave nothing behind on the server.
#[cfg(unix)]
#[track_caller]
fn clean_run(options: &str, turns: u32) -> (Value, f64) {
    let user = User::new();
    let summary: Value = serde_json::from_str(&play_turns(&user, options, turns).interrupt()).unwrap();
    // On a busy machine a real-time move can be two ticks late.
    let too_late = summary["errors_by_code"]["wrong_turn"].as_u64().unwrap_or(0);
    assert_eq!((&summary["errors"], &summary["mismatches"]), (&json!(too_late), &json!(0)), "{summary}");
    wait_until(|| metric(&user.server, "connections") == 0.0 && metric(&user.server, "rooms") == 0.0);
    (summary, metric(&user.server, "turns_total"))
}

#[test]
fn a_run_ends_by_itself_with_a_table() {
    let output = User::new().run("load --game tictactoe --games 2 --ramp 0.2 --duration 2").finish();
    for phrase in ["moves/s", "Errors            0", "p99.9", "Move to opponent", "Time to match"] {
        assert_has(&output, phrase);
    }
}

#[test]
fn a_missed_threshold_is_named_in_the_json_the_report_and_the_complaint() {
    let user = User::new();
    let options = "--game tictactoe --games 2 --duration 2 --threshold errors<1 --threshold latency_ms.p99<0";
    let mut run = user.run_programs(&format!("load --json --report load.html {options}"), &[]);
    let summary: Value = serde_json::from_str(&format!("{{{}", run.read_after("{"))).unwrap();
    assert_has(&run.fail(), "missed threshold latency_ms.p99<0 (was ");
    assert_eq!(summary["thresholds"][0], json!({"threshold": "errors<1", "value": 0, "passed": true}));
    assert_eq!((&summary["passed"], &summary["settings"]["games"]), (&json!(false), &json!(2)));
    let moves: Vec<_> = summary["series"].as_array().unwrap().iter().map(|at| at["moves"].as_u64().unwrap()).collect();
    assert_eq!((moves.len(), moves.iter().sum()), (2, summary["moves"].as_u64().unwrap()));
    let page = std::fs::read_to_string(user.file("load.html")).unwrap();
    assert_has(&page, "<h1>Load test failed</h1>");
    assert_has(&page, "<li>missed threshold latency_ms.p99&lt;0");
    assert_eq!(page.matches("<svg").count(), 3);
}

#[test]
fn a_run_in_which_every_game_times_out_fails_only_by_a_threshold() {
    let (strict, lenient) = (User::new(), User::new());
    let load = "load --json --games 1 --clock 0.02+0 --think-ms 300 --duration 5";
    let (failing, passing) = (strict.run(&format!("{load} --threshold errors<1")), lenient.run(load));
    assert_has(&failing.fail(), "missed threshold errors<1");
    assert_eq!(passing.json()["passed"], true);
}

#[cfg(unix)]
#[test]
fn gomoku_bots_count_the_same_moves_as_the_server() {
    let (summary, turns) = clean_run("", 700);
    assert_eq!(summary["moves_in_all"].as_f64(), Some(turns));
    assert!(summary["games"].as_u64() >= Some(3) && summary["match_ms"]["p50"].is_number(), "{summary}");
}

#[cfg(unix)]
#[test]
fn no_move_is_lost_when_players_and_spectators_keep_dropping() {
    for game in ["tictactoe", "renju", "snake"] {
        let (summary, _) =
            clean_run(&format!("--game {game} --clock 60s --think-ms 5 --spectators 3 --churn 300"), 200);
        assert!(summary["drops"].as_u64() > Some(0) && summary["spectator_latency_ms"].is_object(), "{summary}");
    }
}

#[cfg(unix)]
#[test]
fn real_time_snakes_are_timed_for_players_and_spectators() {
    let (summary, _) = clean_run("--game snake --clock tick:250 --spectators 2", 18);
    for figure in ["latency_ms", "tick_lateness_ms", "spectator_latency_ms"] {
        assert!(summary[figure]["p99_9"].is_number(), "{summary}");
    }
}

#[test]
fn a_server_that_forgets_its_games_fails_the_run() {
    let mut user = User::new();
    let run = play_turns(&user, "--think-ms 20", 10);
    user.server.kill();
    for suffix in ["", "-wal", "-shm"] {
        std::fs::remove_file(format!("{}{suffix}", user.server.database().display())).unwrap();
    }
    user.server.restart();
    assert_has(&run.fail(), "could not come back");
}

#[test]
fn a_run_that_cannot_play_says_why() {
    let user = User::new();
    for (options, phrase) in [
        ("--clock tick:250", "only the snake games"),
        ("--game snake --clock tick:100 --think-ms 100", "less than the tick"),
        ("--duration 0", "seconds from 0.1"),
        ("--churn 0", "drops a minute"),
        ("--duration 600 --threshold errors", "quote it"),
        ("--duration 600 --threshold latency_ms.p90<5", "latency_ms.p99, "),
        ("--duration 600 --threshold drops<5", "no number `drops`"),
        ("--duration 600 --report /no/such/folder/load.html", "--report: cannot write"),
    ] {
        assert_has(&user.run(&format!("load {options}")).fail(), phrase);
    }
}
