//! The tickets in the cluster's matchmaking queues.

use std::collections::BTreeSet;

use boardwire_games::GameId;
use uuid::Uuid;

use super::{NodeId, PlayerStatus, Refusable, player_status};
use crate::domain::matchmaking::{ROOMS_PER_BOT, Ticket, check_may_sit};
use crate::domain::supports::Supports;
use crate::store::bots::{SELECT_BOTS, read_bot};
use crate::store::locks::Locks;
use crate::store::sql::{Json, Row, sql};
use crate::store::{Result, Store, StoredBot};
use crate::support::errors::unavailable;

pub(crate) struct Queued {
    /// The nodes that the player is connected to.
    pub nodes: Vec<NodeId>,
    pub queue_owner: Option<NodeId>,
}

impl Store {
    /// Replaces the player's ticket.
    pub(crate) async fn put_ticket(&self, ticket: &Ticket) -> Result<Refusable<Queued>> {
        let (player, bot, here) = (ticket.player.id, ticket.player.bot, self.node());
        let put = sql("INSERT INTO tickets (player, game, ticket) VALUES ($1, $2, $3)
                       ON CONFLICT (player) DO UPDATE SET position = excluded.position, game = $2, ticket = $3;
                       UPDATE seats SET matched = 0 WHERE player = $1 AND matched = 1;
                       SELECT node FROM leases WHERE kind = 'queue' AND name = $2 AND node IS NOT NULL");
        let put = put.bind(player).bind(ticket.seek.game).bind(Json(ticket)).at_once();
        self.transact(Locks::players([player]), move |mut db| {
            Box::pin(async move {
                let status = player_status::read(&mut db, &[player]).await?.remove(&player).unwrap_or_default();
                if let Err(refusal) = check_may_sit(status.rooms.iter().copied(), bot) {
                    return Ok(Err(refusal));
                }
                // Otherwise nothing would withdraw it when the player goes.
                if !status.nodes.iter().any(|node| Some(node.0) == here) {
                    return Ok(Err(unavailable()));
                }
                let queue_owner = db.all(put, |row| row.get(0).map(NodeId)).await?.pop();
                Ok(Ok(Queued { nodes: status.nodes, queue_owner }))
            })
        })
        .await
    }

    /// Returns the player's status from before the withdrawal.
    pub(crate) async fn withdraw_ticket(&self, player: Uuid, only_for: Option<GameId>) -> Result<PlayerStatus> {
        let withdraw = sql(format!(
            "DELETE FROM tickets WHERE player = $1 AND game = coalesce($2, game); {}",
            player_status::select(1)
        ));
        let withdraw = withdraw.bind(player).bind(only_for).at_once();
        let parts = self.transact(Locks::players([player]), |mut db| {
            Box::pin(async move { db.all(withdraw, player_status::read_part).await })
        });
        Ok(player_status::collect(parts.await?).remove(&player).unwrap_or_default())
    }

    /// Oldest first, each with a node that its holder is connected to. One whose holder's node was lost sits out.
    pub(crate) async fn tickets(&self, game: GameId) -> Result<Vec<(Ticket, NodeId)>> {
        let tickets = sql("SELECT ticket, node, (SELECT string_agg(blocked, '') FROM blocks WHERE blocker = t.player)
                           FROM tickets t,
                           LATERAL (SELECT node FROM presence WHERE player = t.player AND node IN (SELECT id FROM nodes)
                                    LIMIT 1) AS here
                           WHERE game = $1 ORDER BY position");
        self.all(tickets.bind(game), |row| {
            let (Json(ticket), ids) = (row.get(0)?, row.get::<Option<Vec<u8>>>(2)?.unwrap_or_default());
            let blocked = BTreeSet::from_iter(ids.as_chunks().0.iter().copied().map(Uuid::from_bytes)).into();
            Ok((Ticket { blocked, ..ticket }, NodeId(row.get(1)?)))
        })
        .await
    }

    /// The players whose ticket has an opening rule that none of their connections supports any more.
    pub(crate) async fn holders_of_unsupported_tickets(&self, game: GameId) -> Result<Vec<Uuid>> {
        let tickets = sql("SELECT ticket, bit_or(supports) FROM tickets JOIN presence USING (player)
                           WHERE game = $1 AND node IN (SELECT id FROM nodes) GROUP BY player, ticket");
        let read = |row: &Row| Ok((row.get::<Json<Ticket>>(0)?.0, Supports(row.get(1)?)));
        let tickets = self.all(tickets.bind(game), read).await?.into_iter();
        Ok(tickets
            .filter(|(it, supports)| !supports.covers(it.seek.opening_rule))
            .map(|(it, _)| it.player.id)
            .collect())
    }

    /// The games that a player or a hosted bot is queueing for.
    pub(crate) async fn queued_games(&self) -> Result<Vec<GameId>> {
        let games = sql("SELECT game FROM tickets UNION SELECT game FROM bots WHERE queue IS NOT NULL");
        self.all(games, |row| row.get(0)).await
    }

    /// The hosted bots that are in the queue and free to play.
    pub(crate) async fn waiting_bots(&self, game: GameId) -> Result<Vec<StoredBot>> {
        let bots = sql(format!(
            "{SELECT_BOTS} WHERE b.id = ANY (ARRAY(SELECT id FROM bots WHERE queue IS NOT NULL AND game = $1))
             AND (SELECT count(*) < $2 AND coalesce(max(matched), 0) = 0 FROM seats WHERE player = b.id)"
        ));
        self.all(bots.bind(game).bind(ROOMS_PER_BOT), read_bot).await
    }
}
