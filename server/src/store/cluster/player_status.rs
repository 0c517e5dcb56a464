//! A player's seats, ticket and connections across the cluster. A write reads them under the player's lock.

use std::collections::HashMap;

use boardwire_protocol::RoomId;
use uuid::Uuid;

use super::NodeId;
use crate::domain::matchmaking::Ticket;
use crate::domain::supports::Supports;
use crate::store::sql::{DbSession, Json, Row, placeholders, sql};
use crate::store::{Result, Store};

#[derive(Default)]
pub(crate) struct PlayerStatus {
    /// The waiting and live rooms in which the player has a seat.
    pub rooms: Vec<RoomId>,
    /// The game that the latest ticket led to, while it lasts.
    pub matched: Option<RoomId>,
    pub ticket: Option<Ticket>,
    /// The nodes that the player is connected to.
    pub nodes: Vec<NodeId>,
    /// What any of those connections supports.
    pub supports: Supports,
}

/// Leaves out a player who has no seat, ticket or connection.
pub(crate) type PlayerStatuses = HashMap<Uuid, PlayerStatus>;

impl Store {
    pub(crate) async fn statuses(&self, players: &[Uuid]) -> Result<PlayerStatuses> {
        if players.is_empty() {
            return Ok(PlayerStatuses::new());
        }
        Ok(collect(self.all(sql(select(players.len())).bind_all(players), read_part).await?))
    }
}

pub(super) async fn read(db: &mut DbSession<'_>, players: &[Uuid]) -> Result<PlayerStatuses> {
    if players.is_empty() {
        return Ok(PlayerStatuses::new());
    }
    db.all(sql(select(players.len())).bind_all(players), read_part).await.map(collect)
}

/// The players are `$1` and on.
pub(super) fn select(players: usize) -> String {
    let players = placeholders(1, players);
    format!(
        "SELECT player, room, matched, NULL AS ticket, NULL::bigint AS node, 0::bigint AS supports FROM seats
             WHERE player IN ({players})
         UNION ALL SELECT player, NULL, NULL, ticket, NULL, 0 FROM tickets WHERE player IN ({players})
         UNION ALL SELECT player, NULL, NULL, NULL, node, supports FROM presence WHERE player IN ({players})
                   AND node IN (SELECT id FROM nodes)"
    )
}

pub(super) fn read_part(row: &Row) -> Result<(Uuid, PlayerStatus)> {
    let room: Option<RoomId> = row.get("room")?;
    let part = PlayerStatus {
        rooms: room.into_iter().collect(),
        matched: room.filter(|_| matches!(row.get("matched"), Ok(Some(true)))),
        ticket: row.get::<Option<Json<_>>>("ticket")?.map(|ticket| ticket.0),
        nodes: row.get::<Option<_>>("node")?.map(NodeId).into_iter().collect(),
        supports: Supports(row.get("supports")?),
    };
    Ok((row.get("player")?, part))
}

pub(super) fn collect(parts: Vec<(Uuid, PlayerStatus)>) -> PlayerStatuses {
    let mut statuses = PlayerStatuses::new();
    for (player, part) in parts {
        let whole = statuses.entry(player).or_default();
        whole.rooms.extend(part.rooms);
        whole.nodes.extend(part.nodes);
        whole.supports = Supports::from_iter([whole.supports, part.supports]);
        whole.matched = whole.matched.or(part.matched);
        whole.ticket = whole.ticket.take().or(part.ticket);
    }
    statuses
}
