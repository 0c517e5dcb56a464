//! Stored ratings.

use std::borrow::Cow;

use boardwire_games::Seat;
use boardwire_protocol::RatingChange;
use uuid::Uuid;

use super::Result;
use super::sql::{DbSession, Dialect, Row, sql};
use crate::domain::rating::{self, Rating};
use crate::domain::room::Record;
use crate::support::time::UnixMs;

/// The columns that [`read_rating`] needs of `ratings r`, with `established` and `games`.
pub(super) fn rating_columns(dialect: Dialect) -> String {
    let index = dialect.pick("INDEXED BY rating_history", "");
    format!(
        "r.rating, r.deviation, r.volatility, r.established, r.games,
         (SELECT ended_at FROM records WHERE id = (
             SELECT record FROM appearances a {index} WHERE a.player = r.player AND a.game = r.game AND a.rating IS NOT NULL
             ORDER BY record DESC LIMIT 1)) AS rated_at"
    )
}

/// The deviation is stored as the last rated game left it, and has grown since.
pub(super) fn read_rating(row: &Row, now: UnixMs) -> Result<Rating> {
    let stored =
        Rating { value: row.get("rating")?, deviation: row.get("deviation")?, volatility: row.get("volatility")? };
    Ok(stored.after_idling(row.get::<Option<_>>("rated_at")?.unwrap_or(now), now))
}

/// Reads and writes both ratings inside the transaction that stores the result, so overlapping games add up. That
/// transaction must have locked both players.
pub(super) async fn rate(db: &mut DbSession<'_>, record: &Record) -> Result<[RatingChange; 2]> {
    let players = Seat::BOTH.map(|seat| record.seats[seat].id);
    let about = |text: Cow<'static, str>| sql(text).bind(record.settings.game).bind_all(&players);

    let columns = rating_columns(db.dialect());
    let stored =
        about(format!("SELECT r.player, {columns} FROM ratings r WHERE r.game = $1 AND r.player IN ($2, $3)").into());
    let (mut before, mut games, mut established) = ([Rating::default(); 2], [0; 2], [false; 2]);
    for row in db.rows(stored).await? {
        let seat = usize::from(row.get::<Uuid>(0)? == players[1]);
        before[seat] = read_rating(&row, record.ended_at)?;
        (games[seat], established[seat]) = (row.get::<u32>("games")?, row.get("established")?);
    }
    let after = rating::rate(before, record.outcome.winner);
    let write = about(
        "INSERT INTO ratings (player, game, rating, deviation, volatility, established, games)
         VALUES ($2, $1, $4, $5, $6, $7, 1), ($3, $1, $8, $9, $10, $11, 1)
         ON CONFLICT (player, game) DO UPDATE SET rating = excluded.rating, deviation = excluded.deviation,
             volatility = excluded.volatility, established = excluded.established, games = ratings.games + 1"
            .into(),
    );
    let write = Seat::BOTH.into_iter().fold(write, |write, seat| {
        let rating = after[seat];
        let established = established[seat] || rating.is_established_after(games[seat] + 1);
        write.bind(rating.value).bind(rating.deviation).bind(rating.volatility).bind(established)
    });
    db.execute(write).await?;
    Ok(rating::changes(before, after))
}
