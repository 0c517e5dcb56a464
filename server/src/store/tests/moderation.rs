//! What operators' commands write.

use super::*;
use crate::store::{BotQueue, Restriction, Sanction};

fn sanction(restriction: Restriction, since: i64, until: Option<i64>) -> Sanction {
    Sanction { restriction, reason: "it's $1; 垃圾".into(), since: UnixMs(since), until: until.map(UnixMs) }
}

pub(super) async fn a_sanction_is_replaced_lifted_or_runs_out(store: &Store) {
    let ada = account(store, "Ada").await.player;
    let (bot, queue) = (bot(store, &ada, "Bot").await.id, BotQueue { clock: settings().clock, rated: true });
    store.set_bot_queue(bot, Some(queue), 1).await.unwrap();
    let mute = sanction(Restriction::Mute(ada.id), 1, None);
    let range = sanction(Restriction::AddressBan("2001:db8::/48".parse().unwrap()), 2, Some(20));
    for sanction in [&mute, &range] {
        store.impose(sanction).await.unwrap();
    }
    assert_eq!(store.queued_bots().await.unwrap(), [bot]);

    let bans = [None, Some(30)].map(|until| sanction(Restriction::Ban(ada.id), 3, until));
    for ban in &bans {
        store.impose(ban).await.unwrap();
    }
    assert!(store.queued_bots().await.unwrap().is_empty());
    let in_force = async |now| store.sanctions(UnixMs(now)).await.unwrap();
    assert_eq!(in_force(19).await, [mute.clone(), range.clone(), bans[1].clone()]);
    assert!(!store.lift(range.restriction, UnixMs(20)).await.unwrap());
    assert!(store.lift(bans[1].restriction, UnixMs(20)).await.unwrap());
    assert_eq!(in_force(20).await, [mute]);
    store.delete_account(ada.id, NOW).await.unwrap();
    assert_eq!(in_force(20).await, []);
}

pub(super) async fn interventions_are_numbered_and_name_whom_they_touched(store: &Store) {
    let (ada, visitor) = (account(store, "Ada").await.player, guest(store, "Visitor").await);
    let bot = bot(store, &ada, "Bot").await;
    assert!(!store.reset_password(visitor.id, "new".into(), NOW).await.unwrap());
    assert!(!store.remove_bot(ada.id, NOW).await.unwrap());
    assert_eq!(store.revision().await.unwrap(), 0);

    let mutes: Vec<_> = (0..8).map(|_| sanction(Restriction::Mute(Uuid::new_v4()), 1, None)).collect();
    try_join_all(mutes.iter().map(|mute| store.impose(mute))).await.unwrap();
    assert!(store.reset_password(ada.id, "new".into(), NOW).await.unwrap());
    assert_eq!(store.account("ada").await.unwrap().unwrap().password_hash, "new");
    assert_eq!(store.token_owner(TokenHash::of("Ada"), NOW).await.unwrap(), None);
    assert_eq!(store.players_touched_since(8).await.unwrap(), [ada]);

    assert!(store.remove_bot(bot.id, UnixMs::now()).await.unwrap());
    assert_eq!((store.revision().await.unwrap(), count(store, "bot_versions").await), (10, 0));
    assert_eq!(Vec::from_iter(store.players_touched_since(0).await.unwrap().iter().map(|it| it.id)), [bot.id]);
}
