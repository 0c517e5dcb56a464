//! The reserved seats that have not been taken. Each row is written and deleted with the facts that it follows from.

use boardwire_games::Seat;
use boardwire_protocol::RoomId;
use boardwire_protocol::message::Invitation;
use uuid::Uuid;

use super::players::{player_at, rounded_rating};
use super::sql::{Json, Row, Statement, placeholders, sql};
use super::{Result, Store};
use crate::domain::room::{Fact, Origin, Settings};
use crate::support::time::UnixMs;

/// A player is told of no more at a time, so that they fit in a socket's outbox. The rest follow as these close.
const MOST_PER_PLAYER: usize = 256;

impl Store {
    /// Oldest first, each with the player whom it is for.
    pub(crate) async fn invitations_of(&self, players: &[Uuid]) -> Result<Vec<(Uuid, Invitation)>> {
        let invitations = sql(format!(
            "SELECT p.id, p.name, p.kind, p.bot, p.owner, g.rating, i.player, i.room, i.seat, i.settings
             FROM (SELECT *, row_number() OVER (PARTITION BY player ORDER BY created_at, room) AS place
                   FROM invitations WHERE player IN ({})) AS i
             JOIN players p ON p.id = i.opponent LEFT JOIN ratings g ON (g.player, g.game) = (p.id, i.game)
             WHERE place <= $1 ORDER BY place",
            placeholders(2, players.len())
        ));
        let read = |row: &Row| Ok((row.get("player")?, read_invitation(row)?));
        self.all(invitations.bind(MOST_PER_PLAYER).bind_all(players), read).await
    }
}

fn read_invitation(row: &Row) -> Result<Invitation> {
    let (Json(settings), mut opponent) = (row.get::<Json<Settings>>("settings")?, player_at(row, 0)?);
    opponent.rating = rounded_rating(row)?;
    let seat = if row.get("seat")? { Seat::Second } else { Seat::First };
    let (game, challenge) = (settings.game.to_string(), settings.origin != Origin::Service);
    let mut invitation =
        Invitation::new(row.get("room")?, game, settings.clock, settings.rated, seat, opponent, challenge);
    invitation.opening_rule = settings.opening_rule;
    Ok(invitation)
}

/// For the facts that open a room.
pub(super) fn add(room: RoomId, settings: &Settings, facts: &[Fact]) -> Vec<Statement> {
    let player_at = |wanted: Seat| {
        facts.iter().find_map(|fact| match fact {
            Fact::Reserved { seat, occupant } | Fact::Seated { seat, occupant } if *seat == wanted => Some(occupant.id),
            _ => None,
        })
    };
    let add = |seat: Seat| {
        sql("INSERT INTO invitations (room, seat, player, opponent, game, settings, created_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7)")
        .bind(room)
        .bind(seat.index())
        .bind(player_at(seat))
        .bind(player_at(seat.other()))
        .bind(settings.game)
        .bind(Json(settings))
        .bind(UnixMs::now())
    };
    facts
        .iter()
        .filter_map(|fact| if let Fact::Reserved { seat, .. } = fact { Some(add(*seat)) } else { None })
        .collect()
}

/// `None` unless someone sits down in these facts.
pub(super) fn close_taken(room: RoomId, facts: &[Fact]) -> Option<Statement> {
    let seat = facts.iter().find_map(|fact| if let Fact::Seated { seat, .. } = fact { Some(seat) } else { None })?;
    Some(sql("DELETE FROM invitations WHERE room = $1 AND seat = $2").bind(room).bind(seat.index()))
}

pub(super) fn close_all(room: RoomId) -> Statement {
    sql("DELETE FROM invitations WHERE room = $1").bind(room)
}
