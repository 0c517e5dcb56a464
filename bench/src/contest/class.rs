//! The students and their bots: the server's own starters, in JavaScript and Python by turns.

use anyhow::{Context, Result};
use serde_json::json;

use super::Options;
use crate::http::{get, items, post, register, text};
use crate::process::ServerProcess;

/// The first two bots fail on their second move: one never ends it, and one throws.
const BROKEN: [&str; 2] = [
    "function move(state) { while (state.turn >= 2); return state.legal_moves[0]; }",
    "def move(state):\n    return state['legal_moves'][1000 if state['turn'] >= 2 else 0]\n",
];

pub(super) struct Student {
    pub bot: String,
    pub is_broken: bool,
}

pub(super) fn enter(server: &ServerProcess, tournament: &str, options: &Options) -> Result<Vec<Student>> {
    let hosting = get(server, "bots/languages?game=gomoku")?;
    let enter_one = |index: usize| {
        let language = ["javascript", "python"][index % 2];
        let offer = items(&hosting["languages"]).find(|offer| offer["language"] == language);
        let starter = text(&offer.with_context(|| format!("the server has no {language}"))?["starter"])?;
        let code = BROKEN.get(index).map_or_else(|| busy(starter, language, options.busy), |&code| code.into());
        let token = register(server, &format!("Student {}", index + 1))?;
        let new = json!({"game": "gomoku", "title": "bot", "language": language, "code": code});
        let bot = text(&post(server, "bots", Some(&token), &new)?["player"]["id"])?.to_owned();
        post(server, &format!("{tournament}/entrants"), Some(&token), &json!({"bot": bot}))?;
        Ok(Student { bot, is_broken: index < BROKEN.len() })
    };
    (0..options.bots as usize).map(enter_one).collect()
}

/// The starter, made to spin until it has used this much of its time.
fn busy(starter: &str, language: &str, percent: u32) -> String {
    let starter = starter.replace("function move(", "function choose(").replace("def move(", "def choose(");
    if language == "python" {
        format!(
            "import time\n{starter}
def move(state):
    end = time.process_time() + state['time_ms'] * {percent} / 100_000
    chosen = choose(state)
    while time.process_time() < end:
        pass
    return chosen
"
        )
    } else {
        format!(
            "{starter}
export function move(state) {{
  const end = performance.now() + (state.time_ms * {percent}) / 100;
  const chosen = choose(state);
  while (performance.now() < end);
  return chosen;
}}"
        )
    }
}
