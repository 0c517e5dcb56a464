//! The search's root: a search for a forced win, then iterative deepening until the limit.

use std::cmp::Reverse;

use boardwire_games::Seat;
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::SearchInput;
use super::evaluation::{DECISIVE, Score, ThreatStatus, WIN};
use super::grid::Grid;
use super::move_ordering::Priority;
use super::node::{Node, PLY};
use super::pattern::Threat;
use super::point::{POINTS, Point, PointSet};
use super::pruning::MoveRank;
use super::search::Search;
use super::transposition::TranspositionTable;
use crate::limit::{Exhausted, Limit};

const DEEPEST: i32 = 60;
const DEEPEST_THREATS: i32 = 40;
/// The search for a forced win gets one part in this many of the limit.
const THREAT_SEARCH_SHARE: u32 = 16;
/// The aspiration window's first half-width, around the last depth's score.
const ASPIRATION: Score = 30;
/// While there are fewer stones than this, a random bonus is added to each move's score.
const OPENING_STONES: usize = 4;
/// The largest such bonus.
const OPENING_NOISE: Score = 40;

#[derive(Clone, Copy, Debug)]
pub(super) struct SearchResult {
    pub best: Point,
    pub score: Score,
}

/// The allowed moves that the mover should consider, most promising first. There are none only if none is allowed.
pub(super) fn root_moves(grid: &mut Grid, input: &SearchInput, random: &mut StdRng) -> Vec<Point> {
    let mover = input.mover;
    let urgent = [(mover, Threat::Five), (mover.other(), Threat::Five), (mover, Threat::Unstoppable)];
    let mut points = Vec::from_iter(urgent.into_iter().find_map(|(seat, threat)| grid.point_making(seat, threat)));
    if points.is_empty() {
        points.extend(grid.candidates(mover));
    }
    points.retain(|&point| input.allows(grid, point));
    if points.is_empty() {
        points = grid.empty_points().filter(|&point| input.allows(grid, point)).collect();
    }
    // The sort is stable, so this is what varies the play among equal points.
    points.shuffle(random);
    let priorities = priorities(grid, mover, &points);
    // The network learns only from positions that are still open, so it does not know a winning fork.
    let wins = matches!(grid.threat_status(mover), ThreatStatus::Wins(_));
    points.sort_by_key(|&point| {
        Reverse((wins && grid.pattern(point, mover).threat.is_fork(), priorities[point.index()]))
    });
    points
}

/// The priority of each of `points`, by its index.
fn priorities(grid: &mut Grid, mover: Seat, points: &[Point]) -> [Priority; POINTS] {
    let mut priorities = [0; POINTS];
    for (point, priority) in grid.ranked(PointSet::from_iter(points.iter().copied()).points(), mover) {
        priorities[point.index()] = priority;
    }
    priorities
}

/// What a search is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// Choosing a move: it may stop as soon as that is obvious, and varies the opening.
    Move,
    Score,
}

pub(super) fn search_root(
    input: &SearchInput,
    purpose: Purpose,
    table: &mut TranspositionTable,
    limit: Limit,
    random: &mut StdRng,
) -> Option<SearchResult> {
    let mut grid = Grid::new(input);
    let points = root_moves(&mut grid, input, random);
    if let Some(obvious) = obvious_result(&mut grid, input.mover, &points, purpose) {
        return Some(obvious);
    }
    let noise = if purpose == Purpose::Move && input.stones.len() < OPENING_STONES { OPENING_NOISE } else { 0 };
    let moves =
        points.into_iter().map(|point| RootMove { point, bonus: random.random_range(0..=noise), is_lost: false });
    Root::run(&mut Search::new(grid, limit, table), input.mover, moves.collect(), purpose)
}

/// The best of `points`, which are some or all of the [`root_moves`]. `search` keeps what it learns for the next call.
pub(super) fn search_among(
    search: &mut Search,
    mover: Seat,
    points: &[Point],
    purpose: Purpose,
) -> Option<SearchResult> {
    let moves = points.iter().map(|&point| RootMove { point, bonus: 0, is_lost: false });
    obvious_result(&mut search.grid, mover, points, purpose)
        .or_else(|| Root::run(search, mover, moves.collect(), purpose))
}

/// The result, if it takes no search.
fn obvious_result(grid: &mut Grid, mover: Seat, points: &[Point], purpose: Purpose) -> Option<SearchResult> {
    let best = *points.first()?;
    let score = match grid.threat_status(mover) {
        ThreatStatus::Wins(plies) if grid.pattern(best, mover).threat >= Threat::Unstoppable => WIN - plies,
        ThreatStatus::Loses => 2 - WIN,
        _ if points.len() == 1 && purpose == Purpose::Move => grid.static_eval(mover),
        _ => return None,
    };
    Some(SearchResult { best, score })
}

#[derive(Clone, Copy)]
struct RootMove {
    point: Point,
    bonus: Score,
    is_lost: bool,
}

struct Root<'a, 'table> {
    mover: Seat,
    purpose: Purpose,
    search: &'a mut Search<'table>,
    /// Those that have been best come first, the latest foremost.
    moves: Vec<RootMove>,
    priorities: [Priority; POINTS],
    result: SearchResult,
}

impl Root<'_, '_> {
    fn run(search: &mut Search, mover: Seat, moves: Vec<RootMove>, purpose: Purpose) -> Option<SearchResult> {
        let first = moves.first()?.point;
        let fork = search.grid.pattern(first, mover).threat.is_fork();
        let score = match search.grid.threat_status(mover) {
            ThreatStatus::Wins(plies) if fork => WIN - plies,
            _ => search.grid.static_eval(mover),
        };
        let priorities = priorities(&mut search.grid, mover, &Vec::from_iter(moves.iter().map(|it| it.point)));
        let mut root = Root { mover, purpose, search, moves, priorities, result: SearchResult { best: first, score } };
        if !root.finds_forced_win() {
            // Reaching the limit is the usual way for this to end, and the result is kept up to date until then.
            root.iterative_deepening().ok();
        }
        Some(root.result)
    }

    fn finds_forced_win(&mut self) -> bool {
        let share = self.search.limit.split_off(THREAT_SEARCH_SHARE);
        let rest = std::mem::replace(&mut self.search.limit, share);
        let (mover, mut quickest) = (self.mover, None::<SearchResult>);
        let threats: Vec<Point> = self
            .moves
            .iter()
            .map(|root_move| root_move.point)
            .filter(|&point| self.search.is_threat(point, mover))
            .collect();
        'deepening: for depth in (0..DEEPEST_THREATS).step_by(2) {
            for &best in &threats {
                let Ok(proof) = self.search.win_by_threats(mover, best, depth, 0) else { break 'deepening };
                if let Some(score) = proof.filter(|&score| quickest.is_none_or(|known| score > known.score)) {
                    quickest = Some(SearchResult { best, score });
                }
            }
            if quickest.is_some() {
                break;
            }
        }
        self.search.limit = rest;
        self.result = quickest.unwrap_or(self.result);
        quickest.is_some()
    }

    fn iterative_deepening(&mut self) -> Result<(), Exhausted> {
        let mut previous = None;
        for plies in 1..=DEEPEST {
            let mut margin = ASPIRATION;
            let (mut alpha, mut beta) =
                previous.filter(|_| plies > 3).map_or((-WIN, WIN), |score| (score - margin, score + margin));
            let score = loop {
                let score = self.search_moves(Node::root(self.mover, plies * PLY, alpha, beta))?;
                margin *= 3;
                match score {
                    _ if score >= DECISIVE => break score,
                    _ if score <= alpha => alpha = (score - margin).max(-WIN),
                    _ if score >= beta => beta = (score + margin).min(WIN),
                    _ => break score,
                }
            };
            if score.abs() >= DECISIVE {
                self.result.score = score;
                break;
            }
            // Whoever moves last in a line seems ahead (the odd-even effect), so average two depths.
            self.result.score = score.midpoint(previous.replace(score).unwrap_or(score));
            self.moves.retain(|root_move| !root_move.is_lost);
            if self.moves.len() == 1 && self.purpose == Purpose::Move {
                break;
            }
        }
        Ok(())
    }

    /// The best so far is searched first, so a move that overtakes it stands even if the pass is cut short.
    fn search_moves(&mut self, mut node: Node) -> Result<Score, Exhausted> {
        let top = self.moves.iter().map(|root_move| self.priorities[root_move.point.index()]).max().unwrap_or(0);
        let mut best = -WIN;
        for rank in 0..self.moves.len() {
            let RootMove { point, bonus, .. } = self.moves[rank];
            let priority_gap = top - self.priorities[point.index()];
            let reduction = node.reduction(MoveRank { rank: rank as i32, priority_gap });
            let shifted = Node { alpha: node.alpha - bonus, beta: node.beta - bonus, ..node };
            let score = self.search.try_move(shifted, point, PLY, reduction)? + bonus;
            self.moves[rank].is_lost = score <= -DECISIVE;
            // Any move that is not known to lose is better than one that is.
            if score > node.alpha || (best <= -DECISIVE && score > best) {
                self.moves[..=rank].rotate_right(1);
                self.result.best = point;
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
