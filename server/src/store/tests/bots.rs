//! Hosted bots, their versions and their logs.

use boardwire_protocol::api::{BotFailure, BotLog, TurnLog};

use super::*;
use crate::domain::hosted_bot::BOTS_PER_ACCOUNT;
use crate::domain::room::Cause;
use crate::store::BotQueue;

pub(super) async fn bots_have_unique_names_and_are_listed_in_byte_order(store: &Store) {
    let ada = account(store, "Ada").await.player;
    let (first, _, _) = (bot(store, &ada, "a").await, bot(store, &ada, "é").await, bot(store, &ada, "Z").await);
    assert!(!add_bot(store, Uuid::new_v4(), &ada, "z").await);
    assert!(!store.relabel_bot(first.id, &label("z")).await.unwrap());
    assert!(store.relabel_bot(first.id, &label("b")).await.unwrap());
    let titles = async || Vec::from_iter(store.bots_of(ada.id).await.unwrap().into_iter().map(|bot| bot.title));
    assert_eq!(titles().await, ["Z", "b", "é"]);

    store.delete_bot(first.id).await.unwrap();
    assert_eq!(titles().await, ["Z", "é"]);
    assert!(store.program(first.id, 1).await.unwrap().is_none());
    assert!(add_bot(store, Uuid::new_v4(), &ada, "b").await);
}

pub(super) async fn an_account_has_a_limited_number_of_bots(store: &Store) {
    the_limit_holds([store, store]).await;
}

pub(super) async fn the_limit_holds(nodes: [&Store; 2]) {
    let ada = account(nodes[0], "Ada").await.player;
    let add = async |number: usize| add_bot(nodes[number % 2], Uuid::new_v4(), &ada, &number.to_string()).await;
    assert_eq!(successes(join_all((0..24).map(add)).await), BOTS_PER_ACCOUNT as usize);
    assert_eq!(count(nodes[0], "bot_versions").await, i64::from(BOTS_PER_ACCOUNT));
}

pub(super) async fn old_versions_go_unless_they_are_in_use(store: &Store) {
    let ada = account(store, "Ada").await.player;
    let bot = bot(store, &ada, "Bot").await;
    open_game(store, &win(1, [&bot, &ada])).await.unwrap();
    store.add_version(bot.id, program(2), NOW).await.unwrap();
    tournament(store, room(2), &ada, &[&bot]).await;
    store.edit_tournament(room(2), None, Edit::Start, NOW).await.unwrap();
    for version in 3..=25 {
        store.add_version(bot.id, program(version), NOW).await.unwrap();
    }
    let versions = store.versions(bot.id).await.unwrap();
    let kept = (6..=25).rev().chain([2, 1]).map(|version| (version, 3));
    assert_eq!(Vec::from_iter(versions.iter().map(|it| (it.version, it.bytes))), Vec::from_iter(kept));
    assert!(store.program(bot.id, 25).await.unwrap() == Some(program(25)));
}

pub(super) async fn a_log_is_kept_with_its_game_and_a_failure_leaves_the_queue(store: &Store) {
    let ada = account(store, "Ada").await.player;
    let (bot, rival) = (bot(store, &ada, "Bot").await, bot(store, &ada, "Rival").await);
    let queue = BotQueue { clock: GameKind::GOMOKU.default_clock(), rated: true };
    store.set_bot_queue(bot.id, Some(queue), 100).await.unwrap();
    let mut log = BotLog::new(Seat::Second, Some(1));
    log.turns = vec![TurnLog::new(0, 1.5, "a\0b\n\\u0000".into())];
    for number in 0..65 {
        open_game(store, &win(number, [&rival, &bot])).await.unwrap();
        assert_eq!(store.bot_log(bot.id, room(number)).await.unwrap(), None);
        store.finish_room(win(number, [&rival, &bot]), vec![log.clone()]).await.unwrap();
    }
    assert_eq!(store.queued_bots().await.unwrap(), [bot.id]);
    let stored = store.bot(bot.id).await.unwrap().unwrap();
    assert_eq!((stored.bot_games_left, stored.seat_balance, stored.queue.unwrap().rated), (35, -65, true));

    let crash = Record { forfeit_cause: Some(Cause::Crash), ..win(65, [&rival, &bot]) };
    log.failure = Some(BotFailure::new(1, "\0".into(), Some(2)));
    open_game(store, &crash).await.unwrap();
    for turn in [TurnLog::new(0, 1.0, "before a crash".into()), log.turns[0].clone()] {
        store.keep_bot_turn(room(65), bot.id, turn).await.unwrap();
    }
    assert_eq!(store.bot_turns(room(65), bot.id).await.unwrap(), log.turns);
    store.finish_room(crash, vec![log.clone()]).await.unwrap();
    store.keep_bot_turn(room(65), bot.id, log.turns[0].clone()).await.unwrap();
    assert_eq!(store.bot_turns(room(65), bot.id).await.unwrap(), []);
    assert!(store.queued_bots().await.unwrap().is_empty());
    let games = store.bot_games(bot.id).await.unwrap();
    assert_eq!(Vec::from_iter(games.iter().map(|game| game.room)), Vec::from_iter((2..=65).rev().map(room)));
    assert_eq!((games[0].opponent.id, &games[0].failure), (rival.id, &log.failure));
    assert_eq!(store.bot_log(bot.id, room(65)).await.unwrap(), Some(log.clone()));

    open_game(store, &win(66, [&rival, &bot])).await.unwrap();
    store.keep_bot_turn(room(66), bot.id, log.turns[0].clone()).await.unwrap();
    store.delete_account(ada.id, NOW).await.unwrap();
    assert_eq!(count(store, "bot_turns").await, 0);
}

pub(super) async fn entered_versions_outlast_the_tournament_and_shared_ones_the_bot(store: &Store) {
    let ada = account(store, "Ada").await.player;
    let bot = bot(store, &ada, "Bot").await;
    for (number, share_source) in [(1, true), (2, false)] {
        store.add_tournament(room(number), ada.id, &Rules { share_source, ..rules() }, 9, NOW).await.unwrap();
        for edit in [Edit::Enter(bot.id), Edit::Start, Edit::Finish] {
            store.edit_tournament(room(number), None, edit, NOW).await.unwrap();
        }
        store.add_version(bot.id, program(number as u8 + 1), NOW).await.unwrap();
    }
    for version in 4..=24 {
        store.add_version(bot.id, program(version), NOW).await.unwrap();
    }
    let kept = async || Vec::from_iter(store.versions(bot.id).await.unwrap().iter().map(|it| it.version));
    assert_eq!(kept().await, Vec::from_iter((5..=24).rev().chain([2, 1])));
    store.delete_bot(bot.id).await.unwrap();
    assert_eq!(kept().await, [1]);
    assert_eq!(state_of(store, room(1)).await.shared_version(ada.id, bot.id), Ok(1));
    store.delete_account(ada.id, NOW).await.unwrap();
    assert_eq!(count(store, "bot_versions").await, 0);
}
