//! Alpha-beta over the most promising points.

use std::cmp::Reverse;

use boardwire_games::Seat;

use super::grid::{Grid, Point};
use super::prospect::Threat;
use crate::deepening::{DRAW, Score, WIN, deepen};
use crate::limit::{Exhausted, Limit};

/// How many moves are tried in a position where nothing is forced.
const QUIET_WIDTH: usize = 12;
const MAX_DEPTH: usize = 32;

pub(super) fn best_move(grid: &mut Grid, seat: Seat, points: Vec<Point>, limit: Limit) -> Option<Point> {
    let max_depth = points.len().min(MAX_DEPTH) as u32;
    let moves = plausible_moves(grid, seat, points);
    let mut search = Search { limit };
    deepen(moves, max_depth, |point, depth, floor| {
        let reply = Node { mover: seat.other(), depth: depth - 1, ply: 1 };
        grid.with_stone(point, seat, |grid| Ok(-search.negamax(grid, reply, -WIN, -floor)?))
    })
}

pub(super) fn appraise(grid: &mut Grid, seat: Seat, limit: Limit) -> Option<(Point, Score)> {
    let moves = plausible_moves(grid, seat, grid.empty_points().collect());
    let mut search = Search { limit };
    let mut scores = [DRAW; 2];
    let mut best = *moves.first()?;
    if grid.prospect(best, seat).threat == Threat::Five {
        return Some((best, WIN));
    }
    for depth in 0..MAX_DEPTH as u32 {
        let reply = Node { mover: seat.other(), depth, ply: 1 };
        let pass = moves.iter().try_fold((best, -WIN), |(leader, floor), &point| {
            let score = -grid.with_stone(point, seat, |grid| search.negamax(grid, reply, -WIN, -floor)).ok()?;
            Some(if score > floor { (point, score) } else { (leader, floor) })
        });
        let Some((point, score)) = pass else { break };
        (best, scores) = (point, [scores[1], score]);
    }
    Some((best, scores[0].midpoint(scores[1])))
}

/// Those of the empty `points` that `mover` should consider, most promising first.
pub(super) fn plausible_moves(grid: &Grid, mover: Seat, mut points: Vec<Point>) -> Vec<Point> {
    let other = mover.other();
    let can_make = |seat, threat| grid.tally(seat).points_making(threat) > 0;
    let threat_at = |point, seat| grid.prospect(point, seat).threat;
    let urgent = [(mover, Threat::Five), (other, Threat::Five), (mover, Threat::Unstoppable)];
    if let Some((seat, threat)) = urgent.into_iter().find(|&(seat, threat)| can_make(seat, threat)) {
        return points.into_iter().find(|&point| threat_at(point, seat) == threat).into_iter().collect();
    }
    let is_threatened = can_make(other, Threat::Unstoppable);
    if is_threatened {
        // Only a four of our own, or a point that one of their fours needs, can help.
        points.retain(|&point| threat_at(point, mover).max(threat_at(point, other)) >= Threat::Four);
    }
    // Making a shape is worth a little more than denying it, because it keeps the initiative.
    points.sort_by_cached_key(|&point| {
        let (gained, denied) = (grid.prospect(point, mover), grid.prospect(point, other));
        Reverse((denied.threat == Threat::Unstoppable, 5 * gained.worth + 4 * denied.worth))
    });
    if !is_threatened {
        points.truncate(QUIET_WIDTH);
    }
    points
}

struct Search {
    limit: Limit,
}

#[derive(Clone, Copy)]
struct Node {
    mover: Seat,
    /// Moves still to be searched.
    depth: u32,
    /// Moves since the root.
    ply: Score,
}

impl Search {
    /// The score for the seat that is to move. No five is ever placed: the chance to make one ends the line.
    fn negamax(&mut self, grid: &mut Grid, node: Node, alpha: Score, beta: Score) -> Result<Score, Exhausted> {
        self.limit.spend_node()?;
        let Node { mover, depth, ply } = node;
        let (own, other) = (grid.tally(mover), grid.tally(mover.other()));
        let depth = match (own.points_making(Threat::Five), other.points_making(Threat::Five)) {
            (1.., _) => return Ok(WIN - ply),
            (_, 2..) => return Ok(ply + 1 - WIN),
            // A forced block costs no depth, so no line is judged in the middle of an exchange.
            (_, 1) => depth,
            _ if own.points_making(Threat::Unstoppable) > 0 => return Ok(WIN - ply - 2),
            _ if own.worth == 0 && other.worth == 0 => return Ok(DRAW),
            _ if depth == 0 => return Ok(own.worth - other.worth),
            _ => depth - 1,
        };
        let reply = Node { mover: mover.other(), depth, ply: ply + 1 };
        let mut best = -WIN;
        for point in plausible_moves(grid, mover, grid.empty_points().collect()) {
            let floor = alpha.max(best);
            best = best.max(-grid.with_stone(point, mover, |grid| self.negamax(grid, reply, -beta, -floor))?);
            if best >= beta {
                break;
            }
        }
        Ok(best)
    }
}
