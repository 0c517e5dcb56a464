//! Offers of a draw, a takeback or a rematch.

use boardwire_games::Seat;
use boardwire_protocol::{Offer, OpenOffer};

use super::Game;

impl Game {
    fn has_offered(&self, seat: Seat, offer: Offer) -> bool {
        self.state().offers.contains(&OpenOffer::new(seat, offer))
    }

    pub(crate) fn you_offer(&self, offer: Offer) -> bool {
        self.you().is_some_and(|you| self.has_offered(you, offer))
    }

    pub(crate) fn opponent_offers(&self, offer: Offer) -> bool {
        self.you().is_some_and(|you| self.has_offered(you.other(), offer))
    }

    /// The opponent's latest offer in a game in play.
    pub(crate) fn offer_to_answer(&self) -> Option<Offer> {
        let mut offers = self.state().offers.iter().rev().map(|open| open.offer);
        offers.find(|&offer| matches!(offer, Offer::Draw | Offer::Takeback) && self.opponent_offers(offer))
    }

    /// Says why these controls cannot ask for a takeback, if they cannot.
    pub(crate) fn check_takeback(&self) -> Result<(), &'static str> {
        self.state()
            .takebacks
            .ok_or("only a casual game of alternating moves has takebacks, and not in a tournament")?;
        let mut played = self.state().history.iter().skip(self.opening_stones());
        let has_moved = played.any(|turn| self.my_seats().any(|seat| turn[seat].is_some()));
        has_moved.then_some(()).ok_or("you have no move to take back")
    }
}
