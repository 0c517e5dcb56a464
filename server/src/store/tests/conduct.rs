//! Blocks, reports and the chat log.

use super::*;
use crate::domain::blocks::MOST_BLOCKS;
use crate::domain::room::ChatKey;
use crate::store::{Complaint, Filing, MOST_REPORTS_A_DAY};

async fn report(store: &Store, reporter: &Player, player: &Player, room: Option<RoomId>, reason: &str) -> Filing {
    let complaint = Complaint { reporter: reporter.id, player: player.clone(), room, reason: reason.into() };
    store.file_report(complaint, NOW).await.unwrap()
}

async fn purge_in_two_days(store: &Store) {
    store.purge(UnixMs(UnixMs::now().0 + 48 * 3_600_000), |_| true).await.unwrap();
}

pub(super) async fn blocks_are_bounded_and_go_with_either_player(store: &Store) {
    let (ada, bob, troll) = (guest(store, "Ada").await, guest(store, "Bob").await, guest(store, "Troll").await);
    assert!(store.block(troll.id, bob.id, NOW).await.unwrap());
    assert!(store.block(ada.id, troll.id, NOW).await.unwrap());
    let others = (1..=MOST_BLOCKS as u128).map(|number| store.block(ada.id, Uuid::from_u128(number), NOW));
    assert_eq!(try_join_all(others).await.unwrap().into_iter().filter(|&added| !added).count(), 1);
    assert!(store.block(ada.id, troll.id, NOW).await.unwrap(), "a repeat needs no room");
    assert!(store.has_block_between(troll.id, ada.id).await.unwrap());
    assert!(!store.has_block_between(ada.id, bob.id).await.unwrap());

    store.delete_account(troll.id, NOW).await.unwrap();
    assert_eq!(count(store, "blocks").await, MOST_BLOCKS as i64 - 1);
    store.remove_tokens_of(ada.id).await.unwrap();
    store.purge(NOW, |_| false).await.unwrap();
    assert_eq!(count(store, "blocks").await, 0);
}

pub(super) async fn a_key_is_said_once_by_each_player_in_each_room(store: &Store) {
    let (ada, bob, key) = (guest(store, "Ada").await, guest(store, "Bob").await, ChatKey::of("k"));
    for (from, number, is_new) in [(&ada, 1, true), (&ada, 1, false), (&bob, 1, true), (&ada, 2, true)] {
        assert_eq!(store.has_said(from.id, room(number), key).await.unwrap(), !is_new);
        let line = ChatEntry { key: Some(key), ..chat_entry(from, "hi", false) };
        assert_eq!(store.add_chat(room(number), &line).await.unwrap(), is_new);
    }
    assert_eq!(count(store, "chat").await, 3);
    purge_in_two_days(store).await;
    assert_eq!([count(store, "chat").await, count(store, "chat_log").await], [3, 0]);
}

pub(super) async fn a_report_keeps_the_chat_as_it_was_until_it_is_closed(store: &Store) {
    let (ada, troll) = (guest(store, "Ada").await, guest(store, "Troll").await);
    let say = async |from, text| store.add_chat(room(1), &chat_entry(from, text, false)).await.unwrap();
    say(&troll, "days ago").await;
    purge_in_two_days(store).await;
    say(&troll, "today").await;
    say(&ada, "stop").await;
    assert_eq!(report(store, &ada, &troll, Some(room(1)), "rude").await, Filing::Filed(1));
    say(&troll, "afterwards").await;
    store.delete_account(troll.id, NOW).await.unwrap();
    store.discard_room(room(1)).await.unwrap();
    purge_in_two_days(store).await;

    let filed = store.reports(0, 10).await.unwrap().pop().unwrap();
    let lines = store.reported_chat(&filed, None).await.unwrap();
    let lines = Vec::from_iter(lines.iter().map(|line| format!("{}: {}", line.name, line.text)));
    assert_eq!(lines, ["Troll: days ago", "Troll: today", "Ada: stop"]);
    store.close_report(&filed).await.unwrap();
    let speakers = store.deleted_speakers(room(1)).await.unwrap();
    assert_eq!(Vec::from_iter(speakers.iter().map(|it| (it.id, &*it.name))), [(troll.id, "Troll")]);
    purge_in_two_days(store).await;
    assert_eq!([count(store, "reports").await, count(store, "chat_log WHERE name = 'Troll'").await], [0, 0]);
}

pub(super) async fn one_players_reports_are_bounded_and_a_repeat_adds_none(store: &Store) {
    let (ada, bob) = (guest(store, "Ada").await, guest(store, "Bob").await);
    assert_eq!(report(store, &ada, &bob, Some(room(1)), "0").await, Filing::NoSuchRoom);
    for number in 1..=MOST_REPORTS_A_DAY as i64 {
        assert_eq!(report(store, &ada, &bob, None, &number.to_string()).await, Filing::Filed(number));
    }
    assert_eq!(report(store, &ada, &bob, None, "more").await, Filing::TooMany);
    assert_eq!(report(store, &ada, &bob, None, "1").await, Filing::Filed(1));
    assert!(matches!(report(store, &bob, &ada, None, "more").await, Filing::Filed(_)));
}
