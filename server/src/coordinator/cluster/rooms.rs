//! What a room does differently in a cluster: its seats are claimed in the database, in the transaction that fills
//! them, and its players' nodes are then asked to attach their connections.

use std::sync::{Arc, Weak};
use std::time::Duration;

use async_trait::async_trait;
use boardwire_games::GameKind;
use boardwire_protocol::api::BotLog;
use boardwire_protocol::{Error, Player, RatingChange, RoomId};
use futures::future::{BoxFuture, join_all};
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};
use uuid::Uuid;

use super::frame::Errand;
use super::lease_session::Term;
use crate::domain::room::{Fact, Origin, Record, Remark, Room};
use crate::rooms::{Journal, News, RoomEnvironment, room_of_log};
use crate::sessions::Broadcast;
use crate::store::{Claimed, Form, NodeId};
use crate::support::errors::{no_such_room, unavailable, unreadable};

/// How long a new room waits for its players' nodes, so that its first `state` shows them both there.
const SUMMONS_LIMIT: Duration = Duration::from_secs(1);
const SUMMON_AGAIN: Duration = Duration::from_millis(250);

/// The hub holds its term weakly, since the term holds the hub.
fn upgrade(term: &Weak<Term>) -> Result<Arc<Term>, Error> {
    term.upgrade().ok_or_else(unavailable)
}

#[async_trait]
impl Journal for Weak<Term> {
    async fn open(&self, room: RoomId, facts: &[Fact], previous: Option<RoomId>) -> Result<(), Error> {
        let term = upgrade(self)?;
        let claimed = term.write(term.store.open_shared_room(room, facts, previous)).await??;
        term.duties.note_opened(room);
        term.summon(room, claimed).await;
        Ok(())
    }

    async fn append(&self, room: RoomId, facts: Vec<Fact>) -> Result<(), Error> {
        let term = upgrade(self)?;
        if !facts.iter().any(|fact| matches!(fact, Fact::Seated { .. } | Fact::Unseated { .. })) {
            return term.write(term.store.append(room, facts)).await;
        }
        let claimed = Box::pin(term.write(term.store.change_seats(room, &facts))).await??;
        term.summon(room, claimed).await;
        Ok(())
    }

    async fn finish(&self, record: Record, logs: Vec<BotLog>) -> Result<Option<[RatingChange; 2]>, Error> {
        let term = upgrade(self)?;
        term.write(term.priority_store.finish_room(record, logs)).await
    }

    async fn discard(&self, room: RoomId) -> Result<(), Error> {
        let term = upgrade(self)?;
        term.write(term.store.discard_room(room)).await
    }

    async fn add_remark(&self, room: RoomId, remark: &Remark) -> Result<(), Error> {
        let term = upgrade(self)?;
        let store = if remark.aside { &*term.store } else { &term.priority_store };
        term.write(store.add_remark(room, remark)).await
    }

    async fn remarks(&self, room: RoomId) -> Result<Vec<Remark>, Error> {
        Ok(upgrade(self)?.priority_store.remarks(room).await?)
    }

    async fn record(&self, room: RoomId) -> Result<Option<Record>, Error> {
        Ok(upgrade(self)?.store.record(room).await?)
    }

    async fn live_log(&self, room: RoomId) -> Result<Vec<Fact>, Error> {
        Ok(upgrade(self)?.priority_store.live_log(room).await?)
    }

    /// A link sends whatever it is given at once, so a mover's copy could not wait for the reply anyway.
    fn is_busy(&self) -> bool {
        false
    }
}

#[async_trait]
impl RoomEnvironment for Weak<Term> {
    fn spawn(&self, task: BoxFuture<'static, ()>) {
        if let Some(term) = self.upgrade() {
            term.spawn(task);
        }
    }

    async fn take_over(&self, id: RoomId) -> Result<Option<Room>, Error> {
        let term = upgrade(self)?;
        let owner = term.owners(&term.store, &[id]).await?.remove(&id).ok_or_else(no_such_room)?;
        (owner == term.id && !term.duties.is_hopeless(id)).then_some(()).ok_or_else(unavailable)?;
        let restoring = async {
            let facts = self.live_log(id).await?;
            if facts.is_empty() {
                return Ok(None);
            }
            let room = room_of_log(self, id, facts).await?;
            let (seated, matched) = (room.claimed_seats().collect(), room.settings().origin == Origin::Queue);
            drop(term.summon(id, term.write(term.priority_store.restore_seats(id, seated, matched)).await?));
            Ok(Some(room))
        };
        let restored = restoring.await;
        if restored.as_ref().is_err_and(|error| *error == unreadable()) {
            term.duties.note_failure(id);
        }
        restored
    }

    async fn form(&self, player: &Player, game: GameKind) -> Result<Form, Error> {
        Ok(upgrade(self)?.store.past(player.id).await?.form(game))
    }

    async fn rooms_of(&self, player: Uuid) -> Result<Vec<RoomId>, Error> {
        Ok(upgrade(self)?.store.standings(&[player]).await?.remove(&player).unwrap_or_default().rooms)
    }

    fn report(&self, news: News) {
        if let Some(term) = self.upgrade().filter(|term| term.node.registry.is_of_interest(news)) {
            term.broadcast(&Broadcast::FromRoom(news));
        }
    }

    fn note_failure(&self, room: RoomId) {
        if let Some(term) = self.upgrade() {
            term.duties.note_failure(room);
        }
    }
}

impl Term {
    /// The summonses go on without the future, which only waits a while for them.
    fn summon(self: &Arc<Term>, room: RoomId, claimed: Vec<Claimed>) -> impl Future<Output = ()> + use<> {
        let mut answers = Vec::new();
        for Claimed { player, nodes, withdrawn } in claimed {
            let errand = Errand::Summon { player, room, withdrawn: withdrawn.map(Into::into) };
            for node in nodes {
                let (term, errand, (tried, answer)) = (self.clone(), errand.clone(), oneshot::channel());
                answers.push(answer);
                self.spawn(async move { term.insist(node, errand, tried).await });
            }
        }
        async { drop(timeout(SUMMONS_LIMIT, join_all(answers)).await) }
    }

    /// Drops `tried` after the first attempt.
    async fn insist(&self, node: NodeId, errand: Errand, tried: oneshot::Sender<()>) {
        let attempt = async || self.reach(node).await?.run::<()>(errand.clone()).await.ok();
        let mut done = attempt().await;
        drop(tried);
        while done.is_none() && self.peers.lock().contains_key(&node) {
            sleep(SUMMON_AGAIN).await;
            done = attempt().await;
        }
    }
}
