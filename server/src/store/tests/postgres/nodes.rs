//! Several nodes on one database.

use boardwire_games::Level;

use super::*;

async fn with_two_nodes(case: impl AsyncFnOnce([&Store; 2])) {
    with_store_at(async |store, url| case([store, &Store::connect(url).await.unwrap()]).await).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn nodes_that_start_together_migrate_once() {
    with_database(ENGLISH, async |url| {
        for node in try_join_all((0..5).map(|_| Store::connect(url))).await.unwrap() {
            assert_eq!(count(&node, "players").await, 3);
        }
    })
    .await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn ratings_add_up_across_nodes() {
    with_two_nodes(records::ratings_add_up).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_limit_on_bots_holds_across_nodes() {
    with_two_nodes(bots::the_limit_holds).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_tournament_game_gets_one_room_across_nodes() {
    with_two_nodes(tournaments::one_rival_wins).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn overlapping_games_in_every_seating_are_all_counted() {
    with_two_nodes(async |nodes| {
        let (ada, grace) = (account(nodes[0], "Ada").await.player, account(nodes[0], "Grace").await.player);
        let easy = Occupant::built_in(Level::Easy).unwrap().player();
        let players = [bot(nodes[0], &ada, "A").await, bot(nodes[0], &grace, "G").await, easy, ada];
        let seatings = (0..32).map(|number| (number, number % 4, number / 4 % 4)).filter(|(_, a, b)| a != b);
        let game = |(number, a, b): (usize, usize, usize)| {
            finish(nodes[number / 16], win(number as u64, [&players[a], &players[b]]))
        };
        join_all(seatings.map(game)).await;
        for player in &players {
            let totals = nodes[0].totals(player.id).await.unwrap().remove(0);
            assert_eq!((totals.wins, totals.losses, totals.rated.unwrap().games), (6, 6, 12));
        }
    })
    .await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn races_end_as_if_one_side_came_first() {
    with_two_nodes(async |[one, other]| {
        for round in 0..10 {
            let (name, id) = (format!("P{round}"), room(round));
            let account = account(one, &name).await;
            let (player, late) = (&account.player, TokenHash::of(&format!("late {round}")));
            let changing = one.set_password(&account, "new".into(), TokenHash::of(&name));
            tokio::try_join!(changing, other.add_token(&account, late, NOW)).unwrap();
            assert_eq!(one.token_owner(late, NOW).await.unwrap(), None);

            let (a, b, wanted) = (bot(one, player, "a").await, bot(one, player, "b").await, label("wanted"));
            let key = format!("wanted {round}");
            let newcomer = unsaved_account(&key);
            let wanted = crate::store::BotLabel { name_key: key.clone(), ..wanted };
            let registering = other.add_account(&newcomer, key.clone(), TokenHash::of(&key), NOW);
            let (renamed, registered) = tokio::try_join!(one.relabel_bot(a.id, &wanted), registering).unwrap();
            assert_ne!(renamed, registered);

            finish(one, win(round, [&a, &b])).await;
            let rematches =
                [(one, 100), (other, 200)].map(|(node, new)| node.open_room(room(new + round), &[], Some(id)));
            assert_eq!(join_all(rematches).await.into_iter().flatten().count(), 1);

            tournament(one, id, player, &[]).await;
            let (entering, starting) = (
                one.edit_tournament(id, None, Edit::Enter(a.id), NOW),
                other.edit_tournament(id, None, Edit::Start, NOW),
            );
            tokio::try_join!(entering, starting).unwrap();
            assert!(state_of(one, id).await.entrants.iter().all(|entrant| entrant.player.version == Some(1)));

            let (deleted, _) =
                tokio::join!(one.delete_account(player.id, NOW), add_bot(other, Uuid::new_v4(), player, "c"));
            deleted.unwrap();
            assert_eq!(count(one, "bots").await, 0);
        }
    })
    .await;
}
