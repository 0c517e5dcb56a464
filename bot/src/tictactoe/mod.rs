//! Tic-tac-toe, small enough to solve on every move.

#[cfg(test)]
mod tests;

use boardwire_games::{Cell, Level, Position, Seat};

/// A set of cells, one bit each, row by row. In octal each digit is a row.
type Cells = u16;

const LINES: [Cells; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
const ALL: Cells = 0o777;
const CENTRE: Cells = 0o020;
const CORNERS: Cells = 0o505;
/// Above the score of any game.
const UNBEATABLE: i32 = 10;

/// The moves that `level` holds equal, each to be played with the same probability.
pub(crate) fn candidates(position: &Position, seat: Seat, level: Level) -> Vec<Cell> {
    let (own, other) = marks(position, seat);
    let chosen = match level {
        Level::Easy => free(own, other),
        Level::Medium => by_rule_of_thumb(own, other),
        _ => by_minimax(own, other),
    };
    each(chosen).map(cell_of).collect()
}

/// Each move with its exact result for `seat`: 1, a half or 0. The soonest win or the latest loss comes last.
pub(crate) fn evaluate(position: &Position, seat: Seat) -> Vec<(Cell, f32)> {
    let (own, other) = marks(position, seat);
    let mut scored: Vec<_> = each(free(own, other)).map(|bit| (score_of(bit, own, other), bit)).collect();
    scored.sort_unstable();
    scored.into_iter().map(|(score, bit)| (cell_of(bit), (score.signum() + 1) as f32 / 2.0)).collect()
}

fn marks(position: &Position, seat: Seat) -> (Cells, Cells) {
    let board = position.board();
    let marks_of = |seat| select(ALL, |bit| board.stone_at(cell_of(bit)) == Some(seat));
    (marks_of(seat), marks_of(seat.other()))
}

fn by_rule_of_thumb(own: Cells, other: Cells) -> Cells {
    let free = free(own, other);
    let completing = |marks| select(free, |bit| has_line(marks | bit));
    let against_centre_opening = if (own, other) == (0, CENTRE) { CORNERS } else { 0 };
    let rules = [completing(own), completing(other), free & CENTRE, against_centre_opening];
    rules.into_iter().find(|&cells| cells != 0).unwrap_or(free)
}

fn by_minimax(own: Cells, other: Cells) -> Cells {
    let score = |bit| score_of(bit, own, other);
    let best = each(free(own, other)).map(score).max();
    select(free(own, other), |bit| Some(score(bit)) == best)
}

fn score_of(bit: Cells, own: Cells, other: Cells) -> i32 {
    -negamax(other, own | bit, -UNBEATABLE, UNBEATABLE)
}

/// The score for `own`, who is to move. A win is worth more the more cells it leaves free.
fn negamax(own: Cells, other: Cells, mut alpha: i32, beta: i32) -> i32 {
    let free = free(own, other);
    if has_line(other) {
        return -1 - free.count_ones() as i32;
    }
    if free == 0 {
        return 0;
    }
    for bit in each(free) {
        alpha = alpha.max(-negamax(other, own | bit, -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

fn has_line(marks: Cells) -> bool {
    LINES.iter().any(|line| line & !marks == 0)
}

fn free(own: Cells, other: Cells) -> Cells {
    ALL & !(own | other)
}

fn each(cells: Cells) -> impl Iterator<Item = Cells> {
    (0..9).map(|index| 1 << index).filter(move |bit| cells & bit != 0)
}

fn select(cells: Cells, keep: impl Fn(Cells) -> bool) -> Cells {
    each(cells).filter(|&bit| keep(bit)).sum()
}

fn cell_of(bit: Cells) -> Cell {
    let index = bit.trailing_zeros() as i32;
    Cell::new(index / 3, index % 3)
}
