//! Iterative deepening: for the move to play, and for every move's chance.

use boardwire_games::{Direction, Seat};

use super::duel::{Duel, SafeMove};
use super::search::{DECISIVE, STEP, Search, WIN};
use super::territory::Score;
use crate::limit::Limit;

const MAX_STEPS: i32 = 64;
/// The only move not known to lose is still searched this far. If it loses too, `best_on_average` chooses.
const ONLY_MOVE_STEPS: i32 = 8;
/// What a draw is worth in play: about one chance in four. At an even score a head-on crash looks as good as any
/// other move, and throws away games that a weaker opponent would have lost.
const UNWANTED_DRAW: Score = -1_200;

/// The best of `safe_moves`, which come best guess first.
pub(super) fn best_move(duel: &mut Duel, seat: Seat, safe_moves: Vec<SafeMove>, limit: Limit) -> Option<SafeMove> {
    let mut search = Search::new(seat, limit, UNWANTED_DRAW);
    let mut ranking: Vec<(SafeMove, Score)> = safe_moves.into_iter().map(|safe_move| (safe_move, 0)).collect();
    'deepening: for steps in 1..=MAX_STEPS {
        let open = ranking.iter().filter(|&&(_, score)| score > -DECISIVE).count();
        if open == 0 {
            return best_on_average(&mut search, duel, seat, &ranking, steps);
        }
        if ranking.len() == 1 || ranking[0].1 > DECISIVE || (open == 1 && steps > ONLY_MOVE_STEPS) {
            break;
        }
        // The previous best is searched first, so a move that overtakes it stands even if this depth is cut short.
        let mut best = -WIN;
        for index in 0..ranking.len() {
            let (safe_move, score) = &mut ranking[index];
            let Ok(found) = search.after_worst_reply(duel, safe_move.square, steps * STEP, best, WIN) else {
                break 'deepening;
            };
            *score = found;
            if found > best {
                best = found;
                ranking[..=index].rotate_right(1);
            }
        }
    }
    ranking.first().map(|&(safe_move, _)| safe_move)
}

/// Every move loses to the best reply, so this takes the one that does best against a random reply.
fn best_on_average(
    search: &mut Search,
    duel: &mut Duel,
    seat: Seat,
    ranking: &[(SafeMove, Score)],
    from_steps: i32,
) -> Option<SafeMove> {
    let mut chosen = ranking.first()?.0;
    for steps in from_steps..=MAX_STEPS {
        // If every reply wins against every move, the first move is the one that loses latest.
        let mut best = (ranking[0].0, 0.0);
        let mut is_settled = true;
        for &(safe_move, _) in ranking {
            let mut total_chance = 0.0;
            for reply in duel.safe_moves(seat.other()) {
                let Ok(score) = search.after_step(duel, safe_move.square, reply.square, steps * STEP, -WIN, WIN) else {
                    return Some(chosen);
                };
                total_chance += as_chance(score);
                is_settled &= score.abs() > DECISIVE || reply.square == safe_move.square;
            }
            if total_chance > best.1 {
                best = (safe_move, total_chance);
            }
        }
        chosen = best.0;
        if is_settled {
            break;
        }
    }
    Some(chosen)
}

pub(super) fn chances(duel: &mut Duel, seat: Seat, limit: Limit) -> Vec<(Direction, f32)> {
    let mut search = Search::new(seat, limit, 0);
    let crash = if duel.safe_moves(seat.other()).next().is_none() { 0 } else { -WIN };
    let safe_moves =
        Direction::ALL.map(|direction| duel.safe_moves(seat).find(|safe_move| safe_move.direction == direction));
    let mut scores = safe_moves.map(|safe_move| if safe_move.is_some() { 0 } else { crash });
    'deepening: for steps in 1..=MAX_STEPS {
        let mut deeper = scores;
        for (safe_move, score) in safe_moves.iter().zip(&mut deeper) {
            if let Some(safe_move) = safe_move.filter(|_| score.abs() < DECISIVE) {
                let Ok(found) = search.after_worst_reply(duel, safe_move.square, steps * STEP, -WIN, WIN) else {
                    break 'deepening;
                };
                *score = found;
            }
        }
        scores = deeper;
    }
    Direction::ALL.into_iter().zip(scores.map(as_chance)).collect()
}

fn as_chance(score: Score) -> f32 {
    1.0 / (1.0 + (-score as f32 / 1_000.0).exp())
}
