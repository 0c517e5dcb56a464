//! The searches of a position, one step deeper each time: for the move to play, and for every move's chance.

use boardwire_games::{Direction, Seat};

use super::duel::{Duel, Exit};
use super::search::{DECISIVE, STEP, Search, WIN};
use super::territory::Score;
use crate::limit::Limit;

const MAX_STEPS: i32 = 64;
/// The only exit not known to lose is still checked this far, in case it loses too and a gamble is better.
const LAST_EXIT_STEPS: i32 = 8;
/// What a draw is worth in play: about one chance in four. At an even score a head-on crash looks as good as any
/// other move, and throws away games that a weaker opponent would have lost.
const UNWANTED_DRAW: Score = -1_200;

/// The best of `exits`, which come best guess first.
pub(super) fn best_exit(duel: &mut Duel, seat: Seat, exits: Vec<Exit>, limit: Limit) -> Option<Exit> {
    let mut search = Search::new(seat, limit, UNWANTED_DRAW);
    let mut ranking: Vec<(Exit, Score)> = exits.into_iter().map(|exit| (exit, 0)).collect();
    'deepening: for steps in 1..=MAX_STEPS {
        let open = ranking.iter().filter(|&&(_, score)| score > -DECISIVE).count();
        if open == 0 {
            return best_gamble(&mut search, duel, seat, &ranking, steps);
        }
        if ranking.len() == 1 || ranking[0].1 > DECISIVE || (open == 1 && steps > LAST_EXIT_STEPS) {
            break;
        }
        // The previous best is searched first, so an exit that overtakes it stands even if the pass is cut short.
        let mut best = -WIN;
        for index in 0..ranking.len() {
            let (exit, score) = &mut ranking[index];
            let Ok(found) = search.after_worst_reply(duel, exit.spot, steps * STEP, best, WIN) else {
                break 'deepening;
            };
            *score = found;
            if found > best {
                best = found;
                ranking[..=index].rotate_right(1);
            }
        }
    }
    ranking.first().map(|&(exit, _)| exit)
}

/// Every exit loses to the right guess, so this takes the one that does best against all replies alike.
fn best_gamble(
    search: &mut Search,
    duel: &mut Duel,
    seat: Seat,
    ranking: &[(Exit, Score)],
    from_steps: i32,
) -> Option<Exit> {
    let mut chosen = ranking.first()?.0;
    for steps in from_steps..=MAX_STEPS {
        // Where nothing can be hoped for, the first exit is the one that loses latest.
        let mut best = (ranking[0].0, 0.0);
        let mut is_settled = true;
        for &(exit, _) in ranking {
            let mut hope = 0.0;
            for reply in duel.exits(seat.other()) {
                let Ok(score) = search.after_step(duel, exit.spot, reply.spot, steps * STEP, -WIN, WIN) else {
                    return Some(chosen);
                };
                hope += as_chance(score);
                is_settled &= score.abs() > DECISIVE || reply.spot == exit.spot;
            }
            if hope > best.1 {
                best = (exit, hope);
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
    let crash = if duel.exits(seat.other()).next().is_none() { 0 } else { -WIN };
    let exits = Direction::ALL.map(|direction| duel.exits(seat).find(|exit| exit.direction == direction));
    let mut scores = exits.map(|exit| if exit.is_some() { 0 } else { crash });
    'deepening: for steps in 1..=MAX_STEPS {
        let mut deeper = scores;
        for (exit, score) in exits.iter().zip(&mut deeper) {
            if let Some(exit) = exit.filter(|_| score.abs() < DECISIVE) {
                let Ok(found) = search.after_worst_reply(duel, exit.spot, steps * STEP, -WIN, WIN) else {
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
