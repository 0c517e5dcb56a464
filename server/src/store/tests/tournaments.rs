//! Stages, entrants, rounds and verdicts.

use super::*;
use crate::domain::room::{Cause, Origin};
use crate::domain::tournament::{Round, Verdict};
use crate::store::{Restriction, Sanction};

const LOST: Verdict = Verdict { winner: None, reason: Reason::Aborted, cause: Some(Cause::Lost) };

/// A running tournament of six, with its first round of three games.
async fn paired(store: &Store, id: RoomId) -> Vec<Player> {
    let accounts = join_all(["A", "B", "C", "D", "E", "F"].map(|name| account(store, name))).await;
    let players = Vec::from_iter(accounts.into_iter().map(|account| account.player));
    tournament(store, id, &players[0], &Vec::from_iter(&players)).await;
    store.edit_tournament(id, None, Edit::Start, NOW).await.unwrap();
    let state = state_of(store, id).await;
    let round = Round { bye: None, opening: vec![Cell::new(7, 7).into()] };
    let pairing = state.pair_next_round().unwrap();
    assert_eq!(successes(try_join_all([(); 2].map(|()| store.add_round(&state, &round, &pairing))).await.unwrap()), 1);
    players
}

fn game_of(id: RoomId, game: u32, number: u64, players: &[Player]) -> Record {
    let mut record = win(number, [&players[0], &players[1]]);
    record.settings.origin = Origin::Tournament { id, game, cpu_ms: 100 };
    record
}

pub(super) async fn an_edit_changes_only_the_stage_that_it_expects(store: &Store) {
    let (ada, grace) = (account(store, "Ada").await.player, account(store, "Grace").await.player);
    let (bot, visitor, id) = (bot(store, &ada, "Bot").await, guest(store, "Visitor").await, room(1));
    tournament(store, id, &ada, &[&grace, &bot, &ada, &ada, &visitor]).await;
    for edit in [Edit::Withdraw(grace.id), Edit::Finish, Edit::Start, Edit::Enter(grace.id), Edit::Withdraw(ada.id)] {
        store.edit_tournament(id, None, edit, NOW).await.unwrap();
    }
    store.add_version(bot.id, program(2), NOW).await.unwrap();
    let entrants = state_of(store, id).await.entrants;
    let entrants = Vec::from_iter(entrants.iter().map(|it| (it.player.id, it.player.version, it.withdrawn)));
    assert_eq!(entrants, [(bot.id, Some(1), false), (ada.id, None, true)]);
    assert_eq!(store.tournaments_under_way().await.unwrap(), [id]);

    for edit in [Edit::Finish, Edit::Cancel] {
        store.edit_tournament(id, None, edit, UnixMs(9)).await.unwrap();
    }
    let header = state_of(store, id).await.header;
    assert_eq!((header.stage, header.started_at, header.ended_at), (Stage::Finished, Some(NOW), Some(UnixMs(9))));
    assert_eq!(store.organiser(id).await.unwrap(), ada.id);
    assert!(store.tournament_state(room(2)).await.unwrap().is_none());
}

pub(super) async fn a_private_tournament_is_listed_only_for_those_in_it(store: &Store) {
    let (ada, grace) = (account(store, "Ada").await.player, account(store, "Grace").await.player);
    for number in 0..4 {
        assert!(
            store
                .add_tournament(room(number), ada.id, &Rules { public: number % 2 == 0, ..rules() }, 9, NOW)
                .await
                .unwrap()
        );
    }
    store.edit_tournament(room(1), None, Edit::Enter(bot(store, &grace, "Bot").await.id), NOW).await.unwrap();
    for (viewer, expected) in [(None, &[2, 0][..]), (Some(grace.id), &[2, 1, 0]), (Some(ada.id), &[3, 2, 1, 0])] {
        let (mut listed, mut before) = (Vec::new(), None);
        while let Some((position, summary)) = store.tournaments(viewer, before, 1).await.unwrap().pop() {
            listed.push(summary.id);
            before = Some(position);
        }
        assert_eq!(listed, Vec::from_iter(expected.iter().copied().map(room)));
    }
}

pub(super) async fn a_game_gets_one_verdict(store: &Store) {
    let id = room(100);
    let players = paired(store, id).await;
    let (played, lost) = (game_of(id, 0, 1, &players), game_of(id, 1, 2, &players));
    open_game(store, &played).await.unwrap();
    open_game(store, &lost).await.unwrap();
    assert!(!store.settle_game(id, 0, LOST).await.unwrap());
    assert!(store.settle_game(id, 2, LOST).await.unwrap());
    assert!(open_game(store, &game_of(id, 2, 3, &players)).await.is_err());

    finish(store, played.clone()).await;
    assert!(!store.write_off_game(id, played.room, LOST).await.unwrap());
    assert!(store.write_off_game(id, lost.room, LOST).await.unwrap());
    assert!(store.live_logs().await.unwrap().is_empty());
    assert_eq!(store.verdicts(id, 1).await.unwrap(), [(1, LOST), (2, LOST)]);
    let TournamentState { rounds, games, .. } = state_of(store, id).await;
    assert_eq!((rounds.len(), rounds[0].opening.len(), games.len(), games[1].room), (1, 1, 3, None));
    assert_eq!((games[0].room, games[0].verdict), (Some(played.room), Some(Verdict::new(&played.outcome, None))));
}

pub(super) async fn rivals_get_one_room_and_no_more_than_the_limit(store: &Store) {
    one_rival_wins([store, store]).await;
}

pub(super) async fn one_rival_wins(nodes: [&Store; 2]) {
    let (id, node) = (room(100), |number: u64| nodes[number as usize % 2]);
    let players = paired(nodes[0], id).await;
    let open = async |number| open_game(node(number), &game_of(id, 0, number, &players)).await.is_ok();
    assert_eq!(successes(join_all((0..12).map(open)).await), 1);
    let live = nodes[0].live_logs().await.unwrap().into_keys().map(Some);
    assert_eq!(Vec::from_iter(live), [state_of(nodes[1], id).await.games[0].room]);

    let add = async |number| node(number).add_tournament(room(number), players[1].id, &rules(), 3, NOW).await.unwrap();
    assert_eq!(successes(join_all((200..212).map(add)).await), 3);
}

pub(super) async fn a_removal_bars_the_account_until_it_is_lifted(store: &Store) {
    let (ada, grace) = (account(store, "Ada").await.player, account(store, "Grace").await.player);
    let (bot, id) = (bot(store, &grace, "Bot").await, room(1));
    store.add_tournament(id, ada.id, &Rules { public: false, ..rules() }, 9, NOW).await.unwrap();
    let after = async |edit| {
        store.edit_tournament(id, None, edit, NOW).await.unwrap();
        let (state, listed) = (state_of(store, id).await, store.tournaments(Some(grace.id), None, 9).await.unwrap());
        (state.entrants.len(), state.removed.len(), listed.len())
    };
    assert_eq!(after(Edit::Enter(bot.id)).await, (1, 0, 1));
    assert_eq!(after(Edit::Remove(bot.id)).await, (0, 1, 1));
    assert_eq!(after(Edit::Readmit(grace.id)).await, (0, 0, 0));
    assert_eq!(after(Edit::Remove(grace.id)).await, (0, 1, 1));
    store.delete_account(grace.id, NOW).await.unwrap();
    assert_eq!(count(store, "removals").await, 0);
}

pub(super) async fn a_banned_organiser_is_listed_only_for_entrants(store: &Store) {
    let (ada, grace) = (account(store, "Ada").await.player, account(store, "Grace").await.player);
    store.add_tournament(room(1), grace.id, &rules(), 9, NOW).await.unwrap();
    tournament(store, room(2), &ada, &[&grace]).await;
    let newest = async |viewer| store.tournaments(viewer, None, 1).await.unwrap()[0].1.id;
    for (until, listed) in [(Some(UnixMs(9)), room(2)), (None, room(1))] {
        let ban = Sanction { restriction: Restriction::Ban(ada.id), reason: String::new(), since: NOW, until };
        store.impose(&ban).await.unwrap();
        assert_eq!([newest(None).await, newest(Some(grace.id)).await], [listed, room(2)]);
    }
}
