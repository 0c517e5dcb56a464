use boardwire_tests::{Server, Table, X_WINS, assert_includes, cell};
use serde_json::json;

#[test]
fn a_game_is_reviewed_only_once_it_is_over() {
    let server = Server::start();
    let mut table = Table::invite(&server, json!({"game": "tictactoe"}));
    let path = format!("/api/records/{}/review", table.room);
    table.play(&X_WINS[..4]);
    let refused = server.http("GET", &path, None, None);
    assert!(refused.status == 404 && refused.text.contains("in progress"), "{}", refused.text);

    table.play(&X_WINS[4..]);
    let review = server.get(&path);
    assert_includes!(review, {"chances": [0.5, 0.5, 1.0, 1.0, 1.0, 1.0]});
    assert_includes!(review["faults"], [{"turn": 1, "seat": 1, "severity": "blunder", "better": cell(1, 1)}]);
}

#[test]
fn a_file_is_reviewed_but_not_for_a_player_in_a_game() {
    let server = Server::start();
    let mut table = Table::invite(&server, json!({"game": "gomoku"}));
    let bearer = format!("Bearer {}", table.seats[0].token());
    let review = || server.raw_http("POST", "/api/reviews", &[("authorization", &bearer)], "a1a3b1c3c1e3d1g3e1").json();
    assert_includes!(review(), {"code": "already_playing"});

    table.act(0, |table| table.request("resign"));
    let faults = review()["faults"].take();
    assert_includes!(faults.as_array().unwrap().last().unwrap(), {"turn": 7, "better": cell(0, 4)});
}
