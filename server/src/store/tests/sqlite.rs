//! The shared suite on SQLite, and what is SQLite's alone.

use tempfile::TempDir;

use super::*;
use crate::store::{RecordFilter, listing};

shared_suite!();

async fn open() -> (Store, TempDir) {
    let folder = TempDir::new().unwrap();
    (Store::open(&folder.path().join("test.db")).await.unwrap(), folder)
}

async fn with_store(case: impl AsyncFnOnce(&Store)) {
    let (store, _folder) = open().await;
    case(&store).await;
}

async fn journal_bytes(store: &Store) -> i64 {
    store.first(sql("SELECT coalesce(sum(length(lines)), 0) FROM journal"), |row| row.get(0)).await.unwrap().unwrap()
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
async fn no_page_of_records_scans_a_table() {
    let (store, _folder) = open().await;
    for (player, viewer, game) in (0..8).map(|bits| (bits & 1 != 0, bits & 2 != 0, bits & 4 != 0)) {
        let (player, viewer) = (player.then(Uuid::new_v4), viewer.then(Uuid::new_v4));
        let filter = RecordFilter { player, viewer, game: game.then_some(GameKind::SNAKE.game_id()), before: None };
        let mut query = listing::page(store.dialect(), filter, &games_of(filter), 50);
        query.text = format!("EXPLAIN QUERY PLAN {}", query.text).into();
        let plan: Vec<String> = store.all(query, |row| row.get("detail")).await.unwrap();
        let scans_a_table =
            |step: &&String| step.starts_with("SCAN") && !step.contains("newest") && !step.contains("subquery");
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
    let with_a_gap = "UPDATE _sqlx_migrations SET version = 999 WHERE version = 2";
    for (change, complaint) in [
        (newer, "a newer release"),
        (with_a_gap, "a newer release"),
        ("PRAGMA application_id = 0", "some other program"),
    ] {
        let (store, folder) = open().await;
        store.write(Locks::none(), [sql(change)]).await.unwrap();
        store.close().await;
        drop(store);
        let error = Store::open(&folder.path().join("test.db")).await.err().unwrap();
        assert!(format!("{error:#}").contains(complaint), "{error:#}");
    }
}
