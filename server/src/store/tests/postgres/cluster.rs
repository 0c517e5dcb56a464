//! Leases, seats and tickets.

use std::time::Duration;

use boardwire_protocol::ErrorCode;

use super::*;
use crate::domain::matchmaking::{Seek, Ticket};
use crate::domain::supports::Supports;
use crate::store::{Lease, NodeId, Owned, Suspicion};
use crate::support::time::Timestamp;

struct Node {
    id: NodeId,
    store: Store,
    lease: Lease,
}

async fn join(store: &Store) -> Node {
    let id = NodeId::random();
    let lease = store.join(id, false).await.unwrap().expect("it was kept out");
    // So that a slow machine cannot end a lease that the test does not.
    set_lease(store, id, "1 hour").await;
    Node { id, store: store.under_lease(id), lease }
}

async fn set_lease(store: &Store, node: NodeId, left: &str) {
    let set = sql("UPDATE nodes SET expires_at = now() + $2::interval WHERE id = $1").bind(node.0).bind(left);
    store.write(Locks::none(), [set]).await.unwrap();
}

fn ticket(player: &Player, people_only: bool) -> Ticket {
    let seek = Seek { game: settings().game, clock: settings().clock, rated: settings().rated, opening_rule: None };
    Ticket {
        seek,
        player: Occupant::new(player, None),
        people_only,
        seat_balance: 0,
        since: Timestamp::default(),
        blocked: Default::default(),
    }
}

async fn queue(node: &Node, player: &Player, people_only: bool) {
    node.store.enter(&[(player.id, Supports::default())]).await.unwrap();
    assert!(node.store.put_ticket(&ticket(player, people_only)).await.unwrap().is_ok());
}

/// As a game from the queue, unless it has a `previous`.
async fn open(node: &Node, number: u64, players: [&Player; 2], previous: Option<RoomId>) -> Result<(), ErrorCode> {
    let seated = |seat: Seat| Fact::Seated { seat, occupant: Box::new(Occupant::new(players[seat], None)) };
    let facts = [Fact::Opened(Box::new(settings())), seated(Seat::First), seated(Seat::Second)];
    node.store.open_shared_room(room(number), &facts, previous).await.unwrap().map(drop).map_err(|error| error.code)
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_node_whose_lease_has_run_out_writes_nothing_and_its_rooms_pass_on() {
    with_store(async |store| {
        let (mut old, mut new) = (join(store).await, join(store).await);
        let players = [&guest(store, "Ada").await, &guest(store, "Bo").await];
        open(&old, 1, players, Some(room(0))).await.unwrap();
        old.store.append(room(1), vec![Fact::Recovered]).await.unwrap();
        assert!(!store.expel(old.id, Suspicion::Lapsed).await.unwrap());
        assert_eq!(new.store.claim_rooms(&[room(1)]).await.unwrap(), [(room(1), old.id)]);

        set_lease(store, old.id, "0").await;
        assert!(old.store.append(room(1), vec![Fact::Recovered]).await.is_err());
        assert!(old.store.finish_room(win(1, players), Vec::new()).await.is_err());
        assert!(old.lease.renew(0).await.is_err());
        assert!(store.expel(old.id, Suspicion::Lapsed).await.unwrap());
        assert_eq!(new.store.adopt_share().await.unwrap(), [Owned::Room(room(1))]);
        assert_eq!(new.store.live_log(room(1)).await.unwrap().len(), 4);
        assert_eq!(new.lease.renew(7).await.unwrap().nodes.len(), 1);
    })
    .await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_node_can_be_expelled_early_only_while_its_session_is_closed_and_then_writes_nothing() {
    with_store_at(async |store, url| {
        let (mut node, mut other) = (join(store).await, join(store).await);
        open(&node, 1, [&guest(store, "Ada").await, &guest(store, "Bo").await], Some(room(0))).await.unwrap();
        let close_its_session = format!(
            "SELECT pg_terminate_backend(pid, 30000) FROM pg_locks
             WHERE locktype = 'advisory' AND (classid::bigint << 32 | objid::bigint) = -({})",
            node.id
        );
        assert_eq!(other.lease.renew(0).await.unwrap().suspects, []);
        run(url, &close_its_session).await;
        assert_eq!(other.lease.renew(0).await.unwrap().suspects, [(node.id, Suspicion::SessionClosed)]);
        node.lease.renew(0).await.unwrap();
        assert!(!store.expel(node.id, Suspicion::SessionClosed).await.unwrap());

        run(url, &close_its_session).await;
        assert!(store.expel(node.id, Suspicion::SessionClosed).await.unwrap());
        assert!(node.store.append(room(1), vec![Fact::Recovered]).await.is_err());
        assert!(node.lease.renew(0).await.is_err());
    })
    .await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn two_owners_of_a_queue_that_pair_the_same_tickets_open_one_game() {
    with_store(async |store| {
        let (old, new) = (join(store).await, join(store).await);
        let players = [guest(store, "Ada").await, guest(store, "Bo").await];
        queue(&old, &players[0], false).await;
        queue(&new, &players[1], false).await;
        let opened = tokio::join!(open(&old, 1, players.each_ref(), None), open(&new, 2, players.each_ref(), None));
        assert_ne!(opened.0.is_ok(), opened.1.is_ok());
        assert_eq!([count(store, "live_rooms").await, count(store, "tickets").await], [1, 0]);
    })
    .await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn nodes_that_race_for_one_person_open_one_room() {
    with_store(async |store| {
        let (nodes, wanted) = ([join(store).await, join(store).await], guest(store, "Ada").await);
        let others = join_all((0..8).map(async |number| guest(store, &format!("Other {number}")).await)).await;
        let attempts =
            (1..).zip(&others).map(|(n, other)| open(&nodes[n % 2], n as u64, [&wanted, other], Some(room(0))));
        let refusals: Vec<_> = join_all(attempts).await.into_iter().filter_map(Result::err).collect();
        assert_eq!(refusals, [ErrorCode::AlreadyPlaying; 7]);
        assert_eq!([count(store, "seats").await, count(store, "live_rooms").await], [2, 1]);
    })
    .await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_game_from_the_queue_needs_both_tickets_as_they_are_now() {
    with_store(async |store| {
        let (node, ada, mut bot) = (join(store).await, guest(store, "Ada").await, guest(store, "Bot").await);
        bot.bot = true;
        queue(&node, &bot, false).await;
        queue(&node, &ada, true).await;
        assert_eq!(open(&node, 1, [&bot, &ada], None).await, Err(ErrorCode::Unavailable));
        queue(&node, &ada, false).await;
        assert!(node.store.withdraw_ticket(ada.id, None).await.unwrap().ticket.is_some());
        assert_eq!(open(&node, 1, [&bot, &ada], None).await, Err(ErrorCode::Unavailable));

        queue(&node, &ada, false).await;
        assert_eq!(open(&node, 1, [&bot, &ada], None).await, Ok(()));
        assert_eq!(node.store.withdraw_ticket(ada.id, None).await.unwrap().matched, Some(room(1)));
        finish(&node.store, win(1, [&bot, &ada])).await;
        assert_eq!([count(store, "seats").await, count(store, "tickets").await], [0, 0]);
    })
    .await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_ticket_outlives_its_node_for_a_while_but_not_its_last_connection() {
    with_store(async |store| {
        let (lost, other) = (join(store).await, join(store).await);
        let (back, gone) = (guest(store, "Ada").await, guest(store, "Bo").await);
        queue(&lost, &back, false).await;
        queue(&lost, &gone, false).await;
        store.end_lease(lost.id).await.unwrap();
        other.store.forget_the_absent(Duration::from_secs(3_600)).await.unwrap();
        assert_eq!(
            (store.tickets(GameKind::GOMOKU.game_id()).await.unwrap().len(), count(store, "tickets").await),
            (0, 2)
        );

        assert!(other.store.enter(&[(back.id, Supports::default())]).await.unwrap()[&back.id].ticket.is_some());
        other.store.forget_the_absent(Duration::ZERO).await.unwrap();
        assert_eq!(
            (store.tickets(GameKind::GOMOKU.game_id()).await.unwrap().len(), count(store, "tickets").await),
            (1, 1)
        );
        other.store.leave(&[back.id]).await.unwrap();
        assert!(other.store.put_ticket(&ticket(&back, false)).await.unwrap().is_err());
        assert_eq!([count(store, "presence").await, count(store, "tickets").await], [0, 0]);
    })
    .await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn hundreds_of_players_enter_and_are_forgotten_together() {
    with_store(async |store| {
        let (lost, other) = (join(store).await, join(store).await);
        let players = Vec::from_iter((1..=250).map(Uuid::from_u128));
        let entering = Vec::from_iter(players.iter().map(|&player| (player, Supports::default())));
        assert!(lost.store.enter(&entering).await.is_ok());
        assert_eq!(store.statuses(&players).await.unwrap().len(), 250);
        store.end_lease(lost.id).await.unwrap();
        other.store.forget_the_absent(Duration::ZERO).await.unwrap();
        assert_eq!(count(store, "presence").await, 0);
    })
    .await;
}
