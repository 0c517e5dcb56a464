//! Alpha-beta over simultaneous moves. It assumes that the opponent guesses each move, so a win it finds is certain.

use boardwire_games::{Direction, Seat};

use super::cell_set::Spot;
use super::duel::{Duel, Exit};
use super::territory::{self, Score};
use crate::limit::{Exhausted, Limit};

/// Less the step on which it comes, so that the search wins early and loses late.
pub(super) const WIN: Score = 1_000_000;
/// Beyond any estimate, and short of the latest win.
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
        Search { seat, limit, draw, hints: vec![Direction::Up; 2 * Spot::COUNT * Spot::COUNT] }
    }

    /// The score of moving the head to `spot`. It is only a bound if it is not between `alpha` and `beta`.
    pub(super) fn after_worst_reply(
        &mut self,
        duel: &mut Duel,
        spot: Spot,
        depth: i32,
        alpha: Score,
        beta: Score,
    ) -> Result<Score, Exhausted> {
        let opponent = self.seat.other();
        let hint = hint_index(opponent, spot, duel.head(opponent));
        let mut worst = win_on_next_step(duel);
        for reply in hinted_first(duel.exits(opponent), self.hints[hint]) {
            let beta = beta.min(worst);
            // A win has to hold against every reply, so none is cut short while one is in sight.
            let may_reduce = worst < DECISIVE && depth >= REDUCTION + STEP;
            if may_reduce && self.after_step(duel, spot, reply.spot, depth - REDUCTION, beta - 1, beta)? >= beta {
                worst = beta;
                continue;
            }
            let found = self.after_step(duel, spot, reply.spot, depth, alpha, beta)?;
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

    /// The score of moving the head to `spot` while the other goes to `reply`.
    pub(super) fn after_step(
        &mut self,
        duel: &mut Duel,
        spot: Spot,
        reply: Spot,
        depth: i32,
        alpha: Score,
        beta: Score,
    ) -> Result<Score, Exhausted> {
        if spot == reply {
            return Ok(self.draw);
        }
        let mut heads = [reply; 2];
        heads[self.seat] = spot;
        duel.with_step(heads, |duel| self.score(duel, depth - STEP, alpha, beta))
    }

    fn score(&mut self, duel: &mut Duel, depth: i32, alpha: Score, beta: Score) -> Result<Score, Exhausted> {
        self.limit.spend_node()?;
        let depth = match [self.seat, self.seat.other()].map(|seat| duel.exits(seat).count()) {
            [0, 0] => return Ok(self.draw),
            [0, _] => return Ok(-win_on_next_step(duel)),
            [_, 0] => return Ok(win_on_next_step(duel)),
            _ if depth < STEP => return Ok(territory::lead(duel, self.seat)),
            [own, replies] if own * replies <= 2 => depth + 1,
            _ => depth,
        };
        let hint = hint_index(self.seat, duel.head(self.seat), duel.head(self.seat.other()));
        let mut best = -WIN;
        for exit in hinted_first(duel.exits(self.seat), self.hints[hint]) {
            let alpha = alpha.max(best);
            // Likewise, no way out of a loss is cut short.
            let may_reduce = best > -DECISIVE && depth >= REDUCTION + STEP;
            if may_reduce && self.after_worst_reply(duel, exit.spot, depth - REDUCTION, alpha, alpha + 1)? <= alpha {
                best = alpha;
                continue;
            }
            let found = self.after_worst_reply(duel, exit.spot, depth, alpha, beta)?;
            if found > alpha {
                self.hints[hint] = exit.direction;
            }
            best = best.max(found);
            if best >= beta {
                break;
            }
        }
        Ok(best)
    }
}

fn hint_index(mover: Seat, own_head: Spot, other_head: Spot) -> usize {
    (mover.index() * Spot::COUNT + own_head.index()) * Spot::COUNT + other_head.index()
}

fn hinted_first(exits: impl Iterator<Item = Exit> + Clone, hint: Direction) -> impl Iterator<Item = Exit> {
    exits.clone().filter(move |exit| exit.direction == hint).chain(exits.filter(move |exit| exit.direction != hint))
}

fn win_on_next_step(duel: &Duel) -> Score {
    WIN - 1 - duel.steps() as Score
}
