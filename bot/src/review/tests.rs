//! With no time to search, the engine sees every win as late as it can, and alike on any machine.

use boardwire_games::import::{self, Options};
use boardwire_games::opening::Choice;
use boardwire_games::{Cell, GameKind, OpeningRule};

use super::*;

fn position(game: GameKind, moves: &str) -> Position {
    let mut options = Options::default();
    options.game = Some(game);
    import::game(moves.as_bytes(), &options).unwrap().position
}

#[test]
fn a_win_that_is_seen_late_is_blamed_on_the_last_move_with_a_way_out() {
    // White's a1 ignores an open three, and these reviews notice only when the five is on the board.
    let game = position(GameKind::GOMOKU, "g8 h9 h8 g9 i8 a1 j8 f8 k8");
    let mut now = Position::new(game.kind(), game.layout().clone()).unwrap();
    let blind = |&played: &Turn| {
        let start = now.clone();
        now.play(played).unwrap();
        let chance_after = if now.outcome().is_some() { 1.0 } else { 0.5 };
        let review = TurnReview { turn: start.turn(), chance_before: 0.5, chance_after, faults: [None; 2] };
        PendingTurn { start, played, is_in_opening: false, best: played, review }
    };
    let mut turns: Vec<PendingTurn> = game.history().iter().map(blind).collect();
    backward_analysis::explain_swing(&mut turns, &[], &mut Evaluator::new(Duration::ZERO, &game));
    let fault = turns[5].review.faults[Seat::Second].unwrap();
    assert!(["f8", "j8"].contains(&fault.better.to_string().as_str()), "{fault:?}");
    assert!(turns[5..].iter().all(|turn| turn.review.chance_after == 1.0));
    assert!(turns[6..].iter().all(|turn| turn.review.faults == [None; 2]));
}

#[test]
fn the_chances_join_up_and_every_large_swing_is_someones_fault() {
    let game = position(GameKind::GOMOKU, "h8 i9 g9 i7 i8 j8 g8 f8 g7 g10 f6 e5 g6 g5");
    let turns: Vec<TurnReview> = review(&game, Duration::ZERO).collect();
    assert_eq!(turns.len(), 14);
    assert!(turns.windows(2).all(|pair| pair[0].chance_after == pair[1].chance_before));
    let is_unexplained =
        |turn: &TurnReview| (turn.chance_after - turn.chance_before).abs() >= BLUNDER && turn.faults == [None; 2];
    assert!(!turns.iter().any(is_unexplained), "{turns:#?}");
}

#[test]
fn a_forbidden_move_is_one_more_turn_and_throws_the_game_away() {
    let game = position(GameKind::RENJU, "g8 a1 i8 a3 h7 a5 h9 a7");
    let turns = review(&game, Duration::ZERO).then_foul();
    assert_eq!(turns.len(), 9);
    let last = turns.last().unwrap();
    let fault = last.faults[Seat::First].unwrap();
    assert_eq!((last.turn, last.chance_after, fault.severity), (8, 0.0, Severity::Blunder));
    assert_eq!(game.check(Seat::First, fault.better), Ok(()));
}

#[test]
fn the_stones_of_an_opening_rule_are_no_ones_fault() {
    let plain = position(GameKind::GOMOKU, "h8 a1 i8 a15 j8 o1 k8 l8 g8");
    let cells: Vec<Cell> = plain.turns().flatten().flatten().filter_map(Move::cell).collect();
    let mut game = plain.clone().with_opening_rule(OpeningRule::Swap2).unwrap();
    for (choice, stones) in [(Choice::Place, 0..3), (Choice::Place, 3..5), (Choice::TakeWhite, 5..6)] {
        game.play_step(choice, &cells[stones]).unwrap();
    }
    cells[6..].iter().for_each(|&cell| game.play_next(cell.into()).unwrap());
    let has_early_fault = |game| review(game, Duration::ZERO).take(6).any(|turn| turn.faults != [None; 2]);
    assert_eq!([&plain, &game].map(has_early_fault), [true, false]);
}

#[test]
fn a_pass_is_reviewed_like_any_move() {
    let mut game = position(GameKind::RENJU, "h8 a1 i8 a3 j8 a5 k8 a7").with_passes();
    (0..2).for_each(|_| game.play_next(Move::pass()).unwrap());
    let turns: Vec<TurnReview> = review(&game, Duration::ZERO).collect();
    assert_eq!((turns.len(), turns[8].chance_before, turns[8].chance_after), (10, 1.0, 0.5));
    assert_eq!(turns[8].faults[Seat::First].map(|fault| fault.severity), Some(Severity::Blunder));
    assert_eq!(turns[9].faults, [None; 2]);
}
