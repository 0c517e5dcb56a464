//! Claims to seats. Each is made in the transaction that stores the seat being taken. Across all nodes, that keeps a
//! person to one game, and keeps a withdrawn ticket from leading to a game.

use boardwire_games::Seat;
use boardwire_protocol::RoomId;
use uuid::Uuid;

use super::player_status::{self, PlayerStatus};
use super::{NodeId, Refusable};
use crate::domain::matchmaking::{Seek, check_may_sit};
use crate::domain::room::{Fact, Occupant, Origin};
use crate::store::journal::{append_statement, open_statements};
use crate::store::locks::Locks;
use crate::store::sql::{DbSession, Json, Statement, sql};
use crate::store::{BotQueue, Result, Store, invitations};
use crate::support::errors::unavailable;

/// Who has just been seated, and so must be told.
pub(crate) struct Claimed {
    pub player: Uuid,
    pub nodes: Vec<NodeId>,
    /// The ticket that was withdrawn because the player may take no further seat.
    pub withdrawn: Option<Seek>,
}

impl Store {
    /// Starts a room's log, takes its lease and claims its players. A game from the queue uses up their tickets.
    pub(crate) async fn open_shared_room(
        &self,
        room: RoomId,
        facts: &[Fact],
        previous: Option<RoomId>,
    ) -> Result<Refusable<Vec<Claimed>>> {
        let seek = facts.iter().find_map(|fact| match fact {
            Fact::Opened(it) if it.origin == Origin::Queue && previous.is_none() => {
                Some(Seek { game: it.game, clock: it.clock, rated: it.rated, opening_rule: it.opening_rule })
            }
            _ => None,
        });
        let (open, mut follow_ups) = open_statements(self.dialect(), room, facts, previous);
        follow_ups.push(sql("INSERT INTO leases VALUES ('room', $1, $2)").bind(room).bind(self.node()));
        self.claim(room, facts, seek, open, follow_ups).await
    }

    /// Appends facts by which someone takes or leaves the free seat.
    pub(crate) async fn change_seats(&self, room: RoomId, facts: &[Fact]) -> Result<Refusable<Vec<Claimed>>> {
        let left = facts.iter().filter_map(|fact| if let Fact::Unseated { seat } = fact { Some(seat) } else { None });
        let free = |seat: &Seat| sql("DELETE FROM seats WHERE room = $1 AND seat = $2").bind(room).bind(seat.index());
        let follow_ups = left.map(free).chain(invitations::close_taken(room, facts)).collect();
        self.claim(room, facts, None, append_statement(self.dialect(), room, facts), follow_ups).await
    }

    /// For a restored room. Its seats are stored already, unless it was copied from SQLite or once failed to load.
    pub(crate) async fn restore_seats(
        &self,
        room: RoomId,
        seated: Vec<(Seat, Uuid)>,
        matched: bool,
    ) -> Result<Vec<Claimed>> {
        let players = Vec::from_iter(seated.iter().map(|&(_, player)| player));
        self.transact(Locks::players(players.clone()), move |mut db| {
            Box::pin(async move {
                let (mut statuses, mut claimed) = (player_status::read(&mut db, &players).await?, Vec::new());
                for (seat, player) in seated {
                    let PlayerStatus { rooms, nodes, .. } = statuses.remove(&player).unwrap_or_default();
                    if !rooms.contains(&room) {
                        db.execute(take_seat(room, seat, player, matched, true)).await?;
                    }
                    claimed.push(Claimed { player, nodes, withdrawn: None });
                }
                Ok(claimed)
            })
        })
        .await
    }

    /// Runs `write`, and if that changed anything then `follow_ups`, unless a player whom the facts seat may not sit.
    async fn claim(
        &self,
        room: RoomId,
        facts: &[Fact],
        from_queue: Option<Seek>,
        write: Statement,
        mut follow_ups: Vec<Statement>,
    ) -> Result<Refusable<Vec<Claimed>>> {
        let seated = Vec::from_iter(facts.iter().filter_map(|fact| match fact {
            Fact::Seated { seat, occupant } if occupant.level().is_none() => Some((*seat, (**occupant).clone())),
            _ => None,
        }));
        let matched = from_queue.is_some();
        let players = Vec::from_iter(seated.iter().map(|(_, occupant)| occupant.id));
        self.transact(Locks::players(players.clone()), move |mut db| {
            Box::pin(async move {
                let (mut statuses, mut claimed) = (player_status::read(&mut db, &players).await?, Vec::new());
                for (seat, occupant) in &seated {
                    let status = statuses.remove(&occupant.id).unwrap_or_default();
                    if let Err(refusal) = check_may_sit(status.rooms.iter().copied(), occupant.bot) {
                        return Ok(Err(refusal));
                    }
                    let meets_a_bot = seated.iter().any(|(other, opponent)| other != seat && opponent.bot);
                    if let Some(seek) = from_queue
                        && !still_seeks(&mut db, occupant, &status, seek, meets_a_bot).await?
                    {
                        return Ok(Err(unavailable()));
                    }
                    let PlayerStatus { mut rooms, ticket, nodes, .. } = status;
                    rooms.push(room);
                    let is_full = check_may_sit(rooms.into_iter(), occupant.bot).is_err();
                    let withdrawn = ticket.map(|ticket| ticket.seek).filter(|_| is_full && !matched);
                    follow_ups.push(take_seat(room, *seat, occupant.id, matched, is_full || matched));
                    claimed.push(Claimed { player: occupant.id, nodes, withdrawn });
                }
                if !db.execute(write).await? {
                    return Ok(Err(unavailable()));
                }
                db.execute_all(follow_ups).await?;
                Ok(Ok(claimed))
            })
        })
        .await
    }
}

/// Whether the player still wants this game. The pair was made from an earlier read, which may be out of date.
async fn still_seeks(
    db: &mut DbSession<'_>,
    occupant: &Occupant,
    status: &PlayerStatus,
    seek: Seek,
    meets_a_bot: bool,
) -> Result<bool> {
    let Some(version) = occupant.version else {
        let holds = status.ticket.as_ref().is_some_and(|it| it.seek == seek && !(it.people_only && meets_a_bot));
        return Ok(holds && status.supports.covers(seek.opening_rule));
    };
    let queued =
        sql("SELECT FROM bots WHERE id = $1 AND version = $2 AND queue = $3 AND (bot_games_left > 0 OR $4 = 0)");
    let queue = BotQueue { clock: seek.clock, rated: seek.rated };
    let queued = queued.bind(occupant.id).bind(version).bind(Json(queue)).bind(meets_a_bot);
    Ok(status.matched.is_none() && !db.rows(queued).await?.is_empty())
}

fn take_seat(room: RoomId, seat: Seat, player: Uuid, matched: bool, drops_ticket: bool) -> Statement {
    let take = sql("DELETE FROM tickets WHERE player = $1 AND $5 = 1;
                    INSERT INTO seats (player, room, seat, matched) VALUES ($1, $2, $3, $4)");
    take.bind(player).bind(room).bind(seat.index()).bind(matched).bind(drops_ticket).at_once()
}
