//! A bot's process, seen from outside.

use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use tempfile::TempDir;

use crate::modules::module_that;
use crate::{BINARY, BotFolder, FIRST_JS, FIRST_PY, Match, assert_has, bot_that};

/// An opponent that says when it has been asked, and never answers.
const SILENT: &str = "json:read -r line; touch asked; read -r line";

struct Running(Child);

impl Running {
    fn start(mut command: Command) -> Running {
        Running(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
    }

    /// Its children that have confined themselves.
    fn bots(&self) -> Vec<String> {
        let threads = fs::read_dir(format!("/proc/{}/task", self.0.id())).unwrap().flatten();
        let children: String = threads.flat_map(|task| fs::read_to_string(task.path().join("children"))).collect();
        let is_bot = |pid: &&str| about(pid, "oom_score_adj") == "1000\n" && about(pid, "environ").is_empty();
        children.split_whitespace().filter(is_bot).map(String::from).collect()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

fn about(pid: &str, file: &str) -> String {
    fs::read_to_string(format!("/proc/{pid}/{file}")).unwrap_or_default()
}

/// A field of `stat`, numbered as in proc(5).
fn stat(pid: &str, field: usize) -> Option<String> {
    Some(about(pid, "stat").rsplit_once(") ")?.1.split(' ').nth(field - 3)?.into())
}

#[track_caller]
fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        match look() {
            Some(found) => return found,
            None => assert!(Instant::now() < deadline, "it never happened"),
        }
        thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn between_turns_a_bot_is_frozen_and_holds_nothing_but_its_pipes() {
    for bot_folder in [BotFolder::new("js", FIRST_JS), BotFolder::new("py", FIRST_PY), module_that("")] {
        let mut leaky = Command::new("sh");
        leaky.args(["-c", r#"exec "$0" "$@" 7>inherited"#, BINARY]);
        let arena = Running::start(bot_folder.arena_by(leaky, "snake", SILENT, ""));
        eventually(|| bot_folder.file("asked").exists().then_some(()));
        let [bot] = &arena.bots()[..] else { panic!("there is not one bot with an empty environment") };
        eventually(|| stat(bot, 3).filter(|state| state == "T"));
        for descriptor in fs::read_dir(format!("/proc/{bot}/fd")).unwrap() {
            assert_has(&fs::read_link(descriptor.unwrap().path()).unwrap().to_string_lossy(), "pipe:");
        }
        for line in ["Seccomp:\t2", "NoNewPrivs:\t1", "CapPrm:\t0000000000000000"] {
            assert_has(&about(bot, "status"), line);
        }
        let [ours, its] = ["self", bot].map(|pid| stat(pid, 19).unwrap().parse::<i32>().unwrap());
        assert_eq!(its, (ours + 10).min(19));
    }
}

#[test]
fn a_thinking_bot_dies_with_a_parent_that_is_killed() {
    for bot_folder in [bot_that("js", "for (;;);"), bot_that("py", "while True: pass"), module_that("(loop br 0)")] {
        let arena = Running::start(bot_folder.arena("snake", "easy", "--move-time 60s"));
        let is_thinking = |pid: &String| stat(pid, 14).is_some_and(|ticks| ticks.parse::<u32>().unwrap() > 25);
        let bot = eventually(|| arena.bots().into_iter().find(is_thinking));
        drop(arena);
        eventually(|| stat(&bot, 3).is_none_or(|state| state == "Z").then_some(()));
    }
}

#[test]
fn a_finished_game_leaves_no_process() {
    let bot_folder = BotFolder::new("js", FIRST_JS);
    let fails_twice = format!("json:mkdir 1 || mkdir 2 && exit; {}", &SILENT["json:".len()..]);
    let arena = Running::start(bot_folder.arena("snake", &fails_twice, "--games 3 --jobs 1"));
    eventually(|| bot_folder.file("asked").exists().then_some(()));
    eventually(|| (arena.bots().len() == 1).then_some(()));
}

#[test]
fn bots_still_start_after_the_program_is_replaced() {
    let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let installed = folder.path().join("boardwire");
    fs::hard_link(BINARY, &installed).unwrap();
    let bot_folder = BotFolder::new("js", FIRST_JS);
    let upgrade = format!("json:rm {installed:?}; touch {installed:?}; while read -r line; do echo up; done");
    Match::of(bot_folder.arena_by(Command::new(&installed), "snake", &upgrade, "--games 2 --jobs 1")).log();
    assert_eq!(fs::metadata(installed).unwrap().len(), 0);
}
