//! Alpha-beta over simultaneous moves. It assumes that the opponent guesses each move, so a win it finds is certain.

use boardwire_games::{Direction, Seat};

use super::bitboard::Square;
use super::duel::{Duel, SafeMove};
use super::territory::{self, Score};
use crate::limit::{Exhausted, Limit};

/// A win scores this less the number of its step, so that the search wins early and loses late.
pub(super) const WIN: Score = 1_000_000;
/// Above any static evaluation, and below the score of the slowest win.
pub(super) const DECISIVE: Score = WIN / 2;

/// Depth counts half steps. A step with next to no choice in it costs one, so corridors are followed further.
pub(super) const STEP: i32 = 2;
/// A move other than the first is searched this much less deeply, and in full only if it then looks better.
const REDUCTION: i32 = 2 * STEP;

pub(super) struct Search {
    seat: Seat,
    limit: Limit,
    draw: Score,
    /// What was best the last time the heads stood on the same cells. Whole positions hardly ever recur.
    hints: Vec<Direction>,
}

impl Search {
    pub(super) fn new(seat: Seat, limit: Limit, draw: Score) -> Search {
        Search { seat, limit, draw, hints: vec![Direction::Up; 2 * Square::COUNT * Square::COUNT] }
    }

    /// The score of moving the head to `square`. It is only a bound if it is not between `alpha` and `beta`.
    pub(super) fn after_worst_reply(
        &mut self,
        duel: &mut Duel,
        square: Square,
        depth: i32,
        alpha: Score,
        beta: Score,
    ) -> Result<Score, Exhausted> {
        let opponent = self.seat.other();
        let hint = hint_index(opponent, square, duel.head(opponent));
        let mut worst = win_on_next_step(duel);
        for reply in hinted_first(duel.safe_moves(opponent), self.hints[hint]) {
            let beta = beta.min(worst);
            // A win has to hold against every reply, so none is reduced while the move still seems to win.
            let may_reduce = worst < DECISIVE && depth >= REDUCTION + STEP;
            if may_reduce && self.after_step(duel, square, reply.square, depth - REDUCTION, beta - 1, beta)? >= beta {
                worst = beta;
                continue;
            }
            let found = self.after_step(duel, square, reply.square, depth, alpha, beta)?;
            if found < beta {
                self.hints[hint] = reply.direction;
            }
            worst = worst.min(found);
            if worst <= alpha {
                break;
            }
        }
        Ok(worst)
    }

    /// The score of moving the head to `square` while the other goes to `reply`.
    pub(super) fn after_step(
        &mut self,
        duel: &mut Duel,
        square: Square,
        reply: Square,
        depth: i32,
        alpha: Score,
        beta: Score,
    ) -> Result<Score, Exhausted> {
        if square == reply {
            return Ok(self.draw);
        }
        let mut heads = [reply; 2];
        heads[self.seat] = square;
        duel.with_step(heads, |duel| self.score(duel, depth - STEP, alpha, beta))
    }

    fn score(&mut self, duel: &mut Duel, depth: i32, alpha: Score, beta: Score) -> Result<Score, Exhausted> {
        self.limit.spend_node()?;
        let depth = match [self.seat, self.seat.other()].map(|seat| duel.safe_moves(seat).count()) {
            [0, 0] => return Ok(self.draw),
            [0, _] => return Ok(-win_on_next_step(duel)),
            [_, 0] => return Ok(win_on_next_step(duel)),
            _ if depth < STEP => return Ok(territory::static_eval(duel, self.seat)),
            [own, replies] if own * replies <= 2 => depth + 1,
            _ => depth,
        };
        let hint = hint_index(self.seat, duel.head(self.seat), duel.head(self.seat.other()));
        let mut best = -WIN;
        for safe_move in hinted_first(duel.safe_moves(self.seat), self.hints[hint]) {
            let alpha = alpha.max(best);
            // No move is reduced while all those so far lose, so that a loss that is found is a true one.
            let may_reduce = best > -DECISIVE && depth >= REDUCTION + STEP;
            if may_reduce
                && self.after_worst_reply(duel, safe_move.square, depth - REDUCTION, alpha, alpha + 1)? <= alpha
            {
                best = alpha;
                continue;
            }
            let found = self.after_worst_reply(duel, safe_move.square, depth, alpha, beta)?;
            if found > alpha {
                self.hints[hint] = safe_move.direction;
            }
            best = best.max(found);
            if best >= beta {
                break;
            }
        }
        Ok(best)
    }
}

fn hint_index(mover: Seat, own_head: Square, other_head: Square) -> usize {
    (mover.index() * Square::COUNT + own_head.index()) * Square::COUNT + other_head.index()
}

fn hinted_first(safe_moves: impl Iterator<Item = SafeMove> + Clone, hint: Direction) -> impl Iterator<Item = SafeMove> {
    safe_moves
        .clone()
        .filter(move |safe_move| safe_move.direction == hint)
        .chain(safe_moves.filter(move |safe_move| safe_move.direction != hint))
}

fn win_on_next_step(duel: &Duel) -> Score {
    WIN - 1 - duel.steps() as Score
}
