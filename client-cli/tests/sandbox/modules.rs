//! WebAssembly bots, which here play snake.

use crate::{BotFolder, Match, assert_has};

/// On each turn it runs `body`, and then goes up.
pub(crate) fn module_that(body: &str) -> BotFolder {
    let wasi = |name, parameters| format!(r#"(import "wasi_snapshot_preview1" "{name}" (func ${name} {parameters}))"#);
    let four = "(param i32 i32 i32 i32) (result i32)";
    let imports = [
        wasi("fd_read", four),
        wasi("fd_write", four),
        wasi("poll_oneoff", four),
        wasi("args_sizes_get", "(param i32 i32) (result i32)"),
        wasi("args_get", "(param i32 i32) (result i32)"),
        wasi("proc_exit", "(param i32)"),
        wasi("path_open", "(param i32 i32 i32 i32 i32 i64 i64 i32 i32) (result i32)"),
        wasi("sock_accept", "(param i32 i32 i32) (result i32)"),
    ]
    .concat();
    let text = format!(
        r#"(module {imports} (memory (export "memory") 1)
        ;; Two iovecs: a buffer for the line, and the answer.
        (data (i32.const 0) "\00\10\00\00\00\80\00\00" "\10\00\00\00\03\00\00\00" "up\n")
        (func $say (param i32) (drop (call $fd_write (local.get 0) (i32.const 8) (i32.const 1) (i32.const 32))))
        (func $recurse (call $recurse))
        (func (export "_start") (loop $turns
            (drop (call $fd_read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 32)))
            {body}
            (call $say (i32.const 1))
            (br $turns))))"#
    );
    BotFolder::new("wasm", text)
}

fn play(body: &str, options: &str) -> Match {
    Match::of(module_that(body).arena("snake", "easy", options))
}

#[test]
fn a_module_answers_on_stdout_and_logs_on_stderr() {
    assert_has(&play("(call $say (i32.const 2))", "").log(), "game 1, turn 0, A | up\n");
}

#[test]
fn a_module_has_its_name_as_its_one_argument() {
    let print_each = "(drop (call $args_sizes_get (i32.const 72) (i32.const 68)))
        (drop (call $args_get (i32.const 64) (i32.const 128)))
        (drop (call $fd_write (i32.const 2) (i32.const 64) (i32.load (i32.const 72)) (i32.const 32)))";
    assert_has(&play(print_each, "").log(), "game 1, turn 0, A | bot.wasm\n");
}

#[test]
fn a_module_is_held_to_each_limit() {
    let sleep = "(i64.store (i32.const 88) (i64.const 600_000_000_000))
        (drop (call $poll_oneoff (i32.const 64) (i32.const 128) (i32.const 1) (i32.const 32)))";
    assert_eq!(play("(loop br 0)", "--move-time 100ms").cause(), "it used more than its 100 ms of CPU time");
    assert_eq!(play(sleep, "--move-time 100ms").cause(), "it slept or waited for more than 1100 ms");
    play("(drop (memory.grow (i32.sub (i32.const 2048) (memory.size))))", "").log();
    for (body, cause) in [
        ("(drop (memory.grow (i32.const 2048)))", "it needed more than 128 MiB of memory"),
        ("(call $recurse)", "its recursion went too deep"),
        ("(loop (call $say (i32.const 2)) (br 0))", "it printed more than 16 KiB in one turn"),
        ("(loop (call $say (i32.const 1)) (br 0))", "when none was asked for it printed `up`"),
    ] {
        assert_has(play(body, "").cause(), cause);
    }
}

#[test]
fn a_module_has_no_files_or_sockets() {
    let (small, large) = ("(i32.const 3) ", "(i64.const 0) ");
    let open = format!("$path_open {}{}{}", small.repeat(5), large.repeat(2), small.repeat(2));
    for (call, errno) in [(open, 8), (format!("$sock_accept {}", small.repeat(3)), 52)] {
        assert_has(play(&format!("(call $proc_exit (call {call}))"), "").cause(), &format!("with status {errno}:"));
    }
}

#[test]
fn a_mistake_in_a_module_is_explained() {
    for (body, cause) in [
        ("unreachable", "it aborted"),
        ("(br $turns)", "it read on without answering"),
        ("(i32.store (i32.const 12) (i32.const -1))", "a bad pointer"),
    ] {
        assert_has(play(body, "").cause(), cause);
    }
    for (code, complaint) in [
        ("int main() {}", "the file is not a WebAssembly module"),
        ("\0asm\x01\0\0\0\x01", "the module is not valid"),
        ("(module)", "must export _start and memory"),
        (r#"(module (import "env" "abort" (func)))"#, "the module imports env.abort"),
        (r#"(module (memory (export "memory") 2049) (func (export "_start")))"#, "more than 128 MiB"),
        (r#"(module (memory (export "memory") 1) (func (export "_start")))"#, "a bot must keep reading lines"),
    ] {
        assert_has(&BotFolder::new("wasm", code).refusal(), complaint);
    }
}
