//! Keys that come faster than a real-time snake steps.

use boardwire_games::{Direction, Move, Seat};

use crate::view::Game;

/// A turn that has been sent and not yet played, and the key that waits for it. Sending that key at once would replace
/// the turn.
#[derive(Default)]
pub(super) struct Steering {
    /// With the game's turn number when it was sent.
    sent: Option<(Direction, u32)>,
    kept: Option<Direction>,
}

impl Steering {
    /// The move to send now, if any.
    pub(super) fn press(&mut self, way: Direction, game: &Game, seat: Seat) -> Option<Move> {
        if let Some(sent) = self.unplayed(game, seat) {
            if ![sent, sent.opposite()].contains(&way) {
                self.kept = Some(way);
            }
            return None;
        }
        // A held key repeats, and repeating a choice would only add traffic.
        if game.chosen[seat] == Some(way.into()) || game.check_move(seat, way.into()).is_err() {
            return None;
        }
        let is_moving = game.state().clock.is_real_time() && game.state().running;
        *self = Steering { sent: is_moving.then_some((way, game.state().turn)), kept: None };
        Some(way.into())
    }

    /// The key that was kept, once the turn before it has been played.
    pub(super) fn release(&mut self, game: &Game, seat: Seat) -> Option<Move> {
        let is_due = self.unplayed(game, seat).is_none();
        let way = self.kept.take_if(|_| is_due)?;
        self.press(way, game, seat)
    }

    /// A turn that reaches the server just after its tick is played on the next one.
    fn unplayed(&self, game: &Game, seat: Seat) -> Option<Direction> {
        let (way, sent_on) = self.sent.filter(|_| game.state().running)?;
        (game.heading(seat) != Some(way) && game.state().turn <= sent_on + 1).then_some(way)
    }
}
