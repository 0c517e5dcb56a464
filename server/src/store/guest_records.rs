//! Removing old games that only guests and built-in bots played.

use boardwire_games::Seat;
use uuid::Uuid;

use super::locks::Locks;
use super::records::{SELECT_RECORDS, read_record};
use super::sql::{Row, Statement, placeholders, sql};
use super::{PAGE, Result, Store};
use crate::domain::room::Record;
use crate::support::time::UnixMs;

/// Small, because removing a game deletes about ten scattered rows.
const GAMES_AT_ONCE: usize = 20;
/// A game that ends later than this from now was stamped by a wrong clock, and must not hold up those behind it.
const CLOCK_ERROR_MS: i64 = 3_600_000;

struct Candidate {
    position: i64,
    ended_at: UnixMs,
    players: [Uuid; 2],
    only_guests: bool,
}

impl Store {
    /// Removes the guests' games that had ended by `cutoff`, and returns how many. Records are in order of their end,
    /// so the cursor `seen` is moved past all those that need never be looked at again.
    pub(crate) async fn expire_guest_records(&self, seen: &mut i64, cutoff: UnixMs, now: UnixMs) -> Result<usize> {
        let is_young = |game: &Candidate| game.ended_at > cutoff && game.ended_at.0 <= now.0 + CLOCK_ERROR_MS;
        let mut removed = 0;
        loop {
            let page = sql("SELECT id, ended_at, player0, player1,
                     (SELECT kind FROM players WHERE id = player0), (SELECT kind FROM players WHERE id = player1)
                 FROM records WHERE id > $1 ORDER BY id LIMIT $2");
            let mut page = self.all(page.bind(*seen).bind(PAGE), read_candidate).await?;
            page.truncate(page.iter().position(is_young).unwrap_or(PAGE));
            let expired: Vec<_> = page.iter().filter(|game| game.only_guests && game.ended_at <= cutoff).collect();
            for chunk in expired.chunks(GAMES_AT_ONCE) {
                let began = tokio::time::Instant::now();
                removed += self.remove_records(chunk).await?;
                // Sleeps as long as it worked, so that live games have the writer and the locks at least half the time.
                tokio::time::sleep(began.elapsed()).await;
            }
            *seen = page.last().map_or(*seen, |game| game.position);
            if page.len() < PAGE {
                return Ok(removed);
            }
        }
    }

    async fn remove_records(&self, games: &[&Candidate]) -> Result<usize> {
        let positions: Vec<_> = games.iter().map(|game| game.position).collect();
        let stored = sql(format!("{SELECT_RECORDS} WHERE r.id IN ({}) ORDER BY r.id", placeholders(1, games.len())));
        self.transact(Locks::players(games.iter().flat_map(|game| game.players)), move |mut db| {
            Box::pin(async move {
                // Read under the locks, so that a game that another node has just removed is not counted off twice.
                let read = |row: &Row| Ok(remove(row.get("record")?, &read_record(row)?));
                let removals = db.all(stored.bind_all(&positions), read).await?;
                let removed = removals.len();
                db.execute_all(removals).await.map(|()| removed)
            })
        })
        .await
    }
}

fn read_candidate(row: &Row) -> Result<Candidate> {
    let kinds: [Option<String>; 2] = [row.get(4)?, row.get(5)?];
    let only_guests = kinds.iter().all(|kind| matches!(kind.as_deref(), Some("guest" | "built_in")));
    Ok(Candidate { position: row.get(0)?, ended_at: row.get(1)?, players: [row.get(2)?, row.get(3)?], only_guests })
}

/// Undoes what storing the record did. Guests have no ratings.
fn remove(position: i64, record: &Record) -> Statement {
    let latest_of = |public| {
        format!(
            "SELECT max(record) AS record FROM appearances WHERE player = totals.player AND public = {public} AND game = $3"
        )
    };
    let latest = format!("(SELECT max(record) FROM ({} UNION ALL {}) AS latest)", latest_of(0), latest_of(1));
    let won = |seat| record.outcome.winner == Some(seat);
    sql(format!(
        "DELETE FROM records WHERE id = $1;
         DELETE FROM chat WHERE room = $2;
         DELETE FROM appearances WHERE player IN ($5, $6) AND public = $4 AND game = $3 AND record = $1;
         DELETE FROM totals WHERE player IN ($5, $6) AND game = $3 AND last_record IN ($1, 0) AND {latest} IS NULL;
         UPDATE totals SET wins = wins - CASE player WHEN $5 THEN $7 ELSE $8 END, draws = draws - $9,
             losses = losses - CASE player WHEN $5 THEN $8 ELSE $7 END,
             seat_balance = seat_balance - CASE player WHEN $5 THEN $10 ELSE -$10 END,
             last_record = CASE last_record WHEN $1 THEN {latest} ELSE last_record END
         WHERE player IN ($5, $6) AND game = $3"
    ))
    .bind(position)
    .bind(record.room)
    .bind(record.settings.game)
    .bind(record.settings.public)
    .bind_all(&Seat::BOTH.map(|seat| record.seats[seat].id))
    .bind_all(&Seat::BOTH.map(won))
    .bind(record.counts() && record.outcome.winner.is_none())
    .bind(record.counts())
}
