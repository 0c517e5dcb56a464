//! Offers of a draw, a rematch or a takeback: who may make one, and what becomes of it.

use boardwire_games::{Outcome, Reason, Seat, Turn};
use boardwire_protocol::{Error, ErrorCode, Offer, Status};

use super::Room;
use super::event::Event;
use crate::support::errors::{bad_message, not_allowed};
use crate::support::time::Timestamp;

/// For each seat, so that no one can be pestered.
const MOST_REMATCH_OFFERS: u8 = 3;
/// Likewise, since the last takeback.
const MOST_TAKEBACK_OFFERS: u8 = 5;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Offers {
    pub active: Vec<ActiveOffer>,
    /// Whether the seat has had a draw refused since it last moved.
    pub draw_refused: [bool; 2],
    rematches_offered: [u8; 2],
    takebacks_offered: [u8; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ActiveOffer {
    pub seat: Seat,
    pub offer: Offer,
    pub made_at: Timestamp,
}

impl Offers {
    pub(super) fn find(&self, seat: Seat, offer: Offer) -> Option<&ActiveOffer> {
        self.active.iter().find(|active| (active.seat, active.offer) == (seat, offer))
    }

    pub(super) fn add(&mut self, seat: Seat, offer: Offer, made_at: Timestamp) {
        self.rematches_offered[seat] += u8::from(offer == Offer::Rematch);
        self.takebacks_offered[seat] += u8::from(offer == Offer::Takeback);
        self.active.push(ActiveOffer { seat, offer, made_at });
    }

    pub(super) fn remove(&mut self, seat: Seat, offer: Offer) {
        self.active.retain(|active| (active.seat, active.offer) != (seat, offer));
    }

    pub(super) fn exchange_seats(&mut self) {
        self.active.iter_mut().for_each(|active| active.seat = active.seat.other());
        self.draw_refused.reverse();
    }

    /// Every offer was made on a position that is gone.
    pub(super) fn note_takeback(&mut self) {
        self.active.clear();
        self.takebacks_offered = [0; 2];
    }

    /// The offers that this turn puts an end to. A seat that moves has turned down the other's offer of a draw.
    pub(super) fn lapsing_with(&self, moves: &Turn) -> impl Iterator<Item = Event> {
        let lapses = |it: &&ActiveOffer| it.offer == Offer::Takeback || moves[it.seat].is_none();
        self.active.iter().filter(lapses).map(|it| Event::Withdrawn { seat: it.seat, offer: it.offer })
    }

    fn check_may_make(&self, seat: Seat, offer: Offer) -> Result<(), Error> {
        match offer {
            Offer::Draw if self.draw_refused[seat] => {
                Err(not_allowed("your offer of a draw was declined; you can offer again after your next move"))
            }
            Offer::Rematch if self.rematches_offered[seat] >= MOST_REMATCH_OFFERS => {
                Err(not_allowed(format!("you have offered a rematch {MOST_REMATCH_OFFERS} times already")))
            }
            Offer::Takeback if self.takebacks_offered[seat] >= MOST_TAKEBACK_OFFERS => {
                Err(not_allowed(format!("you have asked for a takeback {MOST_TAKEBACK_OFFERS} times in vain")))
            }
            _ => Ok(()),
        }
    }
}

impl Room {
    pub(crate) fn is_finished_without_a_rematch(&self) -> bool {
        self.status() == Status::Finished && self.next_room.is_none()
    }

    pub(crate) fn is_open_to_a_rematch(&self) -> bool {
        self.is_finished_without_a_rematch() && self.settings.tournament().is_none()
    }

    /// A bot that the server runs makes no offers, but is always willing in a room that it was invited to.
    pub(crate) fn is_willing_to_rematch(&self, seat: Seat) -> bool {
        self.has_offered(seat, Offer::Rematch) || (self.is_server_bot(seat) && self.settings.host().is_some())
    }

    pub(super) fn has_offered(&self, seat: Seat, offer: Offer) -> bool {
        self.offers.find(seat, offer).is_some()
    }

    /// Accepting a rematch opens another room, so the room's actor handles that instead.
    pub(super) fn offer(&self, seat: Seat, offer: Offer, now: Timestamp) -> Result<Vec<Event>, Error> {
        match (offer, self.status()) {
            (Offer::Draw, _) | (Offer::Rematch, Status::Waiting) => self.require_play()?,
            (Offer::Rematch, Status::Playing) => {
                return Err(Error::new(ErrorCode::AlreadyPlaying, "a rematch can be offered once the game is over"));
            }
            (Offer::Rematch, Status::Finished) if self.settings.tournament().is_some() => {
                return Err(not_allowed("a tournament game has no rematch"));
            }
            (Offer::Rematch, Status::Finished) => {}
            _ => return Err(bad_message("offer: expected draw, rematch or takeback")),
        }
        if self.has_offered(seat, offer) || self.next_room.is_some() {
            return Ok(Vec::new());
        }
        if offer == Offer::Draw && self.has_offered(seat.other(), offer) {
            return Ok(self.end(Outcome::new(None, Reason::Agreed), now));
        }
        self.make_offer(seat, offer)
    }

    pub(super) fn make_offer(&self, seat: Seat, offer: Offer) -> Result<Vec<Event>, Error> {
        self.offers.check_may_make(seat, offer)?;
        let mut events = vec![Event::Offered { seat, offer }];
        if self.is_server_bot(seat.other()) || self.walked_away[seat.other()] {
            events.push(Event::Refused { seat, offer });
        }
        Ok(events)
    }

    /// Refuses the other seat's offer, or else withdraws the seat's own offer of a rematch.
    pub(super) fn decline(&self, seat: Seat, offer: Offer) -> Vec<Event> {
        if self.has_offered(seat.other(), offer) {
            vec![Event::Refused { seat: seat.other(), offer }]
        } else if offer == Offer::Rematch {
            self.withdraw(seat, offer)
        } else {
            Vec::new()
        }
    }

    pub(super) fn withdraw(&self, seat: Seat, offer: Offer) -> Vec<Event> {
        self.has_offered(seat, offer).then_some(Event::Withdrawn { seat, offer }).into_iter().collect()
    }
}
