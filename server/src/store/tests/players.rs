//! Tokens, accounts and purging.

use super::*;
use crate::store::players::TOKEN_LIFE_MS;

const HOUR_MS: i64 = 3_600_000;

pub(super) async fn a_token_expires_after_thirty_days_unused(store: &Store) {
    let (used, _) = (guest(store, "used").await, guest(store, "idle").await);
    let owner = async |token, now| store.token_owner(TokenHash::of(token), UnixMs(now)).await.unwrap();
    assert_eq!(owner("used", TOKEN_LIFE_MS - 1).await.as_ref(), Some(&used));
    assert_eq!(owner("idle", TOKEN_LIFE_MS).await, None);
    assert_eq!(owner("used", 2 * TOKEN_LIFE_MS - HOUR_MS).await, Some(used));
}

pub(super) async fn only_guests_who_never_played_are_purged(store: &Store) {
    let mut guests = Vec::new();
    for name in ["winner", "loser", "seated", "regular", "passer-by"] {
        guests.push(guest(store, name).await);
    }
    let record = win(1, [&guests[0], &guests[1]]);
    store.finish_room(record.clone(), Vec::new()).await.unwrap();
    store.add_chat(record.room, &chat_entry(&guests[4], "hi", false)).await.unwrap();
    store.note_tokens_used(&[TokenHash::of("regular")], UnixMs(HOUR_MS)).await.unwrap();

    store.purge(UnixMs(TOKEN_LIFE_MS), |player| player == guests[2].id).await.unwrap();
    for guest in &guests {
        assert_eq!(store.find_player(Some(guest.id), "").await.unwrap().is_none(), guest.name == "passer-by");
    }
    assert_eq!((count(store, "tokens").await, count(store, "chat").await), (1, 0));
    assert!(store.record(record.room).await.unwrap().is_some());
}

pub(super) async fn a_name_is_taken_once_and_found_only_as_it_is(store: &Store) {
    let ada = account(store, "Ada").await;
    assert!(!store.add_account(&unsaved_account("ADA"), "ada".into(), TokenHash::of("ADA"), NOW).await.unwrap());
    assert_eq!(count(store, "tokens").await, 1);
    assert_eq!(store.account("ada").await.unwrap().unwrap().player, ada.player);
    assert_eq!(store.find_player(None, "ada").await.unwrap(), Some((ada.player, NOW)));
    assert!(store.find_player(None, "easy bot").await.unwrap().unwrap().0.bot);
    for other in ["ada\0", "\0", "Ada", "ada ", "ad%", "", &"a".repeat(10_000)] {
        assert!(store.account(other).await.unwrap().is_none());
        assert!(store.find_player(None, other).await.unwrap().is_none());
    }
}

pub(super) async fn look_alikes_from_an_earlier_release_stay_and_keep_new_ones_out(store: &Store) {
    for name in ["cora", "\u{441}ora"] {
        let add = "INSERT INTO players (id, kind, name, name_key, bot, password_hash, created_at)
             VALUES ($1, 'account', $2, $2, 0, 'old', 0)";
        store.write(Locks::none(), [sql(add).bind(Uuid::new_v4()).bind(name)]).await.unwrap();
    }
    let newcomer = unsaved_account("c\u{43E}ra");
    assert!(store.look_alike(&newcomer.player.name).await.unwrap().is_some());
    assert!(!store.add_account(&newcomer, newcomer.player.name.clone(), TokenHash::of("new"), NOW).await.unwrap());
    for name in ["cora", "\u{441}ora"] {
        let account = store.account(name).await.unwrap().unwrap();
        assert!(account.player.name == name && store.add_token(&account, TokenHash::of(name), NOW).await.unwrap());
    }
}

pub(super) async fn a_new_password_ends_every_other_session(store: &Store) {
    let ada = account(store, "Ada").await;
    let log_in = async |account, token| store.add_token(account, TokenHash::of(token), NOW).await.unwrap();
    let works = async |token| store.token_owner(TokenHash::of(token), NOW).await.unwrap().is_some();
    assert!(log_in(&ada, "phone").await);
    assert!(store.set_password(&ada, "new".into(), TokenHash::of("phone")).await.unwrap());
    assert!(!store.set_password(&ada, "stale".into(), TokenHash::of("Ada")).await.unwrap());
    assert!(!log_in(&ada, "late").await);
    assert_eq!([works("Ada").await, works("phone").await, works("late").await], [false, true, false]);

    let changed = store.account("ada").await.unwrap().unwrap();
    assert!(log_in(&changed, "laptop").await);
    store.remove_token(TokenHash::of("phone")).await.unwrap();
    assert_eq!([works("phone").await, works("laptop").await], [false, true]);
    store.remove_tokens_of(ada.player.id).await.unwrap();
    assert!(!works("laptop").await);
}

pub(super) async fn a_deleted_account_leaves_only_anonymous_records(store: &Store) {
    let (ada, grace) = (account(store, "Ada").await.player, account(store, "Grace").await.player);
    let bot = bot(store, &ada, "Bot").await;
    finish(store, win(1, [&ada, &grace])).await;
    finish(store, win(2, [&bot, &grace])).await;
    store.add_chat(room(1), &chat_entry(&ada, "hi", false)).await.unwrap();
    let (hers, open, running) = (room(10), room(11), room(12));
    tournament(store, hers, &ada, &[]).await;
    tournament(store, open, &grace, &[&ada, &grace]).await;
    tournament(store, running, &grace, &[&bot, &grace]).await;
    store.edit_tournament(running, None, Edit::Start, NOW).await.unwrap();

    store.delete_account(ada.id, NOW).await.unwrap();
    for number in [1, 2] {
        let seat = store.record(room(number)).await.unwrap().unwrap().seats[0].clone();
        assert_eq!((seat.id, &*seat.name, seat.owner), (Uuid::nil(), "Anonymous", None));
    }
    for (table, left) in [("tokens", 1), ("chat", 0), ("bots", 0), ("bot_versions", 0), ("ratings", 1), ("totals", 1)] {
        assert_eq!(count(store, table).await, left, "{table}");
    }
    assert_eq!(state_of(store, hers).await.header.stage, Stage::Cancelled);
    assert_eq!(state_of(store, open).await.entrants.len(), 1);
    assert!(state_of(store, running).await.entrants[0].withdrawn);
    assert_ne!(account(store, "Ada").await.player.id, ada.id);
}
