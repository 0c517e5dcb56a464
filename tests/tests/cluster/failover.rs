//! Nodes that are killed, frozen or told to stop.

use boardwire_tests::{Account, Table, X_WINS, assert_includes, cell, wait_until};
use serde_json::Value::{self, Null};
use serde_json::json;

use crate::games::{expect_the_win, nearly_won, retry_while_unavailable, skip_to, win};
use crate::harness::{Cluster, others};

/// Shorter than a lease, so it would run out if the wait for one were charged to it.
const SHORT_CLOCK_MS: u32 = 3_500;

fn gomoku() -> Value {
    json!({"game": "gomoku", "clock": {"initial_ms": 120_000, "increment_ms": 0}})
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn a_killed_nodes_games_go_on_before_its_lease_runs_out_with_every_move_and_no_time_charged() {
    let mut cluster = Cluster::start();
    let mut long = cluster.table_on(0, [1, 2], gomoku());
    let mut at_home = cluster.table_on(0, [0, 0], gomoku());
    let mut short = cluster.table_on(0, [2, 1], nearly_won(SHORT_CLOCK_MS));
    let (waiting, host) = cluster.room_on(0, json!({"game": "renju", "public": true}));
    let (mut host, mut spectator) = (cluster.nodes[1].resume(&host), cluster.spectator(2, &long));
    long.act(1, |table| json!({"type": "chat", "room": table.room, "text": "good luck"}));
    at_home.play(&[(7, 7), (8, 8)]);
    let last = long.play(&[(7, 7), (8, 8), (7, 8)]);
    short.play(&X_WINS[2..4]);
    cluster.kill(0);

    at_home.seats = [0, 1].map(|seat| cluster.nodes[1 + seat].resume(&at_home.seats[seat].token()));
    win(&mut short);
    let history = json!([[cell(7, 7), null], [null, cell(8, 8)], [cell(7, 8), null]]);
    for client in long.seats.iter_mut().chain([&mut spectator]) {
        let state = skip_to(client, json!({"type": "state", "running": true}));
        assert_includes!(state, {"turn": 3, "history": history, "chat": [{"text": "good luck"}]});
        assert_eq!(state["clocks"][0], last["clocks"][0]);
        assert!(state["clocks"][1].as_u64().unwrap() + 2_000 > last["clocks"][1].as_u64().unwrap(), "{state}");
    }
    long.play(&[(9, 9)]);
    spectator.take(json!({"type": "moved", "turn": 3}));
    Table::once_playing(at_home.seats, json!({"type": "state", "turn": 2, "running": true})).play(&[(9, 9)]);
    retry_while_unavailable(&mut cluster.nodes[2].guest("Guest"), &json!({"type": "join", "room": waiting}));
    host.take(json!({"type": "state", "room": waiting, "status": "playing"}));
    assert_eq!(cluster.deaths(), 1);
    assert!(cluster.nodes[1].get("/api/rooms")["rooms"].as_array().unwrap().iter().any(|it| it["room"] == waiting));
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn real_time_snakes_stand_still_until_their_killed_node_is_replaced() {
    let mut cluster = Cluster::start();
    let mut table = cluster.table_on(0, [1, 2], json!({"game": "snake", "seed": 0, "clock": {"tick_ms": 1_000}}));
    let (cells, head) = (&table.state["board"]["cells"], &table.state["board"]["snakes"][0][0]);
    let [row, col] = ["row", "col"].map(|axis| head[axis].as_u64().unwrap() as usize);
    assert_eq!(&cells[row].as_str().unwrap()[col..col + 7], ".......", "this seed must leave the way clear: {cells}");
    let steer = |table: &mut Table, turn| {
        ["right", "left"].iter().enumerate().for_each(|(seat, &way)| table.act(seat, |table| table.a_move(turn, way)));
    };
    steer(&mut table, 0);
    table.both_take(json!({"type": "moved", "turn": 0}));
    cluster.kill(0);

    let states = table.seats.each_mut().map(|seat| seat.take(json!({"type": "state", "connected": [true, true]})));
    let turn = states[0]["turn"].as_u64().unwrap() as usize;
    assert!((1..=2).contains(&turn) && states[0]["status"] == "playing", "{}", states[0]);
    steer(&mut table, turn);
    // The second turn is played by the clock, with no move sent.
    (turn..turn + 2).for_each(|turn| drop(table.both_take(json!({"type": "moved", "turn": turn}))));
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn those_waiting_in_a_killed_nodes_queue_are_matched_without_asking_again() {
    let mut cluster = Cluster::start();
    cluster.wait_until_queues_are_spread();
    let victim = cluster.owner("queue", "gomoku");
    let [near, far] = others(victim);
    let queue = |seconds: u32| json!({"type": "queue", "game": "gomoku", "clock": {"per_move_ms": seconds * 1_000}});
    let [mut elsewhere, mut cut_off] = [near, victim].map(|node| cluster.nodes[node].guest("Waiting"));
    elsewhere.ask(queue(60));
    cut_off.ask(queue(90));
    cluster.kill(victim);

    let back = cluster.nodes[near].resume(&cut_off.token());
    assert_includes!(back.welcome, {"ticket": {"game": "gomoku"}});
    for (waiting, seconds) in [(elsewhere, 60), (back, 90)] {
        let mut newcomer = cluster.nodes[far].guest("Newcomer");
        assert_includes!(newcomer.ask(queue(seconds)), {"type": "queued"});
        Table::once_playing([waiting, newcomer], json!({"type": "state", "status": "playing"})).play(&[(7, 7)]);
    }
    assert_eq!(cluster.deaths(), 1);
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn a_tournament_outlives_its_node_and_plays_each_game_once() {
    let mut cluster = Cluster::start();
    let (entry_node, ada) = (&cluster.nodes[0], Account::new(&cluster.nodes[0], "Ada"));
    let rules = json!({"game": "tictactoe", "format": "double_round_robin", "entries_per_owner": 4, "cpu_ms": 900});
    let cup = ada.tournament(entry_node, rules);
    let slow = "function move(state) { for (let i = 0; i < 5e4; i++); return state.legal_moves[0] }";
    for title in ["A", "B", "C", "D"] {
        ada.call(
            entry_node,
            &format!("POST {cup}/entrants"),
            json!({"bot": ada.bot(entry_node, "tictactoe", title, slow)}),
        );
    }
    ada.call(entry_node, &format!("POST {cup}/start"), Null);
    let victim = cluster.owner("tournament", cup.rsplit('/').next().unwrap());
    let [survivor, _] = others(victim);
    ada.until(&cluster.nodes[survivor], &cup, |cup| cup["round"].as_u64() >= Some(2));
    cluster.kill(victim);

    let survivor = &cluster.nodes[survivor];
    assert_includes!(survivor.get(&cup), {"status": "running"});
    let end = ada.until(survivor, &cup, |cup| cup["status"] == "finished");
    assert_includes!(end, {"standings": [{"points": 3.0}, {"points": 3.0}, {"points": 3.0}, {"points": 3.0}]});
    let records = survivor.get("/api/records")["records"].take();
    assert_includes!(records, vec![json!({"result": {"winner": 0, "reason": "line"}}); 12]);
}

/// Plays the first free cell, but only if it has been asked each of its earlier turns once.
const COUNTER: &str = "let asked = 0; function move(state) {
    if (asked++ != Math.floor(state.turn / 2)) throw new Error('it has lost count');
    console.log(asked);
    return state.legal_moves[0] }";

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn a_tournaments_bots_keep_their_data_when_a_games_node_and_then_its_own_is_killed() {
    let mut cluster = Cluster::start();
    let entry_node = &cluster.nodes[0];
    let [ada, bob] = ["Ada", "Bob"].map(|name| Account::new(entry_node, name));
    let rules = json!({
        "game": "tictactoe", "format": "double_round_robin", "entries_per_owner": 3, "cpu_ms": 900,
        "clock": {"per_move_ms": 120_000},
    });
    let cup = ada.tournament(entry_node, rules);
    let bots = ["A", "B", "C"].map(|title| ada.bot(entry_node, "tictactoe", title, COUNTER));
    bots.iter().for_each(|bot| drop(ada.call(entry_node, &format!("POST {cup}/entrants"), json!({"bot": bot}))));
    bob.call(entry_node, &format!("POST {cup}/entrants"), Null);
    let mut person = entry_node.resume(&bob.token);
    ada.call(entry_node, &format!("POST {cup}/start"), Null);

    // Bob plays as the bots do. The kills come on his turn, when his opponent has moved and has more moves to make.
    let mut played = Vec::new();
    while played.len() < 6 {
        let state = person.take(json!({"type": "state", "status": "playing"}));
        let room = state["room"].as_str().unwrap().to_owned();
        if played.contains(&room) {
            continue;
        }
        for turn in (state["seat"].as_i64().unwrap()..7).step_by(2) {
            let request = json!({"type": "move", "room": room, "turn": turn, "move": cell(turn / 3, turn % 3)});
            let duties = [("room", &*room), ("tournament", cup.rsplit('/').next().unwrap())];
            let victim =
                duties.get(played.len()).filter(|_| turn / 2 == 1).map(|(kind, name)| cluster.owner(kind, name));
            if let Some(victim) = victim {
                person.take(json!({"type": "moved", "room": room, "turn": turn - 1}));
                person = cluster.nodes[others(victim)[0]].resume(&bob.token);
                cluster.kill(victim);
            }
            wait_until(|| person.ask(request.clone())["type"] == "ok");
            if let Some(victim) = victim {
                cluster.nodes[victim].restart();
            }
        }
        played.push(room);
    }

    let entry_node = &cluster.nodes[0];
    let end = ada.until(entry_node, &cup, |cup| cup["status"] == "finished");
    assert_includes!(end, {"standings": vec![json!({"points": 3.0}); 4]});
    assert_includes!(
        entry_node.get("/api/records")["records"],
        vec![json!({"result": {"winner": 0, "reason": "line"}}); 12]
    );
    let mut logs =
        bots.iter().map(|bot| ada.send(entry_node, &format!("GET /api/bots/{bot}/logs/{}", played[0]), Null));
    let (_, log) = logs.find(|(status, _)| *status == 200).unwrap();
    assert_includes!(json!(log["turns"].as_array().unwrap()[..3]), [{"output": "1\n"}, {"output": "2\n"}, {"output": "3\n"}]);
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn a_frozen_node_wakes_to_store_and_announce_nothing_stale() {
    let cluster = Cluster::start();
    let mut timed = cluster.table_on(0, [1, 2], nearly_won(SHORT_CLOCK_MS));
    let mut long = cluster.table_on(0, [1, 2], gomoku());
    let [mut timed_fan, mut long_fan] = [&timed, &long].map(|table| cluster.spectator(0, table));
    let mut tab = cluster.nodes[0].resume(&long.seats[0].token());
    tab.take(json!({"type": "state"}));
    long.play(&[(7, 7), (8, 8)]);
    timed.play(&X_WINS[2..4]);
    cluster.freeze(0);

    // On waking, the node finds one flag long fallen, and a move that is legal in the game as it last knew it.
    let mut stale = long.a_move(2, cell(0, 0));
    stale["id"] = (-1).into();
    tab.send(stale);
    win(&mut timed);
    long.seats.iter_mut().for_each(|seat| drop(skip_to(seat, json!({"type": "state", "running": true}))));
    long.play(&[(9, 9), (10, 10)]);
    assert_eq!((cluster.logged("another node's lease has run out"), cluster.deaths()), (1, 0));
    cluster.thaw(0);

    assert_includes!(tab.take(json!({"re": -1})), {"type": "error"});
    expect_the_win(&mut timed_fan);
    for client in [&mut tab, &mut long_fan] {
        client.take(json!({"type": "state", "turn": 4}));
        let heard = client.drain();
        assert!(
            heard.iter().all(|it| it["type"] != "ended" && it["turn"].as_u64() < Some(2) || it["turn"] == 4),
            "{heard:?}"
        );
    }
    assert_includes!(retry_while_unavailable(&mut tab, &long.a_move(4, cell(0, 0))), {"type": "ok"});
    long.act(1, |table| table.request("resign"));
    assert_includes!(cluster.record(0, &timed), {"turn": 5, "result": {"reason": "line"}});
    assert_includes!(cluster.record(0, &long), {"history": [
        [cell(7, 7), null], [null, cell(8, 8)], [cell(9, 9), null], [null, cell(10, 10)], [cell(0, 0), null],
    ]});
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn a_rolling_restart_hands_a_game_on_without_waiting_for_any_lease() {
    let mut cluster = Cluster::start();
    let mut table = cluster.table_on(0, [0, 1], gomoku());
    table.play(&[(0, 0), (1, 0)]);
    for col in 1..4 {
        let owner = cluster.owner("room", &table.room);
        let (tokens, [near, far]) = (table.seats.each_ref().map(|seat| seat.token()), others(owner));
        let mut seats = [cluster.nodes[owner].resume(&tokens[0]), cluster.nodes[far].resume(&tokens[1])];
        seats.iter_mut().for_each(|seat| drop(seat.take(json!({"type": "state"}))));
        assert!(cluster.nodes[owner].terminate());
        assert_eq!(cluster.database.query("SELECT count(*) FROM nodes"), [2]);
        assert_eq!(seats[0].close_code(), 1012);

        seats[0] = cluster.nodes[near].resume(&tokens[0]);
        table = Table::once_playing(seats, json!({"type": "state", "turn": table.turn, "running": true}));
        table.play(&[(0, col), (1, col)]);
        cluster.nodes[owner].restart();
    }
    table.play(&[(0, 4)]);
    assert_includes!(cluster.record(0, &table), {"turn": 9, "result": {"winner": 0, "reason": "line"}});
    assert_eq!((cluster.logged("another node's lease has run out"), cluster.deaths()), (0, 0));
}
