use boardwire_games::GameId;

use super::*;
use crate::store::RecordFilter;

fn game_file(id: &str, name: &str) -> GameKind {
    let source = format!(
        "export default {{ name: '{name}', rules: '$1; 好', setup() {{}}, toMove() {{}}, moves() {{}}, play() {{}}, result() {{}} }}"
    );
    GameKind::from_source(id.parse().unwrap(), &source).unwrap()
}

pub(super) async fn a_version_is_kept_once_and_keeps_its_place(store: &Store) {
    let [old, new, copy] = [("nim", "Old"), ("nim", "New"), ("copy", "Old")].map(|(id, name)| game_file(id, name));
    for file in [old, new, old, copy] {
        assert!(store.keep_game_version(file).await.unwrap());
    }
    for file in [old, new, copy] {
        let source = store.game_source(file.game_id(), file.version().unwrap()).await.unwrap();
        assert_eq!(source.as_deref(), file.source());
    }
    assert_eq!(store.game_source(copy.game_id(), new.version().unwrap()).await.unwrap(), None);
    assert_eq!(store.newest_game_version(old.game_id()).await.unwrap().as_deref(), new.version());
}

pub(super) async fn records_of_hundreds_of_games_are_listed_in_order(store: &Store) {
    let games = Vec::from_iter((0..260).map(|number| game_file(&format!("game-{number:03}"), "Game")));
    try_join_all(games.iter().map(|&game| store.keep_game_version(game))).await.unwrap();
    let players = [&guest(store, "Ada").await, &guest(store, "Bo").await];
    let played: [GameId; 4] = [games[259], GameKind::SNAKE, games[0], games[130]].map(GameId::from);
    for (number, game) in (0..).zip(played) {
        let mut record = win(number, players);
        record.settings.game = game;
        finish(store, record).await;
    }
    let filter = RecordFilter { viewer: Some(players[0].id), ..RecordFilter::default() };
    let listed = store.records(filter, 3, |it| it).await.unwrap();
    assert!(listed.iter().map(|(_, record)| &record.settings.game).eq(played[1..].iter().rev()));
    assert_eq!(store.history(players[0].id).await.unwrap().stats(played[0]).seat_balance, 1);
}
