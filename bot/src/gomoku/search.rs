//! Principal variation search, which spends its depth on the moves most likely to be best.

use boardwire_games::Seat;

use super::experience::Experience;
use super::grid::Grid;
use super::judge::{DECISIVE, DRAW, Demand, HIGHEST_ESTIMATE, Score, WIN};
use super::moves::Moves;
use super::point::Point;
use super::prospect::Threat;
use super::selectivity::{BLOCK_COST, Standing};
use super::table::{Entry, Table};
use crate::limit::{Exhausted, Limit};

/// In fractions of a move, so that a nearly forced one can cost less.
pub(super) type Depth = i32;
pub(super) const PLY: Depth = 16;

/// Reading the clock costs about as much as a node.
const NODES_PER_CHECK: u32 = 32;
/// Bounds the stack.
pub(super) const LONGEST_LINE: Score = 120;

pub(super) struct Search {
    pub grid: Grid,
    pub table: Table,
    pub limit: Limit,
    experience: Experience,
    nodes_paid_for: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub mover: Seat,
    pub depth: Depth,
    /// Moves since the root.
    pub ply: Score,
    /// Only a score between these need be exact.
    pub alpha: Score,
    pub beta: Score,
}

impl Node {
    fn reply(self, cost: Depth) -> Node {
        Node {
            mover: self.mover.other(),
            depth: self.depth - cost,
            ply: self.ply + 1,
            alpha: -self.beta,
            beta: -self.alpha,
        }
    }

    pub(super) fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// A win or a loss holds at any depth.
    fn is_settled_by(self, known: Entry) -> bool {
        let is_deep_enough = known.depth >= self.depth && !self.is_principal();
        let (low, high) = if is_deep_enough { (self.alpha, self.beta) } else { (-DECISIVE, DECISIVE) };
        (known.is_floor && known.score >= high.min(DECISIVE)) || (known.is_ceiling && known.score <= low.max(-DECISIVE))
    }
}

impl Search {
    pub(super) fn new(grid: Grid, limit: Limit, table: Table) -> Search {
        Search { grid, table, limit, experience: Experience::new(), nodes_paid_for: 0 }
    }

    /// Calls `look` with a stone of `seat` on `point`.
    #[inline]
    pub(super) fn after<T>(
        &mut self,
        point: Point,
        seat: Seat,
        look: impl FnOnce(&mut Search) -> Result<T, Exhausted>,
    ) -> Result<T, Exhausted> {
        if self.nodes_paid_for == 0 {
            self.limit.spend_nodes(NODES_PER_CHECK.into())?;
            self.nodes_paid_for = NODES_PER_CHECK;
        }
        self.nodes_paid_for -= 1;
        self.grid.place(point, seat);
        let seen = look(self);
        self.grid.lift(point, seat);
        seen
    }

    /// The score of playing `point`. A move with a `reduction` is presumed no better than alpha, and is searched in
    /// full only if a quicker look says otherwise.
    pub(super) fn try_move(
        &mut self,
        node: Node,
        point: Point,
        cost: Depth,
        reduction: Option<Depth>,
    ) -> Result<Score, Exhausted> {
        self.after(point, node.mover, |search| {
            if let Some(reduction) = reduction {
                let probe = Node { beta: node.alpha + 1, ..node };
                let mut score = -search.score(probe.reply(cost + reduction))?;
                if score > node.alpha && reduction > 0 && node.depth > cost && score < DECISIVE {
                    score = -search.score(probe.reply(cost))?;
                }
                if score <= node.alpha || score >= node.beta {
                    return Ok(score);
                }
            }
            Ok(-search.score(node.reply(cost))?)
        })
    }

    /// No five is ever placed: the certainty of one ends the line. Nor does a line end on a four or an open three.
    fn score(&mut self, node: Node) -> Result<Score, Exhausted> {
        let Node { mover, depth, ply, alpha, beta } = node;
        let estimate = match self.grid.demand(mover) {
            Demand::Wins(plies) => return Ok(WIN - ply - plies),
            Demand::Loses => return Ok(ply + 2 - WIN),
            _ if ply >= LONGEST_LINE => return Ok(DRAW),
            _ if alpha >= WIN - ply - 3 => return Ok(alpha),
            Demand::Block(point) => return self.try_move(node, point, 0, None),
            Demand::Defend => None,
            Demand::Free if depth > -PLY && self.grid.tally(mover.other()).can_make(Threat::FourThree) => None,
            Demand::Free => Some(self.grid.estimate(mover)),
        };
        match estimate {
            Some(estimate) if depth <= 0 && estimate < beta => {
                return Ok(self.win_by_fours(mover, ply)?.unwrap_or(estimate));
            }
            Some(estimate) if depth <= 0 || node.is_far_ahead(estimate) => return Ok(estimate),
            _ => {}
        }
        let hash = self.grid.hash(mover);
        let first = match self.table.get(hash, ply) {
            Some(known) if node.is_settled_by(known) => return Ok(known.score),
            Some(known) => known.best,
            None => match self.win_by_fours(mover, ply)? {
                Some(score) => return Ok(score),
                None => Point::NOWHERE,
            },
        };
        if let Some(estimate) = estimate {
            if node.is_far_behind(estimate) {
                return Ok(estimate);
            } else if let Some(cost) = node.pass_cost(estimate) {
                let score = -self.score(node.reply(cost))?;
                if score >= beta {
                    return Ok(score.min(HIGHEST_ESTIMATE));
                }
            }
        }
        let (best, score) = self.best_of_moves(node, first, estimate)?;
        let best = if score > alpha { best } else { first };
        self.table.put(hash, ply, Entry { score, best, depth, is_floor: score > alpha, is_ceiling: score < beta });
        Ok(score)
    }

    /// A mover who must defend has no `estimate`.
    fn best_of_moves(
        &mut self,
        mut node: Node,
        first: Point,
        estimate: Option<Score>,
    ) -> Result<(Point, Score), Exhausted> {
        let Node { mover, depth, ply, beta, .. } = node;
        let is_free = estimate.is_some();
        let (mut best, mut best_score) = (Point::NOWHERE, if is_free { -WIN } else { ply + 4 - WIN });
        // The best move of an earlier search often settles the matter before the others need be listed.
        let mut known = Some((first, 0)).filter(|_| self.grid.is_empty(first));
        let (mut others, mut top, mut rank) = (None, None, 0);
        while let Some((point, shortfall)) = known.take().or_else(|| {
            let urge = |point| self.grid.urge(point, mover) + self.experience.urge(point, mover, ply);
            let others = others.get_or_insert_with(|| Moves::new(self.grid.candidates(mover), urge));
            others.map(|(point, urge)| (point, *top.get_or_insert(urge) - urge)).find(|other| other.0 != first)
        }) {
            let standing = Standing { rank, shortfall };
            // Nothing is skipped while every move so far loses, so a loss that is found is a true one.
            let may_skip = best_score > -DECISIVE;
            if may_skip && node.is_too_late(standing) {
                break;
            } else if !self.grid.allows(point, mover) {
                continue;
            }
            rank += 1;
            let is_four = self.grid.prospect(point, mover).threat.is_four_or_five();
            if may_skip && estimate.is_some_and(|it| node.is_too_slow(it, standing)) && !self.is_threat(point, mover) {
                continue;
            } else if is_four && depth <= -PLY / 2 {
                // Fours may only put the matter off, and there can be many orders to play them in.
                best_score = best_score.max(-HIGHEST_ESTIMATE);
                continue;
            }
            let cost = if is_free || is_four { PLY } else { BLOCK_COST };
            let score = self.try_move(node, point, cost, node.reduction(standing))?;
            if score > best_score {
                (best, best_score, node.alpha) = (point, score, node.alpha.max(score));
            }
            let refutes = score >= beta.min(DECISIVE);
            if is_free {
                self.experience.learn(point, node, refutes);
            }
            if refutes {
                break;
            }
        }
        Ok((best, if best_score == -WIN { DRAW } else { best_score }))
    }
}
