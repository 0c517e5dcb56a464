//! Opening rules, takebacks, challenges, blocks and reports.

use boardwire_tests::{Server, assert_includes, wait_until};
use serde_json::json;

use crate::support::{User, assert_has};

#[test]
fn colours_change_hands_before_a_spectator_and_in_the_replay() {
    let user = User::new();
    let mut ada = user.run("host renju --opening-rule taraguchi10 --seat x");
    let room = ada.read_after("Invite code: ");
    let mut bob = user.run(&format!("join {room} --name Bob"));
    bob.read_after("Waiting for Ada to place stone 1.");
    let mut eve = user.run(&format!("watch {room} --name Eve --rows bottom"));
    eve.read_after("Renju with Taraguchi-10");
    ada.type_lines("h8\ni8\nk8\nc1\no15\npass\n");
    bob.type_lines("swap\nf8\noffer a1 b1 c1 d1 e1\na15\nf1 g1 h1 i1 j1\npass\n");
    ada.read_after("Bob swapped colours. You now play white (O).");
    bob.read_after("a15 is a mirror image");
    eve.read_after("Ada kept c15. Bob plays black (X), and Ada white (O).");
    for mut viewer in [ada, bob, eve] {
        viewer.read_after("Draw: both players passed.");
    }
    let replay = user.run_with_input(&format!("replay {room}"), "1\n5\n8\n").finish();
    ["Ada placed h8.\nBob swapped colours.", "Ada kept c1.", "Ada (O) passed."]
        .iter()
        .for_each(|it| assert_has(&replay, it));
}

#[test]
fn a_queue_keeps_its_rule_and_a_script_finds_it_in_the_menu() {
    let user = User::new();
    let mut ada = user.run("play gomoku --opening-rule swap2 --people-only");
    assert_eq!(ada.read_after("Waiting for an opponent: "), "Gomoku with Swap2, 5+2.");
    wait_until(|| user.server.get("/api/rooms")["queues"][0]["opening_rule"] == "swap2");
    let mut bob = user.run_with_input("--name Bob", "see who is waiting\n1\n");
    assert_has(&bob.read_after("1 in the queue"), "Gomoku with Swap2, 5+2");
    for player in [&mut ada, &mut bob] {
        player.read_after("Swap2: One player places three stones");
    }
}

#[test]
fn a_killed_copy_returns_to_the_step_that_is_awaited() {
    let user = User::new();
    let command = "play gomoku --opening-rule swap2 --bot easy --seat o";
    user.run(command).read_after("Take white.");
    let mut again = user.run_with_input(command, "black\n");
    again.read_after("Back in your game.");
    again.read_after("You took black. You now play black (X).");
    again.read_after("(O) played");
}

#[test]
fn the_servers_bot_grants_a_takeback_and_the_same_move_can_be_played_again() {
    let output = User::new().run_with_input("play gomoku --bot easy --seat x", "h8\ntakeback\nh8\n").finish();
    assert_has(&output, "Taken back. Move 1 is next.");
    assert_eq!(output.matches("Ada (X) played h8.").count(), 2, "{output}");
}

#[test]
fn a_script_accepts_a_takeback_with_its_next_line_or_else_declines() {
    let user = User::new();
    let mut ada = user.run("host tictactoe --seat x");
    let mut bob = user.run(&format!("join {} --name Bob", ada.read_after("Invite code: ")));
    ada.type_lines("a1\ntakeback\nb1\ntakeback\nb2\nb3\n");
    bob.type_lines("c1\naccept\nc1\nc2\n");
    ada.read_after("Taken back. Move 1 is next.");
    ada.read_after("there is no takeback");
    bob.read_after("Ada wins with a line from b1 to b3.");
}

#[test]
fn a_challenge_is_listed_declined_and_accepted() {
    let user = User::new();
    user.register("Ada");
    let bob = format!("--token {}", user.server.register("Bob"));
    assert_has(&user.run("challenge Nobody gomoku").fail(), "Nobody");
    assert_has(&user.run(&format!("invitations {bob}")).finish(), "You have no invitations.");

    let challenge = || {
        let mut ada = user.run("challenge bob gomoku --opening-rule swap2 --rated");
        ada.read_after("Waiting for Bob to accept.");
        let listed = user.run(&format!("invitations --json {bob}")).json();
        assert_includes!(listed, {"invitations": [{"opponent": {"name": "Ada"}, "rated": true}]});
        (ada, listed["invitations"][0]["room"].as_str().unwrap().to_owned())
    };
    let (mut ada, room) = challenge();
    assert_has(&user.run(&format!("decline {room}")).fail(), "you have no invitation");
    user.run(&format!("decline {room} {bob}")).finish();
    ada.read_after("Bob declined.");
    ada.finish();

    let (mut ada, _) = challenge();
    let mut accepting = user.run_with_input(&bob, "your invitations\n1\naccept\n");
    accepting.read_after("Ada challenges you: Gomoku with Swap2, 5+2, rated.");
    ada.read_after("Swap2: One player places three stones");
}

#[test]
fn players_are_blocked_and_reported_by_name_and_from_a_game() {
    let user = User::new();
    assert_has(&user.run("blocks").fail(), "boardwire register");
    user.register("Ada");
    let eve = format!("--token {}", user.server.register("小明"));
    assert_has(&user.run("block Nobody").fail(), "no account is named Nobody");
    assert_has(&user.run("block 小明").finish(), "Blocked 小明");
    user.run(&format!("challenge Ada gomoku {eve}")).fail();
    assert_has(&user.run("report 小明 rude challenges").finish(), "Reported 小明");
    assert_has(&user.run("unblock 小明").finish(), "Unblocked 小明.");

    let (mut ada, mut bob, room) = user.play_against_socket("");
    bob.act(json!({"type": "chat", "room": room, "text": "you are hopeless"}));
    ada.type_lines("report insults\nblock\n");
    let output = ada.finish();
    ["Reported Bob (guest)", "Blocked Bob (guest)"].iter().for_each(|phrase| assert_has(&output, phrase));
    assert_includes!(user.run("blocks --json").json(), {"players": [{"name": "Bob"}]});
    assert_has(&user.run("unblock bob").finish(), "Unblocked Bob (guest).");
}

#[test]
fn a_line_that_the_server_does_not_allow_is_explained_and_the_game_goes_on() {
    let user = User::of(Server::with_flags(&["--chat", "accounts"]));
    let (mut ada, mut bob, _) = user.play_against_socket("");
    ada.type_lines("say hello\nb2\n");
    assert_has(&ada.read_after("Not sent"), "account");
    bob.take(json!({"type": "moved"}));
}
