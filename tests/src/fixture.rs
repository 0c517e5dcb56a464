//! Checking a server that has opened one of the databases in `fixtures`.

use std::process::Command;

use serde_json::Value::{self, Null};
use serde_json::json;

use crate::{
    Account, BackEnd, FIRST_MOVER, PASSWORD, Server, Table, assert_includes, assert_ladder_adds_up, binary, cell,
    includes, output_of,
};

/// Asserts that an answer has all that an earlier release gave for a fixture. A rating's deviation may only have grown,
/// as it does with each day since the fixture was made.
#[track_caller]
pub fn assert_as_before(answer: &Value, earlier: &Value) {
    let mut expected = earlier.clone();
    allow_for_idle_time(&mut expected, answer);
    assert!(includes(answer, &expected), "expected {expected}\n      in {answer}");
}

fn allow_for_idle_time(expected: &mut Value, answer: &Value) {
    match expected {
        Value::Array(items) => {
            items.iter_mut().enumerate().for_each(|(index, item)| allow_for_idle_time(item, &answer[index]));
        }
        Value::Object(fields) => {
            for (name, field) in fields {
                if name == "deviation" && answer[name].as_u64() > field.as_u64() {
                    *field = answer[name].clone();
                }
                allow_for_idle_time(field, &answer[name]);
            }
        }
        _ => {}
    }
}

/// For a fixture that `examples/write_fixture.rs` made. `database` is what follows `--database`.
pub fn assert_opens_whole(nodes: [&Server; 2], database: &str, answers: &Value) {
    assert!(answers.as_object().unwrap().len() >= 20);
    let ada = log_in(nodes[0], "Ada");
    for (path, answer) in answers.as_object().unwrap() {
        assert_as_before(&ada.call(nodes[1], &format!("GET {path}"), Null), answer);
    }
    let look_alike = json!({"name": "\u{410}da", "password": PASSWORD});
    assert_includes!(nodes[0].http("POST", "/api/accounts", None, Some(look_alike)).json(), {"code": "name_taken"});
    sanctions_are_in_force(nodes[0], database);
    rooms_go_on(nodes);
}

/// For the fixtures that have game files, on nodes that have none.
pub fn assert_game_file_goes_on(nodes: [&Server; 2]) {
    let seats = [(0, "Dealer"), (1, "Caller")].map(|(node, name)| nodes[node].resume(&log_in(nodes[node], name).token));
    let mut live = Table::once_playing(seats, json!({"type": "state", "game": "high-card", "turn": 1}));
    assert_includes!(live.state, {"history": [[{"action": "a/b c"}, null]], "view": {"turn": 1}});
    (1..4).for_each(|turn| drop(live.choose(turn % 2, "好")));
    assert_includes!(live.both_take(json!({"type": "ended"})), {"result": {"reason": "rules"}, "ratings": [{}, {}]});
}

/// For the fixtures that have users of the service API, on nodes that have its key. `database` is what follows `--database`.
pub fn assert_club_goes_on(nodes: [&Server; 2], database: &str) {
    let site = BackEnd::default();
    let [opener, chooser, invited] = ["Opener", "Chooser", "Invited"].map(|name| site.sign_in(nodes[0], name));
    let room = site.arrange(nodes[1], [&chooser, &invited], json!({"reference": "final"}));
    invited.connect(nodes[0]).take(json!({"type": "invitation", "room": room, "seat": 1}));
    let results = site.results(nodes[1], "limit=200")["results"].take();
    let declined =
        json!({"reference": "declined", "external_ids": ["user-Opener", "user-Invited"], "called_off_by": [1]});
    assert!(results.as_array().unwrap().iter().any(|result| includes(result, &declined)), "{results}");

    let hello = |node: usize, token| nodes[node].connect().hello(json!({"token": token, "supports": ["swap2"]}));
    let seats = [hello(0, &opener.token), hello(1, &chooser.token)];
    let mut live = Table::once_playing(seats, json!({"type": "state", "opening_rule": "swap2"}));
    assert_includes!(live.state, {"players": [{"name": "Chooser"}, {"name": "Opener"}], "turn": 4, "takebacks": 1});
    assert_eq!(live.refusal(0, |table| table.a_move(4, cell(1, 1))), "wrong_turn");
    live.play(&[(2, 2)]);

    let blocks = Account { token: chooser.token }.call(nodes[0], "GET /api/blocks", Null);
    assert_includes!(blocks, {"players": [{"id": opener.id}]});
    let reports =
        output_of(Command::new(binary("boardwire-server")).args(["admin", "reports", "--database", database]));
    assert!(reports.contains("rude") && reports.contains("you play badly"), "{reports}");
}

/// For the fixtures that have a ladder, whose one bot has been withdrawn.
pub fn assert_ladder_goes_on(nodes: [&Server; 2]) {
    let climber = log_in(nodes[0], "Climber");
    let bot = climber.call(nodes[0], "GET /api/bots", Null)["bots"][0]["player"]["id"].take();
    let (bot, ladder) = (bot.as_str().unwrap(), "/api/ladders/tictactoe");
    let before = nodes[0].get(ladder)["games"].as_u64();
    climber.call(nodes[0], &format!("PUT /api/bots/{bot}/ladder"), Null);
    let lost = climber.call(nodes[0], &format!("GET {ladder}/bots/{bot}/games?version=1"), Null)["games"][0].take();
    let replay = climber.call(nodes[0], &format!("GET {ladder}/games/{}", lost["id"]), Null);
    assert_includes!(replay, {"forfeit_code": "crash", "logs": [{"version": 1, "failure": {"line": 1}}]});
    let newer = json!({"language": "javascript", "code": FIRST_MOVER});
    climber.call(nodes[0], &format!("POST /api/bots/{bot}/versions"), newer);
    let has_gone_on = |it: &Value| it["entries"][4].is_object() && it["games"].as_u64() > before;
    assert_ladder_adds_up(&climber.until(nodes[1], ladder, has_gone_on));
}

fn session(node: &Server, name: &str) -> Value {
    node.http("POST", "/api/sessions", None, Some(json!({"name": name, "password": PASSWORD}))).json()
}

fn log_in(node: &Server, name: &str) -> Account {
    Account { token: session(node, name)["token"].as_str().unwrap().into() }
}

fn sanctions_are_in_force(node: &Server, database: &str) {
    assert_includes!(session(node, "Troll"), {"code": "banned", "message": "you are banned from this server: spam"});
    let in_force = output_of(Command::new(binary("boardwire-server")).args(["admin", "list", "--database", database]));
    assert!(in_force.contains("203.0.113.0/24") && in_force.contains("小明"), "{in_force}");
}

fn rooms_go_on(nodes: [&Server; 2]) {
    let connect = |node: usize, name| nodes[node].resume(&log_in(nodes[node], name).token);
    let mut live = Table::once_playing([connect(0, "Ada"), connect(1, "小明")], json!({"type": "state", "turn": 2}));
    assert_includes!(live.state, {
        "rated": true, "history": [[cell(7, 7), null], [null, cell(8, 8)]], "chat": [{"text": "to be continued"}],
    });
    live.play(&[(7, 8)]);
    let muted = usize::from(live.state["players"][1]["name"] == "小明");
    assert_eq!(live.refusal(muted, |table| json!({"type": "chat", "room": table.room, "text": "hi"})), "not_allowed");
    live.act(1, |table| table.request("resign"));
    assert_includes!(live.both_take(json!({"type": "ended"})), {"ratings": [{"before": 1500}, {"before": 1500}]});

    let mut host = connect(0, "Host");
    let waiting = host.take(json!({"type": "state", "status": "waiting", "game": "snake-wide"}));
    assert_includes!(nodes[1].guest("Guest").ask(json!({"type": "join", "room": waiting["room"]})), {"status": "playing"});

    let mut grace = connect(1, "Grace");
    let state = grace.take(json!({"type": "state", "turn": 1, "players": [{"name": "Ada/First", "version": 2}, {}]}));
    grace.act(json!({"type": "move", "room": state["room"], "turn": 1, "move": cell(1, 1)}));
    grace.take(json!({"type": "moved", "turn": 2}));
    grace.act(json!({"type": "resign", "room": state["room"]}));
    let cup = format!("/api/tournaments/{}", state["tournament"].as_str().unwrap());
    let end = Account { token: grace.token() }.until(nodes[0], &cup, |cup| cup["status"] == "finished");
    assert_includes!(end, {"games": [{"points": [1.0, 0.0]}]});
}
