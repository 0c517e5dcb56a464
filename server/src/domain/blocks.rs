//! The players whom one player has blocked.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// For each player, since their connections and their ticket hold the list in memory.
pub(crate) const MOST_BLOCKS: usize = 200;

/// Clones share the list, and an empty one allocates nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeSet<Uuid>", into = "BTreeSet<Uuid>")]
pub(crate) struct BlockList(Option<Arc<BTreeSet<Uuid>>>);

impl BlockList {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn contains(&self, player: Uuid) -> bool {
        self.0.as_ref().is_some_and(|players| players.contains(&player))
    }
}

impl From<BTreeSet<Uuid>> for BlockList {
    fn from(players: BTreeSet<Uuid>) -> BlockList {
        BlockList((!players.is_empty()).then(|| Arc::new(players)))
    }
}

impl From<BlockList> for BTreeSet<Uuid> {
    fn from(list: BlockList) -> BTreeSet<Uuid> {
        list.0.map(Arc::unwrap_or_clone).unwrap_or_default()
    }
}
