//! Which node owns each room, queue and tournament, and the ladders.

use boardwire_games::{GameId, GameKind};
use boardwire_protocol::RoomId;

use super::NodeId;
use crate::store::locks::Locks;
use crate::store::sql::{Row, sql};
use crate::store::tournaments::UNDER_WAY;
use crate::store::{Result, Store};

const LARGEST_SHARE: i64 = 500;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Owned {
    Room(RoomId),
    /// All of one game's queues.
    Queue(GameId),
    Tournament(RoomId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct QueueLease {
    pub game: GameId,
    pub owner: NodeId,
    /// Not from a node of release 0.1.0, which would never notice.
    pub may_be_taken: bool,
}

impl Store {
    /// Adds an orphan, which is a lease with no node, for everything that needs an owner and has no lease. Of rooms,
    /// only those copied from SQLite can lack one.
    pub(crate) async fn offer_unowned(&self, with_rooms: bool) -> Result<()> {
        let offer = sql(format!(
            "INSERT INTO leases (kind, name)
             SELECT 'queue', unnest(string_to_array($1, ' '))
             UNION ALL SELECT DISTINCT 'queue', game FROM offered_games
             UNION ALL SELECT 'tournament', id FROM ({UNDER_WAY}) AS under_way
             UNION ALL SELECT 'room', room FROM live_rooms
                       WHERE $2 = 1 AND NOT EXISTS (SELECT FROM leases WHERE kind = 'room' AND name = room)
             ORDER BY 1, 2 ON CONFLICT DO NOTHING"
        ));
        self.write(Locks::none(), [offer.bind(words(GameKind::ALL)).bind(with_rooms)]).await
    }

    pub(crate) async fn has_orphans(&self) -> Result<bool> {
        Ok(self.first(sql("SELECT FROM leases WHERE node IS NULL LIMIT 1"), |_| Ok(())).await?.is_some())
    }

    /// Takes this node's share of the orphans, leaving any kind or built-in game that only a later release knows.
    pub(crate) async fn adopt_share(&self) -> Result<Vec<Owned>> {
        let adopt = sql(format!(
            "UPDATE leases SET node = $1 WHERE (kind, name) IN (
                 SELECT kind, name FROM leases WHERE node IS NULL AND (kind IN ('room', 'tournament') OR kind = 'queue' AND {})
                 LIMIT (SELECT least($2, ceil(count(*)::float / (SELECT count(*) FROM nodes))) FROM leases WHERE node IS NULL)
                 FOR UPDATE SKIP LOCKED
             ) RETURNING kind, name",
            is_known_game("$3")
        ));
        let adopt = adopt.bind(self.node()).bind(LARGEST_SHARE).bind(words(GameKind::ALL));
        self.transact(Locks::none(), |mut db| Box::pin(async move { db.all(adopt, read_owned).await })).await
    }

    /// Of the queues that have an owner and that this node could run, in the same order on every node.
    pub(crate) async fn queue_leases(&self) -> Result<Vec<QueueLease>> {
        let leases = sql(format!(
            "SELECT name, node, (format IS NOT NULL)::int::bigint FROM leases JOIN nodes ON id = node
             WHERE kind = 'queue' AND {} ORDER BY name",
            is_known_game("$1")
        ));
        let read =
            |row: &Row| Ok(QueueLease { game: row.get(0)?, owner: NodeId(row.get(1)?), may_be_taken: row.get(2)? });
        self.all(leases.bind(words(GameKind::ALL)), read).await
    }

    /// Does nothing if the queue has passed to a third node meanwhile.
    pub(crate) async fn take_queue(&self, game: GameId, from: NodeId) -> Result<()> {
        let take = sql("UPDATE leases SET node = $1 WHERE kind = 'queue' AND name = $2 AND node = $3");
        self.write(Locks::none(), [take.bind(self.node()).bind(game).bind(from.0)]).await
    }

    /// Returns whether this node has the one lease on all ladders. It goes with its node, and so is never an orphan.
    pub(crate) async fn claim_ladders(&self) -> Result<bool> {
        let owner = sql("SELECT node FROM leases WHERE kind = 'ladders'");
        if let Some(owner) = self.first(owner, |row| row.get::<Option<i64>>(0)).await? {
            return Ok(owner == self.node());
        }
        let claim = sql("INSERT INTO leases VALUES ('ladders', '', $1) ON CONFLICT DO NOTHING");
        self.attempt(Locks::none(), claim.bind(self.node()), []).await
    }

    /// The owner of each room, if it has one. Leaves out the rooms that do not exist.
    pub(crate) async fn owners(&self, rooms: &[RoomId]) -> Result<Vec<(RoomId, Option<NodeId>)>> {
        let owners = sql("SELECT wanted, node FROM unnest(string_to_array($1, ' ')) AS wanted
             LEFT JOIN LATERAL (SELECT node FROM leases WHERE kind = 'room' AND name = wanted LIMIT 1) AS lease ON true
             WHERE node IS NOT NULL OR (SELECT true FROM live_rooms WHERE room = wanted)
                 OR (SELECT true FROM records WHERE room = wanted)");
        self.all(owners.bind(words(rooms)), |row| Ok((row.get(0)?, row.get::<Option<_>>(1)?.map(NodeId)))).await
    }

    /// Takes those that still have no owner, and returns the owner of each.
    pub(crate) async fn claim_rooms(&self, rooms: &[RoomId]) -> Result<Vec<(RoomId, NodeId)>> {
        let claim = sql("INSERT INTO leases SELECT 'room', unnest(string_to_array($1, ' ')), $2 ORDER BY 2
                         ON CONFLICT (kind, name) DO UPDATE SET node = coalesce(leases.node, $2) RETURNING name, node");
        let claim = claim.bind(words(rooms)).bind(self.node());
        let read = |row: &Row| Ok((row.get(0)?, NodeId(row.get(1)?)));
        self.transact(Locks::none(), move |mut db| Box::pin(async move { db.all(claim, read).await })).await
    }

    /// Gives up these leases. A live room becomes an orphan, unless it is `unloadable`: then its seats are freed
    /// instead.
    pub(crate) async fn release(&self, rooms: &[RoomId], unloadable: &[RoomId], tournaments: &[RoomId]) -> Result<()> {
        let release = sql(
            "UPDATE leases SET node = NULL WHERE kind = 'room' AND name = ANY (string_to_array($2, ' ')) AND node = $1
                 AND name != ALL (string_to_array($3, ' ')) AND (SELECT true FROM live_rooms WHERE room = name);
             DELETE FROM leases WHERE kind = 'room' AND name = ANY (string_to_array($2, ' ')) AND node = $1;
             DELETE FROM seats WHERE room = ANY (string_to_array($3, ' '));
             DELETE FROM leases WHERE kind = 'tournament' AND name = ANY (string_to_array($4, ' ')) AND node = $1",
        );
        let release = release.bind(self.node()).bind(words(rooms)).bind(words(unloadable)).bind(words(tournaments));
        self.write(Locks::none(), [release]).await
    }

    /// The rooms that have no lease, and so no node that runs them or will adopt them.
    pub(crate) async fn abandoned_among(&self, rooms: &[RoomId]) -> Result<Vec<RoomId>> {
        let abandoned = sql("SELECT wanted FROM unnest(string_to_array($1, ' ')) AS wanted
                             WHERE (SELECT true FROM leases WHERE kind = 'room' AND name = wanted) IS NULL");
        self.all(abandoned.bind(words(rooms)), |row| row.get(0)).await
    }
}

/// A condition on a queue's `name`, given the placeholder for the built-in games.
fn is_known_game(built_in: &str) -> String {
    format!("(name = ANY (string_to_array({built_in}, ' ')) OR name IN (SELECT game FROM game_versions))")
}

fn read_owned(row: &Row) -> Result<Owned> {
    match row.get::<String>("kind")?.as_str() {
        "queue" => row.get("name").map(Owned::Queue),
        "tournament" => row.get("name").map(Owned::Tournament),
        _ => row.get("name").map(Owned::Room),
    }
}

fn words(names: &[impl ToString]) -> String {
    Vec::from_iter(names.iter().map(ToString::to_string)).join(" ")
}
