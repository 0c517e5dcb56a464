//! Refusing a move before it is sent, in the player's own numbering of the rows.

use boardwire_games::{Cell, IllegalMove, Move, Seat};

use super::Game;

impl Game {
    /// Says why `seat` cannot move now, if it cannot.
    pub(crate) fn check_turn(&self, seat: Seat) -> Result<(), String> {
        let may_change_mind = self.is_playing() && self.state().clock.is_real_time();
        if !self.awaits(seat) && !may_change_mind {
            return Err(
                if self.chosen[seat].is_some() { "you have already moved" } else { "it is not your turn" }.into()
            );
        }
        Ok(())
    }

    /// Says why `chosen` should not be sent in a built-in game, if it should not.
    pub(crate) fn check_move(&self, seat: Seat, chosen: Move) -> Result<(), String> {
        self.check_turn(seat)?;
        match chosen {
            Move::Place(cell) if self.is_forbidden(cell) => {
                let why = self.room.position().and_then(|position| position.check(seat, chosen).err());
                let why = why.map(|why| self.rows.renumber_refusal(why, self.layout.rows()).to_string());
                Err(why.unwrap_or_else(|| format!("{} is forbidden", self.cell_name(cell))))
            }
            Move::Place(cell) => self.check_free(cell),
            Move::Action(_) if !self.has_passes() => Err("only renju with an opening rule has passes".into()),
            Move::Action(_) if !self.may_pass_now() => Err(IllegalMove::EarlyPass.to_string()),
            // In real time the move already sent may have been played by now, so reversing it is refused too.
            Move::Go(way)
                if [self.heading(seat), self.chosen[seat].and_then(Move::direction)]
                    .contains(&Some(way.opposite())) =>
            {
                Err("a snake cannot turn back on itself".into())
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn check_free(&self, cell: Cell) -> Result<(), String> {
        if !self.layout.contains(cell) {
            let corner = Cell::new(self.layout.rows() - 1, self.layout.cols() - 1);
            Err(format!("that is off the board, which runs from a1 to {corner}"))
        } else if self.state().board.stone_at(cell).is_some() {
            Err(format!("{} is already taken", self.cell_name(cell)))
        } else {
            Ok(())
        }
    }
}
