//! Matches between the levels. They are seeded and capped by nodes, so every machine plays the same games.

use boardwire_games::{GameKind, Level, Position, Seat};

use crate::choose_within;
use crate::limit::Limit;

const GAMES: u64 = 40;
const NODES_A_MOVE: u64 = 1_000;

#[test]
fn medium_clearly_beats_easy() {
    assert_clearly_stronger(Level::Medium, Level::Easy);
}

#[test]
fn hard_clearly_beats_medium() {
    assert_clearly_stronger(Level::Hard, Level::Medium);
}

fn assert_clearly_stronger(stronger: Level, weaker: Level) {
    // Tic-tac-toe is mostly drawn, and has exact tests of its own.
    for &kind in GameKind::ALL.iter().filter(|&&kind| kind != GameKind::TIC_TAC_TOE) {
        let (mut wins, mut draws, mut losses) = (0, 0, 0);
        for seed in 0..GAMES / 2 {
            for seat in Seat::BOTH {
                let levels = Seat::BOTH.map(|each| if each == seat { stronger } else { weaker });
                match winner(kind, levels, seed) {
                    Some(winner) if winner == seat => wins += 1,
                    Some(_) => losses += 1,
                    None => draws += 1,
                }
            }
        }
        let summary = format!("{kind}, {stronger} against {weaker}: {wins} won, {draws} drawn, {losses} lost");
        println!("{summary}");
        assert!(wins * 10 >= GAMES * 7, "{summary}");
    }
}

fn winner(kind: GameKind, levels: [Level; 2], seed: u64) -> Option<Seat> {
    let mut position = Position::new(kind, kind.layout(None, seed).unwrap()).unwrap();
    loop {
        let turn =
            Seat::BOTH.map(|seat| choose_within(&position, seat, levels[seat], Limit::nodes(NODES_A_MOVE), seed));
        position.play(turn).unwrap();
        if let Some(outcome) = position.outcome() {
            return outcome.winner;
        }
    }
}
