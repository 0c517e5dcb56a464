use boardwire_games::{Cell, GameKind, Outcome, Reason, Seat};
use boardwire_protocol::{Player, RoomId};
use sqlx::{QueryBuilder, Row};
use tempfile::TempDir;
use uuid::Uuid;

use super::players::TOKEN_LIFE_MS;
use super::*;
use crate::rating::{self, Rating};
use crate::room::{Fact, Occupant, Record, Remark, Settings};
use crate::time::UnixMs;
use crate::token::TokenHash;

const HOUR_MS: i64 = 3_600_000;

async fn open() -> (Store, TempDir) {
    let folder = TempDir::new().unwrap();
    (Store::open(&folder.path().join("test.db")).await.unwrap(), folder)
}

/// The name is also the token.
async fn guest(store: &Store, name: &str) -> Player {
    let player = Player::new(Uuid::new_v4(), name.into(), true, false);
    store.add_guest(&player, TokenHash::of(name), UnixMs(0)).await.unwrap();
    player
}

fn settings() -> Settings {
    Settings::for_queue(GameKind::GOMOKU, GameKind::GOMOKU.default_clock(), true, 0)
}

fn win(number: u64, seats: [&Player; 2]) -> Record {
    Record {
        room: RoomId::from_bits(number),
        settings: settings(),
        seats: seats.map(|player| Occupant::new(player, Some(1500))),
        history: vec![[Some(Cell::new(7, 7).into()), None], [None, Some(Cell::new(0, 14).into())]],
        unplayed: [None; 2],
        outcome: Outcome::new(Some(Seat::First), Reason::Resigned),
        forfeit_cause: None,
        clocks: [1, 2],
        ratings: None,
        started_at: UnixMs(3),
        ended_at: UnixMs(4),
        next_room: None,
    }
}

async fn count(store: &Store, table: &str) -> i64 {
    let mut query = QueryBuilder::new(format!("SELECT count(*) FROM {table}"));
    query.build_query_scalar().fetch_one(&store.readers).await.unwrap()
}

async fn journal_bytes(store: &Store) -> i64 {
    sqlx::query_scalar("SELECT coalesce(sum(length(lines)), 0) FROM journal").fetch_one(&store.readers).await.unwrap()
}

#[tokio::test]
async fn a_log_comes_back_whole_until_its_record_replaces_it() {
    let (store, _folder) = open().await;
    let (ada, grace) = (guest(&store, "Ada \"'); --\\").await, guest(&store, "小明").await);
    let mut record = win(1, [&ada, &grace]);
    let seated = Fact::Seated { seat: Seat::First, occupant: Box::new(record.seats[0].clone()) };
    let facts = [Fact::Opened(Box::new(settings())), seated, Fact::Recovered];
    store.open_room(record.room, &facts[..1], None).await.unwrap();
    store.append(record.room, facts[1..].to_vec()).await.unwrap();
    assert_eq!(store.live_log(record.room).await.unwrap(), facts);

    record.ratings = store.finish_room(record.clone(), Vec::new()).await.unwrap();
    assert!(store.live_logs().await.unwrap().is_empty());
    assert!(store.open_room(record.room, &facts, None).await.is_err(), "an id is never used twice");
    assert_eq!(store.record(record.room).await.unwrap(), Some(record));
}

#[tokio::test]
async fn the_journal_sheds_finished_rooms_and_keeps_live_ones() {
    let (store, _folder) = open().await;
    let slow = RoomId::from_bits(0);
    store.open_room(slow, &[], None).await.unwrap();
    for number in 1..=100 {
        store.append(slow, vec![Fact::Started { at: UnixMs(number) }]).await.unwrap();
        let quick = RoomId::from_bits(number as u64);
        store.open_room(quick, &[], None).await.unwrap();
        store.append(quick, vec![Fact::Recovered; 300]).await.unwrap();
        store.discard_room(quick).await.unwrap();
    }
    assert!(journal_bytes(&store).await < 200_000, "of 690,000 written");
    let kept: Vec<_> = (1..=100).map(|number| Fact::Started { at: UnixMs(number) }).collect();
    assert_eq!(store.live_log(slow).await.unwrap(), kept);
}

#[tokio::test]
async fn rooms_that_never_see_a_move_are_swept_too() {
    let (store, _folder) = open().await;
    for wave in 0..10 {
        let come_and_go = async |number: u64| {
            let room = RoomId::from_bits(100 * wave + number);
            store.open_room(room, &vec![Fact::Recovered; 4], None).await.and(store.discard_room(room).await)
        };
        futures::future::try_join_all((0..100).map(come_and_go)).await.unwrap();
    }
    assert!(journal_bytes(&store).await < 20_000, "of 92,000 written");
}

#[tokio::test]
async fn ratings_add_up_when_games_end_together() {
    let (store, _folder) = open().await;
    let (ada, grace) = (guest(&store, "Ada").await, guest(&store, "Grace").await);
    let endings = (0..16).map(|number| store.finish_room(win(number, [&ada, &grace]), Vec::new()));
    let mut expected = [Rating::default(); 2];
    for changes in futures::future::try_join_all(endings).await.unwrap() {
        let after = rating::rate(expected, Some(Seat::First));
        assert_eq!(changes, Some(rating::changes(expected, after)));
        expected = after;
    }
    let form = store.past(grace.id).await.unwrap().form(GameKind::GOMOKU);
    assert_eq!(form, Form { rating: Some(expected[1].rounded()), seat_balance: -16 });
}

#[tokio::test]
async fn established_players_rank_above_provisional_ones_across_pages() {
    let (store, _folder) = open().await;
    let (a, b, newcomer) = (guest(&store, "A").await, guest(&store, "B").await, guest(&store, "Newcomer").await);
    for number in 0..40 {
        store.finish_room(win(number, if number % 2 == 0 { [&a, &b] } else { [&b, &a] }), Vec::new()).await.unwrap();
    }
    store.finish_room(win(40, [&newcomer, &a]), Vec::new()).await.unwrap();
    let (mut ranked, mut below) = (Vec::new(), None);
    while let Some((rank, entry)) = store.rankings(GameKind::GOMOKU, below, 1).await.unwrap().pop() {
        ranked.push((entry.player.name, entry.standing.provisional, entry.standing.games));
        below = rank.to_string().parse().ok();
    }
    assert_eq!(ranked, [("B".into(), false, 40), ("A".into(), false, 41), ("Newcomer".into(), true, 1)]);
}

#[tokio::test]
async fn a_token_expires_after_thirty_days_unused() {
    let (store, _folder) = open().await;
    let (used, _) = (guest(&store, "used").await, guest(&store, "idle").await);
    let owner = async |token, now| store.token_owner(TokenHash::of(token), UnixMs(now)).await.unwrap();
    assert_eq!(owner("used", TOKEN_LIFE_MS - 1).await.as_ref(), Some(&used));
    assert_eq!(owner("idle", TOKEN_LIFE_MS).await, None);
    assert_eq!(owner("used", 2 * TOKEN_LIFE_MS - HOUR_MS).await, Some(used));
}

#[tokio::test]
async fn only_guests_who_never_played_are_purged() {
    let (store, _folder) = open().await;
    let mut guests = Vec::new();
    for name in ["winner", "loser", "seated", "regular", "passer-by"] {
        guests.push(guest(&store, name).await);
    }
    let record = win(1, [&guests[0], &guests[1]]);
    store.finish_room(record.clone(), Vec::new()).await.unwrap();
    store.add_remark(record.room, &Remark { from: guests[4].clone(), text: "hi".into(), aside: false }).await.unwrap();
    store.note_tokens_used(&[TokenHash::of("regular")], UnixMs(HOUR_MS)).await.unwrap();

    store.purge(UnixMs(TOKEN_LIFE_MS), |player| player == guests[2].id).await.unwrap();
    for guest in &guests {
        assert_eq!(store.find_player(Some(guest.id), "").await.unwrap().is_none(), guest.name == "passer-by");
    }
    assert_eq!((count(&store, "tokens").await, count(&store, "chat").await), (1, 0));
    assert!(store.record(record.room).await.unwrap().is_some());
}

#[tokio::test]
async fn no_page_of_records_scans_a_table() {
    let (store, _folder) = open().await;
    for (player, viewer, game) in (0..8).map(|bits| (bits & 1 != 0, bits & 2 != 0, bits & 4 != 0)) {
        let (player, viewer) = (player.then(Uuid::new_v4), viewer.then(Uuid::new_v4));
        let mut query = QueryBuilder::new("EXPLAIN QUERY PLAN ");
        listing::push_page(
            &mut query,
            RecordFilter { player, viewer, game: game.then_some(GameKind::SNAKE), before: None },
            50,
        );
        let plan = query.build().map(|row| row.get::<String, _>("detail")).fetch_all(&store.readers).await.unwrap();
        let scans_a_table =
            |step: &&String| step.starts_with("SCAN") && !step.contains("subquery") && !step.contains("CONSTANT");
        assert_eq!(plan.iter().find(scans_a_table), None);
        assert_eq!(plan.iter().any(|step| step.contains("opponent=?")), player.and(viewer).is_some());
        assert!(
            plan.iter().any(|step| step.contains("game=? AND record<?") || step.contains("game=? AND id<?")),
            "{plan:#?}"
        );
    }
}

#[tokio::test]
async fn a_file_from_a_newer_release_or_another_program_is_refused() {
    let newer = "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time) VALUES (999, '', 1, x'', 0)";
    for (change, complaint) in [(newer, "a newer release"), ("PRAGMA application_id = 0", "some other program")] {
        let (store, folder) = open().await;
        store.writer.execute(sqlx::query(change)).await.unwrap();
        store.close().await;
        drop(store);
        let error = Store::open(&folder.path().join("test.db")).await.err().unwrap();
        assert!(format!("{error:#}").contains(complaint), "{error:#}");
    }
}
