//! Static evaluation by Voronoi territory: both snakes flood the board at once, while their tails move out of the way.

use boardwire_games::{Direction, Seat};

use super::bitboard::Bitboard;
use super::duel::Duel;

/// The log-odds of winning, in thousandths.
pub(super) type Score = i32;

/// How many steps the flood runs.
const HORIZON: u32 = 20;

// Fitted to the results of self-play. A link is a pair of adjacent cells. A corridor has one for each cell and is worth
// little. Open space has two, and that is where a snake can circle until its tail has moved on.
const PER_CELL: Score = -30;
const PER_LINK: Score = 35;
const PER_STEP_LASTED: Score = 115;
const FOR_LASTING_THROUGHOUT: Score = 415;

/// How much better `seat` stands than the other seat.
pub(super) fn static_eval(duel: &Duel, seat: Seat) -> Score {
    let territories = voronoi(duel);
    territories[seat].score() - territories[seat.other()].score()
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Territory {
    /// What the snake reaches before the other does. A body's cell counts from the step on which it is left.
    pub cells: Bitboard,
    /// The step on which the snake has run out of these cells, if that is within the horizon.
    pub runs_out: Option<u32>,
}

pub(super) fn voronoi(duel: &Duel) -> [Territory; 2] {
    let mut territories = [Territory::default(); 2];
    // Where each head could be by now. It may go back over its own cells, which stands for playing for time.
    let mut heads = Seat::BOTH.map(|seat| Bitboard::from_iter([duel.head(seat)]));
    let mut unclaimed = duel.vacant();
    for (step, tails) in (1..=HORIZON).zip(duel.tails_to_drop()) {
        let reach = [heads[0].neighbours(), heads[1].neighbours()];
        for (side, territory) in territories.iter_mut().enumerate() {
            let gained = (reach[side] & unclaimed) - reach[1 - side];
            territory.cells = territory.cells | gained;
            heads[side] = reach[side] & territory.cells;
            // On a chequered board these cells are of one colour, and every other step has used up one of them.
            if gained.is_empty() && territory.runs_out.is_none() && heads[side].len() * 2 < step {
                territory.runs_out = Some(step);
                heads[side] = Bitboard::default();
            }
        }
        unclaimed = (unclaimed - reach[0] - reach[1]) | tails;
    }
    territories
}

impl Territory {
    fn score(&self) -> Score {
        let links = |direction| (self.cells & self.cells.shifted(direction)).len() as Score;
        let life = match self.runs_out {
            Some(step) => PER_STEP_LASTED * step as Score,
            None => PER_STEP_LASTED * HORIZON as Score + FOR_LASTING_THROUGHOUT,
        };
        life + PER_CELL * self.cells.len() as Score + PER_LINK * (links(Direction::Up) + links(Direction::Left))
    }
}
