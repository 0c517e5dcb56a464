//! The sandbox, through `boardwire arena`. Whatever a bot here tries to reach, its test has set up.
#![cfg(target_os = "linux")]

mod confinement;
mod languages;
mod lifetime;
mod limits;
mod modules;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_boardwire");
const FIRST_JS: &str = "function move(state) { return state.legal_moves[0] }\n";
const FIRST_PY: &str = "def move(state): return state['legal_moves'][0]\n";

/// A folder with one bot in it.
struct BotFolder {
    folder: TempDir,
    name: String,
}

/// A match that the bot played as A.
struct Match {
    summary: Value,
    stderr: String,
}

impl BotFolder {
    /// A module is given in the text format.
    fn new(extension: &str, code: impl AsRef<[u8]>) -> BotFolder {
        let code = code.as_ref();
        let is_module = extension == "wasm" && code.starts_with(b"(module");
        let bot_folder = BotFolder { folder: TempDir::new().unwrap(), name: format!("bot.{extension}") };
        fs::write(
            bot_folder.file(&bot_folder.name),
            if is_module { wat::parse_bytes(code).unwrap() } else { code.into() },
        )
        .unwrap();
        bot_folder
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Unless `options` say otherwise, it plays one game with time to spare.
    fn arena_by(&self, mut command: Command, game: &str, opponent: &str, options: &str) -> Command {
        command.current_dir(&self.folder).args(["arena", game, &self.name, opponent, "--json", "--save", "games"]);
        for default in [["--games", "1"], ["--move-time", "20s"], ["--move-time-b", "50ms"], ["--margin", "60s"]] {
            command.args(default.iter().filter(|_| !options.contains(&format!("{} ", default[0]))));
        }
        command.args(options.split_whitespace());
        command
    }

    fn arena(&self, game: &str, opponent: &str, options: &str) -> Command {
        self.arena_by(Command::new(BINARY), game, opponent, options)
    }

    #[track_caller]
    fn play(&self, options: &str) -> Match {
        Match::of(self.arena("tictactoe", "easy", options))
    }

    /// What is said of a bot that does not get as far as a game.
    #[track_caller]
    fn refusal(&self) -> String {
        refusal(self.arena("tictactoe", "easy", ""))
    }
}

#[track_caller]
fn refusal(mut command: Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert_eq!((status.code(), String::from_utf8_lossy(&stdout).as_ref()), (Some(1), ""));
    String::from_utf8(stderr).unwrap()
}

impl Match {
    #[track_caller]
    fn of(mut command: Command) -> Match {
        let Output { status, stdout, stderr } = command.output().unwrap();
        let stderr = String::from_utf8(stderr).unwrap();
        assert!(status.success(), "{stderr}");
        Match { summary: serde_json::from_slice(&stdout).unwrap(), stderr }
    }

    /// Expects no fault, and gives the log.
    #[track_caller]
    fn log(self) -> String {
        assert_eq!([0, 1].map(|side| &self.summary["players"][side]["faults"]), [0, 0], "{}", self.stderr);
        self.stderr
    }

    /// Expects the bot to have lost its first game by a fault, and gives the cause.
    #[track_caller]
    fn cause(&self) -> &str {
        let game = &self.summary["games"][0];
        assert_eq!((&game["faults"][0]["player"], &game["result"]["winner"]), (&"A".into(), &1.into()), "{game}");
        game["faults"][0]["cause"].as_str().unwrap()
    }
}

/// A bot whose `move` starts with `body`, on line 2, and then plays the first legal move.
fn bot_that(extension: &str, body: &str) -> BotFolder {
    let code = match extension {
        "js" => format!("function move(state) {{\n{body}\nreturn state.legal_moves[0] }}"),
        _ => format!("def move(state):\n  {}\n  return state['legal_moves'][0]", body.replace('\n', "\n  ")),
    };
    BotFolder::new(extension, code)
}

#[track_caller]
fn assert_has(text: &str, phrase: &str) {
    assert!(text.contains(phrase), "no {phrase:?} in:\n{text}");
}
