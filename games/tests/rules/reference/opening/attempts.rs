//! Random attempts at a step, legal or not, and what each means to the reference.

use boardwire_games::opening::Choice;
use boardwire_games::{Cell, OpeningRule};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::{Act, Table};

/// Each choice with a number of cells that it takes somewhere.
const SHAPES: [(Choice, usize); 8] = [
    (Choice::Place, 1),
    (Choice::Place, 2),
    (Choice::Place, 3),
    (Choice::TakeWhite, 1),
    (Choice::TakeBlack, 0),
    (Choice::Swap, 0),
    (Choice::Offer, 10),
    (Choice::Pick, 1),
];

impl Table {
    /// Its cells crowd the centre, so that they are often taken or just outside an area, and stones are often symmetric.
    pub(crate) fn any_attempt(&self, random: &mut impl Rng) -> (Choice, Vec<Cell>) {
        let (choice, usual) = *SHAPES.choose(random).unwrap();
        let count = if random.random_ratio(1, 10) { random.random_range(0..=usual + 1) } else { usual };
        let reach =
            *if count > 3 { [3, 4, 8].choose(random) } else { [1, 1, 1, 2, 3, 4, 5, 8].choose(random) }.unwrap();
        let (is_careful, mut cells) = (random.random_ratio(3, 4), Vec::new());
        while cells.len() < count {
            let [row, col] = [(); 2].map(|()| self.size / 2 + random.random_range(-reach..=reach));
            let cell = self.offers.choose(random).filter(|_| is_careful).copied().unwrap_or(Cell::new(row, col));
            if !is_careful
                || count <= 3
                || !self.offers.is_empty()
                || !(cells.contains(&cell) || self.stones.contains(&cell))
            {
                cells.push(cell);
            }
        }
        (choice, cells)
    }

    /// `None` if it is illegal.
    pub(crate) fn after_attempt(&self, choice: Choice, cells: &[Cell]) -> Option<Table> {
        use OpeningRule::{Swap2, Taraguchi10};
        match (self.rule, choice, cells.to_vec()) {
            _ if self.is_settled() => None,
            (Swap2, Choice::Place, cells) if cells.len() > 1 => self.swap2(&Act::Place(cells)),
            (Swap2, Choice::TakeWhite, cells) if cells.len() == 1 => self.swap2(&Act::Place(cells)),
            (Swap2, Choice::TakeBlack, cells) if cells.is_empty() => self.swap2(&Act::Swap),
            (Taraguchi10, Choice::Place, cells) => self.taraguchi10(&Act::Place(cells)),
            (Taraguchi10, Choice::Swap, cells) if cells.is_empty() => self.taraguchi10(&Act::Swap),
            (Taraguchi10, Choice::Offer, cells) => self.taraguchi10(&Act::Offer(cells)),
            (Taraguchi10, Choice::Pick, cells) if cells.len() == 1 => self.taraguchi10(&Act::Keep(cells[0])),
            _ => None,
        }
    }
}
