//! King of Bots classes. The tests that need a JDK run only with `--ignored`.

use std::fs;

use boardwire_tests::assert_includes;
use serde_json::json;

use crate::support::{User, assert_has};

/// It prints, and it counts on a static field that starts each move afresh.
const SUPPLIER: &str = r##"
public class Bot implements java.util.function.Supplier<Integer> {
    static int calls = 0;

    public Integer get() {
        try {
            String line = new java.util.Scanner(new java.io.File("input.txt")).next();
            System.out.println(1);
            if (++calls > 1) throw new IllegalStateException();
            return line.split("#")[1].equals("1") ? 2 : 0;
        } catch (java.io.IOException error) {
            throw new IllegalStateException(error);
        }
    }
}"##;

const OF_A_SITE: &str = r##"// package not.this.one;
package com.kob.botrunningsystem.utils;

class Helper {}

public class Bot implements com.kob.botrunningsystem.utils.BotInterface {
    @Override
    public Integer nextMove(String line) {
        return line.split("#")[1].equals("1") ? 2 : 0; // 向下或向上
    }
}"##;

#[test]
#[ignore = "needs a JDK"]
fn both_kinds_of_class_play_in_the_arena_and_on_a_server() {
    let user = User::new();
    fs::write(user.file("Bot.java"), SUPPLIER).unwrap();
    fs::write(user.file("handed-in.java"), format!("\u{FEFF}{}", OF_A_SITE.replace('\n', "\r\n"))).unwrap();
    let summary =
        user.run_programs("arena snake-wide Bot.java handed-in.java --games 2 --margin 20s --json", &[]).json();
    for game in summary["games"].as_array().unwrap() {
        assert_includes!(*game, {"faults": [], "result": {"reason": "collision"}});
        assert!(game["turn"].as_u64() > Some(1), "{game}");
    }

    let queue = json!({"type": "queue", "game": "snake-wide", "clock": {"per_move_ms": 20_000}});
    let mut bob = user.server.guest("Bob");
    bob.send(queue);
    let mut bot = user.run_programs("bot snake-wide Bot.java --games 1 --clock 20s", &[]);
    bot.read_after("Playing as");
    let room = bob.take(json!({"type": "committed"}))["room"].clone();
    bob.act(json!({"type": "resign", "room": room}));
    assert_has(&bot.warnings(), "Bot.java is not sandboxed");

    let names = fs::read_dir(user.file("")).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    assert_eq!(names.filter(|name| name.contains("-java-") || name == "input.txt").count(), 0);
}

#[test]
#[ignore = "needs a JDK"]
fn the_class_that_plays_is_found_among_others() {
    let user = User::new();
    let among_helpers = "class Oops extends RuntimeException {}
        class Search { int nextMove(int depth) { return 7; } }
        class Bot { Bot(int unused) {} static int nextMove(String line) { return 0; } }";
    let inheriting = "import java.util.*; import com.kob.utils.*;
        abstract class Base implements BotInterface { public Integer nextMove(String line) { return 2; } }
        class Bot extends Base {}";
    fs::write(user.file("a.java"), among_helpers).unwrap();
    fs::write(user.file("b.java"), inheriting).unwrap();
    let summary = user.run_programs("arena snake-wide a.java b.java --games 1 --margin 20s --json", &[]).json();
    assert_includes!(summary["games"][0], {"faults": []});
}

#[test]
#[ignore = "needs a JDK"]
fn a_class_that_cannot_play_says_why() {
    let user = User::new();
    let arena = |source: &str| {
        fs::write(user.file("Bot.java"), source).unwrap();
        user.run_programs("arena snake-wide Bot.java easy --games 1 --margin 20s", &[])
    };
    assert_has(&arena("class Bot {\n int x = y; }").fail(), "Bot.java: line 2: cannot find symbol");
    assert_has(&arena("class Bot extends Thread {}").fail(), "no class with nextMove(String)");
    let thrown =
        arena("class Bot {\n static int nextMove(String line) { return 1 / (line.length() * 0); } }").warnings();
    assert_has(&thrown, "ArithmeticException");
    assert_has(&thrown, "Bot.nextMove(Bot.java:2)");
    assert_has(&thrown, "Play.main(Play.java:");
}

#[test]
fn without_a_jdk_a_class_is_refused_before_any_game() {
    let user = User::new();
    fs::write(user.file("Bot.java"), SUPPLIER).unwrap();
    let args = format!("arena snake-wide {} easy", user.file("Bot.java").display());
    assert_has(&user.run_with_variables(&args, &[("PATH", "/nowhere")]).fail(), "needs a JDK");
}
