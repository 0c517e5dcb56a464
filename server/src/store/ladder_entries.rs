//! Which versions of which bots are on the ladders.

use boardwire_games::GameId;
use uuid::Uuid;

use super::locks::Locks;
use super::players::player_at;
use super::sql::{Statement, sql};
use super::{Result, Store};
use crate::domain::ladder::{Entry, EntryId, MOST_BOTS, MOST_ENTRIES};
use crate::support::time::UnixMs;

impl Store {
    /// Enters the bot's newest version. Returns `false` if its ladder is full.
    pub(crate) async fn enter_ladder(&self, bot: Uuid) -> Result<bool> {
        let enter = sql("UPDATE bots SET ladder = 1 WHERE id = $1
             AND (SELECT count(*) FROM bots b WHERE b.ladder = 1 AND b.game = bots.game AND b.id != $1) < $2");
        self.attempt(Locks::players([bot]).and_ladders(), enter.bind(bot).bind(MOST_BOTS), [follow_versions(bot)]).await
    }

    pub(crate) async fn leave_ladder(&self, bot: Uuid) -> Result<()> {
        self.write(Locks::players([bot]), [sql("UPDATE bots SET ladder = 0 WHERE id = $1").bind(bot)]).await
    }

    /// The games whose ladders a bot has entered.
    pub(crate) async fn entered_ladders(&self) -> Result<Vec<GameId>> {
        self.all(sql("SELECT DISTINCT game FROM bots WHERE ladder = 1"), |row| row.get(0)).await
    }

    /// The hosted ones, oldest first.
    pub(crate) async fn ladder_entries(&self, game: GameId, now: UnixMs) -> Result<Vec<Entry>> {
        let entries = sql("SELECT p.id, p.name, p.kind, p.bot, p.owner, e.id AS entry, e.version, e.problem,
                 CASE WHEN p.owner IN (SELECT player FROM sanctions WHERE kind = 'ban' AND (ends_at IS NULL OR ends_at > $2))
                     THEN 0 ELSE b.ladder END AS listed
             FROM ladder_entries e JOIN bots b ON b.id = e.bot JOIN players p ON p.id = e.bot
             WHERE e.game = $1 ORDER BY e.id");
        self.all(entries.bind(game).bind(now), |row| {
            let mut player = player_at(row, 0)?;
            player.version = row.get("version")?;
            Ok(Entry { id: row.get("entry")?, player, is_listed: row.get("listed")?, problem: row.get("problem")? })
        })
        .await
    }

    /// The next pair of games that the entry finishes clears it.
    pub(crate) async fn note_ladder_problem(&self, entry: EntryId, problem: &str) -> Result<()> {
        let note = sql("UPDATE ladder_entries SET problem = $2 WHERE id = $1").bind(entry).bind(problem);
        self.write(Locks::none().and_ladders(), [note]).await
    }
}

/// Gives an entered bot's newest version an entry, and removes the entries whose code is no longer kept. If the ladder
/// is then too long, withdrawn bots go first, and then the versions that are furthest behind their bot's newest.
pub(super) fn follow_versions(bot: Uuid) -> Statement {
    let without_code = remove_entries(
        "SELECT id FROM ladder_entries WHERE bot = $1 AND version NOT IN (SELECT version FROM bot_versions WHERE bot = $1)",
    );
    let too_many = remove_entries(
        "SELECT id FROM (
             SELECT e.id, row_number() OVER (ORDER BY b.ladder DESC, b.version - e.version, e.id DESC) AS place
             FROM ladder_entries e JOIN bots b ON b.id = e.bot
             WHERE e.game = (SELECT game FROM bots WHERE id = $1 AND ladder = 1)
         ) AS ranked WHERE place > $2",
    );
    let follow = sql(format!(
        "INSERT INTO ladder_entries (game, bot, version) SELECT game, id, version FROM bots WHERE id = $1 AND ladder = 1
         ON CONFLICT DO NOTHING; {without_code}; {too_many}"
    ));
    follow.bind(bot).bind(MOST_ENTRIES)
}

/// Steps that remove the entries that this query selects, with their totals and games.
pub(super) fn remove_entries(selected: &str) -> String {
    let columns = [
        ("ladder_games", "entry0"),
        ("ladder_games", "entry1"),
        ("ladder_matchups", "entry0"),
        ("ladder_matchups", "entry1"),
        ("ladder_entries", "id"),
    ];
    columns.map(|(table, entry)| format!("DELETE FROM {table} WHERE {entry} IN ({selected})")).join(";")
}
