//! Offers of a draw or a rematch: who may make one, and what becomes of it.

use boardwire_games::{Outcome, Reason, Seat};
use boardwire_protocol::{Error, ErrorCode, Offer, Status};

use super::Room;
use super::event::Event;
use crate::support::errors::{bad_message, not_allowed};
use crate::support::time::Timestamp;

/// For each seat, so that no one can be pestered.
const MOST_REMATCH_OFFERS: u8 = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Offers {
    pub active: Vec<ActiveOffer>,
    /// Whether the seat has had a draw refused since it last moved.
    pub draw_refused: [bool; 2],
    rematches_offered: [u8; 2],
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
        self.active.push(ActiveOffer { seat, offer, made_at });
    }

    pub(super) fn remove(&mut self, seat: Seat, offer: Offer) {
        self.active.retain(|active| (active.seat, active.offer) != (seat, offer));
    }

    pub(super) fn exchange_seats(&mut self) {
        self.active.iter_mut().for_each(|active| active.seat = active.seat.other());
        self.draw_refused.reverse();
    }

    fn check_may_make(&self, seat: Seat, offer: Offer) -> Result<(), Error> {
        match offer {
            Offer::Draw if self.draw_refused[seat] => {
                Err(not_allowed("your offer of a draw was declined; you can offer again after your next move"))
            }
            Offer::Rematch if self.rematches_offered[seat] >= MOST_REMATCH_OFFERS => {
                Err(not_allowed(format!("you have offered a rematch {MOST_REMATCH_OFFERS} times already")))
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

    fn has_offered(&self, seat: Seat, offer: Offer) -> bool {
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
            _ => return Err(bad_message("offer: expected draw or rematch")),
        }
        if self.has_offered(seat, offer) || self.next_room.is_some() {
            return Ok(Vec::new());
        }
        if offer == Offer::Draw && self.has_offered(seat.other(), offer) {
            return Ok(self.end(Outcome::new(None, Reason::Agreed), now));
        }
        self.offers.check_may_make(seat, offer)?;
        let mut events = vec![Event::Offered { seat, offer }];
        if self.is_server_bot(seat.other()) || self.walked_away[seat.other()] {
            events.push(Event::Refused { seat, offer });
        }
        Ok(events)
    }

    /// Refuses the other seat's offer, or else takes back the seat's own offer of a rematch.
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
