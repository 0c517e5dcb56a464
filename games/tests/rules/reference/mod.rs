//! A second reading of the rules, as plain as it can be. It keeps no state and shares no logic with the crate.

mod in_a_row;
pub(crate) mod opening;
mod renju;
mod snake;

use boardwire_games::{Cell, GameKind, Layout, Move, Reason, Seat, Turn};

/// All that the rules say about a game after some turns.
pub(crate) struct Expected {
    pub legal_moves: [Vec<Move>; 2],
    pub cells: Vec<String>,
    pub snakes: Option<[Vec<Cell>; 2]>,
    pub forbidden: Option<Vec<Cell>>,
    pub grew: Option<bool>,
    pub result: Option<(Option<Seat>, Reason)>,
    /// One stone can complete several runs, and any of them may be reported.
    pub winning_runs: Vec<Vec<Cell>>,
}

pub(crate) fn expected(kind: GameKind, layout: &Layout, history: &[Turn]) -> Expected {
    let mut expected = match kind.id() {
        "tictactoe" => in_a_row::expected(layout, history, |length| length == 3),
        "gomoku" => in_a_row::expected(layout, history, |length| length >= 5),
        "gomoku-standard" => in_a_row::expected(layout, history, |length| length == 5),
        "renju" => renju::expected(layout, history),
        "snake" | "snake-wide" => snake::expected(layout, history),
        other => panic!("add a reference for {other}, so that random play can check it"),
    };
    if expected.result.is_some() {
        expected.legal_moves = Default::default();
        expected.forbidden = None;
    }
    expected
}
