//! Everything that outlives the process, in one SQLite file or in PostgreSQL. A write has been synced to disk when it
//! returns. Queries are written once, against `sql`, and `backend` takes them to the database in use.

mod accounts;
mod backend;
mod blocks;
mod bot_games;
mod bots;
mod chat;
mod cluster;
mod error;
mod export;
mod external_players;
mod game_versions;
mod group_commit;
mod guest_records;
mod health;
mod invitations;
mod journal;
mod ladder_entries;
mod ladder_games;
mod lines;
mod listing;
mod locks;
mod migrations;
mod moderation;
mod move_text;
mod players;
mod postgres;
mod purge;
mod rankings;
mod ratings;
mod records;
mod reports;
mod results;
mod room_keys;
mod search;
mod sql;
mod sqlite;
#[cfg(test)]
mod tests;
mod tournament_games;
mod tournaments;
mod transfer;

use std::sync::Arc;

pub(crate) use accounts::Account;
pub(crate) use bots::{BotLabel, BotQueue, StoredBot};
pub(crate) use cluster::{
    Claimed, LEASE, Lease, NodeId, NodeList, Owned, PlayerStatus, PlayerStatuses, QueueLease, Suspicion,
};
pub(crate) use error::StoreError;
pub(crate) use export::ExportFilter;
pub(crate) use ladder_games::{Ending, GameSummary, KeptGame, Start};
pub(crate) use listing::RecordFilter;
pub(crate) use moderation::{Restriction, Sanction};
pub(crate) use players::{GameStats, PlayerHistory};
pub(crate) use reports::{Complaint, Filing, MOST_REPORTS_A_DAY, Report};
pub(crate) use results::SiteIds;
pub(crate) use sqlite::back_up;
pub(crate) use tournaments::Edit;
pub(crate) use transfer::transfer;

/// Background jobs write this many rows at a time, so that moves never wait long behind them.
const CHUNK: usize = 200;
/// Background jobs read this many rows at a time, so that no query grows with its table.
const PAGE: usize = 1_000;

/// Clones share their connections.
#[derive(Clone)]
pub(crate) struct Store {
    backend: Arc<backend::Backend>,
}

type Result<T> = std::result::Result<T, StoreError>;
