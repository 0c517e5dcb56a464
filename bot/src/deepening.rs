//! Iterative deepening, shared by the engines that search.

use crate::limit::Exhausted;

/// How good a position is for the seat that the search plays.
pub(crate) type Score = i32;

/// A win on the spot. A later one scores less, so that a search wins early and loses late.
pub(crate) const WIN: Score = 1_000_000;
pub(crate) const DRAW: Score = 0;
/// Beyond any estimate, and short of the latest win.
const DECISIVE: Score = WIN - 1_000;

/// The best of `moves`, which come best guess first, by the deepest search that the limit allows.
///
/// `score(move, depth, floor)` searches one move. It need not be exact about a move that is no better than `floor`.
pub(crate) fn deepen<M: Copy>(
    mut moves: Vec<M>,
    max_depth: u32,
    mut score: impl FnMut(M, u32, Score) -> Result<Score, Exhausted>,
) -> Option<M> {
    if moves.len() > 1 {
        for depth in 1..=max_depth {
            match promote_best(&mut moves, |candidate, floor| score(candidate, depth, floor)) {
                Ok(best) if best.abs() < DECISIVE => {}
                _ => break,
            }
        }
    }
    moves.first().copied()
}

/// The previous best is searched first, so a move that overtakes it stands even if the pass is cut short.
fn promote_best<M: Copy>(
    moves: &mut [M],
    mut score: impl FnMut(M, Score) -> Result<Score, Exhausted>,
) -> Result<Score, Exhausted> {
    let mut best = -WIN;
    for index in 0..moves.len() {
        let found = score(moves[index], best)?;
        if found > best {
            best = found;
            moves[..=index].rotate_right(1);
        }
    }
    Ok(best)
}
