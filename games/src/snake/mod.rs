//! The King of Bots snake duel: both snakes step at once, and the first to hit something loses.

mod map;

use std::collections::VecDeque;

use crate::board::{Board, Layout, LayoutError};
use crate::cell::{Cell, Direction};
use crate::game::{Game, IllegalMove, Rules};
use crate::game_file::GameFault;
use crate::moves::{Move, Turn};
use crate::outcome::{Outcome, Reason};
use crate::position::Position;
use crate::seat::Seat;
use crate::seed::Seed;

use map::MapShape;

/// Whether the snakes keep their tails on this step, counting steps from 1.
pub const fn grows_on_step(step: u32) -> bool {
    step <= 10 || step % 3 == 1
}

pub(crate) enum SnakeRules {
    Square,
    Wide,
}

impl SnakeRules {
    fn shape(&self) -> MapShape {
        match self {
            SnakeRules::Square => MapShape { rows: 13, cols: 13, mirror: |cell| Cell::new(cell.col, cell.row) },
            SnakeRules::Wide => MapShape { rows: 13, cols: 14, mirror: |cell| Cell::new(12 - cell.row, 13 - cell.col) },
        }
    }
}

impl Rules for SnakeRules {
    fn is_simultaneous(&self) -> bool {
        true
    }

    fn check_form(&self, chosen: Move) -> Result<(), IllegalMove> {
        check_direction(chosen)
    }

    fn layout(&self, size: Option<u32>, seed: u64) -> Result<Layout, LayoutError> {
        if size.is_some() { Err(LayoutError::FixedSize) } else { Ok(self.shape().generate(seed)) }
    }

    fn start(&self, layout: &Layout, _: Seed) -> Result<Box<dyn Game>, LayoutError> {
        let shape = self.shape();
        if (layout.rows(), layout.cols()) != (shape.rows, shape.cols) {
            return Err(LayoutError::Shape);
        }
        Ok(Box::new(Duel { layout: layout.clone(), snakes: shape.starts().map(|head| [head].into()), steps: 0 }))
    }
}

fn check_direction(chosen: Move) -> Result<(), IllegalMove> {
    chosen.direction().map(drop).ok_or(IllegalMove::DirectionExpected)
}

#[derive(Clone, Debug)]
struct Duel {
    layout: Layout,
    /// Head first.
    snakes: [VecDeque<Cell>; 2],
    steps: u32,
}

impl Game for Duel {
    fn awaits(&self, _: Seat) -> bool {
        true
    }

    fn check(&self, _: Seat, chosen: Move) -> Result<(), IllegalMove> {
        check_direction(chosen)
    }

    fn legal_moves(&self, _: Seat) -> Vec<Move> {
        Direction::ALL.map(Move::Go).into()
    }

    fn advance(&mut self, turn: Turn) -> Result<Option<Outcome>, GameFault> {
        let [Some(Move::Go(first)), Some(Move::Go(second))] = turn else { return Ok(None) };
        self.steps += 1;
        for (snake, direction) in self.snakes.iter_mut().zip([first, second]) {
            snake.push_front(snake[0].step(direction));
            if !grows_on_step(self.steps) {
                snake.pop_back();
            }
        }
        Ok(Outcome::from_losses(Seat::BOTH.map(|seat| self.has_crashed(seat)), Reason::Collision))
    }

    fn board(&self) -> Board {
        Board { snakes: Some(self.snakes.clone().map(Vec::from)), ..Board::draw(&self.layout, |_| None) }
    }

    fn boxed_clone(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }
}

impl Position {
    /// Whether the snakes grew on the last turn; `None` in other games.
    pub fn grew(&self) -> Option<bool> {
        self.game::<Duel>().map(|duel| duel.steps > 0 && grows_on_step(duel.steps))
    }
}

impl Duel {
    fn has_crashed(&self, seat: Seat) -> bool {
        let head = self.snakes[seat][0];
        let mut obstacles = self.snakes[seat].iter().skip(1).chain(&self.snakes[seat.other()]);
        !self.layout.is_free(head) || obstacles.any(|&cell| cell == head)
    }
}
