//! What to draw on a built-in game's board.

use boardwire_games::{Cell, Direction, Seat};

use super::Game;

impl Game {
    pub(crate) fn last_cell(&self) -> Option<Cell> {
        self.state().history.last()?.iter().find_map(|played| played.as_ref()?.cell())
    }

    pub(crate) fn is_in_winning_line(&self, cell: Cell) -> bool {
        self.state().result.as_ref().and_then(|result| result.line.as_ref()).is_some_and(|line| line.contains(&cell))
    }

    pub(crate) fn is_forbidden(&self, cell: Cell) -> bool {
        self.state().board.forbidden.as_ref().is_some_and(|forbidden| forbidden.contains(&cell))
    }

    /// A snake's cells, head first; none in other games.
    pub(crate) fn snake(&self, seat: Seat) -> &[Cell] {
        self.state().board.snakes.as_ref().map_or(&[], |snakes| &snakes[seat])
    }

    pub(crate) fn heading(&self, seat: Seat) -> Option<Direction> {
        self.state().history.last()?[seat]?.direction()
    }

    pub(crate) fn has_crashed(&self, seat: Seat) -> bool {
        let Some((head, body)) = self.snake(seat).split_first() else { return false };
        self.layout.is_wall(*head) || body.contains(head) || self.snake(seat.other()).contains(head)
    }
}
