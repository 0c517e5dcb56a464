//! The task that pairs one game's queues. Tickets live in the database, so a new owner can carry on.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use boardwire_games::GameId;
use boardwire_protocol::{Error, RoomId};
use tokio::sync::{Notify, Semaphore};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};
use uuid::Uuid;

use super::Node;
use super::frame::Rpc;
use super::lease_session::LeaseSession;
use crate::domain::matchmaking::{Matchmaker, Pair, SWEEP_EVERY, Seek, Ticket};
use crate::domain::room::{Occupant, Settings};
use crate::store::{NodeId, StoredBot};
use crate::support::errors::unavailable;
use crate::support::metrics;
use crate::support::time::Timestamp;

const AFTER_A_FAILURE: Duration = Duration::from_millis(200);
const OPENINGS_AT_ONCE: usize = 32;

struct Queues {
    lease: Arc<LeaseSession>,
    matchmaker: Matchmaker,
    /// The tickets in the matchmaker, and a node that each holder is connected to.
    waiting: HashMap<Uuid, (Ticket, Option<NodeId>)>,
    /// Those whose game is being opened. The transaction that opens it checks their tickets again.
    paired: HashSet<Uuid>,
    openings: JoinSet<[Uuid; 2]>,
    turns: Arc<Semaphore>,
}

pub(super) async fn run(lease: Arc<LeaseSession>, game: GameId, changed: Arc<Notify>) {
    let mut queues = Queues {
        lease,
        matchmaker: Matchmaker::default(),
        waiting: HashMap::new(),
        paired: HashSet::new(),
        openings: JoinSet::new(),
        turns: Arc::new(Semaphore::new(OPENINGS_AT_ONCE)),
    };
    let mut swept_at = Instant::now();
    loop {
        let began = Instant::now();
        if let Ok(tickets) = queues.lease.tickets_to_pair(game).await {
            queues.update(tickets);
            if swept_at.elapsed() >= SWEEP_EVERY {
                swept_at = Instant::now();
                queues.matchmaker.sweep(Timestamp::now()).into_iter().for_each(|pair| queues.open(pair));
            }
        }
        // A long queue takes long to read, and so is read less often.
        sleep(began.elapsed().min(SWEEP_EVERY)).await;
        let mut done = tokio::select! {
            () = changed.notified() => None,
            Some(done) = queues.openings.join_next() => Some(done),
            () = sleep(if queues.waiting.is_empty() { 2 * SWEEP_EVERY } else { SWEEP_EVERY }) => None,
        };
        // Only between readings, so that none shows a ticket that has since been used.
        while let Some(players) = done.take().or_else(|| queues.openings.try_join_next()) {
            players.into_iter().flatten().for_each(|player| _ = queues.paired.remove(&player));
        }
    }
}

impl Queues {
    fn update(&mut self, tickets: Vec<(Ticket, Option<NodeId>)>) {
        let stored: HashMap<_, _> = tickets.iter().map(|(ticket, _)| (ticket.player.id, ticket)).collect();
        let is_kept = |known: &Ticket| {
            stored
                .get(&known.player.id)
                .is_some_and(|&ticket| Ticket { since: ticket.since, ..known.clone() } == *ticket)
        };
        for (player, _) in self.waiting.extract_if(|_, (known, _)| !is_kept(known)) {
            self.matchmaker.remove(player);
        }
        for (ticket, node) in tickets {
            let player = ticket.player.id;
            if !self.waiting.contains_key(&player) && !self.paired.contains(&player) {
                self.waiting.insert(player, (ticket.clone(), node));
                if let Some(pair) = self.matchmaker.add(ticket, Timestamp::now()) {
                    self.open(pair);
                }
            }
        }
    }

    fn open(&mut self, pair: Pair) {
        let players = pair.each_ref().map(|ticket| ticket.player.id);
        let nodes: Vec<_> = players.iter().filter_map(|player| self.waiting.remove(player)?.1).collect();
        self.paired.extend(players);
        let (lease, turns, seek) = (self.lease.clone(), self.turns.clone(), pair[0].seek);
        self.openings.spawn(async move {
            let turn = turns.acquire().await;
            let opening = async {
                lease.catch_up_on(seek.game).await?;
                let settings = seek.settings(lease.manager.games.current(seek.game)?, rand::random());
                lease.open_room(settings, pair.each_ref().map(|ticket| ticket.player.clone()), &nodes).await
            };
            let opened = opening.await;
            drop(turn);
            match opened {
                Ok(_) => pair.iter().for_each(|ticket| metrics::time_queue_wait(Timestamp::now().since(ticket.since))),
                Err(_) => sleep(AFTER_A_FAILURE).await,
            }
            players
        });
    }
}

#[derive(Default)]
pub(super) struct QueueCount {
    began_at: Option<Instant>,
    lengths: Vec<(Seek, usize)>,
}

impl Node {
    /// Those who ask during one count share the next, so a crowd costs the database no more than one does.
    pub(super) async fn count_queues(&self) -> Result<Vec<(Seek, usize)>, Error> {
        let (lease, asked_at) = (self.lease()?, Instant::now());
        let mut latest = self.queue_count.lock().await;
        if latest.began_at < Some(asked_at) {
            let (began_at, mut lengths) = (Some(Instant::now()), HashMap::new());
            let games = lease.store.queued_games().await?;
            for game in games.into_iter().filter(|&game| lease.manager.games.offers(game)) {
                lease.tickets(game).await?.iter().for_each(|(ticket, _)| *lengths.entry(ticket.seek).or_default() += 1);
            }
            *latest = QueueCount { began_at, lengths: lengths.into_iter().collect() };
        }
        Ok(latest.lengths.clone())
    }
}

impl LeaseSession {
    /// Oldest first, each with a node that its holder is connected to. A hosted bot has none.
    pub(super) async fn tickets(&self, game: GameId) -> Result<Vec<(Ticket, Option<NodeId>)>, Error> {
        let mut tickets = Vec::new();
        if self.manager.host.sandbox().is_ok() {
            tickets
                .extend(self.store.waiting_bots(game).await?.iter().filter_map(StoredBot::ticket).map(|it| (it, None)));
        }
        tickets.extend(self.store.tickets(game).await?.into_iter().map(|(ticket, node)| (ticket, Some(node))));
        Ok(tickets)
    }

    /// If the game's file has been removed, withdraws its players' tickets instead. Hosted bots wait for it to return.
    /// It also withdraws a ticket whose holder has no connection left that supports its opening rule.
    async fn tickets_to_pair(&self, game: GameId) -> Result<Vec<(Ticket, Option<NodeId>)>, Error> {
        let (mut tickets, games) = (self.tickets(game).await?, &self.manager.games);
        if !games.offers(game) && tickets.iter().any(|(_, node)| node.is_some()) {
            self.catch_up_on(game).await?;
        }
        if tickets.iter().any(|(ticket, _)| ticket.seek.opening_rule.is_some()) {
            for player in self.store.holders_of_unsupported_tickets(game).await? {
                self.node.unqueue(self, player, Some(game)).await?;
                tickets.retain(|(ticket, _)| ticket.player.id != player);
            }
        }
        if games.offers(game) {
            return Ok(tickets);
        }
        for (ticket, _) in tickets.iter().filter(|(_, node)| node.is_some()) {
            self.node.unqueue(self, ticket.player.id, Some(game)).await?;
        }
        Ok(Vec::new())
    }

    pub(super) async fn open_room(
        &self,
        settings: Settings,
        seats: [Occupant; 2],
        near: &[NodeId],
    ) -> Result<RoomId, Error> {
        self.place(near).ok_or_else(unavailable)?.run(Rpc::Open { settings: Box::new(settings), seats }).await
    }
}
