//! The load generator rides out what a cluster may do in an outage, and still fails one that breaks its promises.

use std::net::TcpListener;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::load::{metric, wait_until};
use crate::proxy::{Proxy, Treatment};
use crate::support::{Run, User, assert_has};

fn load(user: &User, proxies: &[&Proxy], options: &str) -> Run {
    let servers: String = proxies.iter().map(|proxy| format!(" --server {}", proxy.address)).collect();
    user.run(&format!("load --json --duration 600 --verify-records {options}{servers}"))
}

fn play_on(user: &User, turns: u32) {
    let enough = metric(&user.server, "turns_total") + f64::from(turns);
    wait_until(|| metric(&user.server, "turns_total") >= enough);
}

/// Ends a run that must have passed, and checked all that it played.
#[track_caller]
fn passed(run: Run) -> Value {
    let summary: Value = serde_json::from_str(&run.interrupt()).unwrap();
    assert!(summary["records_checked"].as_u64() >= summary["games"].as_u64().max(Some(1)), "{summary}");
    summary
}

fn flaky_proxy(user: &User, seed: u64) -> Proxy {
    let mut random = StdRng::seed_from_u64(seed);
    Proxy::to(user.server.address(), move |message| {
        let kind = message["type"].as_str().unwrap_or("http");
        match (kind, random.random_range(0..100)) {
            ("hello" | "queue" | "unqueue" | "move" | "resign" | "watch" | "http", 0..10) => {
                Treatment::Refuse("unavailable")
            }
            ("queue", 10..50) | ("unqueue" | "move" | "resign", 10..20) => Treatment::RefuseAndPass,
            ("ended" | "state" | "queued", 0..10) | ("moved" | "committed", 0) => Treatment::Close(1012),
            _ => Treatment::Pass,
        }
    })
}

#[test]
fn refusals_closes_and_a_restart_lose_nothing() {
    for (options, accounts) in [("tictactoe --rated", json!(16)), ("snake", json!(null))] {
        let mut user = User::new();
        let proxies = [flaky_proxy(&user, 1), flaky_proxy(&user, 2)];
        let run = load(
            &user,
            &proxies.each_ref(),
            &format!("--game {options} --clock 60s --games 8 --spectators 2 --churn 30"),
        );
        play_on(&user, 80);
        user.server.restart();
        play_on(&user, 80);
        let summary = passed(run);
        assert_eq!(summary["accounts_checked"], accounts);
        assert!(summary["errors_by_code"]["unavailable"].is_number(), "{summary}");
    }
}

#[test]
fn bots_leave_a_frozen_server_and_pass_over_a_dead_one() {
    let user = User::new();
    let dead = Proxy { address: TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap() };
    let mut moves = 0;
    let freezing = Proxy::to(user.server.address(), move |message| {
        moves += u32::from(message["type"] == "move");
        if moves >= 10 && message["type"].is_string() { Treatment::Freeze } else { Treatment::Pass }
    });
    let sound = Proxy::to(user.server.address(), |_| Treatment::Pass);
    let run = load(&user, &[&freezing, &dead, &sound], "--games 1 --clock 60s");
    play_on(&user, 40);
    let errors = &passed(run)["errors_by_code"];
    assert!(errors["silent"].is_number() && errors["reconnect_failed"].is_number(), "{errors}");
}

#[test]
fn what_is_stored_must_be_what_was_announced() {
    for (field, lie, phrase) in [
        ("/history/0", json!([null, null]), "the record has other moves"),
        ("/history", json!([]), "the record has 0 turns"),
        ("/result/reason", json!("agreed"), "the record has the result"),
        ("/ratings/0/after", json!(1), "the record has the ratings"),
        ("/games/0/rated/games", json!(9999), "9999 rated games are counted"),
        ("/games/0/rated/rating", json!(1), "no game left it there"),
    ] {
        let user = User::new();
        let proxy = Proxy::to(user.server.address(), move |body| {
            if body["type"].is_null()
                && let Some(truth) = body.pointer_mut(field)
            {
                *truth = lie.clone();
            }
            Treatment::Pass
        });
        let run = load(&user, &[&proxy], "--game tictactoe --games 1 --rated");
        wait_until(|| metric(&user.server, "games_total") >= 1.0);
        assert_has(&run.interrupt_and_fail(), phrase);
    }
}

#[test]
fn a_game_that_was_not_asked_for_fails_the_run() {
    let user = User::new();
    let proxy = Proxy::to(user.server.address(), |message| match message["type"].as_str() {
        Some("queue") => Treatment::Repeat,
        _ => Treatment::Pass,
    });
    let run = load(&user, &[&proxy], "--game tictactoe --games 2");
    play_on(&user, 100);
    assert_has(&run.interrupt_and_fail(), "more games than it asked for");
}

#[test]
fn only_load_takes_several_servers() {
    assert_has(&User::new().run("rankings gomoku --server a:1 --server b:1").fail(), "only `boardwire load`");
}
