//! Things to store, and short ways to store them.

use boardwire_protocol::api::{NewTournament, TournamentFormat};
use boardwire_sandbox::Language;

use super::*;
use crate::domain::hosted_bot::Program;
use crate::domain::room::Settings;
use crate::store::{Account, BotLabel, Result};

pub(super) const NOW: UnixMs = UnixMs(5);

pub(super) fn room(number: u64) -> RoomId {
    RoomId::from_bits(number)
}

/// The name is also the token.
pub(super) async fn guest(store: &Store, name: &str) -> Player {
    let player = Player::new(Uuid::new_v4(), name.into(), true, false);
    store.add_guest(&player, TokenHash::of(name), UnixMs(0)).await.unwrap();
    player
}

pub(super) fn settings() -> Settings {
    Settings::for_queue(GameKind::GOMOKU, GameKind::GOMOKU.default_clock(), true, 0)
}

pub(super) fn win(number: u64, seats: [&Player; 2]) -> Record {
    Record {
        room: RoomId::from_bits(number),
        settings: settings(),
        seats: seats.map(|player| Occupant::new(player, Some(1500))),
        history: vec![[Some(Cell::new(7, 7).into()), None], [None, Some(Cell::new(0, 14).into())]],
        opening_steps: Vec::new(),
        takebacks: 0,
        unplayed: [None; 2],
        outcome: Outcome::new(Some(Seat::First), Reason::Resigned),
        forfeit_cause: None,
        fault: None,
        clocks: [1, 2],
        ratings: None,
        started_at: UnixMs(3),
        ended_at: UnixMs(4),
        next_room: None,
        called_off_by: None,
    }
}

pub(super) async fn open_game(store: &Store, game: &Record) -> Result<()> {
    let [first, second] = Seat::BOTH.map(|seat| Fact::Seated { seat, occupant: Box::new(game.seats[seat].clone()) });
    store.open_room(game.room, &[Fact::Opened(Box::new(game.settings.clone())), first, second], None).await
}

pub(super) async fn finish(store: &Store, game: Record) {
    store.finish_room(game, Vec::new()).await.unwrap();
}

pub(super) fn chat_entry(from: &Player, text: &str, aside: bool) -> ChatEntry {
    ChatEntry { from: from.clone(), text: text.into(), aside, key: None }
}

pub(super) fn unsaved_account(name: &str) -> Account {
    Account { player: Player::new(Uuid::new_v4(), name.into(), false, false), password_hash: "old".into() }
}

/// The name is also the token.
pub(super) async fn account(store: &Store, name: &str) -> Account {
    let account = unsaved_account(name);
    assert!(store.add_account(&account, name.to_lowercase(), TokenHash::of(name), NOW).await.unwrap());
    account
}

pub(super) fn label(name: &str) -> BotLabel {
    BotLabel { name: name.into(), name_key: name.to_lowercase(), title: name.into(), description: String::new() }
}

pub(super) fn program(version: u8) -> Program {
    Program { language: Language::Wasm, code: vec![0, 0xff, version] }
}

pub(super) async fn add_bot(store: &Store, id: Uuid, owner: &Player, name: &str) -> bool {
    store.add_bot(id, owner.id, GameKind::GOMOKU.game_id(), &label(name), program(1), NOW).await.unwrap()
}

pub(super) async fn bot(store: &Store, owner: &Player, name: &str) -> Player {
    let id = Uuid::new_v4();
    assert!(add_bot(store, id, owner, name).await);
    store.bot(id).await.unwrap().unwrap().player
}

pub(super) fn rules() -> Rules {
    Rules::new(GameKind::GOMOKU, &NewTournament::new("Cup".into(), "gomoku".into(), TournamentFormat::RoundRobin))
        .unwrap()
}

pub(super) async fn tournament(store: &Store, id: RoomId, organiser: &Player, entrants: &[&Player]) {
    assert!(store.add_tournament(id, organiser.id, &rules(), 99, NOW).await.unwrap());
    for entrant in entrants {
        store.edit_tournament(id, None, Edit::Enter(entrant.id), NOW).await.unwrap();
    }
}

pub(super) async fn state_of(store: &Store, id: RoomId) -> TournamentState {
    store.tournament_state(id).await.unwrap().unwrap()
}

pub(super) async fn count(store: &Store, table: &str) -> i64 {
    store.first(sql(format!("SELECT count(*) FROM {table}")), |row| row.get(0)).await.unwrap().unwrap()
}

pub(super) fn successes(attempts: Vec<bool>) -> usize {
    attempts.into_iter().filter(|&worked| worked).count()
}

/// The games that a page of records is merged from, on a server without game files.
pub(super) fn games_of(filter: crate::store::RecordFilter) -> Vec<boardwire_games::GameId> {
    filter.game.map_or_else(|| GameKind::ALL.iter().map(|game| game.game_id()).collect(), |game| vec![game])
}
