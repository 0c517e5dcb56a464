//! Reading every result once, when transactions commit out of order.

use super::*;

async fn rooms_after(store: &Store, after: i64) -> Vec<(i64, RoomId)> {
    store.results(after, 10, |record, _| record.room).await.unwrap()
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_gap_is_passed_only_once_it_can_no_longer_be_filled() {
    with_store_at(async |store, url| {
        let (one, other) = (guest(store, "One").await, guest(store, "Other").await);
        let mut slow = PgConnection::connect(url).await.unwrap();
        finish(store, win(1, [&one, &other])).await;
        for (after, ending, wanted) in [(1, "COMMIT", vec![2, 3]), (3, "ROLLBACK", vec![5])] {
            // As any release writes a record.
            let columns = "game, public, player0, player1, started_at, ended_at, settings, result, history";
            let copy = format!("SELECT '{}', {columns} FROM records WHERE id = 1", room(after as u64 + 1));
            slow.execute(AssertSqlSafe(format!("BEGIN; INSERT INTO records (room, {columns}) {copy}"))).await.unwrap();
            finish(store, win(after as u64 + 2, [&one, &other])).await;
            assert_eq!(rooms_after(store, after - 1).await, [(after, room(after as u64))]);

            slow.execute(ending).await.unwrap();
            assert_eq!(
                rooms_after(store, after).await,
                Vec::from_iter(wanted.into_iter().map(|id| (id, room(id as u64))))
            );
        }
    })
    .await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_cursor_stays_good_when_the_database_is_copied_from_sqlite() {
    let folder = tempfile::TempDir::new().unwrap();
    let file = folder.path().join("test.db");
    let source = Store::open(&file).await.unwrap();
    let (one, other) = (guest(&source, "One").await, guest(&source, "Other").await);
    for number in [1, 2] {
        finish(&source, win(number, [&one, &other])).await;
    }
    let (cursor, _) = rooms_after(&source, 0).await[0];
    source.close().await;
    drop(source);
    with_database(ENGLISH, async |url| {
        crate::store::transfer(&file, url).await.unwrap();
        let copy = Store::connect(url).await.unwrap();
        assert!(copy.highest_position().await.unwrap() >= 2);
        finish(&copy, win(3, [&one, &other])).await;
        assert_eq!(rooms_after(&copy, cursor).await, [(2, room(2)), (3, room(3))]);
    })
    .await;
}
