//! The rules, tested through the crate's public interface. One test binary, because each costs a link.

mod club_formats;
mod counting;
mod game_files;
mod import;
mod in_a_row;
mod json;
mod maps;
mod opening_rules;
mod random_play;
mod reference;
mod renju;
mod snake;

use boardwire_games::{GameKind, Position};

fn start(kind: GameKind, size: Option<u32>) -> Position {
    Position::new(kind, kind.layout(size, 0).unwrap()).unwrap()
}
