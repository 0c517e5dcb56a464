//! `boardwire bots`.

use std::fs;

use boardwire_tests::assert_includes;

use crate::support::{User, assert_has};

pub(crate) const FIRST_FREE: &str =
    "function move(state) { console.log('\\x1b[2Jthinking', state.turn); return state.legal_moves[0]; }";
pub(crate) const THROWS: &str = "function move(state) {\n  return nowhere;\n}";

/// Pushes a tic-tac-toe bot, and returns the output.
pub(crate) fn push(user: &User, title: &str, code: &str) -> String {
    fs::write(user.file(&format!("{title}.js")), code).unwrap();
    user.run_programs(&format!("bots push {title}.js --game tictactoe"), &[]).finish()
}

pub(crate) fn ada() -> User {
    let user = User::new();
    user.register("Ada");
    user
}

#[test]
fn a_bot_is_pushed_in_versions_pulled_and_removed() {
    let user = ada();
    user.run_programs("bots starter tictactoe mine.c", &[]).finish();
    assert_has(&fs::read_to_string(user.file("mine.c")).unwrap(), "int main");
    user.run_programs("bots starter tictactoe mine.js", &[]).finish();
    let starter = fs::read_to_string(user.file("mine.js")).unwrap();
    assert_has(&push(&user, "mine", &starter), "Created Ada/mine for tictactoe.");
    assert_has(&push(&user, "mine", &starter), "already has this code, as version 1.");
    let as_powershell_saves: Vec<u8> =
        format!("\u{FEFF}{FIRST_FREE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(user.file("Next.JS"), as_powershell_saves).unwrap();
    let pushed = user.run_programs("bots push Next.JS --title MINE --description Quick", &[]).finish();
    assert_has(&pushed, "Saved version 2 of Ada/mine.");
    assert_includes!(user.run("bots list --json").json()["bots"][0], {"description": "Quick"});
    assert_eq!(user.run("bots pull mine").finish().trim(), FIRST_FREE);
    assert_eq!(user.run("bots pull Ada/mine --version 1").finish(), starter);

    assert_has(&user.run("bots queue mine --casual --clock 5s").finish(), "in the queue: 5 s a move, casual");
    let list = user.run("bots list").finish();
    ["mine   tictactoe  JavaScript        2", "queued: 5 s a move"].iter().for_each(|phrase| assert_has(&list, phrase));
    user.run("bots unqueue mine").finish();
    assert_has(&user.run("bots list").finish(), "idle");
    user.run("bots remove mine").finish();
    assert_has(&user.run("bots list").finish(), "You have no bots yet.");
}

#[test]
fn a_trial_shows_the_log_as_text_and_a_failure_with_its_line() {
    let user = ada();
    push(&user, "mine", FIRST_FREE);
    let output = user.run_programs("bots try mine --seat o --level hard --save game.json", &[]).finish();
    for phrase in ["Ada/mine, version 1, played O.\nturn 1: ", "  | [2Jthinking 1\n", "hard wins with a line"] {
        assert_has(&output, phrase);
    }
    assert_has(&user.run_programs("analyze game.json", &[]).finish(), "X is hard. O is Ada/mine.");
    push(&user, "mine", THROWS);
    let mut failing = user.run("bots try mine --seat x");
    assert_has(&failing.read_after("It failed on turn 0: "), "line 2: ReferenceError");
    assert_has(&failing.fail(), "the bot failed");
}

#[test]
fn the_owner_plays_a_bot_and_sees_its_version_and_why_it_forfeited() {
    let user = ada();
    push(&user, "mine", THROWS);
    let output = user.run_with_input("bots play mine --seat x", "b2\n").finish();
    ["O is Ada/mine (bot v1)", "the bot crashed"].iter().for_each(|phrase| assert_has(&output, phrase));
    assert_has(&user.run("bots logs mine").finish(), "failed on turn 1: line 2: ReferenceError");
    let room = user.run("bots logs mine --json").json()["games"][0]["room"].as_str().unwrap().to_owned();
    assert_has(&user.run(&format!("bots logs mine {room}")).finish(), "Ada/mine, version 1, played O.");
    assert_has(&user.run_with_input(&format!("replay {room}"), "end\n").finish(), "(the bot crashed).");
}

#[test]
fn what_cannot_be_done_names_the_cause() {
    let user = ada();
    push(&user, "mine", FIRST_FREE);
    fs::write(user.file("bad.js"), "function move(state) {\n  return )\n}").unwrap();
    fs::write(user.file("big.js"), " ".repeat(300_000)).unwrap();
    for (args, cause) in [
        ("list --guest", "this needs an account"),
        ("push bad.js", "bad is a new bot, so give its --game"),
        ("push bad.js --title mine", "bad.js was not saved: line 2: SyntaxError"),
        ("push mine.js --game snake", "Ada/mine plays tictactoe"),
        ("push big.js --game snake", "at most 256 KiB"),
        ("push bot.rb", "ends in .js, .py or .wasm"),
        ("push missing.py", "cannot read missing.py"),
        ("starter snake mine.js", "cannot write mine.js"),
        ("starter snake new.wasm", "ends in .js, .py or .c"),
        ("remove other", "you have no bot other; yours are mine"),
        ("try mine --cpu 5s", "from 10ms to 1s"),
    ] {
        assert_has(&user.run_programs(&format!("bots {args}"), &[]).fail(), cause);
    }
}

#[test]
fn entering_a_bot_names_its_version_and_tries_it_at_the_limit() {
    let user = ada();
    let id = user.run("tournament create tictactoe Cup --format double --cpu 300ms --json").json()["id"].take();
    let enter = || user.run_programs(&format!("tournament enter {} one", id.as_str().unwrap()), &[]);
    push(&user, "one", "function move() { for (;;); }");
    fs::write(user.file("one.js"), FIRST_FREE).unwrap();
    let warnings = enter().warnings();
    assert_has(&warnings, "one.js differs from version 1");
    assert_has(&warnings, "it used more than its 300 ms of CPU time");

    push(&user, "one", FIRST_FREE);
    let output = enter().finish();
    assert_has(&output, "Entered Ada/one in Cup. Version 2 will play");
    assert_has(&output, "It played a whole game within the limit.");
}
