//! Who has blocked whom.

use std::collections::{BTreeSet, HashMap};

use boardwire_protocol::Player;
use uuid::Uuid;

use super::locks::Locks;
use super::players::player_at;
use super::sql::{placeholders, sql};
use super::{CHUNK, Result, Store};
use crate::domain::blocks::{BlockList, MOST_BLOCKS};
use crate::support::time::UnixMs;

impl Store {
    /// Returns `false` if the blocker has no room for one more. Blocking someone again changes nothing.
    pub(crate) async fn block(&self, blocker: Uuid, blocked: Uuid, now: UnixMs) -> Result<bool> {
        let add = sql("INSERT INTO blocks (blocker, blocked, created_at) SELECT $1, $2, $3
             WHERE (SELECT count(*) FROM blocks WHERE blocker = $1 AND blocked != $2) < $4
             ON CONFLICT (blocker, blocked) DO UPDATE SET created_at = blocks.created_at");
        self.attempt(Locks::players([blocker]), add.bind(blocker).bind(blocked).bind(now).bind(MOST_BLOCKS), []).await
    }

    pub(crate) async fn unblock(&self, blocker: Uuid, blocked: Uuid) -> Result<()> {
        let remove = sql("DELETE FROM blocks WHERE blocker = $1 AND blocked = $2");
        self.write(Locks::players([blocker]), [remove.bind(blocker).bind(blocked)]).await
    }

    /// The latest first.
    pub(crate) async fn players_blocked_by(&self, blocker: Uuid) -> Result<Vec<Player>> {
        let blocked =
            sql("SELECT p.id, p.name, p.kind, p.bot, p.owner FROM blocks b JOIN players p ON p.id = b.blocked
             WHERE b.blocker = $1 AND p.kind != 'deleted' ORDER BY b.created_at DESC, p.id");
        self.all(blocked.bind(blocker), |row| player_at(row, 0)).await
    }

    /// It leaves out those who have blocked no one.
    pub(crate) async fn block_lists(&self, blockers: &[Uuid]) -> Result<HashMap<Uuid, BlockList>> {
        let mut lists = HashMap::<Uuid, BTreeSet<Uuid>>::new();
        for chunk in blockers.chunks(CHUNK) {
            let blocks =
                sql(format!("SELECT blocker, blocked FROM blocks WHERE blocker IN ({})", placeholders(1, chunk.len())));
            for (blocker, blocked) in self.all(blocks.bind_all(chunk), |row| Ok((row.get(0)?, row.get(1)?))).await? {
                lists.entry(blocker).or_default().insert(blocked);
            }
        }
        Ok(lists.into_iter().map(|(blocker, blocked)| (blocker, blocked.into())).collect())
    }

    /// Whether either has blocked the other.
    pub(crate) async fn has_block_between(&self, one: Uuid, other: Uuid) -> Result<bool> {
        let block = sql("SELECT 1 FROM blocks WHERE blocker = $1 AND blocked = $2 OR blocker = $2 AND blocked = $1");
        Ok(self.first(block.bind(one).bind(other), |_| Ok(())).await?.is_some())
    }
}
