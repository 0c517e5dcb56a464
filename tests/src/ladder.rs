use serde_json::Value::{self, Null};

use crate::{Account, Server};

impl Account {
    /// Makes a JavaScript bot, enters it on its game's ladder, and returns its id.
    #[track_caller]
    pub fn ladder_bot(&self, server: &Server, game: &str, title: &str, code: &str) -> String {
        let bot = self.bot(server, game, title, code);
        self.call(server, &format!("PUT /api/bots/{bot}/ladder"), Null);
        bot
    }
}

/// For a ladder with no hidden entry: it is in order, and counts every game once, in whole pairs.
#[track_caller]
pub fn assert_ladder_adds_up(ladder: &Value) {
    let entries = ladder["entries"].as_array().unwrap();
    let column = |name: &str| Vec::from_iter(entries.iter().map(|entry| entry[name].as_i64().unwrap()));
    let [games, wins, draws, losses] =
        ["games", "wins", "draws", "losses"].map(|name| column(name).iter().sum::<i64>());
    assert_eq!(
        (games, wins, wins + draws + losses),
        (2 * ladder["games"].as_i64().unwrap(), losses, games),
        "{ladder}"
    );
    assert!(column("games").iter().all(|games| games % 2 == 0), "{ladder}");
    assert!(column("rating").iter().rev().is_sorted(), "{ladder}");
    for entry in entries {
        assert!(["low", "rating", "high"].map(|name| entry[name].as_i64()).is_sorted(), "{entry}");
    }
}
