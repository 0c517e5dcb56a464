//! How each event changes a room.

use boardwire_games::{Seat, Turn};
use boardwire_protocol::{Offer, Status};

use super::deadline::{ABSENCE_MS, RETRY_MS};
use super::event::{Event, Fact};
use super::{Occupant, Room};
use crate::support::time::Timestamp;

impl Room {
    /// Timers that the event starts run from `now`.
    pub(crate) fn apply(&mut self, event: &Event, now: Timestamp) {
        match event {
            Event::Fact(fact) => self.apply_fact(fact, now),
            Event::Computed { played, position } => {
                self.position = position.as_ref().clone();
                if let &Fact::Played { moves, clocks } = played {
                    self.note_turn(moves, clocks, now);
                }
            }
            Event::Rewound { took_back, position } => {
                if let &Fact::TookBack { turn, clocks } = took_back {
                    self.note_takeback(turn, clocks, now);
                }
                self.position = position.as_ref().clone();
            }
            Event::TurnReady { .. } => {}
            Event::Ended(ending) => {
                self.outcome = Some(ending.outcome.clone());
                self.forfeit_cause = ending.forfeit_cause;
                self.fault = ending.fault.clone();
                self.ratings = ending.ratings;
                self.bot_wait = None;
                self.clocks.stop(ending.clocks);
                self.offers.active.clear();
            }
            Event::Said(entry) => self.chat.push(entry.clone()),
            &Event::Chose { seat, chosen, spent_ms } => {
                self.pending[seat] = Some(chosen);
                if !self.settings.clock.is_real_time() {
                    self.clocks.stop_seat(seat, spent_ms);
                } else if !self.clocks.ticking && self.pending[seat.other()].is_some() {
                    self.clocks.start_ticking(now);
                }
            }
            &Event::LeftToTheEngine { seat, spent_ms } => self.clocks.stop_seat(seat, spent_ms),
            &Event::Offered { seat, offer } => self.offers.add(seat, offer, now),
            &Event::Refused { seat, offer } => {
                self.offers.remove(seat, offer);
                self.offers.draw_refused[seat] |= offer == Offer::Draw;
            }
            &Event::Withdrawn { seat, offer } => self.offers.remove(seat, offer),
            &Event::WalkedAway(seat) => self.walked_away[seat] = true,
            &Event::Rematched(next_room) => {
                self.next_room = Some(next_room);
                self.offers.active.clear();
            }
            &Event::Presence { seat, connected } => {
                self.absent_since[seat] = (!connected).then_some(now);
                self.walked_away[seat] &= !connected;
            }
            &Event::Forgot(player) => {
                self.chat.forget(player);
                if let Some(seat) = self.seat_of(player).filter(|_| self.status() == Status::Finished) {
                    self.seats[seat] = self.seats[seat].as_ref().map(Occupant::anonymous);
                }
            }
            &Event::Lag(credit) => self.clocks.lag = credit,
            &Event::BotWait(wait) => {
                if self.waits_only_for_a_bot() {
                    self.clocks.restart_turn(now);
                }
                self.bot_wait = wait;
            }
            Event::Restored => {
                for (seat, _) in self.remote_seats() {
                    self.absent_since[seat] = Some(now);
                }
                if self.status() == Status::Playing && self.remote_seats().next().is_some() {
                    self.clocks.resume_at = Some(now + ABSENCE_MS);
                }
            }
            Event::Interrupted => {
                if self.settings.clock.is_real_time() {
                    self.pending = [None; 2];
                    self.clocks.ticking = false;
                }
                self.clocks.resume_at = Some(now + ABSENCE_MS);
                self.restart_timers(now);
            }
            Event::Resumed => {
                self.clocks.resume_at = None;
                self.clocks.restart_turn(now);
            }
            Event::Stalled => self.clocks.retry_at = Some(now + RETRY_MS),
        }
    }

    fn apply_fact(&mut self, fact: &Fact, now: Timestamp) {
        match fact {
            Fact::Opened(_) => {}
            Fact::Reserved { seat, occupant } => {
                self.reserved.get_or_insert_default()[*seat] = Some(occupant.as_ref().clone());
            }
            Fact::Seated { seat, occupant } => {
                self.seats[*seat] = Some(occupant.as_ref().clone());
                self.absent_since[*seat] = None;
            }
            &Fact::Unseated { seat } => {
                self.seats[seat] = None;
                self.absent_since[seat] = None;
            }
            &Fact::Started { at } => {
                (self.started_at, self.preview, self.reserved) = (Some(at), None, None);
                self.restart_timers(now);
            }
            &Fact::Played { moves, clocks } => {
                self.position.play(moves).expect("turns are checked when they are decided");
                self.note_turn(moves, clocks, now);
            }
            Fact::Stepped { choice, cells, clocks } => {
                self.apply_step(*choice, cells, *clocks, now).expect("steps are checked when they are decided");
            }
            &Fact::TookBack { turn, clocks } => {
                self.note_takeback(turn, clocks, now);
                match &mut self.unreplayed {
                    Some(turns) => turns.truncate(turn as usize),
                    None => self.position = self.position.rewound(turn).expect("a game file's comes with its position"),
                }
            }
            Fact::Recovered => {
                self.clocks.retry_at = None;
                self.restart_timers(now);
            }
        }
    }

    /// All that a turn changes but the position.
    pub(super) fn note_turn(&mut self, moves: Turn, clocks: [u32; 2], now: Timestamp) {
        self.note_actions(Seat::BOTH.map(|seat| moves[seat].is_some()), clocks, now);
    }

    /// What a turn and a step have in common. `acted` is by seat.
    pub(super) fn note_actions(&mut self, acted: [bool; 2], clocks: [u32; 2], now: Timestamp) {
        self.moved = Seat::BOTH.map(|seat| self.moved[seat] || acted[seat]);
        self.offers.draw_refused = Seat::BOTH.map(|seat| self.offers.draw_refused[seat] && !acted[seat]);
        self.pending = [None; 2];
        self.clocks.next_turn(clocks, now);
    }

    fn restart_timers(&mut self, now: Timestamp) {
        self.clocks.restart_turn(now);
        self.absent_since = self.absent_since.map(|since| since.and(Some(now)));
    }
}
