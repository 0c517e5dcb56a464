//! Ratings, rankings, profiles and pages.

use super::*;
use crate::domain::rating::{self, Rating};
use crate::store::rankings::Rank;
use crate::store::{GameStats, RecordFilter};

pub(super) async fn ratings_add_up_when_games_end_together(store: &Store) {
    ratings_add_up([store, store]).await;
}

pub(super) async fn ratings_add_up(nodes: [&Store; 2]) {
    let (ada, grace) = (guest(nodes[0], "Ada").await, guest(nodes[1], "Grace").await);
    let endings = (0..16).map(|number| nodes[number as usize % 2].finish_room(win(number, [&ada, &grace]), Vec::new()));
    let mut changes = try_join_all(endings).await.unwrap();
    let mut expected = [Rating::default(); 2];
    for _ in 0..16 {
        let after = rating::rate(expected, Some(Seat::First));
        changes.swap_remove(changes.iter().position(|it| *it == Some(rating::changes(expected, after))).unwrap());
        expected = after;
    }
    let stats = nodes[0].history(grace.id).await.unwrap().stats(GameKind::GOMOKU.game_id());
    assert_eq!(stats, GameStats { rating: Some(expected[1].rounded()), seat_balance: -16 });
}

pub(super) async fn established_players_rank_above_provisional_ones_across_pages(store: &Store) {
    let (a, b, newcomer) = (guest(store, "A").await, guest(store, "B").await, guest(store, "Newcomer").await);
    for number in 0..40 {
        store.finish_room(win(number, if number % 2 == 0 { [&a, &b] } else { [&b, &a] }), Vec::new()).await.unwrap();
    }
    store.finish_room(win(40, [&newcomer, &a]), Vec::new()).await.unwrap();
    let (mut ranked, mut below) = (Vec::new(), None);
    while let Some((rank, entry)) = store.rankings(GameKind::GOMOKU.game_id(), below, 1).await.unwrap().pop() {
        ranked.push((entry.player.name, entry.standing.provisional, entry.standing.games));
        below = rank.to_string().parse().ok();
    }
    assert_eq!(ranked, [("B".into(), false, 40), ("A".into(), false, 41), ("Newcomer".into(), true, 1)]);
}

pub(super) async fn equal_ratings_rank_by_id_and_any_cursor_has_one_meaning(store: &Store) {
    let mut winners = Vec::new();
    for number in 0..4 {
        let (winner, loser) = (guest(store, &format!("W{number}")).await, guest(store, &format!("L{number}")).await);
        finish(store, win(number, [&winner, &loser])).await;
        winners.push(winner.id);
    }
    winners.sort_by(|a, b| b.cmp(a));
    let top = store.rankings(GameKind::GOMOKU.game_id(), None, 4).await.unwrap();
    assert_eq!(Vec::from_iter(top.iter().map(|(rank, _)| rank.player)), winners);
    let cursor = |rating| format!("false_{rating}_{}", Uuid::nil()).parse::<Rank>().ok();
    for (rating, below) in [("inf", 8), ("1500", 4), ("-inf", 0)] {
        assert_eq!(store.rankings(GameKind::GOMOKU.game_id(), cursor(rating), 50).await.unwrap().len(), below);
    }
    assert!(cursor("NaN").is_none());
}

pub(super) async fn a_profile_counts_all_but_aborted_games(store: &Store) {
    let (ada, grace) = (guest(store, "Ada").await, guest(store, "Grace").await);
    let ended = |number, reason| Record { outcome: Outcome::new(None, reason), ..win(number, [&ada, &grace]) };
    for record in
        [win(1, [&ada, &grace]), win(2, [&grace, &ada]), ended(3, Reason::Resigned), ended(4, Reason::Aborted)]
    {
        finish(store, record).await;
    }
    let totals = store.totals(ada.id).await.unwrap().remove(0);
    assert_eq!((&*totals.game, totals.wins, totals.draws, totals.losses), ("gomoku", 1, 1, 1));
    let history = async |limit| store.rating_history(ada.id, GameKind::GOMOKU.game_id(), limit).await.unwrap();
    let points = history(9).await;
    assert_eq!((points.len(), points[0].rating, points[2].rating), (3, 1662, totals.rated.unwrap().rating));
    assert_eq!(history(2).await, points[1..]);
    assert_eq!(store.history(ada.id).await.unwrap().last_room, Some(room(4)));
}

pub(super) async fn pages_show_private_games_only_to_their_players(store: &Store) {
    let players = [guest(store, "A").await, guest(store, "B").await, guest(store, "C").await];
    let mut played = Vec::new();
    for number in 0..24 {
        let mut record = win(number as u64, [&players[number % 3], &players[(number + 1) % 3]]);
        record.settings.public = number % 2 == 0;
        record.settings.game = if number % 4 < 2 { GameKind::GOMOKU.game_id() } else { GameKind::SNAKE.game_id() };
        finish(store, record.clone()).await;
        played.insert(0, record);
    }
    let someone = [None, Some(players[0].id), Some(players[1].id)];
    for (player, viewer) in someone.into_iter().flat_map(|player| someone.map(|viewer| (player, viewer))) {
        for game in [None, Some(GameKind::SNAKE.game_id())] {
            let (mut filter, mut listed) = (RecordFilter { player, viewer, game, before: None }, Vec::new());
            while let page @ [.., (last, _)] = &store.records(filter, 5, |it| it).await.unwrap()[..] {
                listed.extend(page.iter().map(|(_, record)| record.room));
                filter.before = Some(*last);
            }
            let expected = played.iter().filter(|record| {
                let has = |id| record.seats.iter().any(|seat| seat.id == id);
                (record.settings.public || viewer.is_some_and(has))
                    && player.is_none_or(has)
                    && game.is_none_or(|game| game == record.settings.game)
            });
            assert_eq!(listed, Vec::from_iter(expected.map(|record| record.room)));
        }
    }
}

pub(super) async fn someone_who_always_wins_ranks_first(store: &Store) {
    let [ace, a, b, c] =
        [guest(store, "Ace").await, guest(store, "A").await, guest(store, "B").await, guest(store, "C").await];
    let others = [&a, &b, &c];
    for number in 0..120 {
        let (one, next) = (others[number % 3], others[(number + 1) % 3]);
        finish(store, win(2 * number as u64, [&ace, one])).await;
        finish(store, win(2 * number as u64 + 1, [one, next])).await;
    }
    let (_, first) = store.rankings(GameKind::GOMOKU.game_id(), None, 1).await.unwrap().remove(0);
    assert_eq!((&*first.player.name, first.standing.provisional), ("Ace", false));
}

pub(super) async fn a_deviation_grows_with_idle_time(store: &Store) {
    let (ada, grace) = (guest(store, "Ada").await, guest(store, "Grace").await);
    let (now, year_ago) = (UnixMs::now(), UnixMs(UnixMs::now().0 - 365 * 24 * 3_600_000 - 1_000));
    let mut expected = [Rating::default(); 2];
    for number in 0..30 {
        let winner = Seat::BOTH[number % 2];
        let outcome = Outcome::new(Some(winner), Reason::Resigned);
        finish(store, Record { outcome, ended_at: year_ago, ..win(number as u64, [&ada, &grace]) }).await;
        expected = rating::rate(expected, Some(winner));
    }
    let mut casual = Record { ended_at: now, ..win(30, [&ada, &grace]) };
    casual.settings.rated = false;
    finish(store, casual).await;
    let idle = expected.map(|rating| rating.after_idling(year_ago, now));
    assert!(expected[0].deviation < 100.0 && idle[0].deviation > 200.0);
    let standing = store.totals(ada.id).await.unwrap()[0].rated.unwrap();
    assert_eq!((standing.deviation, standing.provisional), (idle[0].deviation.round() as i32, false));

    let changes = store.finish_room(Record { ended_at: now, ..win(31, [&ada, &grace]) }, Vec::new()).await.unwrap();
    assert_eq!(changes, Some(rating::changes(idle, rating::rate(idle, Some(Seat::First)))));
}

pub(super) async fn a_search_finds_only_players_with_a_game_that_the_viewer_may_list(store: &Store) {
    let (ada, adam) = (account(store, "Ada").await.player, account(store, "Adam").await.player);
    let (open, shy) = (guest(store, "Open").await, guest(store, "Shy").await);
    account(store, "Adalbert").await;
    finish(store, win(1, [&ada, &open])).await;
    let mut private = win(2, [&adam, &shy]);
    private.settings.public = false;
    finish(store, private).await;
    let names = |players: Vec<Player>| Vec::from_iter(players.into_iter().map(|player| player.name)).join(" ");
    for (viewer, accounts, guests) in [(None, "Ada", "Open"), (Some(shy.id), "Ada Adam", "Shy Open")] {
        assert_eq!(names(store.search_accounts("da", viewer, 9).await.unwrap()), accounts);
        assert_eq!(names(store.recent_guests(viewer).await.unwrap()), guests);
    }
    for part in ["%", "_", "\0"] {
        assert_eq!(store.search_accounts(part, None, 9).await.unwrap(), []);
    }
}
