//! A snake's secret move is acknowledged before it is stored, so a crash can lose it.

use std::time::Instant;

use boardwire_tests::PATIENCE;
use serde_json::json;

use crate::support::{Run, User};

/// Ada has chosen `up` for the first step when the server is killed. Returns her, Bob's token and their room.
fn crash_after_choosing(user: &mut User, clock: &str) -> (Run, String, String) {
    let mut ada = user.run(&format!("host snake --seat x --clock {clock}"));
    let room = ada.read_after("Invite code: ");
    let mut bob = user.server.guest("Bob");
    bob.ask(json!({"type": "join", "room": room}));
    ada.type_lines("up\n");
    // In real time nobody is told of a choice, but another connection of hers can see it.
    let mut her_own = user.server.resume(&user.token_in("guest-1.json"));
    let began = Instant::now();
    while her_own.ask(json!({"type": "watch", "room": room}))["pending"] != "up" {
        assert!(began.elapsed() < PATIENCE, "her move never arrived");
    }
    // Once Ada has heard this, she has had her move acknowledged too.
    bob.act(json!({"type": "chat", "room": room, "text": "ready"}));
    ada.read_after("<Bob> ready");
    user.server.restart();
    ada.read_after("Connected again.");
    (ada, bob.token(), room)
}

#[test]
fn a_lost_move_is_sent_again_without_using_up_a_line() {
    let mut user = User::new();
    let (mut ada, bob, room) = crash_after_choosing(&mut user, "60s");
    ada.type_lines("right\n");
    user.server.resume(&bob).act(json!({"type": "move", "room": room, "turn": 0, "move": "down"}));
    assert_eq!(ada.read_after("Ada (X) played "), "up.");
}

#[test]
fn in_real_time_the_player_is_asked_again_since_the_move_restarts_the_game() {
    let mut user = User::new();
    let (mut ada, bob, room) = crash_after_choosing(&mut user, "tick:2000");
    ada.read_after("Your move");
    ada.type_lines("right\n");
    user.server.resume(&bob).act(json!({"type": "move", "room": room, "turn": 0, "move": "down"}));
    assert_eq!(ada.read_after("Ada (X) played "), "right.");
}
