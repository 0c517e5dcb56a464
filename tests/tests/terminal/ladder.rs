//! The commands of `boardwire bots` for the ladder.

use std::fs;

use boardwire_tests::{Server, assert_includes, wait_until};

use crate::hosted_bots::{FIRST_FREE, THROWS, ada, push};
use crate::support::{User, assert_has};

#[test]
fn a_bot_is_entered_and_its_next_version_is_found_better() {
    let user = ada();
    assert_has(&user.run("bots ladder tictactoe --guest").finish(), "No one has entered a bot yet.");
    push(&user, "mine", THROWS);
    assert_has(&user.run("bots enter mine").finish(), "Ada/mine is now on the tictactoe ladder, with version 1");
    assert_has(&user.run("bots enter mine").finish(), "was already on");
    assert_has(&user.run("bots list").finish(), "on the ladder");
    assert_has(&user.run("bots versions mine --wait").finish(), "Version 1 against");

    user.run_programs("bots starter tictactoe better.js", &[]).finish();
    let pushed = push(&user, "mine", &fs::read_to_string(user.file("better.js")).unwrap());
    assert_has(&pushed, "Saved version 2 of Ada/mine. It is being placed on the ladder.");
    assert_has(&user.run("bots versions mine --wait").finish(), "Version 2 against");
    wait_until(|| user.run("bots versions mine").finish().contains("Version 2 is better than version 1: +"));
    let versions = user.run("bots versions mine --json").json();
    assert_includes!(versions["versions"][0]["comparisons"][0], {"version": 1});
    let table = user.run("bots ladder tic-tac-toe").finish();
    ["Tic-tac-toe ladder", "* 5  Ada/mine", "built in"].iter().for_each(|phrase| assert_has(&table, phrase));
    let ladder = user.run("bots ladder tictactoe --json").json();
    assert_includes!(ladder["entries"][4], {"name": "Ada/mine", "version": 1});

    assert_has(&user.run("bots withdraw mine").finish(), "Ada/mine is off the ladder.");
    assert!(!user.run("bots ladder tictactoe").finish().contains("Ada/mine"));
}

#[test]
fn a_lost_game_shows_its_log_and_can_be_replayed() {
    let user = ada();
    push(&user, "mine", THROWS);
    user.run("bots enter mine").finish();
    // A bot that loses every game is soon left alone, so none of its games is dropped from under the test.
    wait_until(|| user.run("bots versions mine --json").json()["versions"][0]["entry"]["status"] == "settled");
    assert_has(&user.run("bots losses mine").finish(), "the bot crashed");
    let id = user.run("bots losses mine --json").json()["games"][0]["id"].take();
    let log = user.run_programs(&format!("bots losses mine {id} --save lost.json"), &[]).finish();
    ["line 2: ReferenceError", "forfeited"].iter().for_each(|phrase| assert_has(&log, phrase));
    assert_has(&user.run_programs("replay lost.json", &[]).finish(), "Ada/mine (bot v1)");

    push(&user, "other", FIRST_FREE);
    for (args, cause) in [
        ("versions other", "Ada/other is not on the ladder; `boardwire bots enter other` enters it"),
        ("versions mine --version 7", "is not on the ladder, which has 1"),
        (&format!("losses other {id}"), "Ada/other did not play game"),
        ("ladder chess", "has no game chess"),
        ("enter mine --guest", "this needs an account"),
    ] {
        assert_has(&user.run(&format!("bots {args}")).fail(), cause);
    }
}

#[test]
fn a_ladder_that_is_turned_off_says_so() {
    let user = User::of(Server::with_line("--ladder-share 0"));
    user.register("Ada");
    push(&user, "mine", FIRST_FREE);
    assert_has(&user.run("bots enter mine").fail(), "off");
    assert_has(&user.run("bots ladder tictactoe").finish(), "The ladder is turned off on this server");
}
