//! Pages of records. Every page is a few index ranges merged, so its cost does not grow with the table.

use boardwire_games::GameKind;
use sqlx::{QueryBuilder, Row, Sqlite};
use uuid::Uuid;

use super::records::{SELECT_RECORDS, read_record};
use super::{Result, Store};
use crate::room::Record;

#[derive(Clone, Copy, Default)]
pub(crate) struct RecordFilter {
    pub player: Option<Uuid>,
    pub game: Option<GameKind>,
    /// Who is asking: their own private games are listed too.
    pub viewer: Option<Uuid>,
    /// A position from an earlier page.
    pub before: Option<i64>,
}

impl Store {
    /// The newest `limit` records, each with its position.
    pub(crate) async fn records(&self, filter: RecordFilter, limit: usize) -> Result<Vec<(i64, Record)>> {
        let mut query = QueryBuilder::new("");
        push_page(&mut query, filter, limit);
        let page = query.build().try_map(|row| Ok((row.try_get("record")?, read_record(&row)?)));
        Ok(page.fetch_all(&self.readers).await?)
    }
}

pub(super) fn push_page(query: &mut QueryBuilder<Sqlite>, filter: RecordFilter, limit: usize) {
    let (before, limit) = (filter.before.unwrap_or(i64::MAX), limit as i64);
    let push_range = |query: &mut QueryBuilder<Sqlite>, game: GameKind| {
        query.push(" AND game = ").push_bind(game.id()).push(" AND record < ").push_bind(before);
        query.push(" ORDER BY record DESC LIMIT ").push_bind(limit).push(")");
    };
    query.push(SELECT_RECORDS).push(" WHERE r.id IN (SELECT NULL AS record");
    for &game in GameKind::ALL.iter().filter(|&&game| filter.game.is_none_or(|wanted| wanted == game)) {
        query.push(" UNION ALL SELECT * FROM (");
        match filter.player {
            Some(player) => {
                query.push("SELECT record FROM appearances WHERE public = 1 AND player = ").push_bind(player)
            }
            None => query.push("SELECT id AS record FROM records WHERE public = 1"),
        };
        push_range(query, game);

        let Some(viewer) = filter.viewer else { continue };
        query.push(" UNION ALL SELECT * FROM (SELECT record FROM appearances");
        match filter.player.filter(|&player| player != viewer) {
            Some(opponent) => {
                query.push(" INDEXED BY private_meetings WHERE opponent = ").push_bind(opponent).push(" AND")
            }
            None => query.push(" WHERE"),
        };
        query.push(" public = 0 AND player = ").push_bind(viewer);
        push_range(query, game);
    }
    query.push(" ORDER BY record DESC LIMIT ").push_bind(limit).push(") ORDER BY r.id DESC");
}
