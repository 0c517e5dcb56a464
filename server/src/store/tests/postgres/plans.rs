//! What a page costs on large tables.

use serde_json::Value;

use super::*;
use crate::store::rankings::{Rank, ranking_page};
use crate::store::sql::Statement;
use crate::store::{RecordFilter, listing};

/// 40,000 records, of which only the older half is snake and a third is private. Player 1 is in every other one.
const LARGE_TABLES: &str = "
    CREATE FUNCTION id(number bigint) RETURNS bytea RETURN int8send(0) || int8send(number);
    INSERT INTO players (id, kind, name, bot, created_at) SELECT id(n), 'guest', 'P', 0, 0 FROM generate_series(1, 20000) n;
    INSERT INTO ratings SELECT id(n), 'snake', n % 997, 50, 0.06, n % 2, 1 FROM generate_series(1, 20000) n;
    INSERT INTO records (room, game, public, player0, player1, started_at, ended_at, settings, result, history)
    SELECT n, CASE WHEN n < 20000 THEN 'snake' ELSE 'gomoku' END, sign(n % 3), id(1 + n % 2 * (n % 500)), id(1000 + n % 5000),
           0, 0, '', '', '' FROM generate_series(1, 40000) n;
    INSERT INTO appearances SELECT player0, public, game, id, player1 FROM records
                  UNION ALL SELECT player1, public, game, id, player0 FROM records;
    ANALYZE";

/// The most rows that any step of the plan looked at.
fn most_rows(plan: &Value) -> f64 {
    let figure = |name| plan[name].as_f64().unwrap_or(0.0);
    let own = (figure("Actual Rows") + figure("Rows Removed by Filter")) * figure("Actual Loops");
    plan["Plans"].as_array().into_iter().flatten().map(most_rows).fold(own, f64::max)
}

async fn assert_reads_little(store: &Store, mut query: Statement) {
    query.text = format!("EXPLAIN (ANALYZE, FORMAT JSON) {}", query.text).into();
    let explained = store.first(query, |row| match row {
        crate::store::sql::Row::Postgres(row) => Ok(sqlx::Row::try_get::<Value, _>(row, 0)?),
        crate::store::sql::Row::Sqlite(_) => unreachable!(),
    });
    let plan = &explained.await.unwrap().unwrap()[0]["Plan"];
    assert!((1.0..500.0).contains(&most_rows(plan)), "{plan:#}");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn pages_of_records_and_rankings_read_only_short_index_ranges() {
    with_store_at(async |store, url| {
        run(url, LARGE_TABLES).await;
        let someone = [None, Some(Uuid::from_u128(1)), Some(Uuid::from_u128(1002))];
        for (player, viewer) in someone.into_iter().flat_map(|player| someone.map(|viewer| (player, viewer))) {
            for (game, before) in [(None, None), (None, Some(9_000)), (Some(GameKind::SNAKE.game_id()), None)] {
                let filter = RecordFilter { player, viewer, game, before };
                assert_reads_little(store, listing::page(store.dialect(), filter, &games_of(filter), 50)).await;
            }
        }
        for below in [None, Some(Rank { established: false, rating: 500.0, player: Uuid::nil() })] {
            assert_reads_little(store, ranking_page(store.dialect(), GameKind::SNAKE.game_id(), below, 50)).await;
        }
    })
    .await;
}
