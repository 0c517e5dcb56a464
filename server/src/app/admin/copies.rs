//! `backup` and `migrate`: the two ways to copy an SQLite database.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Args;

use super::say;
use crate::app::database::Database;
use crate::app::signals;
use crate::store;

#[derive(Args)]
#[command(after_help = "\
Examples:
  boardwire-server backup monday.db
  boardwire-server backup --config /etc/boardwire.toml --force /var/backups/boardwire.db

To restore, stop the server, move the database and its -wal and -shm files away, and copy the backup to its place.
For PostgreSQL use pg_dump.")]
pub(crate) struct Backup {
    /// The copy to make
    file: PathBuf,

    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  boardwire-server migrate --to postgres://boardwire@db.example.org/boardwire
  PGPASSWORD=... boardwire-server migrate --database games.db --to postgres://boardwire@localhost/games

Stop the server first. Its games resume when it starts with the new --database.")]
pub(crate) struct Migrate {
    /// A PostgreSQL database with no data. Other users of this machine can see a flag, so put its password in PGPASSWORD
    #[arg(long, value_name = "URL")]
    to: String,
}

impl Backup {
    pub(crate) async fn run(self, database: &Database) -> Result<()> {
        let Database::File(database) = database else {
            bail!("this copies only an SQLite file; back up PostgreSQL with pg_dump --format=custom --file=FILE URL");
        };
        let stopped = signals::stop().context("cannot handle signals")?;
        let backup = tokio::select! {
            backup = store::back_up(database, &self.file, self.force) => backup?,
            // Dropping the future removes its temporary file, which being killed by the signal would leave behind.
            () = stopped => bail!("interrupted; no backup was made"),
        };
        say(format_args!(
            "Wrote and verified {} ({} bytes). Accounts: {}, records: {}, live rooms: {}.",
            self.file.display(),
            backup.bytes,
            backup.accounts,
            backup.records,
            backup.live_rooms
        ));
        Ok(())
    }
}

impl Migrate {
    pub(crate) async fn run(self, database: &Database) -> Result<()> {
        let Database::File(database) = database else {
            bail!("--database must name the SQLite file to copy, and --to the URL");
        };
        let tables = store::transfer(database, &self.to).await?;
        for (table, rows) in tables.iter().filter(|&&(_, rows)| rows > 0) {
            say(format_args!("{rows:>10}  {table}"));
        }
        say(format_args!("Copied and verified {} tables. Start the server with that URL as --database.", tables.len()));
        Ok(())
    }
}
