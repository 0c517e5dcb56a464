use sqlx::{AssertSqlSafe, Connection, PgConnection, Row};

/// A new, empty PostgreSQL database. It is removed when dropped.
pub struct Database {
    server: String,
    name: String,
}

impl Database {
    /// `server` is the URL of any database on that server.
    pub fn create(server: &str) -> Database {
        let name = format!("boardwire_test_{:x}", rand::random::<u64>());
        run(server, &format!("CREATE DATABASE {name}")).unwrap();
        Database { server: server.into(), name }
    }

    pub fn url(&self) -> String {
        format!("{}{}dbname={}", self.server, if self.server.contains('?') { '&' } else { '?' }, self.name)
    }

    /// The first column of each row, which must be a `bigint`. Nulls are left out.
    #[track_caller]
    pub fn query(&self, sql: &str) -> Vec<i64> {
        query(&self.url(), sql)
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        // A test that fails may have left the server frozen.
        if !std::thread::panicking() {
            run(&self.server, &format!("DROP DATABASE {} WITH (FORCE)", self.name)).unwrap();
        }
    }
}

/// [`Database::query`] for the database at this URL.
#[track_caller]
pub fn query(url: &str, sql: &str) -> Vec<i64> {
    run(url, sql).unwrap()
}

fn run(url: &str, sql: &str) -> sqlx::Result<Vec<i64>> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let mut db = PgConnection::connect(url).await?;
        let rows = sqlx::raw_sql(AssertSqlSafe(sql)).fetch_all(&mut db).await?;
        db.close().await?;
        Ok(rows.iter().filter_map(|row| row.get::<Option<i64>, _>(0)).collect())
    })
}
