//! Alpha-beta over simultaneous moves. It assumes that the opponent guesses each move, so a win it finds is certain.

use boardwire_games::{Cell, Direction, Seat};

use super::duel::{Duel, Exit};
use crate::deepening::{DRAW, Score, WIN, deepen};
use crate::limit::{Exhausted, Limit};

const MAX_DEPTH: u32 = 64;

pub(super) fn best_exit(duel: &mut Duel, seat: Seat, exits: Vec<Exit>, limit: Limit) -> Option<Exit> {
    let mut search = Search { seat, limit };
    deepen(exits, MAX_DEPTH, |exit, depth, floor| search.after_worst_reply(duel, exit.cell, depth, floor, WIN))
}

pub(super) fn chances(duel: &mut Duel, seat: Seat, limit: Limit) -> Vec<(Direction, f32)> {
    let mut search = Search { seat, limit };
    let crash = if duel.exits(seat.other()).next().is_none() { DRAW } else { -WIN };
    let mut scores = Direction::ALL.map(|direction| (direction, crash));
    for depth in 1..=MAX_DEPTH {
        let mut deeper = scores;
        for (direction, score) in &mut deeper {
            if let Some(exit) = duel.exits(seat).find(|exit| exit.direction == *direction) {
                match search.after_worst_reply(duel, exit.cell, depth, -WIN, WIN) {
                    Ok(found) => *score = found,
                    Err(Exhausted) => return scores.map(as_chance).into(),
                }
            }
        }
        scores = deeper;
    }
    scores.map(as_chance).into()
}

fn as_chance((direction, score): (Direction, Score)) -> (Direction, f32) {
    (direction, 1.0 / (1.0 + (-score as f32 / 12.0).exp()))
}

struct Search {
    seat: Seat,
    limit: Limit,
}

impl Search {
    fn score(&mut self, duel: &mut Duel, depth: u32, alpha: Score, beta: Score) -> Result<Score, Exhausted> {
        self.limit.spend_node()?;
        let is_trapped = |seat| duel.exits(seat).next().is_none();
        match (is_trapped(self.seat), is_trapped(self.seat.other())) {
            (true, true) => return Ok(DRAW),
            (true, false) => return Ok(-win_on_next_step(duel)),
            (false, true) => return Ok(win_on_next_step(duel)),
            (false, false) if depth == 0 => return Ok(duel.territory_lead(self.seat)),
            (false, false) => {}
        }
        let mut best = -WIN;
        for exit in duel.exits(self.seat) {
            best = best.max(self.after_worst_reply(duel, exit.cell, depth, alpha.max(best), beta)?);
            if best >= beta {
                break;
            }
        }
        Ok(best)
    }

    /// The score of moving the head to `cell`.
    fn after_worst_reply(
        &mut self,
        duel: &mut Duel,
        cell: Cell,
        depth: u32,
        alpha: Score,
        beta: Score,
    ) -> Result<Score, Exhausted> {
        let mut worst = win_on_next_step(duel);
        for reply in duel.exits(self.seat.other()) {
            let mut heads = [reply.cell; 2];
            heads[self.seat] = cell;
            worst = worst.min(if cell == reply.cell {
                DRAW
            } else {
                duel.with_step(heads, |duel| self.score(duel, depth - 1, alpha, beta.min(worst)))?
            });
            if worst <= alpha {
                break;
            }
        }
        Ok(worst)
    }
}

fn win_on_next_step(duel: &Duel) -> Score {
    WIN - 1 - duel.steps() as Score
}
