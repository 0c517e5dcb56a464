//! Keeping nodes of an earlier release apart from what only this release can read.

use std::sync::atomic::Ordering;

use boardwire_games::OpeningRule;
use boardwire_protocol::Error;

use crate::store::locks::Locks;
use crate::store::migrations::POSTGRES;
use crate::store::sql::sql;
use crate::store::{Result, Store};
use crate::support::errors::upgrade_under_way;

impl Store {
    /// Ask before storing or sending anything that a node of an earlier release would misread. It returns `false` while
    /// the cluster has such a node. Once it has returned `true`, none can join again, and asking costs no query.
    pub(crate) async fn keep_out_old_nodes(&self) -> Result<bool> {
        if !self.is_shared() || self.postgres().keeps_out_old_nodes.load(Ordering::Relaxed) {
            return Ok(true);
        }
        let require = sql("SELECT WHERE require_format($1)").bind(POSTGRES.len());
        let required = self.transact(Locks::none(), |mut db| Box::pin(async move { db.rows(require).await }));
        let is_required = !required.await?.is_empty();
        self.postgres().keeps_out_old_nodes.fetch_or(is_required, Ordering::Relaxed);
        Ok(is_required)
    }

    /// An old node would play the game without its rule.
    pub(crate) async fn check_every_node_knows(&self, rule: Option<OpeningRule>) -> std::result::Result<(), Error> {
        if rule.is_none() || self.keep_out_old_nodes().await? {
            Ok(())
        } else {
            Err(upgrade_under_way("opening rules"))
        }
    }
}
