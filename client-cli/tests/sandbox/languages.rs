//! JavaScript and Python as people write and save them, and what they are told of their mistakes.

use std::fs;

use boardwire_games::GameKind;
use boardwire_sandbox::Language;

use crate::{BotFolder, FIRST_JS, FIRST_PY, Match, assert_has, bot_that};

#[test]
fn the_starters_play_every_game() {
    for &game in GameKind::ALL {
        let bot_folder = BotFolder::new("js", Language::JavaScript.starter(game).unwrap());
        fs::write(bot_folder.file("other.py"), Language::Python.starter(game).unwrap()).unwrap();
        Match::of(bot_folder.arena(game.id(), "other.py", "--games 2 --move-time-b 20s")).log();
    }
}

#[test]
fn the_examples_are_both_programs_and_sandboxed_bots() {
    BotFolder::new("js", include_str!("../../../examples/bot.js")).play("").log();
    BotFolder::new("py", include_str!("../../../examples/bot.py")).play("").log();
}

#[test]
fn printing_goes_to_the_log_and_data_lasts_for_one_game() {
    let javascript = "let turns = 0; console.log('hi');
        function move(state) { console.log('up', ++turns, [state.time_ms], '\\x1b[2Jé'); return state.legal_moves[0] }";
    let python = "turns = []; print('hi')\ndef move(state):
        turns.append(1); print('up', len(turns), [state['time_ms']], '\\x1b[2Jé'); return state['legal_moves'][0]";
    for bot_folder in [BotFolder::new("js", javascript), BotFolder::new("py", python)] {
        let log = bot_folder.play("--games 2").log();
        assert_has(&log, "game 1, turn 0, A | hi\ngame 1, turn 0, A | up 1 [20000] [2Jé\ngame 1, turn 2, A | up 2 ");
        assert_has(&log, "game 2, turn 1, A | up 1 ");
    }
    let raw = bot_that("py", "import os; os.write(1, b'raw\\n')");
    assert_has(&raw.play("").log(), "turn 0, A | raw\n");
}

#[test]
fn move_is_found_however_it_is_declared() {
    let first = "(state) => state.legal_moves[0]";
    for code in [
        format!("export {FIRST_JS}"),
        format!("export default {first}"),
        format!("{FIRST_JS} export const name = 'mine' // no line break"),
        format!("{FIRST_JS} module.exports = {{ move }};"),
        format!("module.exports = {first}"),
        format!("exports.move = {first}"),
        format!("#!/usr/bin/env node\nconst move = async {first}"),
        format!("// nothing to export\nundeclared = 1; {FIRST_JS}"),
    ] {
        BotFolder::new("js", code).play("").log();
    }
}

#[test]
fn source_is_read_however_it_was_saved() {
    let sources = [
        ("JS", "// é\nfunction move(state) {\n\tnope();\n}\n", "line 3: ReferenceError: nope is not defined"),
        ("py", "# é\ndef move(state):\n\tnope()\n", "line 3: NameError: name 'nope' is not defined"),
    ];
    for (extension, source, cause) in sources {
        let windows = format!("\u{FEFF}{}", source.replace('\n', "\r\n"));
        let utf_16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let latin_1 = source.chars().map(|c| c as u8).collect();
        for saved in [windows.into_bytes(), source.replace('\n', "\r").into_bytes(), utf_16, latin_1] {
            assert_eq!(BotFolder::new(extension, saved).play("").cause(), cause);
        }
    }
}

#[test]
fn code_that_does_not_load_is_refused_with_its_line() {
    for (extension, code, complaint) in [
        ("js", "function move(state) {\n  return 1 +;\n}", "bot.js: line 2: SyntaxError"),
        ("js", "export function move(state) {\n\n  let let;\n}", "bot.js: line 3: SyntaxError"),
        ("js", "function mvoe() {}", "there is no function named move"),
        ("js", "\nconst fs = require('fs')", "line 2: Error: a bot is one file, and cannot require fs"),
        ("js", "import * as os from 'qjs:os'", "a bot is one file, and cannot import"),
        ("py", "def move(state):\n  return 1 +\n", "bot.py: line 2: SyntaxError"),
        ("py", "def move(state):\n  x = 1\n    y = 2\n", "line 3: IndentationError: unexpected indent"),
        ("py", "move = 3", "there is no function named move"),
        ("py", "\nimport pip", "line 2: ModuleNotFoundError: No module named 'pip' (a bot is one file"),
        ("js", "console.log('one\\ntwo'); oops", "It printed:\n  | one\n  | two"),
        ("py", "print('one'); oops", "It printed:\n  | one\n"),
        ("py", "\0\0", "the file is not plain text"),
    ] {
        assert_has(&BotFolder::new(extension, code).refusal(), complaint);
    }
}

#[test]
fn a_mistake_on_a_turn_is_explained() {
    for (extension, body, cause) in [
        ("js", "state.nothing.here", "line 2: TypeError"),
        ("js", "JSON.parse('{')", "line 2: SyntaxError"),
        ("js", "throw 'oops'", "oops"),
        ("js", "return", "move returned nothing"),
        ("js", "return new Promise(() => {})", "a promise that nothing will settle"),
        ("js", "return [1, 1]", r#"it answered `[1,1]`, which is not a move: a legal answer is {"row":0,"col":0}"#),
        ("js", "return {row: 9, col: 9}", "which is not one of legal_moves"),
        ("js", "setTimeout(() => {}, 1)", "setTimeout is not defined (a bot has no timers"),
        ("py", "exit()", "line 2: SystemExit (a bot must return from move"),
        ("py", "import threading; threading.Timer(1, int).start()", "(a bot has one thread"),
        ("py", "import signal, time; signal.alarm(1); time.sleep(9)", "line 2: TimeoutError: an alarm rang"),
        ("py", "import signal; signal.setitimer(signal.ITIMER_PROF, 0.01)\nwhile True: pass", "an alarm rang"),
        ("py", "import json; json.loads('{')", "line 2: JSONDecodeError"),
        ("py", "input()", "line 2: EOFError"),
        ("py", "raise SystemExit", "a bot must return from move"),
        ("py", "import os; os._exit(7)", "it ended without answering (exit status: 7)"),
        ("py", "return", "move returned nothing"),
        ("py", "return {1}", "it answered `{1}`, which is not a move"),
    ] {
        assert_has(bot_that(extension, body).play("").cause(), cause);
    }
}

#[test]
fn python_has_its_standard_library() {
    let modules = "array, bisect, collections, copy, dataclasses, datetime, decimal, enum, fractions, functools, \
        hashlib, heapq, itertools, json, logging, math, random, re, statistics, time, traceback, typing, uuid";
    let code = format!("import {modules}\n@dataclasses.dataclass\nclass Node:\n  depth: 'int'\n{FIRST_PY}");
    assert_eq!(BotFolder::new("py", code).play("").log(), "");
}

#[test]
fn python_can_sleep_and_be_woken_by_an_alarm_that_ends_with_its_turn() {
    let body = "import select, signal, time
signal.signal(signal.SIGALRM, lambda *_: 1 / 0)
print('left', sum(signal.setitimer(timer, 60)[0] for timer in (signal.ITIMER_REAL, signal.ITIMER_PROF)))
time.sleep(0.001); select.select([], [], [], 0.001)
try:
  signal.setitimer(signal.ITIMER_REAL, 0.01)
  while True: pass
except ZeroDivisionError: signal.alarm(60)";
    assert_has(&bot_that("py", body).play("").log(), "turn 2, A | left 0.0\n");
}

#[test]
fn javascript_has_a_whole_console_and_can_copy_a_board() {
    let body = "if (state.turn) return state.legal_moves[0];
        console.assert(true, 'unseen'); console.assert(false, '%d of %s', 1, 'two', [3]);
        console.group('search'); console.count(); console.count(); console.groupEnd(); console.trace('here');
        console.time('t'); console.timeEnd('t');
        const old = { rows: [[1]], seen: new Set([2]), bits: new Int8Array([3]) }; old.self = old;
        const copy = structuredClone(old); old.rows[0][0] = old.bits[0] = 0; old.seen.clear();
        console.log(copy.rows, copy.seen, copy.bits[0], copy.self === copy)";
    let log = bot_that("js", body).play("").log().replace("game 1, turn 0, A | ", "");
    let start = "Assertion failed: 1 of two [3]\nsearch\n  default: 1\n  default: 2\nTrace: here\n  at move (bot.js:4";
    assert!(log.starts_with(start) && log.ends_with("ms\n[[1]] [2] 3 true\n"), "{log}");
}
