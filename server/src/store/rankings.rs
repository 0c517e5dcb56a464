//! Rankings and profiles.

use std::fmt;
use std::str::FromStr;

use boardwire_games::GameId;
use boardwire_protocol::Player;
use boardwire_protocol::api::{Ranking, RatingPoint, Standing, Totals};
use uuid::Uuid;

use super::players::{player_at, possible_name};
use super::ratings::{rating_columns, read_rating};
use super::sql::{Dialect, Row, Statement, sql};
use super::{Result, Store};
use crate::support::time::UnixMs;

/// A position in a ranking.
#[derive(Clone, Copy)]
pub(crate) struct Rank {
    pub established: bool,
    pub rating: f64,
    pub player: Uuid,
}

/// As a paging cursor. The rating is written in full, so it comes back exactly.
impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}_{}_{}", self.established, self.rating, self.player.simple())
    }
}

impl FromStr for Rank {
    type Err = ();

    fn from_str(text: &str) -> std::result::Result<Rank, ()> {
        let mut parts = text.splitn(3, '_');
        let mut part = || parts.next().ok_or(());
        let (established, rating) = (part()?.parse().map_err(drop)?, part()?.parse().map_err(drop)?);
        // SQLite and PostgreSQL order NaN differently.
        if f64::is_nan(rating) {
            return Err(());
        }
        Ok(Rank { established, rating, player: part()?.parse().map_err(drop)? })
    }
}

impl Store {
    pub(crate) async fn rankings(
        &self,
        game: GameId,
        below: Option<Rank>,
        limit: usize,
    ) -> Result<Vec<(Rank, Ranking)>> {
        let page = ranking_page(self.dialect(), game, below, limit);
        self.all(page, |row| {
            let (mut player, standing) = (player_at(row, 0)?, read_standing(row)?);
            player.rating = Some(standing.rating);
            let rank = Rank { established: !standing.provisional, rating: row.get("rating")?, player: player.id };
            Ok((rank, Ranking::new(player, standing)))
        })
        .await
    }

    /// The player with this id or this unique name, and when they first came.
    pub(crate) async fn find_player(&self, id: Option<Uuid>, name_key: &str) -> Result<Option<(Player, UnixMs)>> {
        let found = sql("SELECT id, name, kind, bot, owner, created_at FROM players
             WHERE (id = $1 OR name_key = $2) AND kind != 'deleted'");
        let found = found.bind(id).bind(possible_name(name_key));
        self.first(found, |row| Ok((player_at(row, 0)?, row.get("created_at")?))).await
    }

    /// Most played first.
    pub(crate) async fn totals(&self, player: Uuid) -> Result<Vec<Totals>> {
        let rating = rating_columns(self.dialect());
        let totals = sql(format!(
            "SELECT t.game, t.wins, t.draws, t.losses, {rating}
             FROM totals t LEFT JOIN ratings r USING (player, game)
             WHERE t.player = $1 AND t.wins + t.draws + t.losses > 0 ORDER BY t.wins + t.draws + t.losses DESC, t.game"
        ))
        .bind(player);
        self.all(totals, |row| {
            let rated = row.get::<Option<u32>>("games")?.map(|_| read_standing(row)).transpose()?;
            Ok(Totals::new(row.get("game")?, row.get("wins")?, row.get("draws")?, row.get("losses")?, rated))
        })
        .await
    }

    /// The latest `limit` points, oldest first.
    pub(crate) async fn rating_history(&self, player: Uuid, game: GameId, limit: usize) -> Result<Vec<RatingPoint>> {
        let index = self.dialect().pick("INDEXED BY rating_history", "");
        let points = sql(format!(
            "SELECT r.ended_at, a.rating FROM appearances a {index} JOIN records r ON r.id = a.record
             WHERE a.player = $1 AND a.game = $2 AND a.rating IS NOT NULL ORDER BY a.record DESC LIMIT $3"
        ));
        let read = |row: &Row| Ok(RatingPoint::new(row.get::<UnixMs>(0)?.rfc3339(), row.get(1)?));
        let mut points = self.all(points.bind(player).bind(game).bind(limit), read).await?;
        points.reverse();
        Ok(points)
    }
}

pub(super) fn ranking_page(dialect: Dialect, game: GameId, below: Option<Rank>, limit: usize) -> Statement {
    let below = below.unwrap_or(Rank { established: true, rating: f64::MAX, player: Uuid::max() });
    let rating = rating_columns(dialect);
    sql(format!(
        "SELECT p.id, p.name, p.kind, p.bot, p.owner, {rating}
         FROM ratings r JOIN players p ON p.id = r.player
         WHERE r.game = $1 AND (r.established, r.rating, r.player) < ($2, $3, $4) AND p.kind NOT IN ('deleted', 'retired')
         ORDER BY r.established DESC, r.rating DESC, r.player DESC LIMIT $5"
    ))
        .bind(game)
        .bind(below.established)
        .bind(below.rating)
        .bind(below.player)
        .bind(limit)
}

fn read_standing(row: &Row) -> Result<Standing> {
    let (rating, established): (_, bool) = (read_rating(row, UnixMs::now())?, row.get("established")?);
    Ok(Standing::new(rating.rounded(), rating.deviation.round() as i32, !established, row.get("games")?))
}
