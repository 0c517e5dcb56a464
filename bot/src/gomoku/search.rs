//! Principal variation search, which spends its depth on the moves most likely to be best.

use boardwire_games::Seat;

use super::evaluation::{DECISIVE, DRAW, MAX_STATIC_EVAL, Score, ThreatStatus, WIN};
use super::grid::Grid;
use super::history::History;
use super::move_ordering::MovePicker;
use super::pattern::Threat;
use super::point::{Point, PointSet};
use super::pruning::{BLOCK_COST, MoveRank};
use super::transposition::{Entry, TranspositionTable};
use crate::limit::{Exhausted, Limit};

/// In fractions of a move, so that a nearly forced one can cost less.
pub(super) type Depth = i32;
pub(super) const PLY: Depth = 16;

/// Reading the clock costs about as much as a node.
const NODES_PER_CHECK: u32 = 32;
/// Bounds the stack.
pub(super) const MAX_PLY: Score = 120;

pub(super) struct Search {
    pub grid: Grid,
    pub table: TranspositionTable,
    pub limit: Limit,
    /// Whether a position counts as lost only once even its unlikely moves have been tried. Play does better without.
    pub tries_every_defence: bool,
    history: History,
    nodes_until_check: u32,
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
    fn is_cut_off_by(self, known: Entry) -> bool {
        let is_deep_enough = known.depth >= self.depth && !self.is_principal();
        let (low, high) = if is_deep_enough { (self.alpha, self.beta) } else { (-DECISIVE, DECISIVE) };
        (known.is_lower_bound && known.score >= high.min(DECISIVE))
            || (known.is_upper_bound && known.score <= low.max(-DECISIVE))
    }
}

impl Search {
    pub(super) fn new(grid: Grid, limit: Limit, table: TranspositionTable) -> Search {
        Search { grid, table, limit, tries_every_defence: false, history: History::new(), nodes_until_check: 0 }
    }

    /// Calls `visit` with a stone of `seat` on `point`, and then undoes it.
    #[inline]
    pub(super) fn after<T>(
        &mut self,
        point: Point,
        seat: Seat,
        visit: impl FnOnce(&mut Search) -> Result<T, Exhausted>,
    ) -> Result<T, Exhausted> {
        if self.nodes_until_check == 0 {
            self.limit.spend_nodes(NODES_PER_CHECK.into())?;
            self.nodes_until_check = NODES_PER_CHECK;
        }
        self.nodes_until_check -= 1;
        self.grid.place(point, seat);
        let seen = visit(self);
        self.grid.undo(point, seat);
        seen
    }

    /// The score of playing `point`. A move with a `reduction` first gets a shallower search with a null window, and is
    /// searched in full only if that beats alpha.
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

    /// The node's score. A line ends as soon as a five is certain, so none is ever placed. It goes on past its depth
    /// while a four or an open three needs an answer.
    fn score(&mut self, node: Node) -> Result<Score, Exhausted> {
        let Node { mover, depth, ply, alpha, beta } = node;
        let static_eval = match self.grid.threat_status(mover) {
            ThreatStatus::Wins(plies) => return Ok(WIN - ply - plies),
            ThreatStatus::Loses => return Ok(ply + 2 - WIN),
            _ if ply >= MAX_PLY => return Ok(DRAW),
            _ if alpha >= WIN - ply - 3 => return Ok(alpha),
            ThreatStatus::Block(point) => return self.try_move(node, point, 0, None),
            ThreatStatus::Defend => None,
            ThreatStatus::Quiet if depth > -PLY && self.grid.totals(mover.other()).can_make(Threat::FourThree) => None,
            ThreatStatus::Quiet => Some(self.grid.static_eval(mover)),
        };
        match static_eval {
            Some(static_eval) if depth <= 0 && static_eval < beta => {
                return Ok(self.win_by_fours(mover, ply)?.unwrap_or(static_eval));
            }
            Some(static_eval) if depth <= 0 || node.prunes_by_reverse_futility(static_eval) => return Ok(static_eval),
            _ => {}
        }
        let hash = self.grid.hash(mover);
        let first = match self.table.get(hash, ply) {
            Some(known) if node.is_cut_off_by(known) => return Ok(known.score),
            Some(known) => known.best,
            None => match self.win_by_fours(mover, ply)? {
                Some(score) => return Ok(score),
                None => Point::NOWHERE,
            },
        };
        if let Some(static_eval) = static_eval {
            if node.prunes_by_razoring(static_eval) {
                return Ok(static_eval);
            } else if let Some(cost) = node.null_move_reduction(static_eval) {
                let score = -self.score(node.reply(cost))?;
                if score >= beta {
                    return Ok(score.min(MAX_STATIC_EVAL));
                }
            }
        }
        let (best, score) = self.best_of_moves(node, first, static_eval)?;
        let best = if score > alpha { best } else { first };
        self.table.put(
            hash,
            ply,
            Entry { score, best, depth, is_lower_bound: score > alpha, is_upper_bound: score < beta },
        );
        Ok(score)
    }

    /// `static_eval` is `None` when the mover must answer a threat.
    fn best_of_moves(
        &mut self,
        mut node: Node,
        first: Point,
        static_eval: Option<Score>,
    ) -> Result<(Point, Score), Exhausted> {
        let Node { mover, depth, ply, beta, .. } = node;
        let is_quiet = static_eval.is_some();
        let (mut best, mut best_score) = (Point::NOWHERE, if is_quiet { -WIN } else { ply + 4 - WIN });
        // The transposition table's move often causes a cutoff before the others need be generated.
        let mut known = Some((first, 0)).filter(|_| self.grid.is_empty(first));
        let (mut others, mut top, mut rank) = (None, None, 0);
        while let Some((point, priority_gap)) = known.take().or_else(|| {
            let priority = |point| self.grid.priority(point, mover) + self.history.priority(point, mover, ply);
            let others = others.get_or_insert_with(|| MovePicker::new(self.grid.candidates(mover), priority));
            others
                .map(|(point, priority)| (point, *top.get_or_insert(priority) - priority))
                .find(|other| other.0 != first)
        }) {
            let move_rank = MoveRank { rank, priority_gap };
            // Nothing is skipped while every move so far loses, so a loss that is found is a true one.
            let may_skip = best_score > -DECISIVE;
            if may_skip && node.prunes_late_move(move_rank) {
                break;
            } else if !self.grid.allows(point, mover) {
                continue;
            }
            rank += 1;
            let is_four = self.grid.pattern(point, mover).threat.is_four_or_five();
            if may_skip
                && static_eval.is_some_and(|it| node.prunes_by_futility(it, move_rank))
                && !self.is_threat(point, mover)
            {
                continue;
            } else if is_four && depth <= -PLY / 2 {
                // Fours may only delay a loss, and there can be many orders to play them in.
                best_score = best_score.max(-MAX_STATIC_EVAL);
                continue;
            }
            let cost = if is_quiet || is_four { PLY } else { BLOCK_COST };
            let score = self.try_move(node, point, cost, node.reduction(move_rank))?;
            if score > best_score {
                (best, best_score, node.alpha) = (point, score, node.alpha.max(score));
            }
            let refutes = score >= beta.min(DECISIVE);
            if is_quiet {
                self.history.update(point, node, refutes);
            }
            if refutes {
                break;
            }
        }
        if self.tries_every_defence && best_score <= -DECISIVE && best_score < beta {
            best_score = self.unlikely_defence(node)?.unwrap_or(best_score);
        }
        Ok((best, if best_score == -WIN { DRAW } else { best_score }))
    }

    /// The score of a move that is not among the candidates and is not known to lose, if there is one.
    fn unlikely_defence(&mut self, node: Node) -> Result<Option<Score>, Exhausted> {
        // Against an open three, the candidates are all the defences that there are.
        if self.grid.totals(node.mover.other()).can_make(Threat::Unstoppable) {
            return Ok(None);
        }
        let tried: PointSet = self.grid.candidates(node.mover).collect();
        let probe = Node { alpha: -DECISIVE, beta: 1 - DECISIVE, ..node };
        for point in self.grid.empty_points().filter(|&point| !tried.contains(point)) {
            if self.grid.allows(point, node.mover) && self.try_move(probe, point, BLOCK_COST, None)? > -DECISIVE {
                return Ok(Some(-MAX_STATIC_EVAL));
            }
        }
        Ok(None)
    }
}
