use std::fs;
use std::path::PathBuf;

use serde_json::Value;
use tempfile::TempDir;

use crate::{Server, wait_until};

/// A game file in which each seat takes one to three of five matches, and whoever takes the last one wins.
pub const NIM: &str = r#"export default {
  name: "Nim",
  rules: "Take one, two or three matches. Whoever takes the last one wins.",
  setup: () => ({ left: 5, seat: 0 }),
  toMove: (state) => [state.seat],
  moves: (state) => ["1", "2", "3"].slice(0, state.left),
  play(state, moves) {
    state.left -= Number(moves[state.seat]);
    state.seat = 1 - state.seat;
  },
  result: (state) => (state.left ? null : { winner: 1 - state.seat }),
  picture: (state) => [{ text: "|".repeat(state.left) }],
};
"#;

/// A game file with secrets and chance, and no `guess`. Each seat is dealt a number and moves twice, and the higher
/// number wins. Its moves are awkward for anything that quotes or splits them.
pub const HIGH_CARD: &str = r#"export default {
  name: { en: "High card", zh: "比大小" },
  rules: "Say anything twice. The higher card wins.",
  clock: { per_move_ms: 120000 },
  setup: ({ random }) => ({ cards: [0, 1].map(() => 1e12 + Math.floor(random() * 1e12)), turn: 0 }),
  toMove: (state) => [state.turn % 2],
  moves: () => ['a/b c', '"}]', '\\', '好'],
  play: (state) => ({ ...state, turn: state.turn + 1 }),
  result: ({ cards, turn }) => (turn < 4 ? null : { winner: Number(cards[1] > cards[0]) }),
  view: ({ cards, turn }, seat) => ({ card: cards[seat] ?? null, turn }),
};
"#;

/// [`NIM`] with another number of matches, which is also in its name.
pub fn nim_of(matches: u32) -> String {
    NIM.replace("left: 5", &format!("left: {matches}")).replace("\"Nim\"", &format!("\"Nim {matches}\""))
}

/// A folder for `--games`. It is removed when dropped.
pub struct GameFolder(TempDir);

impl GameFolder {
    /// Takes the files' names and texts.
    pub fn with(files: &[(&str, &str)]) -> GameFolder {
        let folder = GameFolder(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.save(name, text));
        folder
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn save(&self, name: &str, text: &str) {
        fs::write(self.file(name), text).unwrap();
    }

    pub fn remove(&self, name: &str) {
        fs::remove_file(self.file(name)).unwrap();
    }

    /// The flags of a server that has this folder and no rate limits.
    pub fn flags(&self) -> String {
        format!("--rate-limits off --games {}", self.0.path().display())
    }
}

impl Server {
    /// The game's entry in `/api/games`, or `null`.
    pub fn game(&self, id: &str) -> Value {
        let games = self.get("/api/games");
        games["games"].as_array().unwrap().iter().find(|game| game["game"] == id).cloned().unwrap_or_default()
    }

    /// Waits until every node lists the game under this name, or with `None` until none lists it.
    #[track_caller]
    pub fn wait_for_game(&self, id: &str, name: Option<&str>) {
        wait_until(|| (0..self.process_count()).all(|_| self.game(id)["name"].as_str() == name));
    }
}
