//! Players, their tokens, and what matchmaking needs to know of their earlier games.

use std::collections::HashSet;

use boardwire_games::GameId;
use boardwire_protocol::{Player, RoomId};
use uuid::Uuid;

use super::locks::Locks;
use super::sql::{Row, placeholders, sql};
use super::{CHUNK, Result, Store};
use crate::support::time::UnixMs;
use crate::support::token::TokenHash;

pub(super) const TOKEN_LIFE_MS: i64 = 30 * 24 * 3_600_000;

/// A token's last use is written at most this often, so that most requests only read.
const TOKEN_USE_PRECISION_MS: i64 = 3_600_000;

#[derive(Debug, Default, PartialEq)]
pub(crate) struct PlayerHistory {
    pub last_room: Option<RoomId>,
    games: Vec<(GameId, GameStats)>,
}

/// A player's statistics in one kind of game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct GameStats {
    pub rating: Option<i32>,
    /// Games played from the first seat less games played from the second.
    pub seat_balance: i64,
}

impl PlayerHistory {
    pub(crate) fn stats(&self, game: GameId) -> GameStats {
        self.games.iter().find(|entry| entry.0 == game).map(|entry| entry.1).unwrap_or_default()
    }

    pub(crate) fn stats_mut(&mut self, game: GameId) -> &mut GameStats {
        let index = self.games.iter().position(|entry| entry.0 == game).unwrap_or_else(|| {
            self.games.push((game, GameStats::default()));
            self.games.len() - 1
        });
        &mut self.games[index].1
    }

    /// Takes the stored history, but keeps a `last_room` already set, which may be newer than that read.
    pub(crate) fn fill_in(&mut self, stored: PlayerHistory) {
        *self = PlayerHistory { last_room: self.last_room.or(stored.last_room), games: stored.games };
    }
}

impl Store {
    pub(crate) async fn add_guest(&self, guest: &Player, token: TokenHash, now: UnixMs) -> Result<()> {
        let add = sql("INSERT INTO players (id, kind, name, bot, created_at) VALUES ($1, 'guest', $2, $3, $4);
             INSERT INTO tokens (hash, player, used_at) VALUES ($5, $1, $4)");
        let add = add.bind(guest.id).bind(&guest.name).bind(guest.bot).bind(now).bind(token);
        self.write(Locks::none(), [add.at_once()]).await
    }

    /// The token's owner. This counts as a use of the token.
    pub(crate) async fn token_owner(&self, token: TokenHash, now: UnixMs) -> Result<Option<Player>> {
        let found = sql(
            "SELECT p.id, p.name, p.kind, p.bot, p.owner, t.used_at FROM tokens t JOIN players p ON p.id = t.player
             WHERE t.hash = $1 AND t.used_at > $2",
        )
        .bind(token)
        .bind(now.0 - TOKEN_LIFE_MS);
        let found = self.first(found, |row| Ok((player_at(row, 0)?, row.get::<i64>("used_at")?))).await?;
        let Some((player, used_at)) = found else { return Ok(None) };
        if now.0 - used_at > TOKEN_USE_PRECISION_MS {
            // A full disk must not keep a player from their game.
            self.note_tokens_used(&[token], now).await.ok();
        }
        Ok(Some(player))
    }

    pub(crate) async fn revoked_among(&self, tokens: &[TokenHash], now: UnixMs) -> Result<HashSet<TokenHash>> {
        let mut revoked = HashSet::from_iter(tokens.iter().copied());
        for chunk in tokens.chunks(CHUNK) {
            let good = sql(format!(
                "SELECT hash FROM tokens WHERE used_at > $1 AND hash IN ({})",
                placeholders(2, chunk.len())
            ));
            for hash in self.all(good.bind(now.0 - TOKEN_LIFE_MS).bind_all(chunk), |row| row.get::<Vec<u8>>(0)).await? {
                revoked.remove(&TokenHash(hash.try_into().unwrap_or_default()));
            }
        }
        Ok(revoked)
    }

    pub(crate) async fn note_tokens_used(&self, tokens: &[TokenHash], now: UnixMs) -> Result<()> {
        // A locked token is being noted or deleted already, and waiting for it could deadlock.
        let unless_locked = self.dialect().pick("", "FOR UPDATE SKIP LOCKED");
        for chunk in tokens.chunks(CHUNK) {
            let used =
                format!("SELECT hash FROM tokens WHERE hash IN ({}) {unless_locked}", placeholders(2, chunk.len()));
            let touch = sql(format!("UPDATE tokens SET used_at = $1 WHERE hash IN ({used})"));
            self.write(Locks::none(), [touch.bind(now).bind_all(chunk)]).await?;
        }
        Ok(())
    }

    pub(crate) async fn history(&self, player: Uuid) -> Result<PlayerHistory> {
        let query = sql("SELECT t.game, t.seat_balance, g.rating, r.room
             FROM totals t JOIN records r ON r.id = t.last_record
             LEFT JOIN ratings g ON (g.player, g.game) = (t.player, t.game)
             WHERE t.player = $1 ORDER BY t.last_record")
        .bind(player);
        let rows = self.all(query, |row| {
            let stats = GameStats { rating: rounded_rating(row)?, seat_balance: row.get("seat_balance")? };
            Ok(((row.get("game")?, stats), row.get::<RoomId>("room")?))
        });
        let (games, rooms): (_, Vec<RoomId>) = rows.await?.into_iter().unzip();
        Ok(PlayerHistory { last_room: rooms.last().copied(), games })
    }
}

/// Reads the columns `id, name, kind, bot, owner`, starting at column `first`.
pub(super) fn player_at(row: &Row, first: usize) -> Result<Player> {
    let kind: String = row.get(first + 2)?;
    // A deleted account's id would still link its games to each other, and to whoever noted it.
    let id = if kind == "deleted" { Uuid::nil() } else { row.get(first)? };
    let mut player = Player::new(id, row.get(first + 1)?, matches!(&*kind, "guest" | "deleted"), row.get(first + 3)?);
    player.owner = row.get(first + 4)?;
    Ok(player)
}

/// Reads the column `rating`, of a player who may have none.
pub(super) fn rounded_rating(row: &Row) -> Result<Option<i32>> {
    Ok(row.get::<Option<f64>>("rating")?.map(|rating| rating.round() as i32))
}

/// For looking a name up. No name holds a NUL, which PostgreSQL would refuse even to compare; a null matches nothing.
pub(super) fn possible_name(name_key: &str) -> Option<&str> {
    Some(name_key).filter(|key| !key.contains('\0'))
}
