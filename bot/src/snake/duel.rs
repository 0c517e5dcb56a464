//! The duel in a form that is cheap to step and to take back.

use boardwire_games::{Cell, Direction, Position, Seat, grows_on_step};

use super::cell_set::CellSet;

/// A move that hits neither a wall nor a body.
#[derive(Clone, Copy, Debug)]
pub(super) struct Exit {
    pub direction: Direction,
    pub cell: Cell,
}

pub(super) struct Duel {
    /// Where a head may go on the next step, so it includes the tails that the step will drop.
    vacant: CellSet,
    /// Oldest cell first. Dropped tails stay, so that taking a step back only has to remove the heads.
    trails: [Vec<Cell>; 2],
    /// How many cells at the start of each trail are not in the way any more.
    dropped: usize,
    steps: u32,
}

impl Duel {
    pub(super) fn new(position: &Position) -> Option<Duel> {
        let layout = position.layout();
        let trails = position.board().snakes?.map(|snake| snake.into_iter().rev().collect::<Vec<_>>());
        let bodies = trails.iter().flatten().copied().collect();
        let vacant = layout.cells().filter(|&cell| !layout.is_wall(cell)).collect::<CellSet>().without(&bodies);
        let mut duel = Duel { vacant, trails, dropped: 0, steps: position.turn() };
        duel.drop_due_tails();
        Some(duel)
    }

    pub(super) fn steps(&self) -> u32 {
        self.steps
    }

    pub(super) fn exits(&self, seat: Seat) -> impl Iterator<Item = Exit> + Clone + use<> {
        let (head, vacant) = (self.head(seat), self.vacant);
        let moves = Direction::ALL.map(|direction| Exit { direction, cell: head.step(direction) });
        moves.into_iter().filter(move |exit| vacant.contains(exit.cell))
    }

    /// Calls `look` with the heads moved to two different exits, then takes the step back.
    pub(super) fn with_step<T>(&mut self, heads: [Cell; 2], look: impl FnOnce(&mut Duel) -> T) -> T {
        let before = (self.vacant, self.dropped, self.steps);
        for (trail, head) in self.trails.iter_mut().zip(heads) {
            trail.push(head);
            self.vacant.set(head, false);
        }
        self.steps += 1;
        self.drop_due_tails();
        let seen = look(self);
        (self.vacant, self.dropped, self.steps) = before;
        for trail in &mut self.trails {
            trail.pop();
        }
        seen
    }

    /// How many vacant cells can be reached from `entrance` if nothing moves.
    pub(super) fn room_beyond(&self, entrance: Cell) -> u32 {
        let mut front = CellSet::from_iter([entrance]);
        let mut unreached = self.vacant;
        while !front.is_empty() {
            unreached = unreached.without(&front);
            front = front.neighbours(&unreached);
        }
        self.vacant.len() - unreached.len()
    }

    /// How many more vacant cells `seat` reaches first than the other seat does.
    pub(super) fn territory_lead(&self, seat: Seat) -> i32 {
        let mut fronts = [seat, seat.other()].map(|seat| CellSet::from_iter([self.head(seat)]));
        let mut unclaimed = self.vacant;
        let mut lead = 0;
        while !fronts.iter().all(CellSet::is_empty) {
            fronts = fronts.map(|front| front.neighbours(&unclaimed));
            // A cell that both reach at once counts for both, which cancels out.
            lead += fronts[0].len() as i32 - fronts[1].len() as i32;
            unclaimed = unclaimed.without(&fronts[0]).without(&fronts[1]);
        }
        lead
    }

    fn head(&self, seat: Seat) -> Cell {
        self.trails[seat][self.trails[seat].len() - 1]
    }

    fn drop_due_tails(&mut self) {
        if !grows_on_step(self.steps + 1) {
            for trail in &self.trails {
                self.vacant.set(trail[self.dropped], true);
            }
            self.dropped += 1;
        }
    }
}
