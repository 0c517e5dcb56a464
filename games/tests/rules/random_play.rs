//! The suite that every game must pass: random games, compared with the reference after every turn.

use boardwire_games::{Board, Cell, Direction, GameKind, IllegalMove, Move, Position, Seat, Turn};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestCaseResult, TestRunner};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::reference::{self, Expected};

/// A full 25×25 board. Snakes fill their maps sooner.
const LONGEST_GAME: u32 = 625;

#[test]
fn every_game_follows_the_reference_under_random_play() {
    let config = Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    // Small boards are the ones that fill up. Without patience, no snake would live long enough to drop its tail.
    let size = prop_oneof![4 => 5..=9_u32, 1 => 10..=25_u32];
    let games = (size, any::<u64>(), 0..12_usize);
    for &kind in GameKind::ALL {
        // Renju has no small board, and its reference is slow.
        let cases = if kind == GameKind::RENJU { 30 } else { 150 };
        let verdict = TestRunner::new(Config { cases, ..config.clone() }).run(&games, |(size, seed, patience)| {
            let layout = kind.layout(Some(size), seed).or_else(|_| kind.layout(None, seed))?;
            play_out(Position::new(kind, layout)?, patience, &mut ChaCha8Rng::seed_from_u64(seed))
        });
        verdict.unwrap_or_else(|failure| panic!("{kind}: {failure}"));
    }
}

/// Plays to the end, drawing each turn up to `patience` more times while it would end the game.
fn play_out(mut position: Position, patience: usize, random: &mut ChaCha8Rng) -> TestCaseResult {
    let mut played: Vec<Turn> = Vec::new();
    loop {
        let expected = reference::expected(position.kind(), position.layout(), &played);
        check_against(&position, &expected)?;
        check_stray_move(&mut position, &expected, random)?;
        prop_assert_eq!(position.history(), &played);
        if expected.result.is_some() {
            prop_assert_eq!(position.play([None, None]), Err(IllegalMove::GameOver));
            return check_replay(&position);
        }
        prop_assert!(position.turn() < LONGEST_GAME);
        prop_assert_eq!(position.play([None, None]), Err(IllegalMove::Missing));

        let mut draw = || Seat::BOTH.map(|seat| pick(&expected.legal_moves[seat], random));
        let turn = (0..patience).map(|_| draw()).find(|&turn| position.outcome_after(turn) == Ok(None));
        let turn = turn.unwrap_or_else(draw);
        let foreseen = position.outcome_after(turn)?;
        position.play(turn)?;
        played.push(turn);
        prop_assert_eq!(position.outcome(), foreseen.as_ref());
    }
}

fn check_against(position: &Position, expected: &Expected) -> TestCaseResult {
    let board = position.board();
    prop_assert_eq!(&board.cells, &expected.cells);
    prop_assert_eq!(&board.snakes, &expected.snakes);
    prop_assert_eq!(&board.forbidden, &expected.forbidden);
    prop_assert_eq!(position.grew(), expected.grew);
    prop_assert_eq!(position.outcome().map(|outcome| (outcome.winner, outcome.reason)), expected.result);
    match position.outcome().and_then(|outcome| outcome.line.as_ref()) {
        Some(line) => prop_assert!(expected.winning_runs.contains(line)),
        None => prop_assert!(expected.winning_runs.is_empty()),
    }
    for seat in Seat::BOTH {
        prop_assert_eq!(&position.legal_moves(seat), &expected.legal_moves[seat]);
        prop_assert_eq!(position.awaits(seat), !expected.legal_moves[seat].is_empty());
    }
    Ok(())
}

/// Tries a move of any form, on the board or just off it, from either seat. A refusal must leave no trace.
fn check_stray_move(position: &mut Position, expected: &Expected, random: &mut ChaCha8Rng) -> TestCaseResult {
    let mut near = |side: i32| (random.next_u32() % (side as u32 + 2)) as i32 - 1;
    let cell = Cell::new(near(position.layout().rows()), near(position.layout().cols()));
    let board = position.board();
    for stray in [Move::Place(cell), Move::Go(Direction::Up)] {
        for seat in Seat::BOTH {
            let is_legal = expected.legal_moves[seat].contains(&stray);
            prop_assert_eq!(position.check(seat, stray).is_ok(), is_legal);
            if !is_legal {
                let mut turn = Seat::BOTH.map(|seat| expected.legal_moves[seat].first().copied());
                turn[seat] = Some(stray);
                prop_assert_eq!(position.play(turn), position.check(seat, stray));
            }
        }
    }
    prop_assert_eq!(position.board(), board);
    Ok(())
}

/// A client rebuilds the game from the JSON of the final board and the history.
fn check_replay(position: &Position) -> TestCaseResult {
    let json = serde_json::to_string(&(position.kind(), position.board(), position.history()))?;
    let (kind, board, history): (GameKind, Board, Vec<Turn>) = serde_json::from_str(&json)?;
    let mut replay = Position::new(kind, board.layout()?)?;
    history.into_iter().try_for_each(|turn| replay.play(turn))?;
    prop_assert_eq!((&replay, replay.board(), replay.outcome()), (position, board, position.outcome()));
    Ok(())
}

fn pick(moves: &[Move], random: &mut ChaCha8Rng) -> Option<Move> {
    (random.next_u32() as usize).checked_rem(moves.len()).map(|index| moves[index])
}
