//! Stored ratings.

use boardwire_games::Seat;
use boardwire_protocol::RatingChange;
use uuid::Uuid;

use super::sql::{Session, sql};
use crate::rating::{self, Rating};
use crate::room::Record;

/// Reads and writes both ratings inside the transaction that stores the result, so overlapping games add up. That
/// transaction must have locked both players.
pub(super) async fn rate(db: &mut Session<'_>, record: &Record) -> sqlx::Result<[RatingChange; 2]> {
    let players = Seat::BOTH.map(|seat| record.seats[seat].id);
    let about = |text: &'static str| sql(text).bind(record.settings.game).bind_all(&players);

    let stored =
        about("SELECT player, rating, deviation, volatility FROM ratings WHERE game = $1 AND player IN ($2, $3)");
    let mut before = [Rating::default(); 2];
    for row in db.rows(stored).await? {
        let seat = usize::from(row.get::<Uuid>(0)? == players[1]);
        before[seat] = Rating { value: row.get(1)?, deviation: row.get(2)?, volatility: row.get(3)? };
    }
    let after = rating::rate(before, record.outcome.winner);
    let write = about(
        "INSERT INTO ratings (player, game, rating, deviation, volatility, established, games)
         VALUES ($2, $1, $4, $5, $6, $7, 1), ($3, $1, $8, $9, $10, $11, 1)
         ON CONFLICT (player, game) DO UPDATE SET rating = excluded.rating, deviation = excluded.deviation,
             volatility = excluded.volatility, established = excluded.established, games = ratings.games + 1",
    );
    let write = after.into_iter().fold(write, |write, rating| {
        write.bind(rating.value).bind(rating.deviation).bind(rating.volatility).bind(!rating.is_provisional())
    });
    db.execute(write).await?;
    Ok(rating::changes(before, after))
}
