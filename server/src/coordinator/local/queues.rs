//! A single server's tickets. A pair claims its seats before the queues are unlocked, so no game follows an `unqueue`.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use boardwire_protocol::{Error, Message, RoomId, message};
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use super::Local;
use crate::domain::matchmaking::{Matchmaker, Pair, SWEEP_EVERY, Ticket};
use crate::net::connection::Reply;
use crate::rooms::RoomPlan;
use crate::support::metrics;
use crate::support::time::Timestamp;

const RETRY: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Queues {
    pub matchmaker: Matchmaker,
    /// Players whose ticket comes back if their room cannot be stored. The token is cancelled once that is known.
    being_seated: HashMap<Uuid, (RoomId, CancellationToken)>,
}

impl Queues {
    pub(super) fn ticket_of(&self, player: Uuid) -> Option<message::Ticket> {
        self.matchmaker.seek_of(player).map(Into::into)
    }
}

impl Local {
    pub(super) fn queue(&self, ticket: Ticket, reply: Reply) {
        let (player, mut queues, mut roster) = (ticket.player.id, self.queues.lock(), self.manager.roster.lock());
        if let Err(error) = self.manager.check_has_room().and_then(|()| roster.check_may_sit(player, ticket.player.bot))
        {
            return reply.refuse(error);
        }
        roster.note_queued(player);
        drop(roster);
        self.registry.tell(player, &Message::Queued(ticket.seek.into()), Some(reply));
        queues.being_seated.remove(&player);
        self.add(&mut queues, self.with_blocks(ticket));
    }

    /// Call it under the queues' lock, so that a change to the blocks either shows here or finds the ticket.
    fn with_blocks(&self, ticket: Ticket) -> Ticket {
        let connections = self.registry.connections_of(ticket.player.id);
        Ticket { blocked: connections.first().map(|connection| connection.blocked()).unwrap_or_default(), ..ticket }
    }

    /// Someone who has just been unblocked may be waiting, so the ticket is paired afresh.
    pub(super) fn update_blocks_of_ticket(&self, player: Uuid) {
        let mut queues = self.queues.lock();
        if let Some(ticket) = queues.matchmaker.remove(player) {
            self.add(&mut queues, self.with_blocks(ticket));
        }
    }

    /// If it is too late, returns the room that the ticket led to.
    pub(super) async fn unqueue(&self, player: Uuid) -> Option<RoomId> {
        loop {
            let (room, settled) = {
                let mut queues = self.queues.lock();
                let Some(being_seated) = queues.being_seated.get(&player) else {
                    self.withdraw(&mut queues, player);
                    return self.manager.roster.lock().matched(player);
                };
                being_seated.clone()
            };
            settled.cancelled().await;
            if self.manager.roster.lock().rooms(player).any(|seated_in| seated_in == room) {
                return Some(room);
            }
        }
    }

    pub(super) fn unqueue_if_full(&self, queues: &mut Queues, player: Uuid, bot: bool) {
        if self.manager.roster.lock().check_may_sit(player, bot).is_err() {
            self.withdraw(queues, player);
        }
    }

    pub(super) fn unqueue_if_unsupported(&self, queues: &mut Queues, player: Uuid) {
        let rule = queues.matchmaker.seek_of(player).and_then(|seek| seek.opening_rule);
        if rule.is_some() && !self.registry.supports_of(player).covers(rule) {
            self.withdraw(queues, player);
        }
    }

    fn withdraw(&self, queues: &mut Queues, player: Uuid) {
        if let Some(ticket) = queues.matchmaker.remove(player) {
            self.registry.tell(player, &Message::Unqueued(ticket.seek.into()), None);
        }
    }

    fn add(&self, queues: &mut Queues, ticket: Ticket) {
        if let Some(pair) = queues.matchmaker.add(ticket, Timestamp::now()) {
            self.open_match(queues, pair);
        }
    }

    pub(super) async fn keep_sweeping(self: Arc<Local>) {
        loop {
            tokio::time::sleep(SWEEP_EVERY).await;
            self.sweep_queues();
        }
    }

    pub(crate) fn sweep_queues(&self) {
        let mut queues = self.queues.lock();
        for ticket in queues.matchmaker.retain_games(|game| self.manager.games.offers(game)) {
            self.registry.tell(ticket.player.id, &Message::Unqueued(ticket.seek.into()), None);
        }
        for pair in queues.matchmaker.sweep(Timestamp::now()) {
            self.open_match(&mut queues, pair);
        }
    }

    fn open_match(&self, queues: &mut Queues, pair: Pair) {
        let Ok(game) = self.manager.games.current(pair[0].seek.game) else {
            return pair.into_iter().for_each(|ticket| self.give_back(queues, ticket));
        };
        let (settings, seats) =
            (pair[0].seek.settings(game, self.manager.random()), pair.each_ref().map(|it| Some(it.player.clone())));
        // The cap on rooms was checked when they queued.
        let Ok(claimed) = self.manager.claim_seats(RoomPlan::new(settings, seats), |_, _| Ok(())) else {
            return pair.into_iter().for_each(|ticket| self.give_back(queues, ticket));
        };
        let (room, settled) = (claimed.room(), CancellationToken::new());
        for ticket in &pair {
            metrics::time_queue_wait(Timestamp::now().since(ticket.since));
            self.manager.roster.lock().note_match(ticket.player.id, room);
            queues.being_seated.insert(ticket.player.id, (room, settled.clone()));
        }
        let Some(local) = self.this.upgrade() else { return };
        tokio::spawn(async move {
            let (_settled, has_failed) = (settled.drop_guard(), claimed.start().await.is_err());
            let mut queues = local.queues.lock();
            for ticket in pair {
                if queues.being_seated.get(&ticket.player.id).is_some_and(|&(latest, _)| latest == room) {
                    queues.being_seated.remove(&ticket.player.id);
                    if has_failed {
                        local.give_back(&mut queues, ticket);
                    }
                }
            }
        });
    }

    /// For a ticket whose game could not be opened, perhaps because its holder has just sat down elsewhere.
    fn give_back(&self, queues: &mut Queues, ticket: Ticket) {
        let (player, bot) = (ticket.player.id, ticket.player.bot);
        if ticket.player.is_server_bot() || !self.manager.roster.lock().connections(player).is_empty() {
            queues.matchmaker.park(self.with_blocks(ticket));
            self.unqueue_if_full(queues, player, bot);
            self.unqueue_if_unsupported(queues, player);
        }
    }

    pub(super) fn renew_ticket_soon(&self, bot: Uuid) {
        let Some(local) = self.this.upgrade() else { return };
        tokio::spawn(async move {
            while local.renew_ticket(bot).await.is_err() {
                tokio::time::sleep(RETRY).await;
            }
        });
    }

    /// Makes a hosted bot's ticket agree with the store. It gets none while the game from its last ticket lasts.
    pub(super) async fn renew_ticket(&self, id: Uuid) -> Result<(), Error> {
        let _one_at_a_time = self.renewing_tickets.lock().await;
        let bot = self.manager.store.bot(id).await?.filter(|_| self.manager.host.sandbox().is_ok());
        let (mut queues, roster) = (self.queues.lock(), self.manager.roster.lock());
        let is_free = roster.matched(id).is_none() && roster.check_may_sit(id, true).is_ok();
        drop(roster);
        queues.matchmaker.remove(id);
        if let Some(ticket) = bot.and_then(|bot| bot.ticket()).filter(|_| is_free) {
            self.add(&mut queues, ticket);
        }
        Ok(())
    }
}
