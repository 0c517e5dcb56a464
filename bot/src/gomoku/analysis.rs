//! A position's best few moves, and the line of a forced win.

use boardwire_games::{Cell, Move, Position, Seat};
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::evaluation::{self, DECISIVE, DRAW, Score, ThreatStatus};
use super::grid::Grid;
use super::point::{Point, Proximity};
use super::root::{self, Purpose, SearchResult};
use super::search::Search;
use super::{SearchInput, table_for};
use crate::limit::Limit;

const BEST_MOVES: usize = 4;
/// In a line, the choice of a defence gets one part in this many of what is left of the limit.
const DEFENCE_SHARE: u32 = 24;

/// An engine's opinion of one position. A chance is black's chance of winning, from 0 to 1, with a draw counting half.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// The chance with the best move, or by the result if the game is over.
    pub chance: f32,
    /// The best few moves, best first, with the chance after each. A forced move stands alone.
    pub moves: Vec<(Move, f32)>,
    /// A win that no defence stops, if one was found.
    pub forced_win: Option<ForcedWin>,
}

/// A win that no defence stops.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ForcedWin {
    /// Who wins, which need not be the seat that is to move.
    pub seat: Seat,
    /// Both seats' moves from the position to the five, against one stubborn defence.
    pub moves: Vec<Move>,
}

pub(crate) fn analyse(position: &Position, mut limit: Limit) -> Analysis {
    let chance_of = |seat, chance: f32| if seat == Seat::First { chance } else { 1.0 - chance };
    let Some(mover) = Seat::BOTH.into_iter().find(|&seat| position.awaits(seat)) else {
        let winner = position.outcome().and_then(|outcome| outcome.winner);
        return Analysis {
            chance: winner.map_or(0.5, |seat| chance_of(seat, 1.0)),
            moves: Vec::new(),
            forced_win: None,
        };
    };
    let input = &SearchInput::new(position, mover);
    let table = &mut table_for(&limit);
    let search = &mut Search::new(Grid::new(input), limit.split_off(2), table);
    search.tries_every_defence = true;

    let mut points = points_to_try(search, input);
    let centre = input.opening_move().map(|centre| vec![Point::at(centre)]);
    let first = root::search_among(search, mover, centre.as_ref().unwrap_or(&points), Purpose::Score);
    let mut ranked = Vec::from_iter(first);
    // The line comes before the other moves, since it needs what the first search left in the table.
    let mut forced_win = first.and_then(|first| winning_line(search, position, mover, first, &mut limit));
    while let Some(&last) = ranked.last().filter(|_| ranked.len() < BEST_MOVES) {
        points.retain(|&point| ranked.iter().all(|known| known.best != point));
        search.limit = limit.split_off((BEST_MOVES - ranked.len() + 1) as u32);
        let Some(next) = root::search_among(search, mover, &points, Purpose::Score) else { break };
        if next.score >= DECISIVE && ranked[0].score < DECISIVE {
            forced_win = winning_line(search, position, mover, next, &mut limit);
            ranked.insert(0, next);
        } else {
            // The earlier search was deeper, and preferred its move to this one.
            ranked.push(SearchResult { score: next.score.min(last.score), ..next });
        }
    }

    let mut moves: Vec<(Move, Score)> = ranked.iter().map(|found| (found.best.cell().into(), found.score)).collect();
    if super::may_draw_by_passing(position) {
        forced_win = forced_win.filter(|win| win.seat == mover);
        moves.insert(moves.partition_point(|known| known.1 >= DRAW), (Move::pass(), DRAW));
        moves.truncate(BEST_MOVES);
    }
    let moves = Vec::from_iter(moves.into_iter().map(|(it, score)| (it, chance_of(mover, evaluation::chance(score)))));
    Analysis { chance: moves.first().map_or(0.5, |best| best.1), moves, forced_win }
}

/// The moves to search, most promising first. Unless a threat forces the reply they are all that are allowed, since a
/// loss is certain only if each of them loses.
fn points_to_try(search: &mut Search, input: &SearchInput) -> Vec<Point> {
    let grid = &mut search.grid;
    let mut points = root::root_moves(grid, input, &mut StdRng::seed_from_u64(0));
    if let Some(centre) = input.opening_move() {
        points.retain(|point| point.proximity(Point::at(centre)) == Proximity::Adjacent);
    } else if grid.threat_status(input.mover) == ThreatStatus::Quiet {
        let others = grid.empty_points().filter(|point| !points.contains(point) && input.allows(grid, *point));
        let others: Vec<Point> = others.collect();
        points.extend(others);
    }
    points
}

/// Plays out the win or the loss that `first` proves, by the game's own rules. `None` if it proves neither, or if the
/// limit is reached before the five.
fn winning_line(
    search: &mut Search,
    start: &Position,
    mover: Seat,
    first: SearchResult,
    limit: &mut Limit,
) -> Option<ForcedWin> {
    if first.score.abs() < DECISIVE {
        return None;
    }
    let winner = if first.score > DRAW { mover } else { mover.other() };
    let (mut position, mut line) = (start.clone(), Vec::<(Cell, Seat)>::new());
    let mut next = Some((first.best.cell(), mover));
    while let Some((cell, seat)) = next.filter(|&(cell, _)| position.play_next(cell.into()).is_ok()) {
        if position.outcome().is_some() {
            break;
        }
        search.grid.place(Point::at(cell), seat);
        line.push((cell, seat));
        let input = &SearchInput::new(&position, seat.other());
        next = move_in_line(search, input, input.mover == winner, limit).map(|point| (point.cell(), input.mover));
    }
    line.iter().rev().for_each(|&(cell, seat)| search.grid.undo(Point::at(cell), seat));
    let moves = position.turns().skip(start.turn() as usize).flatten().flatten().collect();
    (position.outcome()?.winner == Some(winner)).then_some(ForcedWin { seat: winner, moves })
}

fn move_in_line(search: &mut Search, input: &SearchInput, is_winner: bool, limit: &mut Limit) -> Option<Point> {
    let mut points = root::root_moves(&mut search.grid, input, &mut StdRng::seed_from_u64(0));
    // The loser's fours would only make the line longer.
    let is_quiet = |point: &Point| !search.grid.pattern(*point, input.mover).threat.is_four_or_five();
    if !is_winner && points.iter().any(is_quiet) {
        points.retain(is_quiet);
    }
    search.limit = limit.split_off(if is_winner { 2 } else { DEFENCE_SHARE });
    let found = root::search_among(search, input.mover, &points, Purpose::Score);
    limit.take_back(&search.limit);
    found.filter(|found| !is_winner || found.score >= DECISIVE).map(|found| found.best)
}
