//! The shared suite on PostgreSQL, and what is PostgreSQL's alone. Each test has a database of its own.

mod cluster;
mod faults;
mod nodes;
mod plans;
mod results;
mod transfer;

use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection};

use super::*;

shared_suite!(#[ignore = "needs PostgreSQL"]);

/// A locale that does not sort by bytes, to show that nothing depends on it.
const ENGLISH: &str = "ENCODING 'UTF8' LOCALE 'C' LOCALE_PROVIDER icu ICU_LOCALE 'en'";

async fn run(url: &str, script: &str) {
    let mut db = PgConnection::connect(url).await.unwrap();
    db.execute(AssertSqlSafe(script)).await.unwrap();
}

/// `case` is given the URL of a new, empty database.
async fn with_database(options: &str, case: impl AsyncFnOnce(&str)) {
    let server = std::env::var("BOARDWIRE_TEST_POSTGRES").expect("BOARDWIRE_TEST_POSTGRES must hold a server's URL");
    let name = format!("boardwire_test_{}", Uuid::new_v4().simple());
    run(&server, &format!("CREATE DATABASE {name} TEMPLATE template0 {options}")).await;
    case(&format!("{server}{}dbname={name}", if server.contains('?') { '&' } else { '?' })).await;
    run(&server, &format!("DROP DATABASE {name} WITH (FORCE)")).await;
}

async fn with_store_at(case: impl AsyncFnOnce(&Store, &str)) {
    with_database(ENGLISH, async |url| case(&Store::connect(url).await.unwrap(), url).await).await;
}

async fn with_store(case: impl AsyncFnOnce(&Store)) {
    with_store_at(async |store, _| case(store).await).await;
}
