//! Logs, chat and closing.

use super::*;
use crate::domain::room::CHAT_LINES_KEPT;

pub(super) async fn a_log_comes_back_whole_until_its_record_replaces_it(store: &Store) {
    let (ada, grace) = (guest(store, "Ada \"'); --\\").await, guest(store, "小明").await);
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

pub(super) async fn rooms_that_append_together_keep_their_own_order(store: &Store) {
    let facts =
        |number: u64| Vec::from_iter((0..5).map(|turn| Fact::Started { at: UnixMs(10 * number as i64 + turn) }));
    join_all((0..50).map(async |number| {
        store.open_room(room(number), &[], None).await.unwrap();
        for fact in facts(number) {
            store.append(room(number), vec![fact]).await.unwrap();
        }
    }))
    .await;
    assert!(store.is_writable().await);
    let logs = store.live_logs().await.unwrap();
    assert_eq!(logs.len(), 50);
    (0..50).for_each(|number| assert_eq!(logs[&room(number)].as_ref().unwrap(), &facts(number)));
    assert!(store.open_room(room(7), &[], None).await.is_err());
    assert_eq!(store.live_log(room(7)).await.unwrap(), facts(7));
}

pub(super) async fn a_discarded_room_leaves_nothing(store: &Store) {
    let ada = guest(store, "Ada").await;
    store.open_room(room(1), &[Fact::Recovered], None).await.unwrap();
    store.add_chat(room(1), &chat_entry(&ada, "hi", false)).await.unwrap();
    store.discard_room(room(1)).await.unwrap();
    store.append(room(1), vec![Fact::Recovered]).await.unwrap();
    assert_eq!(store.live_log(room(1)).await.unwrap(), []);
    assert_eq!((count(store, "live_rooms").await, count(store, "chat").await), (0, 0));
}

pub(super) async fn a_game_has_one_record_and_one_rematch(store: &Store) {
    let (ada, grace) = (guest(store, "Ada").await, guest(store, "Grace").await);
    finish(store, win(1, [&ada, &grace])).await;
    assert!(!store.finish_room(win(1, [&ada, &grace]), Vec::new()).await.unwrap_err().is_in_doubt());
    assert_eq!(store.totals(ada.id).await.unwrap()[0].rated.as_ref().unwrap().games, 1);

    store.open_room(room(2), &[Fact::Recovered], Some(room(1))).await.unwrap();
    assert!(store.open_room(room(3), &[Fact::Recovered], Some(room(1))).await.is_err());
    assert_eq!(store.record(room(1)).await.unwrap().unwrap().next_room, Some(room(2)));
    assert_eq!(Vec::from_iter(store.live_logs().await.unwrap().into_keys()), [room(2)]);
}

pub(super) async fn each_side_of_a_chat_keeps_its_latest_lines(store: &Store) {
    let mut ada = guest(store, "Ada").await;
    ada.rating = Some(1500);
    store.add_chat(room(1), &chat_entry(&ada, "$1; '小明' \\x00", true)).await.unwrap();
    for line in 0..CHAT_LINES_KEPT + 2 {
        store.add_chat(room(1), &chat_entry(&ada, &line.to_string(), false)).await.unwrap();
    }
    let kept = store.chat_of(room(1)).await.unwrap();
    assert_eq!(kept.len(), CHAT_LINES_KEPT + 1);
    assert_eq!(kept[..2], [chat_entry(&ada, "$1; '小明' \\x00", true), chat_entry(&ada, "2", false)]);
}

pub(super) async fn closing_finishes_the_writes_under_way_and_refuses_more(store: &Store) {
    store.open_room(room(1), &[], None).await.unwrap();
    let clone = store.clone();
    let (appended, ()) = tokio::join!(biased; store.append(room(1), vec![Fact::Recovered]), clone.close());
    appended.unwrap();
    assert!(store.append(room(1), vec![Fact::Recovered]).await.is_err());
    assert!(store.discard_room(room(1)).await.is_err());
    assert!(store.record(room(1)).await.is_err());
}
