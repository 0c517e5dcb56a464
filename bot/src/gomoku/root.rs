//! The choice of a move: a search for a forced win, then ever deeper searches until the limit.

use std::cmp::Reverse;

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::Problem;
use super::grid::Grid;
use super::judge::{DECISIVE, Demand, Score, WIN};
use super::point::Point;
use super::prospect::Threat;
use super::search::{Node, PLY, Search};
use super::selectivity::Standing;
use super::table::Table;
use crate::limit::{Exhausted, Limit};

const DEEPEST: i32 = 60;
const DEEPEST_THREATS: i32 = 40;
/// The search for a forced win gets one part in this many of the limit.
const THREAT_SEARCH_SHARE: u32 = 12;
/// How far from the last depth's score the next is first looked for.
const ASPIRATION: Score = 25;
/// While there are fewer stones than this, chance has a say in the move.
const OPENING_STONES: usize = 4;
/// The most that such a move may seem to give away.
const OPENING_WHIM: Score = 40;

#[derive(Clone, Copy, Debug)]
pub(super) struct Verdict {
    pub best: Point,
    pub score: Score,
}

/// The allowed moves that the mover should consider, most promising first. There are none only if none is allowed.
pub(super) fn sensible_moves(grid: &mut Grid, problem: &Problem, random: &mut StdRng) -> Vec<Point> {
    let mover = problem.mover;
    let urgent = [(mover, Threat::Five), (mover.other(), Threat::Five), (mover, Threat::Unstoppable)];
    let mut points = Vec::from_iter(urgent.into_iter().find_map(|(seat, threat)| grid.point_making(seat, threat)));
    if points.is_empty() {
        points.extend(grid.candidates(mover));
    }
    points.retain(|&point| problem.allows(grid, point));
    if points.is_empty() {
        points = grid.empty_points().filter(|&point| problem.allows(grid, point)).collect();
    }
    // The sort is stable, so this is what varies the play among equal points.
    points.shuffle(random);
    points.sort_by_key(|&point| Reverse(grid.urge(point, mover)));
    points
}

/// What a search is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// It may stop as soon as the move is plain, and varies the opening.
    Move,
    Score,
}

pub(super) fn think(
    problem: &Problem,
    purpose: Purpose,
    limit: Limit,
    table_bytes: usize,
    random: &mut StdRng,
) -> Option<Verdict> {
    let mut grid = Grid::new(problem);
    let points = sensible_moves(&mut grid, problem, random);
    let demand = grid.demand(problem.mover);
    let score = match demand {
        Demand::Wins(plies) => WIN - plies,
        Demand::Loses => 2 - WIN,
        _ => grid.estimate(problem.mover),
    };
    let verdict = Verdict { best: *points.first()?, score };
    let is_plain = points.len() == 1 && (purpose == Purpose::Move || score >= DECISIVE);
    if is_plain || demand == Demand::Loses {
        return Some(verdict);
    }
    let whim = if purpose == Purpose::Move && problem.stones.len() < OPENING_STONES { OPENING_WHIM } else { 0 };
    let moves = points.into_iter().map(|point| Choice { point, bonus: random.random_range(0..=whim), is_lost: false });
    let table = Table::new(limit.expected_nodes() / 2, table_bytes);
    let mut root = Root { problem, purpose, search: Search::new(grid, limit, table), moves: moves.collect(), verdict };
    if !root.finds_forced_win() {
        // Reaching the limit is the usual way for this to end, and the verdict is kept up to date until then.
        root.deepen().ok();
    }
    Some(root.verdict)
}

#[derive(Clone, Copy)]
struct Choice {
    point: Point,
    bonus: Score,
    is_lost: bool,
}

struct Root<'a> {
    problem: &'a Problem,
    purpose: Purpose,
    search: Search,
    /// Those that have been best come first, the latest foremost.
    moves: Vec<Choice>,
    verdict: Verdict,
}

impl Root<'_> {
    fn finds_forced_win(&mut self) -> bool {
        let share = self.search.limit.split_off(THREAT_SEARCH_SHARE);
        let rest = std::mem::replace(&mut self.search.limit, share);
        let (mover, mut quickest) = (self.problem.mover, None::<Verdict>);
        let threats: Vec<Point> =
            self.moves.iter().map(|choice| choice.point).filter(|&point| self.search.is_threat(point, mover)).collect();
        'deepening: for depth in (0..DEEPEST_THREATS).step_by(2) {
            for &best in &threats {
                let Ok(proof) = self.search.win_by_threats(mover, best, depth, 0) else { break 'deepening };
                if let Some(score) = proof.filter(|&score| quickest.is_none_or(|known| score > known.score)) {
                    quickest = Some(Verdict { best, score });
                }
            }
            if quickest.is_some() {
                break;
            }
        }
        self.search.limit = rest;
        self.verdict = quickest.unwrap_or(self.verdict);
        quickest.is_some()
    }

    fn deepen(&mut self) -> Result<(), Exhausted> {
        let mut previous = None;
        for plies in 1..=DEEPEST {
            let mut margin = ASPIRATION;
            let (mut alpha, mut beta) =
                previous.filter(|_| plies > 3).map_or((-WIN, WIN), |score| (score - margin, score + margin));
            let score = loop {
                let score = self.pass(Node { mover: self.problem.mover, depth: plies * PLY, ply: 0, alpha, beta })?;
                margin *= 3;
                match score {
                    _ if score >= DECISIVE => break score,
                    _ if score <= alpha => alpha = (score - margin).max(-WIN),
                    _ if score >= beta => beta = (score + margin).min(WIN),
                    _ => break score,
                }
            };
            if score.abs() >= DECISIVE {
                self.verdict.score = score;
                break;
            }
            // Whoever moves last in a line seems ahead, so two depths together tell more than either.
            self.verdict.score = score.midpoint(previous.replace(score).unwrap_or(score));
            self.moves.retain(|choice| !choice.is_lost);
            if self.moves.len() == 1 && self.purpose == Purpose::Move {
                break;
            }
        }
        Ok(())
    }

    /// The best so far is searched first, so a move that overtakes it stands even if the pass is cut short.
    fn pass(&mut self, mut node: Node) -> Result<Score, Exhausted> {
        let urge = |search: &Search, choice: &Choice| search.grid.urge(choice.point, self.problem.mover);
        let top = self.moves.iter().map(|choice| urge(&self.search, choice)).max().unwrap_or(0);
        let mut best = -WIN;
        for rank in 0..self.moves.len() {
            let Choice { point, bonus, .. } = self.moves[rank];
            let shortfall = top - urge(&self.search, &self.moves[rank]);
            let reduction = node.reduction(Standing { rank: rank as i32, shortfall });
            let shifted = Node { alpha: node.alpha - bonus, beta: node.beta - bonus, ..node };
            let score = self.search.try_move(shifted, point, PLY, reduction)? + bonus;
            self.moves[rank].is_lost = score <= -DECISIVE;
            // Any move that is not known to lose is better than one that is.
            if score > node.alpha || (best <= -DECISIVE && score > best) {
                self.moves[..=rank].rotate_right(1);
                self.verdict.best = point;
            }
            best = best.max(score);
            node.alpha = node.alpha.max(score);
            if score >= node.beta {
                break;
            }
        }
        Ok(best)
    }
}
