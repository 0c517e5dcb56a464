//! What a room does differently in a cluster: its seats are claimed in the database, in the transaction that fills
//! them, and its players' nodes are then asked to attach their connections.

use std::sync::{Arc, Weak};
use std::time::Duration;

use async_trait::async_trait;
use boardwire_games::GameId;
use boardwire_protocol::api::BotLog;
use boardwire_protocol::{Error, Player, RatingChange, RoomId};
use futures::future::{BoxFuture, join_all};
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};
use uuid::Uuid;

use super::frame::Rpc;
use super::lease_session::LeaseSession;
use crate::domain::room::{ChatEntry, Fact, Origin, Record, Room};
use crate::rooms::{Journal, News, RoomEnvironment, room_of_log};
use crate::sessions::Broadcast;
use crate::store::{Claimed, GameStats, NodeId};
use crate::support::errors::{no_such_room, unavailable, unreadable};

/// How long a new room waits for its players' nodes, so that its first `state` shows them both there.
const ATTACH_LIMIT: Duration = Duration::from_secs(1);
const ATTACH_AGAIN: Duration = Duration::from_millis(250);

/// The room manager holds its lease session weakly, to avoid a reference cycle.
fn upgrade(lease: &Weak<LeaseSession>) -> Result<Arc<LeaseSession>, Error> {
    lease.upgrade().ok_or_else(unavailable)
}

#[async_trait]
impl Journal for Weak<LeaseSession> {
    async fn open(&self, room: RoomId, facts: &[Fact], previous: Option<RoomId>) -> Result<(), Error> {
        let lease = upgrade(self)?;
        let claimed = lease.write(lease.store.open_shared_room(room, facts, previous)).await??;
        lease.ownership.note_opened(room);
        lease.attach_player(room, claimed).await;
        Ok(())
    }

    async fn append(&self, room: RoomId, facts: Vec<Fact>) -> Result<(), Error> {
        let lease = upgrade(self)?;
        if !facts.iter().any(|fact| matches!(fact, Fact::Seated { .. } | Fact::Unseated { .. })) {
            return lease.write(lease.store.append(room, facts)).await;
        }
        let claimed = Box::pin(lease.write(lease.store.change_seats(room, &facts))).await??;
        lease.attach_player(room, claimed).await;
        Ok(())
    }

    async fn finish(&self, record: Record, logs: Vec<BotLog>) -> Result<Option<[RatingChange; 2]>, Error> {
        let lease = upgrade(self)?;
        lease.write(lease.priority_store.finish_room(record, logs)).await
    }

    async fn discard(&self, room: RoomId) -> Result<(), Error> {
        let lease = upgrade(self)?;
        lease.write(lease.store.discard_room(room)).await
    }

    async fn add_chat(&self, room: RoomId, remark: &ChatEntry) -> Result<bool, Error> {
        let lease = upgrade(self)?;
        let store = if remark.aside { &*lease.store } else { &lease.priority_store };
        lease.write(store.add_chat(room, remark)).await
    }

    async fn chat_of(&self, room: RoomId) -> Result<Vec<ChatEntry>, Error> {
        Ok(upgrade(self)?.priority_store.chat_of(room).await?)
    }

    async fn record(&self, room: RoomId) -> Result<Option<Record>, Error> {
        Ok(upgrade(self)?.store.record(room).await?)
    }

    async fn live_log(&self, room: RoomId) -> Result<Vec<Fact>, Error> {
        Ok(upgrade(self)?.priority_store.live_log(room).await?)
    }

    async fn has_block_between(&self, one: Uuid, other: Uuid) -> Result<bool, Error> {
        Ok(upgrade(self)?.store.has_block_between(one, other).await?)
    }
}

#[async_trait]
impl RoomEnvironment for Weak<LeaseSession> {
    fn spawn(&self, task: BoxFuture<'static, ()>) {
        if let Some(lease) = self.upgrade() {
            lease.spawn(task);
        }
    }

    async fn take_over(&self, id: RoomId) -> Result<Option<Room>, Error> {
        let lease = upgrade(self)?;
        let owner = lease.owners(&lease.store, &[id]).await?.remove(&id).ok_or_else(no_such_room)?;
        (owner == lease.id && !lease.ownership.has_failed_for_good(id)).then_some(()).ok_or_else(unavailable)?;
        let restoring = async {
            let facts = self.live_log(id).await?;
            if facts.is_empty() {
                return Ok(None);
            }
            let room = room_of_log(self, &lease.manager.games, id, facts).await?;
            let (seated, matched) = (room.claimed_seats().collect(), room.settings().origin == Origin::Queue);
            drop(lease.attach_player(id, lease.write(lease.priority_store.restore_seats(id, seated, matched)).await?));
            Ok(Some(room))
        };
        let restored = restoring.await;
        if restored.as_ref().is_err_and(|error| *error == unreadable()) {
            lease.ownership.note_failure(id);
        }
        restored
    }

    async fn stats(&self, player: &Player, game: GameId) -> Result<GameStats, Error> {
        Ok(upgrade(self)?.store.history(player.id).await?.stats(game))
    }

    async fn rooms_of(&self, player: Uuid) -> Result<Vec<RoomId>, Error> {
        Ok(upgrade(self)?.store.statuses(&[player]).await?.remove(&player).unwrap_or_default().rooms)
    }

    fn report(&self, news: News) {
        if let Some(lease) = self.upgrade().filter(|lease| lease.node.registry.is_of_interest(news)) {
            lease.broadcast(&Broadcast::FromRoom(news));
        }
    }

    fn note_failure(&self, room: RoomId) {
        if let Some(lease) = self.upgrade() {
            lease.ownership.note_failure(room);
        }
    }
}

impl LeaseSession {
    /// Asks the players' nodes to attach their sockets. That goes on without the future, which only waits a while.
    fn attach_player(
        self: &Arc<LeaseSession>,
        room: RoomId,
        claimed: Vec<Claimed>,
    ) -> impl Future<Output = ()> + use<> {
        let mut answers = Vec::new();
        for Claimed { player, nodes, withdrawn } in claimed {
            let rpc = Rpc::AttachPlayer { player, room, withdrawn: withdrawn.map(Into::into) };
            for node in nodes {
                let (lease, rpc, (tried, answer)) = (self.clone(), rpc.clone(), oneshot::channel());
                answers.push(answer);
                self.spawn(async move { lease.retry_rpc(node, rpc, tried).await });
            }
        }
        async { drop(timeout(ATTACH_LIMIT, join_all(answers)).await) }
    }

    /// Drops `tried` after the first attempt.
    async fn retry_rpc(&self, node: NodeId, rpc: Rpc, tried: oneshot::Sender<()>) {
        let attempt = async || self.reach(node).await?.run::<()>(rpc.clone()).await.ok();
        let mut done = attempt().await;
        drop(tried);
        while done.is_none() && self.peers.lock().contains_key(&node) {
            sleep(ATTACH_AGAIN).await;
            done = attempt().await;
        }
    }
}
