//! Requests that race each other or a clock. Whichever wins, everyone must be told the same.

use std::collections::BTreeSet;
use std::thread::sleep;
use std::time::Duration;

use boardwire_tests::{Client, Server, Table, assert_includes, cell};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message;

/// Clear of the ids that `ask` uses.
const RACER: i64 = 1_000;

fn queue() -> Value {
    json!({"type": "queue", "game": "gomoku"})
}

fn unqueue() -> Value {
    json!({"type": "unqueue"})
}

/// Sends every request before waiting for any answer.
fn race<const N: usize>(mut racers: [(&mut Client, Value); N]) -> [Value; N] {
    for (client, request) in &mut racers {
        request["id"] = RACER.into();
        client.send(request.take());
    }
    racers.map(|(client, _)| client.take(json!({"re": RACER})))
}

fn rooms_of(server: &Server, player: &Client) -> Value {
    server.resume(&player.token()).welcome["rooms"].take()
}

#[test]
fn one_account_whose_tabs_race_queue_join_and_rematch_gets_one_game() {
    let server = Server::start();
    let token = server.register("Ada");
    for round in 0..12 {
        let create = json!({"game": "gomoku", "seat": 0});
        let mut table = Table::invite_between([server.resume(&token), server.guest("Rival")], create);
        table.act(0, |table| table.request("resign"));
        table.act(1, |table| table.offer("offer", "rematch"));
        let [mut host, mut seeker] = ["Host", "Seeker"].map(|name| server.guest(name));
        let invite = host.ask(json!({"type": "create", "game": "gomoku"}));
        assert_includes!(seeker.ask(queue()), {"type": "queued"});

        let mut requests = [queue(), json!({"type": "join", "room": invite["room"]}), table.offer("offer", "rematch")];
        requests.rotate_left(round % 3);
        let mut tabs = [(); 3].map(|()| server.resume(&token));
        let ([one, two, three], [first, second, third]) = (&mut tabs, requests);
        let answers = race([(one, first), (two, second), (three, third)]);
        assert!(answers.iter().all(|it| it["type"] != "error" || it["code"] == "already_playing"), "{answers:?}");

        // A join's state is its answer, which that tab has taken.
        let told = tabs.iter_mut().zip(&answers).map(|(tab, answer)| {
            let state = if answer["type"] == "state" { answer.clone() } else { tab.take(json!({"status": "playing"})) };
            state["room"].as_str().unwrap().to_owned()
        });
        let told: BTreeSet<_> = told.collect();
        seeker.ask(unqueue());
        assert_eq!((told.len(), rooms_of(&server, &tabs[0])), (1, json!(told)), "{answers:?}");
        let seated = [&table.seats[1], &host, &seeker].map(|opponent| rooms_of(&server, opponent) == json!(told));
        let host_waits = host.ask(json!({"type": "watch", "room": invite["room"]}))["status"] == "waiting";
        assert_eq!(seated.iter().filter(|&&is_seated| is_seated).count(), 1, "{answers:?}");
        assert_eq!(host_waits, !seated[1]);
        tabs[0].act(json!({"type": "resign", "room": told.first()}));
    }
}

#[test]
fn no_game_starts_after_a_confirmed_unqueue_from_another_tab() {
    let server = Server::start();
    for round in 0..20 {
        let [mut ada, mut grace] = ["Ada", "Grace"].map(|name| server.guest(name));
        let mut tab = server.resume(&ada.token());
        ada.ask(queue());
        let mut racers = [(&mut tab, unqueue()), (&mut grace, queue())];
        racers.rotate_left(round % 2);
        let answer = &race(racers)[round % 2];
        if answer["type"] == "ok" {
            // Grace's ticket is still there for the next to come, and Ada's is not.
            let mut latecomer = server.guest("Latecomer");
            latecomer.ask(queue());
            Table::once_playing([grace, latecomer], json!({"status": "playing"}));
            assert_includes!(server.resume(&ada.token()).welcome, {"rooms": [], "ticket": null, "last_room": null});
        } else {
            assert_includes!(answer, {"code": "already_playing"});
            assert_includes!(json!(tab.drain()), [{"type": "queued"}, {"type": "state", "status": "playing"}]);
            Table::once_playing([ada, grace], json!({"status": "playing"}));
        }
    }
}

#[test]
fn closing_an_old_socket_after_resuming_keeps_the_seat() {
    let server = Server::start();
    let mut table = Table::invite(&server, json!({"game": "gomoku"}));
    for col in 0..8 {
        let resumed = server.resume(&table.seats[0].token());
        let mut old = std::mem::replace(&mut table.seats[0], resumed);
        // Half go with a close frame, and half just vanish.
        if col % 2 == 0 {
            old.send_frame(Message::Close(None)).unwrap();
            old.close_code();
        }
        drop(old);
        table.seats[0].take(json!({"type": "state", "seat": 0, "turn": table.turn}));
        table.play(&[(col % 2, col), (5 + col % 2, col)]);
    }
    let watch = table.request("watch");
    assert_includes!(table.seats[1].ask(watch), {"connected": [true, true], "forfeit_in_ms": [null, null]});
    assert!(table.seats[1].drain().iter().all(|message| message["type"] != "presence"));
}

/// The wait homes in on the deadline: it grows after a move that was in time, and shrinks after one that was not.
#[test]
fn a_move_at_the_deadline_has_one_outcome_for_both_players_and_the_record() {
    const CLOCK_MS: u64 = 150;
    let server = Server::start();
    let (mut wait_us, mut step_us) = (CLOCK_MS * 1_000, 8_000);
    for _ in 0..12 {
        let mut table = Table::invite(&server, json!({"game": "gomoku", "clock": {"per_move_ms": CLOCK_MS}}));
        table.play(&[(0, 0), (1, 1)]);
        sleep(Duration::from_micros(wait_us));
        let last_moment = table.a_move(2, cell(2, 2));
        let answer = table.seats[0].ask(last_moment);
        let in_time = answer["type"] == "ok";
        assert!(in_time || answer["code"] == "game_over", "{answer}");

        // After a move in time it is the opponent who runs out.
        let result = json!({"winner": if in_time { 0 } else { 1 }, "reason": "timeout"});
        assert_eq!(table.both_take(json!({"type": "ended"}))["result"], result);
        for client in &mut table.seats {
            assert_eq!(client.drain().iter().any(|message| message["type"] == "moved"), in_time);
        }
        let record = server.get(&format!("/api/records/{}", table.room));
        assert_includes!(record, {"result": result, "turn": if in_time { 3 } else { 2 }});
        wait_us = if in_time { wait_us + step_us } else { wait_us - step_us };
        step_us = step_us * 2 / 3;
    }
}
