//! The ladders' entries, totals and games.

use boardwire_games::Seed;

use super::*;
use crate::domain::ladder::{EntryId, MOST_BOTS, MOST_ENTRIES, PairResult};
use crate::domain::room::default_layout;
use crate::store::{Ending, GameSummary, KeptGame, Start};

const EASY: EntryId = -1;

async fn entered_bot(store: &Store, owner: &Player, title: &str) -> (Uuid, GameKind) {
    let id = bot(store, owner, title).await.id;
    assert!(store.enter_ladder(id).await.unwrap());
    (id, store.bot(id).await.unwrap().unwrap().game.built_in().unwrap())
}

async fn lose_a_pair(store: &Store, game: GameKind, entry: EntryId) {
    let games = [([EASY, entry], Seat::First), ([entry, EASY], Seat::Second)].map(|(entries, winner)| {
        let ending = Ending { outcome: Outcome::new(Some(winner), Reason::Forfeit), turns: 0, forfeit: None };
        let start = Start { layout: default_layout(game, 0), seed: Seed::from([0; 32]), opening_turns: 0 };
        KeptGame { summary: GameSummary { entries, ending, ended_at: NOW }, start, history: vec![], logs: vec![] }
    });
    let result = PairResult { wins: [2, 0], ..PairResult::default() };
    store.record_ladder_pair(game, [EASY, entry], result, games.into()).await.unwrap();
}

pub(super) async fn totals_outlive_their_games_but_not_their_entry(store: &Store) {
    let ada = account(store, "Ada").await.player;
    let (bot, game) = entered_bot(store, &ada, "Bot").await;
    let entry = store.ladder_entries(game.game_id(), NOW).await.unwrap()[0].id;
    join_all((0..10).map(|_| lose_a_pair(store, game, entry))).await;
    let totals = store.ladder_matchups(game).await.unwrap()();
    assert_eq!((totals.len(), totals[0].1.wins, count(store, "ladder_games").await), (1, [20, 0], 12));

    for version in 2..=21 {
        store.add_version(bot, program(version), NOW).await.unwrap();
    }
    lose_a_pair(store, game, entry).await;
    let rows =
        async || join_all(["ladder_entries", "ladder_matchups", "ladder_games"].map(|it| count(store, it))).await;
    assert_eq!(rows().await, [20, 0, 0]);

    lose_a_pair(store, game, store.ladder_entries(game.game_id(), NOW).await.unwrap()[0].id).await;
    assert_eq!(rows().await, [20, 1, 2]);
    store.delete_bot(bot).await.unwrap();
    assert_eq!(rows().await, [0, 0, 0]);
}

pub(super) async fn a_full_ladder_drops_old_versions_and_then_refuses_bots(store: &Store) {
    let ada = account(store, "Ada").await.player;
    let (prolific, game) = entered_bot(store, &ada, "Prolific").await;
    store.add_version(prolific, program(2), NOW).await.unwrap();
    // Rows of other bots, enough to leave room for one bot and no entry.
    let others = (1..MOST_BOTS - 1).map(|number| {
        let add = sql("INSERT INTO bots (id, game, title, description, version, bot_games_left, ladder)
             VALUES ($1, $2, '', '', 9, 0, 1);
             INSERT INTO ladder_entries (game, bot, version) VALUES ($2, $1, 9);
             INSERT INTO ladder_entries (game, bot, version) SELECT $2, $1, 8 WHERE $3 = 1");
        add.bind(Uuid::from_u128(number.into())).bind(game.game_id()).bind(number <= MOST_ENTRIES - MOST_BOTS)
    });
    store.write(Locks::none(), Vec::from_iter(others)).await.unwrap();

    let (last, _) = entered_bot(store, &ada, "Last").await;
    let entries = store.ladder_entries(game.game_id(), NOW).await.unwrap();
    let versions = Vec::from_iter(entries.iter().map(|entry| (entry.player.id, entry.player.version)));
    assert_eq!(versions, [(prolific, Some(2)), (last, Some(1))]);
    assert_eq!(count(store, "ladder_entries").await, i64::from(MOST_ENTRIES));
    assert!(store.enter_ladder(last).await.unwrap());
    assert!(!store.enter_ladder(bot(store, &ada, "One too many").await.id).await.unwrap());
}
