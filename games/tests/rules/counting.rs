//! Tic-tac-toe's whole game tree, against its known counts.

use std::collections::{HashMap, HashSet};

use boardwire_games::{Board, GameKind, Position, Seat};

#[derive(Default)]
struct Census {
    positions: HashSet<Board>,
    games_by_winner: HashMap<Option<Seat>, u32>,
}

impl Census {
    fn walk(&mut self, position: &Position) {
        self.positions.insert(position.board());
        if let Some(outcome) = position.outcome() {
            *self.games_by_winner.entry(outcome.winner).or_default() += 1;
        }
        for chosen in Seat::BOTH.into_iter().flat_map(|seat| position.legal_moves(seat)) {
            let mut next = position.clone();
            next.play_next(chosen).unwrap();
            self.walk(&next);
        }
    }
}

#[test]
fn tic_tac_toe_has_the_known_positions_and_games() {
    let mut census = Census::default();
    census.walk(&crate::start(GameKind::TIC_TAC_TOE, None));
    assert_eq!(census.positions.len(), 5_478);
    assert_eq!(census.games_by_winner.values().sum::<u32>(), 255_168);
    assert_eq!(census.games_by_winner[&Some(Seat::First)], 131_184);
    assert_eq!(census.games_by_winner[&Some(Seat::Second)], 77_904);
    assert_eq!(census.games_by_winner[&None], 46_080);
}
