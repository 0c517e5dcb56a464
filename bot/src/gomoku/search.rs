//! Principal variation search, which spends its depth on the moves most likely to be best.

use boardwire_games::Seat;

use super::evaluation::{DECISIVE, DRAW, MAX_STATIC_EVAL, Score, ThreatStatus, WIN};
use super::grid::Grid;
use super::history::History;
use super::node::{Depth, Node, PLY};
use super::pattern::Threat;
use super::point::{Point, PointSet};
use super::pruning::{self, MoveRank};
use super::transposition::{Entry, TranspositionTable};
use crate::limit::{Exhausted, Limit};

/// Reading the clock costs about as much as a node.
const NODES_PER_CHECK: u32 = 32;
/// Bounds the stack.
pub(super) const MAX_PLY: Score = 120;

pub(super) struct Search<'a> {
    pub grid: Grid,
    pub table: &'a mut TranspositionTable,
    pub limit: Limit,
    /// Whether a position counts as lost only once even its unlikely moves have been tried. Play does better without.
    pub tries_every_defence: bool,
    history: History,
    nodes_until_check: u32,
}

impl<'a> Search<'a> {
    pub(super) fn new(grid: Grid, limit: Limit, table: &'a mut TranspositionTable) -> Search<'a> {
        table.start_search();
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
                let mut score = -search.score(Node { expects_cutoff: true, ..probe.reply(cost + reduction) })?;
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
    /// while a four needs an answer, or an open three whose answer may matter.
    fn score(&mut self, mut node: Node) -> Result<Score, Exhausted> {
        let Node { mover, ply, alpha, beta, .. } = node;
        let is_threatened = match self.grid.threat_status(mover) {
            ThreatStatus::Wins(plies) => return Ok(WIN - ply - plies),
            ThreatStatus::Loses => return Ok(ply + 2 - WIN),
            _ if ply >= MAX_PLY => return Ok(DRAW),
            _ if alpha >= WIN - ply - 3 => return Ok(alpha),
            ThreatStatus::Block(point) => return self.try_move(node, point, 0, None),
            ThreatStatus::Defend => true,
            ThreatStatus::Quiet => {
                node.answers_four_three() && self.grid.totals(mover.other()).can_make(Threat::FourThree)
            }
        };
        let static_eval = self.grid.static_eval(mover);
        if node.prunes_by_reverse_futility(static_eval, is_threatened) {
            return Ok(node.pruned_score(static_eval));
        } else if node.is_leaf(static_eval, is_threatened) {
            let win = if static_eval < beta { self.win_by_fours(mover, ply)? } else { None };
            return Ok(win.unwrap_or(static_eval));
        }
        let hash = self.grid.hash(mover);
        let known = self.table.get(hash, ply);
        match known {
            Some(known) if node.is_cut_off_by(known) => return Ok(known.score),
            Some(_) => {}
            None => {
                if let Some(score) = self.win_by_fours(mover, ply)? {
                    return Ok(score);
                }
            }
        }
        if !is_threatened {
            let estimate = known.map_or(static_eval, |known| known.correct(static_eval));
            if node.prunes_by_razoring(estimate) {
                return Ok(estimate);
            } else if let Some(cost) = node.null_move_reduction(estimate) {
                let score = -self.score(node.reply(cost))?;
                if score >= beta {
                    return Ok(score.min(MAX_STATIC_EVAL));
                }
            }
        }
        let first = known.map_or(Point::NOWHERE, |known| known.best);
        if first == Point::NOWHERE {
            node.depth -= node.reduction_without_table_move();
        }
        let (best, score) = self.best_of_moves(node, first, (!is_threatened).then_some(static_eval))?;
        let best = if score > alpha { best } else { first };
        self.table.put(
            hash,
            ply,
            Entry { score, best, depth: node.depth, is_lower_bound: score > alpha, is_upper_bound: score < beta },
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
            let others = others.get_or_insert_with(|| {
                let ranked = self.grid.ranked(self.grid.candidates(mover), mover);
                ranked.with_bonus(|point| self.history.priority(point, mover, ply))
            });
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
            let cost = pruning::move_cost(is_quiet, is_four);
            let score = self.try_move(node, point, cost, node.reduction(move_rank))?;
            if score > best_score {
                (best, best_score) = (point, score);
            }
            let refutes = score >= beta.min(DECISIVE);
            if is_quiet {
                self.history.update(point, node, refutes);
            }
            if refutes {
                break;
            } else if score > node.alpha {
                node = node.with_alpha_raised(score);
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
            if self.grid.allows(point, node.mover)
                && self.try_move(probe, point, pruning::move_cost(false, false), None)? > -DECISIVE
            {
                return Ok(Some(-MAX_STATIC_EVAL));
            }
        }
        Ok(None)
    }
}
