//! What a room does differently in a cluster: its seats are claimed in the database, in the transaction that fills
//! them, and its players' nodes are then asked to attach their connections.

use std::sync::{Arc, Weak};
use std::time::Duration;

use boardwire_protocol::api::BotLog;
use boardwire_protocol::{Error, RatingChange, RoomId};
use futures::future::{BoxFuture, join_all};
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};

use super::frame::{Bulletin, Errand};
use super::term::Term;
use crate::hub::{Journal, News, Peers, Pending};
use crate::refusal::{no_such_room, unavailable};
use crate::room::{Fact, Origin, Record, Remark, Room};
use crate::store::{Claimed, NodeId};

/// How long a new room waits for its players' nodes, so that its first `state` shows them both there.
const SUMMONS_LIMIT: Duration = Duration::from_secs(1);
const SUMMON_AGAIN: Duration = Duration::from_millis(250);

pub(super) struct Rooms(Weak<Term>);

impl Rooms {
    pub(super) fn new(term: Weak<Term>) -> Rooms {
        Rooms(term)
    }

    fn with<'a, T, F>(&self, work: impl FnOnce(Arc<Term>) -> F) -> Pending<'a, T>
    where
        F: Future<Output = Result<T, Error>> + Send + 'a,
    {
        let work = self.0.upgrade().map(work);
        Box::pin(async { work.ok_or_else(unavailable)?.await })
    }
}

impl Journal for Rooms {
    fn open<'a>(&'a self, room: RoomId, facts: &'a [Fact], previous: Option<RoomId>) -> Pending<'a, ()> {
        self.with(move |term| async move {
            let claimed = term.write(term.store.open_shared_room(room, facts, previous)).await??;
            term.duties.note_opened(room);
            term.summon(room, claimed).await;
            Ok(())
        })
    }

    fn append(&self, room: RoomId, facts: Vec<Fact>) -> Pending<'_, ()> {
        if !facts.iter().any(|fact| matches!(fact, Fact::Seated { .. } | Fact::Unseated { .. })) {
            return self.with(move |term| async move { term.write(term.store.append(room, facts)).await });
        }
        self.with(move |term| async move {
            let claimed = term.write(term.store.change_seats(room, &facts)).await??;
            term.summon(room, claimed).await;
            Ok(())
        })
    }

    fn finish(&self, record: Record, logs: Vec<BotLog>) -> Pending<'_, Option<[RatingChange; 2]>> {
        self.with(move |term| async move { term.write(term.priority_store.finish_room(record, logs)).await })
    }

    fn discard(&self, room: RoomId) -> Pending<'_, ()> {
        self.with(move |term| async move { term.write(term.store.discard_room(room)).await })
    }

    fn add_remark<'a>(&'a self, room: RoomId, remark: &'a Remark) -> Pending<'a, ()> {
        self.with(move |term| async move {
            let store = if remark.aside { &*term.store } else { &term.priority_store };
            term.write(store.add_remark(room, remark)).await
        })
    }

    fn remarks(&self, room: RoomId) -> Pending<'_, Vec<Remark>> {
        self.with(move |term| async move { Ok(term.priority_store.remarks(room).await?) })
    }

    fn record(&self, room: RoomId) -> Pending<'_, Option<Record>> {
        self.with(move |term| async move { Ok(term.store.record(room).await?) })
    }

    fn live_log(&self, room: RoomId) -> Pending<'_, Vec<Fact>> {
        self.with(move |term| async move { Ok(term.priority_store.live_log(room).await?) })
    }

    /// A link sends whatever it is given at once, so a mover's copy could not wait for the reply anyway.
    fn is_busy(&self) -> bool {
        false
    }
}

impl Peers for Rooms {
    fn spawn(&self, task: BoxFuture<'static, ()>) {
        if let Some(term) = self.0.upgrade() {
            term.spawn(task);
        }
    }

    fn take_charge(&self, room: RoomId) -> Pending<'_, ()> {
        self.with(move |term| async move {
            let owner = term.owners(&term.store, &[room]).await?.remove(&room).ok_or_else(no_such_room)?;
            (owner == term.id && !term.duties.is_hopeless(room)).then_some(()).ok_or_else(unavailable)
        })
    }

    fn recall_players(&self, room: &Room) -> Pending<'static, ()> {
        let (seated, matched, room) =
            (room.claimed_seats().collect(), room.settings().origin == Origin::Queue, room.id());
        self.with(move |term| async move {
            let claimed = term.write(term.priority_store.restore_seats(room, seated, matched)).await?;
            drop(term.summon(room, claimed));
            Ok(())
        })
    }

    fn note_failure(&self, room: RoomId) {
        if let Some(term) = self.0.upgrade() {
            term.duties.note_failure(room);
        }
    }

    fn spread(&self, news: News) {
        if let Some(term) = self.0.upgrade().filter(|term| term.node.is_of_interest(news)) {
            term.broadcast(&Bulletin::FromRoom(news));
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
