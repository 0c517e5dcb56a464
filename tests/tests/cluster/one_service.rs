//! Players on different nodes, as if on one.

use boardwire_tests::{Account, FIRST_MOVER, Table, X_WINS, assert_includes, wait_until};
use serde_json::Value::Null;
use serde_json::json;

use crate::harness::Cluster;

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn players_are_matched_listed_watched_heard_rated_and_rematched() {
    let cluster = Cluster::start();
    let [a, b, c] = &cluster.nodes;
    let tokens = [c.register("Ada"), c.register("Grace")];
    let mut table =
        Table::queue([a.resume(&tokens[0]), b.resume(&tokens[1])], json!({"game": "tictactoe", "rated": true}));
    let mut waiting = a.guest("Waiting");
    waiting.ask(json!({"type": "queue", "game": "renju"}));
    for node in &cluster.nodes {
        assert_includes!(node.get("/api/rooms"), {
            "rooms": [{"room": table.room, "status": "playing"}], "queues": [{"game": "renju", "waiting": 1}],
        });
        let analysis = node.http("POST", "/api/analysis", Some(&tokens[0]), Some(json!({"game": "gomoku"})));
        assert_includes!(analysis.json(), {"code": "already_playing"});
    }

    let mut spectator = cluster.spectator(2, &table);
    table.act(1, |table| json!({"type": "chat", "room": table.room, "text": "good luck"}));
    assert_eq!(table.both_take(json!({"type": "chat"})), spectator.take(json!({"type": "chat", "text": "good luck"})));
    table.play(&X_WINS);
    let ended = table.both_take(json!({"type": "ended"}));
    assert_includes!(ended, {"ratings": [{"before": 1500, "after": 1662}, {"before": 1500, "after": 1338}]});
    assert_eq!(spectator.take(json!({"type": "ended"})), ended);
    assert_includes!(c.get("/api/rankings/tictactoe"), {"rankings": [{"rating": 1662, "games": 1}, {"rating": 1338, "games": 1}]});

    (0..2).for_each(|seat| table.act(seat, |table| table.offer("offer", "rematch")));
    let next_room = spectator.take(json!({"type": "rematched"}))["next_room"].take();
    let mut rematch = Table::once_playing(table.seats, json!({"type": "state", "room": next_room}));
    assert_includes!(rematch.state, {"rated": true, "players": [{"rating": 1338}, {"rating": 1662}]});
    rematch.play(&X_WINS);
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn a_person_has_one_game_and_one_ticket_whichever_nodes_they_ask() {
    let cluster = Cluster::start();
    let [a, b, c] = &cluster.nodes;
    for _ in 0..15 {
        let mut inviter = c.guest("Inviter");
        let invite = inviter.ask(json!({"type": "create", "game": "gomoku"}))["room"].take();
        let token = a.guest("Ada").token();
        let mut tabs = cluster.nodes.each_ref().map(|node| node.resume(&token));
        let create = json!({"type": "create", "id": -1, "game": "snake"});
        let requests = [create.clone(), json!({"type": "join", "id": -1, "room": invite}), create];
        tabs.iter_mut().zip(requests).for_each(|(tab, request)| tab.send(request));
        let answers = tabs.each_mut().map(|tab| tab.take(json!({"re": -1})));
        let seated: Vec<_> = answers.iter().filter(|answer| answer["code"] != "already_playing").collect();
        assert_includes!(json!(seated), [{"type": "state"}]);
        assert_includes!(b.resume(&token).welcome, {"rooms": [seated[0]["room"]]});
        assert_eq!(tabs[2].refusal(json!({"type": "queue", "game": "renju"})), "already_playing");
    }

    for round in 0..30 {
        let [mut ada, mut grace] = [round % 3, (round + 1) % 3].map(|node| cluster.nodes[node].guest("Player"));
        let mut tab = cluster.nodes[(round + 2) % 3].resume(&ada.token());
        ada.ask(json!({"type": "queue", "game": "tictactoe"}));
        tab.take(json!({"type": "queued"}));
        grace.send(json!({"type": "queue", "game": "tictactoe"}));
        // Spreads the `unqueue` over the time that a match takes.
        std::thread::sleep(std::time::Duration::from_millis(round as u64));
        let too_late = tab.ask(json!({"type": "unqueue"}))["code"] == "already_playing";
        assert_eq!(tab.drain().iter().any(|message| message["type"] == "state"), too_late);
        assert_eq!(grace.ask(json!({"type": "unqueue"}))["code"] == "already_playing", too_late);
        ada.take(json!({"type": if too_late { "state" } else { "unqueued" }}));
        assert_eq!(a.resume(&ada.token()).welcome["rooms"] != json!([]), too_late);
    }
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn logging_out_closes_sockets_on_every_node_even_one_that_did_not_hear_of_it() {
    let mut cluster = Cluster::start();
    for nats_is_down in [false, true] {
        let ada = Account::new(&cluster.nodes[0], &format!("Ada {nats_is_down}"));
        let mut tabs = cluster.nodes.each_ref().map(|node| node.resume(&ada.token));
        if nats_is_down {
            cluster.services.order("stop nats");
        }
        ada.call(&cluster.nodes[1], "DELETE /api/sessions/current", Null);
        assert_eq!(cluster.nodes[2].connect().refusal(json!({"type": "hello", "token": ada.token})), "bad_token");
        cluster.services.order("start nats");
        assert_eq!(tabs.each_mut().map(|tab| tab.close_code()), [4001; 3]);
    }
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn a_person_and_hosted_bots_from_different_nodes_play_one_tournament() {
    let cluster = Cluster::start();
    let [a, b, c] = &cluster.nodes;
    let [ada, bob, eve] = [(a, "Ada"), (b, "Bob"), (c, "Eve")].map(|(node, name)| Account::new(node, name));
    let cup = ada.tournament(a, json!({"game": "tictactoe", "format": "round_robin", "rated": true, "cpu_ms": 900}));
    for (node, owner) in [(a, &ada), (b, &bob)] {
        let bot = owner.bot(node, "tictactoe", "Bot", FIRST_MOVER);
        owner.call(node, &format!("POST {cup}/entrants"), json!({"bot": bot}));
    }
    eve.call(c, &format!("POST {cup}/entrants"), Null);
    let mut person = c.resume(&eve.token);
    ada.call(b, &format!("POST {cup}/start"), Null);
    let mut played = Vec::new();
    while played.len() < 2 {
        let room = person.take(json!({"type": "state", "status": "playing"}))["room"].take();
        if !played.contains(&room) {
            person.act(json!({"type": "resign", "room": room}));
            played.push(room);
        }
    }
    let end = ada.until(c, &cup, |cup| cup["status"] == "finished");
    assert_includes!(end, {"standings": [{"points": 2.0}, {"points": 1.0}, {"player": {"name": "Eve"}, "points": 0.0}]});
    wait_until(|| [a, b].iter().all(|node| node.get(&cup)["standings"] == end["standings"]));
    assert_includes!(a.get("/api/records"), {"records": [{"rated": true}, {"rated": true}, {"rated": true}]});
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn a_tournament_reaches_its_entrant_and_shows_its_wait_on_every_node() {
    let cluster = Cluster::start();
    let [a, b, _] = &cluster.nodes;
    let [ada, bob] = ["Ada", "Bob"].map(|name| Account::new(a, name));
    let cup = ada.tournament(a, json!({"game": "tictactoe", "format": "round_robin"}));
    for entrant in [&ada, &bob] {
        entrant.call(b, &format!("POST {cup}/entrants"), Null);
    }
    let mut tabs = cluster.nodes.each_ref().map(|node| node.resume(&ada.token));
    ada.call(a, &format!("POST {cup}/start"), Null);
    for (node, tab) in cluster.nodes.iter().zip(&mut tabs) {
        tab.take(json!({"type": "tournament", "event": "waiting", "opponent": {"name": "Bob"}}));
        ada.until(node, &cup, |cup| cup["games"][0]["delay"]["away"] == json!([false, true]));
    }
}
