//! Rankings, records and replays.

use boardwire_tests::{Table, X_WINS, assert_includes};
use serde_json::{Value, json};

use crate::support::{User, assert_has};

/// 小明 beats Bob in a rated game. Returns its id.
fn play_rated(user: &User) -> String {
    let accounts = [user.server.account("小明"), user.server.account("Bob")];
    let mut table = Table::queue(accounts, json!({"game": "tictactoe", "rated": true}));
    // Seats are drawn at random, so an O has to win down the middle row.
    let o_wins = [(0, 0), (1, 0), (0, 1), (1, 1), (2, 2), (1, 2)];
    table.play(if table.state["players"][0]["name"] == "小明" { &X_WINS } else { &o_wins });
    table.both_take(json!({"type": "ended"}));
    table.room
}

fn finish(mut table: Table) -> String {
    table.play(&X_WINS);
    table.both_take(json!({"type": "ended"}));
    table.room
}

fn json_of(user: &User, args: &str) -> Value {
    serde_json::from_str(&user.run(&format!("{args} --json")).finish()).unwrap()
}

#[test]
fn rankings_line_up_and_keep_their_places_across_pages() {
    let user = User::new();
    play_rated(&user);
    let table = "#  Player  Rating  Games\n1  小明     1662?      1\n2  Bob      1338?      1\n";
    assert_has(&user.run("rankings").finish(), table);
    assert_has(&user.run("rankings tictactoe --limit 1").finish(), "--page 2");
    assert_has(&user.run("rankings tictactoe --limit 1 --page 2").finish(), "Games\n2  Bob");
    assert_has(&user.run("rankings tictactoe --page 2").finish(), "ends before page 2");
    let page = user.server.get("/api/rankings/tictactoe");
    assert_eq!(json_of(&user, "rankings tictactoe"), page);
    assert_includes!(json_of(&user, "rankings"), {"tictactoe": page, "gomoku": {"rankings": []}});
}

#[test]
fn records_are_filtered_and_paged_and_private_ones_shown_to_their_players() {
    let user = User::new();
    let rated = play_rated(&user);
    user.register("A&a");
    let players = [user.server.resume(&user.saved_token()), user.server.guest("Eve")];
    let private = finish(Table::invite_between(players, json!({"game": "tictactoe", "seat": 0})));
    for (options, rooms) in [
        ("", vec![&private, &rated]),
        ("--guest", vec![&rated]),
        ("--mine", vec![&private]),
        ("--player a&a", vec![&private]),
        ("--player 小明", vec![&rated]),
        ("--game gomoku", vec![]),
    ] {
        let records: Vec<Value> = rooms.iter().map(|room| json!({"room": room})).collect();
        assert_includes!(json_of(&user, &format!("records {options}")), {"records": records});
    }
    let mut first_page = user.run("records --limit 1");
    assert!(first_page.read_after(&private).ends_with("tictactoe  A&a  Eve (guest)  X won"));
    let cursor = first_page.read_after("--before ");
    assert_has(&user.run(&format!("records --before {cursor}")).read_after(&rated), "小明 1662 (+162)");
}

#[test]
fn a_replay_steps_forward_and_back_from_a_pasted_link() {
    let user = User::new();
    let room = finish(Table::invite(&user.server, json!({"game": "tictactoe"})));
    let mut replay = user.run_without_server(&format!("replay <http://{}/room/{room}>", user.server.address()));
    replay.read_after("Move 0 of 5.");
    for (typed, expected) in [
        ("back\n", "this is the start"),
        ("\n", "Host (X) played a1."),
        ("end\r\n", " 1 [X][X][X]"),
        ("next\n", "Host wins with a line from a1 to c1."),
        ("b\n", "the game ends at move 5"),
        ("what\n", " 1  X  X  ."),
        ("２\n", "that is not one of those"),
        ("quit\n", "Move 2 of 5."),
    ] {
        replay.type_lines(typed);
        replay.read_after(expected);
    }
    replay.finish();
    assert_has(&user.run("replay k3x9qm2d7t").fail(), "has no finished game k3x9qm2d7t");
}
