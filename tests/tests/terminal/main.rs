//! Real `boardwire` processes, piped, against the real server.

mod accounts;
#[cfg(unix)]
mod arena;
mod arena_matches;
#[cfg(unix)]
mod bridge;
mod clubs;
mod game_files;
#[cfg(unix)]
mod hosted_bots;
#[cfg(unix)]
mod java;
#[cfg(unix)]
mod ladder;
mod listings;
mod load;
#[cfg(unix)]
mod load_faults;
mod logged_in;
mod lost_moves;
mod opening_rules_for_programs;
mod outages;
#[cfg(unix)]
mod programs;
mod proxy;
mod record_files;
mod support;
mod tls;
#[cfg(unix)]
mod tournaments;

use std::fs;

use boardwire_tests::assert_includes;
use serde_json::json;
use support::{Relay, User};

#[test]
fn two_copies_are_two_players_and_are_paired() {
    let user = User::new();
    let mut copies = ["play tictactoe"; 2].map(|args| user.run(args));
    // Whichever is O finds the top row's cells taken and goes on to the next line.
    copies.iter_mut().for_each(|copy| copy.type_lines("a1\nb1\nc1\na2\nb2\nc2\na3\nb3\nc3\n"));
    let outputs = copies.map(|copy| copy.finish());
    assert_eq!(outputs.iter().filter(|output| output.contains("You win with a line from c1 to a3.")).count(), 1);
    assert_eq!(outputs.iter().filter(|output| output.contains("Ada wins with a line from c1 to a3.")).count(), 1);
}

#[test]
fn friends_meet_by_link_chat_draw_and_rematch_before_a_spectator() {
    let user = User::new();
    let mut host = user.run("host gomoku --seat x --clock 3+1");
    let code = host.read_after("Invite code: ");
    let link = host.read_after("Link: ");
    assert_eq!(link, format!("http://{}/room/{code}", user.server.address()));
    let mut guest = user.run_without_server(&format!("join {link} --name 小明"));
    guest.read_after("X is Ada (guest). O is 小明 (you).");
    let mut spectator = user.run(&format!("watch {}", code.to_uppercase()));
    spectator.read_after("Gomoku, 3+1.");
    assert!(user.run(&format!("join {code}")).fail().contains(&format!("boardwire watch {code}")));

    host.type_lines("say good \x1b[2Jluck\nH8\r\ndraw\n9 9\nrematch\n");
    guest.type_lines("８，９\naccept\nrematch\nresign\n");
    guest.read_after("<Ada> good [2Jluck");
    guest.read_after("Draw by agreement.");
    assert!(spectator.finish().contains("小明 (O) played i8."));
    host.read_after("X is 小明 (guest). O is Ada (you).");
    assert!([host, guest].map(|player| player.finish()).iter().all(|output| output.contains("The game was aborted.")));
}

#[test]
fn bots_play_each_other_in_every_game() {
    let user = User::new();
    let games = ["tictactoe", "gomoku", "gomoku-standard", "renju", "snake", "snake-wide", "snake --clock tick:50"];
    for game in games {
        let bots = ["easy", "medium"].map(|level| user.run(&format!("bot {game} --level {level} --games 2")));
        for output in bots.map(|bot| bot.finish()) {
            let results: Vec<&str> = output.lines().filter(|line| line.starts_with("Game ")).collect();
            assert_eq!(results.len(), 2, "{output}");
            assert!(
                results.iter().all(|result| ["line", "full", "crashed"].iter().any(|end| result.contains(end))),
                "{output}"
            );
        }
    }
}

#[test]
fn a_bot_joins_a_room_declines_a_draw_and_asks_for_a_rematch() {
    let user = User::new();
    let mut host = user.run("host gomoku --seat x");
    let bot = user.run(&format!("bot gomoku --level easy --games 2 --room {}", host.read_after("Invite code: ")));
    host.type_lines("h8\ndraw\n");
    host.read_after("No draw");
    host.type_lines("resign\nrematch\n");
    assert!(host.finish().contains("X is Bot (easy) (bot). O is Ada (you)."));
    assert!(bot.finish().contains("won as O against Ada"));
}

#[test]
fn the_end_of_input_resigns_so_that_nobody_is_left_waiting() {
    let user = User::new();
    let (mut ada, mut bob, room) = user.play_against_socket("");
    ada.type_lines("b2\n");
    bob.take(json!({"type": "moved"}));
    bob.act(json!({"type": "move", "room": room, "turn": 1, "move": {"row": 0, "col": 0}}));
    assert!(ada.finish().contains("Bob wins: you resigned."));
    assert_includes!(bob.take(json!({"type": "ended"})), {"result": {"winner": 1, "reason": "resigned"}});
    bob.act(json!({"type": "offer", "room": room, "offer": "rematch"}));
    bob.take(json!({"type": "declined", "offer": "rematch"}));
}

#[test]
fn a_joiner_whose_host_is_away_is_told_how_to_leave() {
    let user = User::new();
    let mut host = user.server.guest("Bob");
    let room = host.ask(json!({"type": "create", "game": "gomoku"}))["room"].as_str().unwrap().to_owned();
    let mut spectator = user.server.guest("Eve");
    spectator.ask(json!({"type": "watch", "room": room}));
    drop(host);
    spectator.take(json!({"type": "presence", "connected": false}));
    let mut joiner = user.run(&format!("join {room}"));
    assert_eq!(joiner.read_after("Bob is away. "), "The game starts if they return. Type quit to leave.");
}

#[test]
fn a_killed_copy_returns_to_its_own_game() {
    let user = User::new();
    let mut idle = user.run("play tictactoe --clock 1+0");
    idle.read_after("Waiting for an opponent");
    let (mut ada, mut bob, room) = user.play_against_socket("");
    ada.type_lines("b2\n");
    bob.take(json!({"type": "moved"}));
    drop((idle, ada));

    user.run("play tictactoe --name Eve").read_after("Waiting for an opponent");
    user.run("play gomoku").read_after("Waiting for an opponent");
    let mut ada = user.run("play tictactoe");
    ada.read_after("Back in your game.");
    ada.type_lines("c3\n");
    bob.act(json!({"type": "move", "room": room, "turn": 1, "move": {"row": 0, "col": 0}}));
    assert_includes!(bob.take(json!({"type": "moved", "turn": 2})), {"moves": [{"row": 2, "col": 2}, null]});

    drop(ada);
    bob.act(json!({"type": "resign", "room": room}));
    user.run("play tictactoe").read_after("Your last game is over. You win: Bob resigned.");
}

#[test]
fn a_saved_player_is_private_and_a_spoilt_one_does_no_harm() {
    let user = User::new();
    let code = user.run("host snake").read_after("Invite code: ");
    assert_eq!(user.run("host snake").read_after("Invite code: "), code);
    let file = user.saved_file("guest-1.json");
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o777, 0o600);

    let mut stale: serde_json::Value = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
    stale["token"] = "forgotten".into();
    for contents in [stale.to_string().into_bytes(), b"{\"token\":\xFF".into()] {
        fs::write(&file, contents).unwrap();
        let fresh = user.run("host snake").read_after("Invite code: ");
        assert!(fresh != code && fs::read_to_string(&file).unwrap().contains(&fresh));
    }
}

#[test]
fn a_move_lost_on_a_silent_connection_is_sent_again() {
    let user = User::new();
    let relay = Relay::to(user.server.address());
    let (mut ada, mut bob, _) = user.play_against_socket(&format!("--server {}", relay.address));
    relay.silence_open_connections();
    ada.type_lines("b2\n");
    ada.read_after("the server stopped answering");
    assert_includes!(bob.take(json!({"type": "moved"})), {"moves": [{"row": 1, "col": 1}, null]});
}

#[test]
fn a_game_and_a_ticket_outlive_the_server() {
    let mut user = User::new();
    let mut seeker = user.run("play snake");
    seeker.read_after("Waiting for an opponent");
    let mut player = user.run("play gomoku --bot easy --seat x");
    player.read_after("Your move");
    user.server.kill();
    player.type_lines("h8\n");
    player.read_after("Connection lost");
    user.server.restart();

    player.read_after("(O) played");
    let mut bob = user.server.guest("Bob");
    bob.send(json!({"type": "queue", "game": "snake"}));
    seeker.read_after("Bob (guest)");
}

#[test]
fn a_server_that_is_not_there_gets_one_line() {
    let mut user = User::new();
    user.server.kill();
    let complaint = user.run("play gomoku").fail();
    assert!(complaint.lines().count() == 1 && complaint.contains("Start one with `boardwire-server`"), "{complaint}");
}

#[test]
fn an_empty_variable_counts_as_unset() {
    let empty = [("BOARDWIRE_SERVER", ""), ("BOARDWIRE_NAME", "")];
    let output = User::new().run_with_variables("local tictactoe --bot easy", &empty).finish();
    assert!(output.contains("X is Ada (you)."), "{output}");
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    let user = User::new();
    for shell in ["bash", "zsh", "fish"] {
        let script = user.run(&format!("completions {shell}")).finish();
        assert!(script.contains("tournament") && script.contains("verify-records"), "{shell}");
    }
}
