//! Stored ratings.

use boardwire_games::Seat;
use boardwire_protocol::RatingChange;
use sqlx::SqliteConnection;

use crate::rating::{self, Rating};
use crate::room::Record;

/// Reads and writes both ratings inside the transaction that stores the result, so overlapping games add up.
pub(super) async fn rate(db: &mut SqliteConnection, record: &Record) -> sqlx::Result<[RatingChange; 2]> {
    let game = record.settings.game.id();
    let mut before = [Rating::default(); 2];
    for seat in Seat::BOTH {
        let stored =
            sqlx::query_as("SELECT rating, deviation, volatility FROM ratings WHERE player = $1 AND game = $2");
        if let Some((value, deviation, volatility)) =
            stored.bind(record.seats[seat].id).bind(game).fetch_optional(&mut *db).await?
        {
            before[seat] = Rating { value, deviation, volatility };
        }
    }
    let after = rating::rate(before, record.outcome.winner);
    for seat in Seat::BOTH {
        sqlx::query(
            "INSERT INTO ratings (player, game, rating, deviation, volatility, established, games)
             VALUES ($1, $2, $3, $4, $5, $6, 1)
             ON CONFLICT DO UPDATE SET rating = $3, deviation = $4, volatility = $5, established = $6, games = games + 1",
        )
        .bind(record.seats[seat].id)
        .bind(game)
        .bind(after[seat].value)
        .bind(after[seat].deviation)
        .bind(after[seat].volatility)
        .bind(!after[seat].is_provisional())
        .execute(&mut *db)
        .await?;
    }
    Ok(rating::changes(before, after))
}
