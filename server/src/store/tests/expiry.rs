//! Guests' records, and upkeep on tables of more than a page.

use super::*;
use crate::store::players::TOKEN_LIFE_MS;
use crate::store::{PAGE, RecordFilter};

fn ended(number: u64, seats: [&Player; 2], at: i64) -> Record {
    let mut game = Record { ended_at: UnixMs(at), ..win(number, seats) };
    game.settings.rated = false;
    game
}

async fn expire(store: &Store, seen: &mut i64, cutoff: i64) -> usize {
    store.expire_guest_records(seen, UnixMs(cutoff), UnixMs(100)).await.unwrap()
}

/// Wins, draws, losses, the balance of seats, and the last room.
async fn summary(store: &Store, player: &Player) -> ([u32; 3], i64, Option<RoomId>) {
    let (totals, history) = (store.totals(player.id).await.unwrap(), store.history(player.id).await.unwrap());
    let results = totals.first().map_or([0; 3], |it| [it.wins, it.draws, it.losses]);
    (results, history.stats(GameKind::GOMOKU.game_id()).seat_balance, history.last_room)
}

pub(super) async fn only_old_games_without_accounts_go_and_are_counted_off(store: &Store) {
    let (ada, regular, once) = (account(store, "Ada").await.player, guest(store, "R").await, guest(store, "O").await);
    let (hosted, easy) = (bot(store, &ada, "Bot").await, store.find_player(None, "easy bot").await.unwrap().unwrap().0);
    let mut games = [
        ended(1, [&ada, &regular], 1),
        ended(2, [&regular, &hosted], 2),
        ended(3, [&once, &regular], 3),
        ended(4, [&regular, &easy], 4),
        ended(5, [&regular, &once], 5),
        ended(6, [&ada, &easy], i64::MAX),
        ended(7, [&regular, &easy], 50),
    ];
    (games[1].settings.public, games[3].settings.public, games[3].outcome.winner) = (false, false, None);
    games[4].outcome = Outcome::new(None, Reason::Aborted);
    for game in games {
        store.add_chat(game.room, &chat_entry(&regular, "hi", false)).await.unwrap();
        finish(store, game).await;
    }

    let mut seen = 0;
    assert_eq!(expire(store, &mut seen, 49).await, 3);
    assert_eq!(summary(store, &regular).await, ([2, 0, 1], 1, Some(room(7))));
    assert_eq!((expire(store, &mut seen, 50).await, expire(store, &mut 0, 100).await), (1, 0));
    assert_eq!(summary(store, &regular).await, ([1, 0, 1], 0, Some(room(2))));
    assert_eq!(summary(store, &easy).await, ([0, 0, 1], -1, Some(room(6))));
    assert_eq!(summary(store, &once).await, ([0; 3], 0, None));
    let filter = RecordFilter { player: Some(regular.id), viewer: Some(regular.id), ..RecordFilter::default() };
    let page = store.records(filter, 2, |it| it).await.unwrap();
    assert_eq!(Vec::from_iter(page.iter().map(|(_, game)| game.room)), [room(2), room(1)]);

    store.purge(UnixMs(TOKEN_LIFE_MS), |_| false).await.unwrap();
    for (table, left) in [("records", 3), ("appearances", 6), ("chat", 3), ("players WHERE kind = 'guest'", 1)] {
        assert_eq!(count(store, table).await, left, "{table}");
    }
}

pub(super) async fn rivals_count_each_game_off_once(store: &Store) {
    let (one, other) = (guest(store, "One").await, guest(store, "Other").await);
    for number in 1..=45 {
        finish(store, ended(number, [&one, &other], number as i64)).await;
    }
    let removed = join_all((0..3).map(async |_| expire(store, &mut 0, 43).await)).await;
    assert_eq!(removed.iter().sum::<usize>(), 43);
    assert_eq!(summary(store, &other).await, ([0, 0, 2], -2, Some(room(45))));
}

pub(super) async fn upkeep_reaches_past_its_first_page(store: &Store) {
    let names: Vec<_> = (0..PAGE + 10).map(|number| format!("Guest {number}")).collect();
    let mut guests = Vec::new();
    for names in names.chunks(50) {
        guests.extend(join_all(names.iter().map(|name| guest(store, name))).await);
    }
    let (ada, last) = (account(store, "Ada").await.player, PAGE as u64 + 5);
    finish(store, ended(0, [&ada, &guests[0]], 1)).await;
    let copies = sql(
        "INSERT INTO records (room, game, public, player0, player1, started_at, ended_at, settings, result, history)
         SELECT p.name, game, public, player0, player1, started_at, ended_at, settings, result, history
         FROM records, players p",
    );
    store.write(Locks::none(), [copies]).await.unwrap();
    finish(store, ended(last, [&guests[1], &guests[2]], 1)).await;

    assert_eq!(store.search_players(|name| name.starts_with("Guest"), 2 * PAGE).await.unwrap().len(), guests.len());
    assert_eq!(expire(store, &mut 0, 1).await, 1);
    store.purge(UnixMs(TOKEN_LIFE_MS), |_| false).await.unwrap();
    assert_eq!((count(store, "tokens").await, count(store, "players WHERE kind = 'guest'").await), (1, 1));
}
