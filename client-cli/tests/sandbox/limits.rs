//! Time, memory, output and size.

use crate::{BotFolder, FIRST_JS, assert_has, bot_that};

#[test]
fn an_endless_loop_or_one_huge_built_in_call_runs_out_of_cpu() {
    for (extension, body) in [
        ("js", "for (;;) try { for (;;); } catch {}"),
        ("js", "'a'.repeat(4e6).indexOf('a'.repeat(2e6) + 'b')"),
        ("py", "while True: pass"),
        ("py", "sum(range(10**15))"),
    ] {
        let played = bot_that(extension, body).play("--move-time 100ms");
        assert_eq!(played.cause(), "it used more than its 100 ms of CPU time");
        assert_eq!(played.summary["games"][0]["result"]["reason"], "timeout");
    }
}

#[test]
fn each_turn_has_the_whole_budget_and_starting_has_its_own() {
    let javascript = "function burn(ms) { const end = performance.now() + ms; while (performance.now() < end); }
        burn(400); function move(state) { burn(120); return state.legal_moves[0] }";
    let python = "import time\ndef burn(s):\n end = time.process_time() + s\n while time.process_time() < end: pass
burn(0.4)\ndef move(state): burn(0.12); return state['legal_moves'][0]";
    for bot_folder in [BotFolder::new("js", javascript), BotFolder::new("py", python)] {
        let played = bot_folder.play("--move-time 250ms");
        assert!((100..=275).contains(&played.summary["players"][0]["mean_move_ms"].as_u64().unwrap()));
        played.log();
    }
}

#[test]
fn starting_cannot_take_for_ever() {
    assert_has(
        &BotFolder::new("js", "for (;;);").refusal(),
        "while starting, it used more than its 3000 ms of CPU time",
    );
}

#[test]
fn waiting_is_not_cpu_but_has_a_cap() {
    bot_that("py", "import time; time.sleep(0.25)").play("--move-time 100ms").log();
    for body in ["time.sleep(600)", "[os.close(n) for n in range(5)]; time.sleep(600)"] {
        let played = bot_that("py", &format!("import os, time; {body}")).play("--move-time 100ms");
        assert_eq!(played.cause(), "it slept or waited for more than 1100 ms");
    }
}

#[test]
fn a_bot_has_128_mib() {
    bot_that("js", "globalThis.kept ??= new Uint8Array(110 << 20)").play("").log();
    bot_that("py", "kept = bytes(110 << 20)").play("").log();
    for (extension, body) in [
        ("js", "new Uint8Array(150 << 20)"),
        ("js", "globalThis.all = []; for (;;) all.push(new Array(1000).fill(0))"),
        ("py", "bytes(150 << 20)"),
        ("py", "move.all = []\nwhile True: move.all.append([0] * 1000)"),
    ] {
        assert_has(bot_that(extension, body).play("").cause(), "it needed more than 128 MiB of memory");
    }
}

#[test]
fn deep_recursion_works_and_endless_recursion_is_explained() {
    bot_that("js", "const down = (n) => n && 1 + down(n - 1); down(1000)").play("").log();
    assert_has(bot_that("js", "move(state)").play("").cause(), "its recursion went too deep");
    assert_has(bot_that("py", "move(state)").play("").cause(), "line 2: RecursionError");
    // Nested iterators recurse in C, where Python does not count.
    let in_c = "chain = iter([1])\nfor _ in range(400_000): chain = map(abs, chain)\nnext(chain)";
    assert_has(&bot_that("py", in_c).play("").cause().to_lowercase(), "recursion");
}

#[test]
fn a_turn_has_16_kib_of_log() {
    for (extension, full, over, flood) in [
        ("js", "console.log('x'.repeat(16383))", "console.log('x'.repeat(16384))", "for (;;) console.log('x')"),
        ("py", "print('x' * 16383)", "print('x' * 16384)", "while True: print('x' * 99999)"),
    ] {
        assert_has(&bot_that(extension, full).play("").log(), &format!("turn 2, A | {}\n", "x".repeat(16383)));
        for body in [over, flood] {
            let played = bot_that(extension, body).play("");
            assert_eq!(played.cause(), "it printed more than 16 KiB in one turn");
            assert!(played.stderr.matches('x').count() <= 16384);
        }
    }
}

#[test]
fn a_bot_that_writes_its_own_reports_gains_nothing() {
    let flood = bot_that("py", "import os, __main__\nwhile True: os.write(__main__.reports, b'x' * 9999)");
    assert_eq!(flood.play("").cause(), "it wrote nonsense where its answers go");
    // A claim to be out of CPU would otherwise be recorded as a timeout.
    let forged = bot_that("py", "import __main__; __main__.fail('cpu', '\\x1b' + 'x' * 999)").play("");
    assert_eq!(forged.cause(), "x".repeat(399) + "…");
    assert_eq!(forged.summary["games"][0]["result"]["reason"], "forfeit");
}

#[test]
fn code_has_a_size_limit() {
    let padded = |length: usize| FIRST_JS.to_owned() + &" ".repeat(length - FIRST_JS.len());
    BotFolder::new("js", padded(256 << 10)).play("").log();
    assert_has(&BotFolder::new("js", padded((256 << 10) + 1)).refusal(), "a JavaScript bot may be at most 256 KiB");
    assert_has(&BotFolder::new("wasm", vec![0; (8 << 20) + 1]).refusal(), "a WebAssembly bot may be at most 8 MiB");
}
