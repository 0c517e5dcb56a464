//! Playing as an account.

use boardwire_tests::{Server, assert_includes};
use serde_json::json;

use crate::support::{User, assert_has};

#[test]
fn a_person_plays_their_own_bot_rated_and_both_see_the_change() {
    let user = User::new();
    assert_has(&user.run("play tictactoe --rated").fail(), "boardwire register");
    user.register("Ada");
    assert_has(&user.run("bot tictactoe --rated").fail(), "boardwire register --bot");
    assert_has(&user.run(&format!("bot tictactoe --token {}", user.saved_token())).fail(), "Ada is a person");
    let output = user.register("Robo --bot");
    let token = output.lines().find_map(|line| line.strip_prefix("API token: ")).unwrap();
    assert_includes!(user.server.resume(token).welcome, {"player": {"name": "Robo", "bot": true, "guest": false}});

    let bot = user.run("bot tictactoe --level hard --rated --games 1");
    let ada = user.run_with_input("play tictactoe --rated", "a1\nb1\nc1\na2\nb2\nc2\na3\nb3\nc3\n");
    for output in [ada.finish(), bot.finish()] {
        ["New ratings:", "Ada 1338 (-162)", "Robo 1662 (+162)"].iter().for_each(|phrase| assert_has(&output, phrase));
    }
}

#[test]
fn a_token_overrides_the_login_and_guest_ignores_both() {
    let user = User::new();
    user.register("Ada");
    let (bob, eve) = (user.server.register("Bob"), user.server.register("Eve"));
    let typed = format!("--token {eve}");
    for (options, variable, name) in
        [("", "", "Ada"), ("", &bob, "Bob"), (&typed, &bob, "Eve"), ("--guest --name Zoe", &bob, "Zoe")]
    {
        let args = format!("play tictactoe --bot easy --seat x {options}");
        let output = user.run_with_variables(&args, &[("BOARDWIRE_TOKEN", variable)]).finish();
        assert_has(&output, &format!("X is {name} (you)"));
    }
    assert!(!user.run_with_variables("--help", &[("BOARDWIRE_TOKEN", &bob)]).finish().contains(&bob));
}

#[test]
fn a_link_does_not_take_the_environments_token_to_another_server() {
    let (user, other) = (User::new(), Server::start());
    let mut host = other.guest("Bob");
    let room = host.ask(json!({"type": "create", "game": "gomoku"}))["room"].as_str().unwrap().to_owned();
    let join = format!("join http://{}/room/{room}", other.address());
    let _ada = user.run_with_variables(&join, &[("BOARDWIRE_TOKEN", &other.register("Eve"))]);
    let players = host.take(json!({"status": "playing"}))["players"].to_string();
    assert!(players.contains("Ada") && !players.contains("Eve"), "{players}");
}

#[test]
fn two_logged_in_copies_are_one_player() {
    let user = User::new();
    user.register("Ada");
    let (first, mut bob, room) = user.play_against_socket("");
    assert_has(&user.run("play gomoku").fail(), &format!("boardwire join {room}"));
    let mut second = user.run("play tictactoe");
    second.read_after("Back in your game.");
    let mut watcher = user.run(&format!("watch {room}"));
    watcher.read_after("X is Ada. O is Bob (guest).");
    second.type_lines("b2\n");
    assert_includes!(bob.take(json!({"type": "moved"})), {"moves": [{"row": 1, "col": 1}, null]});
    bob.act(json!({"type": "resign", "room": room}));
    for mut copy in [first, second, watcher] {
        copy.read_after("Ada (X) played b2.");
    }
}

#[test]
fn a_copy_does_not_wait_on_once_another_has_replaced_its_ticket() {
    let user = User::new();
    user.register("Ada");
    let mut listener = user.server.resume(&user.saved_token());
    let first = user.run("play gomoku");
    listener.take(json!({"type": "queued"}));
    let _second = user.run("play snake");
    assert_has(&first.fail(), "ended from another place");
}

#[test]
fn a_guest_is_told_how_to_get_into_a_rated_room() {
    let user = User::new();
    user.register("Ada");
    let mut host = user.run("host gomoku --rated");
    host.read_after("rated");
    let room = host.read_after("Invite code: ");
    assert_has(
        &user.run(&format!("join {room} --guest")).fail(),
        "rated games need an account; run `boardwire register`",
    );
}
