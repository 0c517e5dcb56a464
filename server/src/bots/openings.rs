//! Openings for the gomoku family: stones scattered near the centre, of which the engine picks the most even.

use std::time::Duration;

use boardwire_games::{Cell, GameKind, Move, Position};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

const STONES: u32 = 5;
/// How far from the centre a stone may lie.
const SPREAD: i32 = 3;
const CANDIDATES: usize = 24;
const FINALISTS: usize = 4;
const CANDIDATE_BUDGET: Duration = Duration::from_millis(2);
const FINALIST_BUDGET: Duration = Duration::from_millis(30);

/// The most even of several random openings. Blocks for about a fifth of a second.
pub(crate) fn balanced(game: GameKind, seed: u64) -> Vec<Move> {
    let random = &mut StdRng::seed_from_u64(seed);
    let mut candidates: Vec<_> = (0..CANDIDATES).filter_map(|_| scatter(game, random)).collect();
    candidates.sort_by_cached_key(|position| imbalance(position, CANDIDATE_BUDGET));
    let best = candidates.iter().take(FINALISTS).min_by_key(|position| imbalance(position, FINALIST_BUDGET));
    best.into_iter().flat_map(|position| position.history()).flatten().flatten().copied().collect()
}

fn scatter(game: GameKind, random: &mut StdRng) -> Option<Position> {
    let mut position = Position::new(game, game.layout(None, 0).ok()?).ok()?;
    let centre = position.layout().rows() / 2;
    let mut near_centre = || centre + random.random_range(-SPREAD..=SPREAD);
    while position.turn() < STONES {
        // A taken point is drawn again.
        position.play_next(Cell::new(near_centre(), near_centre()).into()).ok();
    }
    Some(position)
}

/// How far the engine puts the position from even, in thousandths of a win.
fn imbalance(position: &Position, budget: Duration) -> u32 {
    let chance = boardwire_bot::analyse(position, budget).map_or(1.0, |analysis| analysis.chance);
    ((chance - 0.5).abs() * 1_000.0) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn openings_are_legal_undecided_and_varied() {
        for game in [GameKind::GOMOKU, GameKind::GOMOKU_STANDARD, GameKind::RENJU] {
            let openings = [1, 2].map(|seed| balanced(game, seed));
            assert_ne!(openings[0], openings[1]);
            for opening in openings {
                let mut position = Position::new(game, game.layout(None, 0).unwrap()).unwrap();
                opening.into_iter().for_each(|stone| position.play_next(stone).unwrap());
                assert_eq!((position.turn(), position.outcome()), (STONES, None));
            }
        }
    }
}
