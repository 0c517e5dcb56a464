mod analysis;
mod levels;
mod network;
mod opening;
mod patterns;
mod strength;

use std::collections::BTreeSet;

use boardwire_games::{GameKind, Level, Position, Seat};

use crate::choose_within;
use crate::limit::Limit;

const KINDS: [GameKind; 3] = [GameKind::GOMOKU, GameKind::GOMOKU_STANDARD, GameKind::RENJU];
const STRONGER_LEVELS: [Level; 2] = [Level::Medium, Level::Hard];
const NODES: u64 = 10_000;

fn start(kind: GameKind, size: u32) -> Position {
    Position::new(kind, kind.layout(Some(size), 0).unwrap()).unwrap()
}

fn mover(position: &Position) -> Seat {
    Seat::BOTH[position.turn() as usize % 2]
}

/// A 15×15 position, from each seat's stones named as in `"h8 i8"`. White is to move if it has one fewer.
fn with_stones(kind: GameKind, black: &str, white: &str) -> Position {
    let mut position = start(kind, 15);
    let mut names = [black.split(' '), white.split(' ')];
    while let Some(name) = names[mover(&position)].next() {
        let cell = position.layout().cells().find(|cell| cell.to_string() == name).unwrap();
        position.play_next(cell.into()).unwrap();
    }
    assert_eq!(names.map(Iterator::count), [0, 0]);
    position
}

fn play_one(position: &mut Position, level: Level, seed: u64) {
    position.play_next(choose_within(position, mover(position), level, Limit::nodes(NODES), seed).unwrap()).unwrap();
}

/// Every move that `level` makes over a number of seeds.
fn choices(position: &Position, level: Level) -> BTreeSet<String> {
    let choose = |seed| choose_within(position, mover(position), level, Limit::nodes(NODES), seed).unwrap().to_string();
    (0..12).map(choose).collect()
}

#[track_caller]
fn assert_chooses_among(position: &Position, levels: &[Level], expected: &[&str]) {
    for &level in levels {
        let chosen = choices(position, level);
        assert!(chosen.iter().all(|name| expected.contains(&name.as_str())), "{level} chose {chosen:?}");
    }
}
