use boardwire_tests::{Server, Table, X_WINS, assert_includes, cell};
use serde_json::{Value, json};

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

fn analyse(server: &Server, token: &str, request: Value) -> Value {
    server.http("POST", "/api/analysis", Some(token), Some(request)).json()
}

#[test]
fn a_position_is_analysed_but_not_for_a_player_in_a_game() {
    let server = Server::start();
    let mut table = Table::invite(&server, json!({"game": "tictactoe"}));
    let token = table.seats[0].token();
    let four: Vec<Value> = (0..4).flat_map(|col| [cell(0, col), cell(9, 2 * col)]).collect();
    let request = json!({"game": "gomoku", "size": 20, "moves": four});
    let analysis = analyse(&server, &server.guest("Other").token(), request.clone());
    let expected = json!({
        "to_move": 0, "chance": 1.0, "moves": [{"move": cell(0, 4), "chance": 1.0}],
        "forced_win": {"seat": 0, "moves": [cell(0, 4)]}, "result": null,
    });
    assert_eq!(analysis, expected);
    assert_includes!(analyse(&server, &token, request.clone()), {"code": "already_playing"});
    assert_eq!(server.http("POST", "/api/analysis", None, Some(request.clone())).status, 401);

    table.act(0, |table| table.request("resign"));
    assert_eq!(analyse(&server, &token, request), expected);
}

#[test]
fn an_analysis_starts_from_an_empty_board_and_follows_passes_to_the_end() {
    let server = Server::start();
    let (token, pass) = (server.guest("Ada").token(), json!({"action": "pass"}));
    let empty = analyse(&server, &token, json!({"game": "renju"}));
    assert_includes!(empty, {"to_move": 0, "forbidden": [], "forced_win": null});
    assert_eq!(empty["moves"][0]["move"], cell(7, 7));
    let drawn = analyse(&server, &token, json!({"game": "renju", "moves": [cell(7, 7), pass, pass]}));
    assert_includes!(drawn, {"to_move": null, "chance": 0.5, "moves": [], "result": {"reason": "passes"}});
}

#[test]
fn a_position_that_cannot_be_analysed_is_refused_with_the_cause() {
    let server = Server::start();
    let token = server.guest("Ada").token();
    for (request, code, cause) in [
        (json!({}), "bad_message", "game"),
        (json!({"game": "snake"}), "bad_message", "not snake"),
        (json!({"game": "gomoku", "size": 26}), "bad_message", "size: "),
        (json!({"game": "gomoku", "moves": [cell(1, 1), cell(1, 1)]}), "cell_taken", "move 2: "),
        (json!({"game": "gomoku", "size": 5, "moves": [cell(5, 0)]}), "off_board", "move 1: "),
        (json!({"game": "gomoku", "moves": [{"action": "pass"}]}), "bad_message", "move 1: "),
    ] {
        let refusal = analyse(&server, &token, request);
        assert!(refusal["code"] == code && refusal["message"].as_str().unwrap().contains(cause), "{refusal}");
    }
}
