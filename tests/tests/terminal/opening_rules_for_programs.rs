//! Opening rules in the arena and the bridge.

use boardwire_tests::{assert_includes, binary};
use serde_json::{Value, json};

use crate::arena::{arena, each, saved};
use crate::programs::{JAVASCRIPT_EXAMPLE, heard, mock_engine};
use crate::support::{User, assert_has};

fn engine(habits: &str) -> String {
    format!("gomocup:{}", mock_engine(habits))
}

#[test]
fn engines_play_each_branch_of_swap2_and_games_are_kept_by_the_final_colours() {
    // The opener's three stones, the other's answer to them, and the opener's answer to five.
    for (answers, choices, opener_seat) in [
        ("7,7+8,7+9,9/SWAP", json!(["place", "take_black"]), 1),
        ("7,7+8,7+9,9/5,6", json!(["place", "take_white"]), 0),
        ("7,7+8,7+9,9/5,6+3,9/swap", json!(["place", "place", "take_black"]), 0),
        ("7,7+8,7+9,9/5,6+3,9/12,4", json!(["place", "place", "take_white"]), 1),
    ] {
        let (user, player) = (User::new(), engine(&format!("strict-info swap2={answers}")));
        let summary = arena(&user, "gomoku --opening-rule swap2 --games 2", [&player, &player]);
        assert_includes!(summary, {"opening_rule": "swap2", "wins": 1, "losses": 1, "games": [
            {"opener": "A", "a_seat": opener_seat, "faults": []}, {"opener": "B", "a_seat": 1 - opener_seat, "faults": []},
        ]});
        let game = &saved(&user, &summary)[0];
        let steps = game["opening_steps"].as_array().unwrap();
        assert_eq!(Value::from_iter(steps.iter().map(|step| step["choice"].clone())), choices);
        assert_includes!(steps[0], {"seat": opener_seat, "cells": [{"col": 7}, {"row": 7, "col": 8}, {"col": 9}]});
        assert_has(game["players"][opener_seat]["name"].as_str().unwrap(), "A: ");
        for (_, commands) in heard(&user) {
            let asked: Vec<_> =
                commands.lines().filter(|line| line.ends_with("BOARD") || line.starts_with("TURN")).collect();
            assert!(
                asked[0] == "SWAP2BOARD" && asked.iter().find(|&&line| line != asked[0]) == Some(&"BOARD"),
                "{commands}"
            );
        }
    }
}

#[test]
fn an_engine_that_refuses_bare_points_is_asked_again_with_their_owners() {
    let (user, player) = (User::new(), engine("needs-owners swap2=7,7+8,7+9,9/5,6+3,9/12,4"));
    let run = user.run_programs("arena gomoku --opening-rule swap2 --games 1 --margin 20s", &[&player, &player]);
    assert_eq!(run.warnings(), "");
    let commands: String = heard(&user).into_iter().map(|(_, commands)| commands).collect();
    assert_has(&commands, "SWAP2BOARD\n7,7,2\n8,7,1\n9,9,2\nDONE\n");
    assert_has(&commands, "SWAP2BOARD\n7,7,2\n8,7,1\n9,9,2\n5,6,1\n3,9,2\nDONE\n");
}

#[test]
fn a_player_that_does_not_know_the_rule_has_it_played_and_the_user_is_told_once() {
    let (swap2, taraguchi) = ("gomoku --opening-rule swap2", "renju --opening-rule taraguchi10");
    for (game, player) in [
        (swap2, engine("")),
        (swap2, engine("swap2=ERROR+no/ERROR+no/ERROR+no")),
        (swap2, format!("json:{JAVASCRIPT_EXAMPLE}")),
        (taraguchi, format!("gomocup:{}", binary("pbrain-boardwire").display())),
    ] {
        let user = User::new();
        let args = format!("arena {game} --games 2 --move-time 5ms --margin 20s medium");
        let warnings = user.run_programs(&args, &[&player]).warnings();
        assert!(warnings.lines().count() == 1 && warnings.contains("engine plays the opening for it"), "{warnings}");
    }
}

#[test]
fn a_bad_answer_to_swap2board_loses_the_game_with_its_cause() {
    for (answer, cause) in [("SWAP", "`SWAP`, but"), ("1,1+2,2+1,1", "b2"), ("1,1+2,2", "3"), ("hello", "SWAP2BOARD")] {
        let player = engine(&format!("swap2={answer}"));
        let summary = arena(&User::new(), "gomoku --opening-rule swap2 --games 1", [&player, "easy"]);
        assert_includes!(summary, {"losses": 1, "games": [{"result": {"reason": "forfeit"}}]});
        assert_has(each(&summary, "/faults/0/cause")[0].as_str().unwrap(), cause);
    }
}

#[test]
fn a_rule_that_does_not_suit_the_match_is_refused() {
    let user = User::new();
    for (args, cause) in [
        ("arena renju easy easy --opening-rule swap2", "the opening rule of renju is taraguchi10"),
        ("arena gomoku easy easy --opening-rule swap2 --random-stones 3", "cannot be used with"),
        ("bot snake --opening-rule swap2", "snake has no opening rules"),
    ] {
        assert_has(&user.run(args).fail(), cause);
    }
}

#[test]
fn bots_play_both_rules_on_a_server() {
    let (user, engine) = (User::new(), binary("pbrain-boardwire"));
    for (game, notices) in [("gomoku --opening-rule swap2", 0), ("renju --opening-rule taraguchi10", 1)] {
        let args = format!("bot {game} --games 2 --move-time 10ms --protocol gomocup --exec");
        let bot = user.run_programs(&args, &[engine.to_str().unwrap()]);
        let opponent = user.run(&format!("bot {game} --level easy --games 2")).finish();
        assert_eq!(opponent.matches("with a line from").count(), 2, "{opponent}");
        assert_eq!(bot.warnings().lines().count(), notices);
    }
}
