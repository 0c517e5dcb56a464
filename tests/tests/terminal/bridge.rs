//! `boardwire bot --exec`.

use std::fs;

use boardwire_tests::{Client, assert_includes, binary};
use serde_json::{Value, json};

use crate::programs::{
    JAVASCRIPT_EXAMPLE, PYTHON_EXAMPLE, SPAWN_CHILDREN, assert_gone, heard, mock_engine, spawned_pids,
};
use crate::support::{Run, User, assert_has};

/// Bob opens a room as seat 1, and the program joins it.
fn host(user: &User, mut create: Value, program: &str) -> (Client, Value, Run) {
    let mut bob = user.server.guest("Bob");
    (create["type"], create["seat"]) = ("create".into(), 1.into());
    let game = create["game"].as_str().unwrap().to_owned();
    let room = bob.ask(create)["room"].clone();
    let bot = user.run_programs(&format!("bot {game} --room {} --exec", room.as_str().unwrap()), &[program]);
    (bob, room, bot)
}

fn reply_in_the_corner(bob: &mut Client, room: &Value) {
    bob.take(json!({"type": "moved", "turn": 0}));
    bob.act(json!({"type": "move", "room": room, "turn": 1, "move": {"row": 0, "col": 0}}));
}

#[test]
fn the_example_bots_play_each_other_through_the_queue() {
    let user = User::new();
    for game in ["tictactoe", "snake"] {
        let args = format!("bot {game} --games 2 --protocol json --exec");
        for bot in [PYTHON_EXAMPLE, JAVASCRIPT_EXAMPLE].map(|program| user.run_programs(&args, &[program])) {
            assert_has(&bot.finish(), "Game 2 (");
        }
    }
}

#[test]
fn a_gomocup_engine_is_told_the_rule_and_the_clock_and_is_new_for_each_game() {
    let user = User::new();
    let engine = mock_engine("deaf no-about needs-time-left immortal");
    let bot = user.run_programs("bot renju --games 2 --move-time 2s --protocol gomocup --exec", &[&engine]);
    user.run("bot renju --games 2").finish();
    assert_eq!(bot.warnings(), "");
    let engines = heard(&user);
    assert_eq!(engines.len(), 2);
    for (_, commands) in &engines {
        assert_has(
            commands,
            "START 15\nINFO rule 4\nINFO timeout_match 300000\nINFO timeout_turn 2000\nINFO time_left ",
        );
    }
    assert_gone(engines.iter().map(|&(pid, _)| pid));
}

#[test]
fn our_own_gomocup_engine_plays_through_the_bridge() {
    let (user, engine) = (User::new(), binary("pbrain-boardwire"));
    let args = "bot gomoku-standard --games 2 --move-time 20ms --protocol gomocup --exec";
    let bot = user.run_programs(args, &[engine.to_str().unwrap()]);
    let opponent = user.run("bot gomoku-standard --level easy --games 2").finish();
    assert_eq!(opponent.matches("with a line from").count(), 2, "{opponent}");
    assert_eq!(bot.warnings(), "");
}

#[test]
fn a_program_that_crashes_resigns_with_its_stderr() {
    let user = User::new();
    let program =
        format!(r#"{SPAWN_CHILDREN}; read line; echo '{{"row":1,"col":1}}'; read line; echo oops >&2; exit 3"#);
    let (mut bob, room, bot) = host(&user, json!({"game": "tictactoe"}), &program);
    reply_in_the_corner(&mut bob, &room);
    assert_includes!(bob.take(json!({"type": "ended"})), {"result": {"winner": 1, "reason": "resigned"}});
    let report = "failed on turn 2: it ended without answering (exit status: 3). Its stderr ended with:\n  | oops\n";
    assert_has(&bot.fail(), report);
    assert_gone(spawned_pids(&user));
}

#[test]
fn a_program_that_runs_out_of_time_is_reported_and_ended() {
    let user = User::new();
    let program = format!(r#"{SPAWN_CHILDREN}; read line; echo thinking >&2; echo '{{"row":1,"col":1}}'; wait"#);
    let (mut bob, room, bot) = host(&user, json!({"game": "tictactoe", "clock": {"per_move_ms": 500}}), &program);
    reply_in_the_corner(&mut bob, &room);
    assert_has(&bot.fail(), "failed on turn 2: it did not answer in time. Its stderr ended with:\n  | thinking\n");
    assert_gone(spawned_pids(&user));
}

#[test]
fn in_real_time_a_late_answer_is_dropped_and_the_program_is_asked_again() {
    let user = User::new();
    // The late answer would turn back into the neck.
    let program =
        "read line; echo up; read line; until [ -e go ]; do sleep 0.01; done; echo down; read line; echo $line >again";
    // On this map both snakes have ten clear steps ahead.
    let create = json!({"game": "snake", "seed": 10, "clock": {"tick_ms": 500}});
    let (mut bob, room, bot) = host(&user, create, program);
    bob.take(json!({"type": "state", "status": "playing"}));
    bob.act(json!({"type": "move", "room": room, "turn": 0, "move": "left"}));
    bob.take(json!({"type": "moved", "turn": 2}));
    fs::write(user.file("go"), "").unwrap();
    assert_has(&bot.fail(), "failed on turn 1: it did not answer in time.");
    let history = user.server.get(&format!("/api/records/{}", room.as_str().unwrap()))["history"].clone();
    assert!(history.as_array().unwrap().iter().all(|turn| turn[0] == "up"), "{history}");
    assert_has(&fs::read_to_string(user.file("again")).unwrap(), r#""dropped_turn":1}"#);
}

#[test]
fn a_program_that_always_fails_stops_queueing() {
    let user = User::new();
    let _opponent = user.run("bot tictactoe");
    assert_has(&user.run_programs("bot tictactoe --exec false", &[]).fail(), "failed in its last 3 games");
}

#[test]
fn a_command_that_cannot_run_is_refused_before_queueing() {
    assert_has(&User::new().run_programs("bot gomoku --exec ./missing", &[]).fail(), "cannot run `./missing`");
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_plays_from_the_sandbox_and_shows_its_log_and_its_error() {
    let user = User::new();
    let code =
        "function move({ turn, legal_moves }) {\n  console.log('hi');\n  return turn < 2 ? legal_moves[0] : nope;\n}";
    fs::write(user.file("mine.js"), code).unwrap();
    let bot = user.run_programs("bot tictactoe mine.js --games 1", &[]);
    user.run("bot tictactoe --games 1").finish();
    let complaint = bot.fail();
    assert_has(&complaint, " | hi\n");
    assert_has(&complaint, ": line 3: ReferenceError: nope is not defined.");

    fs::write(user.file("mine.py"), "\ndef move(:").unwrap();
    assert_has(&user.run_programs("bot snake mine.py", &[]).fail(), "mine.py: line 2: SyntaxError");
}
