use std::collections::BTreeSet;

use boardwire_games::{Cell, GameKind, Level, Position, Seat};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::grid::{Grid, Point};
use super::line::{FiveRule, Line, Mark, REACH, Shape};
use super::prospect::Threat;
use crate::choose_within;
use crate::limit::Limit;

const RULES: [(GameKind, FiveRule); 2] =
    [(GameKind::GOMOKU, FiveRule::OrMore), (GameKind::GOMOKU_STANDARD, FiveRule::Exactly)];
const STRONGER_LEVELS: [Level; 2] = [Level::Medium, Level::Hard];

/// A 15×15 position with black to move, from each seat's stones named as in `"h8 i8"`.
fn with_stones(kind: GameKind, black: &str, white: &str) -> Position {
    let mut position = Position::new(kind, kind.layout(None, 0).unwrap()).unwrap();
    assert_eq!(black.split(' ').count(), white.split(' ').count());
    for name in black.split(' ').zip(white.split(' ')).flat_map(<[&str; 2]>::from) {
        let cell = position.layout().cells().find(|cell| cell.to_string() == name).unwrap();
        position.play_next(cell.into()).unwrap();
    }
    position
}

/// Every move that `level` makes for black over a number of seeds.
fn choices(position: &Position, level: Level) -> BTreeSet<String> {
    let choose = |seed| choose_within(position, Seat::First, level, Limit::nodes(3_000), seed).unwrap().to_string();
    (0..12).map(choose).collect()
}

#[track_caller]
fn assert_chooses_among(position: &Position, levels: &[Level], expected: &[&str]) {
    for &level in levels {
        let chosen = choices(position, level);
        assert!(chosen.iter().all(|name| expected.contains(&name.as_str())), "{level} chose {chosen:?}");
    }
}

#[test]
fn shapes_allow_for_gaps_blocks_and_overlines() {
    use Shape::*;
    for (picture, freestyle, standard) in [
        ("...xx*xx...", Five, Five),
        ("..xxx*xx...", Five, Dead),
        ("..xxx*.....", OpenFour, OpenFour),
        (".oxxx*.....", Four, Four),
        ("..xxx*.x...", OpenFour, Four),
        ("..x.x*x.x..", OpenFour, OpenFour),
        ("..xx.*.....", OpenThree, OpenThree),
        (".o.xx*.o...", Three, Three),
        ("....x*.....", OpenTwo, OpenTwo),
        ("...ox*.....", Two, Two),
        (".....*.....", One, One),
        ("..oxx*xo...", Dead, Dead),
    ] {
        let line = picture.chars().zip(-REACH..).fold(Line::default(), |line, (mark, offset)| match mark {
            'x' => line.with(offset, Mark::Own),
            'o' => line.with(offset, Mark::Blocked),
            _ => line,
        });
        assert_eq!([line.shape(FiveRule::OrMore), line.shape(FiveRule::Exactly)], [freestyle, standard], "{picture}");
    }
}

#[test]
fn the_grid_agrees_with_the_rules_as_stones_come_and_go() {
    fn assert_matches(grid: &Grid, position: &Position, rule: FiveRule) {
        let fresh = Grid::new(&super::Problem::new(position, Seat::First), rule);
        for seat in Seat::BOTH {
            assert_eq!(grid.tally(seat), fresh.tally(seat));
            assert!(fresh.empty_points().all(|point| grid.prospect(point, seat) == fresh.prospect(point, seat)));
        }
    }

    /// Fills the board without ending the game, which leaves many fives and overlines to be judged.
    fn fill(grid: &mut Grid, position: &Position, rule: FiveRule, random: &mut StdRng) {
        assert_matches(grid, position, rule);
        let mover = Seat::BOTH[position.turn() as usize % 2];
        let mut continuations = Vec::new();
        for cell in position.legal_moves(mover).into_iter().filter_map(|chosen| chosen.cell()) {
            let mut next = position.clone();
            next.play_next(cell.into()).unwrap();
            let wins = next.outcome().is_some_and(|outcome| outcome.winner.is_some());
            assert_eq!(grid.prospect(Point::at(cell), mover).threat == Threat::Five, wins, "{cell} in {next:?}");
            continuations.extend(next.outcome().is_none().then_some((cell, next)));
        }
        if let Some((cell, next)) = continuations.choose(random) {
            grid.with_stone(Point::at(*cell), mover, |grid| fill(grid, next, rule, random));
            assert_matches(grid, position, rule);
        }
    }

    let mut random = StdRng::seed_from_u64(1);
    for (kind, rule) in RULES {
        for size in [5, 6, 9, 12, 15] {
            let position = Position::new(kind, kind.layout(Some(size), 0).unwrap()).unwrap();
            fill(&mut Grid::new(&super::Problem::new(&position, Seat::First), rule), &position, rule, &mut random);
        }
    }
}

#[test]
fn every_level_wins_rather_than_blocks() {
    for (kind, _) in RULES {
        assert_chooses_among(&with_stones(kind, "d8 e8 g8 h8", "d2 e2 f2 g2"), Level::ALL, &["f8"]);
    }
}

#[test]
fn a_four_is_blocked_even_with_an_open_three_in_hand() {
    for (kind, _) in RULES {
        assert_chooses_among(&with_stones(kind, "g8 h8 i8 o1", "a1 b2 d4 e5"), &STRONGER_LEVELS, &["c3"]);
    }
}

#[test]
fn an_open_three_is_blocked_except_by_easy() {
    for (kind, _) in RULES {
        let position = with_stones(kind, "c3 d4 o1", "g10 h10 i10");
        assert_chooses_among(&position, &STRONGER_LEVELS, &["f10", "j10"]);
        assert!(choices(&position, Level::Easy).iter().any(|name| !name.ends_with("10")));
    }
}

#[test]
fn an_open_four_is_made_rather_than_a_three_blocked() {
    for (kind, _) in RULES {
        assert_chooses_among(&with_stones(kind, "g8 h8 i8", "g2 h2 i2"), &STRONGER_LEVELS, &["f8", "j8"]);
    }
}

#[test]
fn an_overline_is_a_win_only_in_freestyle() {
    let position = |kind| with_stones(kind, "c8 d8 e8 g8 h8", "a1 b1 c1 d1 o15");
    assert_chooses_among(&position(GameKind::GOMOKU), &STRONGER_LEVELS, &["f8"]);
    assert_chooses_among(&position(GameKind::GOMOKU_STANDARD), &STRONGER_LEVELS, &["e1"]);
}

#[test]
fn an_overline_is_a_danger_only_in_freestyle() {
    let position = |kind| with_stones(kind, "g2 h2 i2 a15 o15", "c8 d8 e8 g8 h8");
    assert_chooses_among(&position(GameKind::GOMOKU), &STRONGER_LEVELS, &["f8"]);
    assert_chooses_among(&position(GameKind::GOMOKU_STANDARD), &STRONGER_LEVELS, &["f2", "j2"]);
}

#[test]
fn hard_wins_by_a_chain_of_fours_instead_of_blocking_a_three() {
    // The four at d1 forces e1, and then d4 makes two fours: down the d file and along the fourth row.
    let mut position = with_stones(GameKind::GOMOKU, "a1 b1 c1 d2 d3 e4 f4 g4", "h4 k10 l10 m10 o1 a15 o15 h15");
    for _ in 0..5 {
        let turn = Seat::BOTH.map(|seat| choose_within(&position, seat, Level::Hard, Limit::nodes(3_000), 0));
        position.play(turn).unwrap();
    }
    assert_eq!(position.outcome().unwrap().winner, Some(Seat::First));
    assert!(position.outcome().unwrap().line.as_ref().unwrap().contains(&Cell::new(3, 3)));
}
