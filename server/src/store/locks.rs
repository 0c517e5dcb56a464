//! The locks that a write needs on PostgreSQL. SQLite has one writer and needs none.
//!
//! PostgreSQL takes these as the transaction begins, so its statements see all that the last holder wrote. To rule out
//! deadlock the order is always a node, then players, then tournaments, then a tournament's game, then any other row.

use boardwire_protocol::RoomId;
use uuid::Uuid;

use super::NodeId;

#[derive(Default)]
pub(super) struct Locks {
    node: Option<NodeId>,
    players: Vec<Uuid>,
    tournaments: Option<TournamentLock>,
}

enum TournamentLock {
    One(RoomId),
    Of(Uuid),
}

impl Locks {
    pub(super) fn none() -> Locks {
        Locks::default()
    }

    /// Keeps out every write under this node's lease.
    pub(super) fn node(node: NodeId) -> Locks {
        Locks { node: Some(node), ..Locks::none() }
    }

    /// Guards their tokens, ratings, totals, seats, entries and limits. An account and its hosted bots share one lock.
    pub(super) fn players(players: impl IntoIterator<Item = Uuid>) -> Locks {
        Locks { players: Vec::from_iter(players), ..Locks::none() }
    }

    /// The player, and one global lock on choosing names, since no unique index can refuse two that only look alike.
    pub(super) fn registration(player: Uuid) -> Locks {
        Locks::players([player, Uuid::nil()])
    }

    /// Also takes the one lock on all ladders' entries and results, since a game's row belongs to two accounts.
    pub(super) fn and_ladders(mut self) -> Locks {
        self.players.push(Uuid::max());
        self
    }

    /// Also guards the stage and the entrants of this tournament.
    pub(super) fn and_tournament(self, id: RoomId) -> Locks {
        Locks { tournaments: Some(TournamentLock::One(id)), ..self }
    }

    /// The player, and every tournament that they organise or that they or their bots have entered.
    pub(super) fn player_and_their_tournaments(player: Uuid) -> Locks {
        Locks { players: vec![player], tournaments: Some(TournamentLock::Of(player)), node: None }
    }

    /// Has no values to bind, so that it can share a round trip with `BEGIN`. Ids are only letters and digits.
    pub(super) fn to_sql(&self) -> String {
        let bytes = |id: &Uuid| format!("decode('{}', 'hex')", id.simple());
        let mut sql = self.node.map_or_else(String::new, |node| format!("SELECT pg_advisory_xact_lock({node});"));
        if !self.players.is_empty() {
            sql += &format!(
                "SELECT lock_players(VARIADIC ARRAY[{}]);",
                Vec::from_iter(self.players.iter().map(bytes)).join(", ")
            );
        }
        let ids = match &self.tournaments {
            None => return sql,
            Some(TournamentLock::One(id)) => format!("'{id}'"),
            Some(TournamentLock::Of(player)) => format!(
                "SELECT id FROM tournaments WHERE organiser = {player} UNION SELECT tournament FROM entrants
                 WHERE player IN (SELECT id FROM players WHERE id = {player} OR owner = {player})",
                player = bytes(player)
            ),
        };
        sql + &format!("SELECT FROM tournaments WHERE id IN ({ids}) ORDER BY id FOR UPDATE;")
    }
}
