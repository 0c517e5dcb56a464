//! The duel in a form that is cheap to step and to take back.

use boardwire_games::{Direction, Position, Seat, grows_on_step};

use super::bitboard::{Bitboard, Square};

/// A move that hits neither a wall nor a body.
#[derive(Clone, Copy, Debug)]
pub(super) struct SafeMove {
    pub direction: Direction,
    pub square: Square,
}

pub(super) struct Duel {
    /// Where a head may go on the next step, so it includes the tails that the step will drop.
    vacant: Bitboard,
    heads: [Square; 2],
    /// Both snakes' cells in pairs, oldest first. Dropped tails stay, so taking a step back only removes the heads.
    trail: Vec<Bitboard>,
    /// How many pairs at the start of the trail are not in the way any more.
    dropped: usize,
    steps: u32,
}

impl Duel {
    pub(super) fn new(position: &Position) -> Option<Duel> {
        let layout = position.layout();
        let [first, second] = position.board().snakes?;
        let pairs = first.into_iter().zip(second).map(|pair| <[_; 2]>::from(pair).map(Square::new));
        let floor: Bitboard = layout.cells().filter(|&cell| !layout.is_wall(cell)).map(Square::new).collect();
        let mut duel = Duel {
            vacant: floor - pairs.clone().flatten().collect(),
            heads: pairs.clone().next()?,
            trail: pairs.rev().map(Bitboard::from_iter).collect(),
            dropped: 0,
            steps: position.turn(),
        };
        duel.drop_due_tails();
        Some(duel)
    }

    pub(super) fn steps(&self) -> u32 {
        self.steps
    }

    pub(super) fn head(&self, seat: Seat) -> Square {
        self.heads[seat]
    }

    pub(super) fn vacant(&self) -> Bitboard {
        self.vacant
    }

    pub(super) fn safe_moves(&self, seat: Seat) -> impl Iterator<Item = SafeMove> + Clone + use<> {
        let (head, vacant) = (self.head(seat), self.vacant);
        let moves = Direction::ALL.map(|direction| SafeMove { direction, square: head.step(direction) });
        moves.into_iter().filter(move |safe_move| vacant.contains(safe_move.square))
    }

    /// For each step after the next one, the cells of the present bodies that become vacant in time for it. The
    /// iterator is endless.
    pub(super) fn tails_to_drop(&self) -> impl Iterator<Item = Bitboard> {
        let mut bodies = self.trail[self.dropped..].iter().copied();
        (self.steps + 2..).map(move |step| if grows_on_step(step) { None } else { bodies.next() }.unwrap_or_default())
    }

    /// Calls `visit` with the heads moved to two different vacant cells, then undoes the step.
    pub(super) fn with_step<T>(&mut self, heads: [Square; 2], visit: impl FnOnce(&mut Duel) -> T) -> T {
        let before = (self.vacant, self.heads, self.dropped, self.steps);
        let entered = Bitboard::from_iter(heads);
        self.trail.push(entered);
        self.vacant = self.vacant - entered;
        self.heads = heads;
        self.steps += 1;
        self.drop_due_tails();
        let seen = visit(self);
        (self.vacant, self.heads, self.dropped, self.steps) = before;
        self.trail.pop();
        seen
    }

    /// How many vacant cells can be reached from `entrance` if nothing moves.
    pub(super) fn reachable_cells(&self, entrance: Square) -> u32 {
        let mut front = Bitboard::from_iter([entrance]);
        let mut unreached = self.vacant;
        while !front.is_empty() {
            unreached = unreached - front;
            front = front.neighbours() & unreached;
        }
        (self.vacant - unreached).len()
    }

    fn drop_due_tails(&mut self) {
        if !grows_on_step(self.steps + 1) {
            self.vacant = self.vacant | self.trail[self.dropped];
            self.dropped += 1;
        }
    }
}
