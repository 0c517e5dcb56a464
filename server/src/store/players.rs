//! Players, their tokens, and what the lobby needs to know of their past.

use boardwire_games::GameKind;
use boardwire_protocol::{Player, RoomId};
use sqlx::Row;
use sqlx::sqlite::SqliteRow;
use uuid::Uuid;

use super::{PIECE, Result, Store, corrupt};
use crate::time::UnixMs;
use crate::token::TokenHash;

pub(super) const TOKEN_LIFE_MS: i64 = 30 * 24 * 3_600_000;

/// A token's last use is written at most this often, so that most requests only read.
const TOKEN_USE_PRECISION_MS: i64 = 3_600_000;

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Past {
    pub last_room: Option<RoomId>,
    forms: Vec<(GameKind, Form)>,
}

/// How a player stands in one game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Form {
    pub rating: Option<i32>,
    /// Games played from the first seat less games played from the second.
    pub seat_balance: i64,
}

impl Past {
    pub(crate) fn form(&self, game: GameKind) -> Form {
        self.forms.iter().find(|entry| entry.0 == game).map(|entry| entry.1).unwrap_or_default()
    }

    pub(crate) fn form_mut(&mut self, game: GameKind) -> &mut Form {
        let index = self.forms.iter().position(|entry| entry.0 == game).unwrap_or_else(|| {
            self.forms.push((game, Form::default()));
            self.forms.len() - 1
        });
        &mut self.forms[index].1
    }

    /// Takes what was read from the store, except that a game seen to end here may be newer than that reading.
    pub(crate) fn fill_in(&mut self, stored: Past) {
        *self = Past { last_room: self.last_room.or(stored.last_room), forms: stored.forms };
    }
}

impl Store {
    pub(crate) async fn add_guest(&self, guest: &Player, token: TokenHash, now: UnixMs) -> Result<()> {
        let add = sqlx::query(
            "INSERT INTO players (id, kind, name, bot, created_at) VALUES ($1, 'guest', $2, $3, $4);
             INSERT INTO tokens (hash, player, used_at) VALUES ($5, $1, $4)",
        );
        let add = add.bind(guest.id).bind(guest.name.clone()).bind(guest.bot).bind(now.0).bind(token.0.to_vec());
        self.writer.execute(add).await.map(drop)
    }

    /// The token's owner. This counts as a use of the token.
    pub(crate) async fn token_owner(&self, token: TokenHash, now: UnixMs) -> Result<Option<Player>> {
        let found = sqlx::query(
            "SELECT p.id, p.name, p.kind, p.bot, p.owner, t.used_at FROM tokens t JOIN players p ON p.id = t.player
             WHERE t.hash = $1 AND t.used_at > $2",
        )
        .bind(&token.0[..])
        .bind(now.0 - TOKEN_LIFE_MS)
        .try_map(|row| Ok((player_at(&row, 0)?, row.try_get::<i64, _>("used_at")?)));
        let Some((player, used_at)) = found.fetch_optional(&self.readers).await? else { return Ok(None) };
        if now.0 - used_at > TOKEN_USE_PRECISION_MS {
            // A full disk must not keep a player from their game.
            self.note_tokens_used(&[token], now).await.ok();
        }
        Ok(Some(player))
    }

    pub(crate) async fn note_tokens_used(&self, tokens: &[TokenHash], now: UnixMs) -> Result<()> {
        let touch = |token: &TokenHash| {
            sqlx::query("UPDATE tokens SET used_at = $1 WHERE hash = $2").bind(now.0).bind(token.0.to_vec())
        };
        for piece in tokens.chunks(PIECE) {
            self.writer.execute_all(piece.iter().map(touch).collect::<Vec<_>>()).await?;
        }
        Ok(())
    }

    pub(crate) async fn past(&self, player: Uuid) -> Result<Past> {
        let rows: Vec<(String, i64, Option<f64>, String)> = sqlx::query_as(
            "SELECT t.game, t.seat_balance, g.rating, r.room
             FROM totals t JOIN records r ON r.id = t.last_record
             LEFT JOIN ratings g ON (g.player, g.game) = (t.player, t.game)
             WHERE t.player = $1 ORDER BY t.last_record",
        )
        .bind(player)
        .fetch_all(&self.readers)
        .await?;
        let mut past = Past::default();
        for (game, seat_balance, rating, room) in rows {
            let rating = rating.map(|rating| rating.round() as i32);
            past.forms.push((game.parse().map_err(corrupt)?, Form { rating, seat_balance }));
            past.last_room = Some(room.parse().map_err(corrupt)?);
        }
        Ok(past)
    }
}

/// Reads the columns `id, name, kind, bot, owner`, starting at column `first`.
pub(super) fn player_at(row: &SqliteRow, first: usize) -> sqlx::Result<Player> {
    let kind: &str = row.try_get(first + 2)?;
    // A deleted account's id would still link its games to each other, and to whoever noted it.
    let id = if kind == "deleted" { Uuid::nil() } else { row.try_get(first)? };
    let mut player =
        Player::new(id, row.try_get(first + 1)?, matches!(kind, "guest" | "deleted"), row.try_get(first + 3)?);
    player.owner = row.try_get(first + 4)?;
    Ok(player)
}
