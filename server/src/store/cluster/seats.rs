//! Claims to seats. Each is made in the transaction that stores the seat being taken, which is what keeps a person to
//! one game, and a withdrawn ticket from leading to one, across all nodes.

use boardwire_games::Seat;
use boardwire_protocol::RoomId;
use uuid::Uuid;

use super::player_status::{self, PlayerStatus};
use super::{NodeId, Refusable};
use crate::domain::matchmaking::{Seek, check_may_sit};
use crate::domain::room::{Fact, Occupant, Origin};
use crate::store::journal::opening;
use crate::store::lines::Lines;
use crate::store::locks::Locks;
use crate::store::sql::{DbSession, Json, Statement, sql};
use crate::store::{BotQueue, Result, Store};
use crate::support::errors::unavailable;

/// Who has just been seated, and so must be told.
pub(crate) struct Claimed {
    pub player: Uuid,
    pub nodes: Vec<NodeId>,
    /// A ticket that they now have no seat to spare for.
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
                Some(Seek { game: it.game, clock: it.clock, rated: it.rated })
            }
            _ => None,
        });
        let (open, mut ties) = opening(self.dialect(), room, facts, previous);
        ties.push(sql("INSERT INTO leases VALUES ('room', $1, $2)").bind(room).bind(self.node()));
        self.claim(room, facts, seek, open, ties).await
    }

    /// Appends facts by which someone takes or leaves the free seat.
    pub(crate) async fn change_seats(&self, room: RoomId, facts: &[Fact]) -> Result<Refusable<Vec<Claimed>>> {
        let append = sql("INSERT INTO journal (room, lines) SELECT room, $2 FROM live_rooms WHERE room = $1");
        let left = facts.iter().filter_map(|fact| if let Fact::Unseated { seat } = fact { Some(seat) } else { None });
        let free = |seat: &Seat| sql("DELETE FROM seats WHERE room = $1 AND seat = $2").bind(room).bind(seat.index());
        self.claim(room, facts, None, append.bind(room).bind(Lines::of(room, facts)), left.map(free).collect()).await
    }

    /// For a room that is read back. Its seats are there already, unless it comes from SQLite or was given up on.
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

    /// Runs `write`, and if that changed anything then `ties`, unless one of those seated by the facts may not sit.
    async fn claim(
        &self,
        room: RoomId,
        facts: &[Fact],
        from_queue: Option<Seek>,
        write: Statement,
        mut ties: Vec<Statement>,
    ) -> Result<Refusable<Vec<Claimed>>> {
        let seated = Vec::from_iter(facts.iter().filter_map(|fact| match fact {
            Fact::Seated { seat, occupant } if occupant.level().is_none() => Some((*seat, (**occupant).clone())),
            _ => None,
        }));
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
                    let withdrawn = ticket.map(|ticket| ticket.seek).filter(|_| is_full && from_queue.is_none());
                    ties.push(take_seat(
                        room,
                        *seat,
                        occupant.id,
                        from_queue.is_some(),
                        is_full || from_queue.is_some(),
                    ));
                    claimed.push(Claimed { player: occupant.id, nodes, withdrawn });
                }
                if !db.execute(write).await? {
                    return Ok(Err(unavailable()));
                }
                db.execute_all(ties).await?;
                Ok(Ok(claimed))
            })
        })
        .await
    }
}

/// The queue's owner paired them from an earlier reading.
async fn still_seeks(
    db: &mut DbSession<'_>,
    occupant: &Occupant,
    status: &PlayerStatus,
    seek: Seek,
    meets_a_bot: bool,
) -> sqlx::Result<bool> {
    let Some(version) = occupant.version else {
        return Ok(status.ticket.as_ref().is_some_and(|it| it.seek == seek && !(it.people_only && meets_a_bot)));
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
