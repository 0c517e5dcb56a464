//! The rate limit on one connection's messages. New moves are free however fast they come, and earn credits that pay
//! for getting to the next game. Everything else is charged to a token bucket.

use boardwire_protocol::{Error, Request, RoomId};

use crate::net::limits::{Bucket, Rate};
use crate::support::errors::too_often;
use crate::support::time::Timestamp;

/// Enough that the shortest game that counts, of two moves, pays for leaving it and finding the next.
const CREDITS_PER_MOVE: u32 = 2;
const MAX_CREDITS: u32 = 128;
const EXCESS_PER_PAUSE: u32 = 32;
/// As many as a bot may play in at once.
const ROOMS_REMEMBERED: usize = 16;

#[derive(Clone, Copy)]
pub(super) enum Cost {
    /// Free if it is the first move sent for its turn, and never refused.
    Move(RoomId, u64),
    /// A request that leads from one game to the first move of the next, which credits can pay for.
    BetweenGames,
    Full,
}

impl Cost {
    pub(super) fn of(request: &Request) -> Cost {
        use Request::*;
        match request {
            Move(request) => request.room.parse().map_or(Cost::Full, |room| Cost::Move(room, request.turn)),
            Queue(_) | Unqueue | Create(_) | Join(_) | Offer(_) | Resign(_) | Leave(_) | Step(_) => Cost::BetweenGames,
            _ => Cost::Full,
        }
    }
}

#[derive(Default)]
pub(super) struct MessageBudget {
    bucket: Bucket,
    turns: TurnsSent,
    credits: u32,
    /// Messages beyond the rate since the last pause.
    excess: u32,
    /// Whether moves paid for the latest message.
    pub paid_by_moves: bool,
    /// Whether the latest message was refused.
    pub was_refused: bool,
}

impl MessageBudget {
    /// Charges for requests that were answered with an error, and takes back any credits that they earned.
    pub(super) fn note_mistakes(&mut self, count: u32, rate: Rate, now: Timestamp) {
        if count > 0 {
            self.overdraw(count, rate, now);
            self.credits = self.credits.saturating_sub(count.saturating_mul(CREDITS_PER_MOVE));
            self.paid_by_moves = false;
            self.turns.undo();
        }
    }

    pub(super) fn spend(&mut self, cost: Cost, rate: Rate, now: Timestamp) -> Result<(), Error> {
        self.paid_by_moves = matches!(cost, Cost::BetweenGames) && self.credits > 0;
        self.was_refused = false;
        if !matches!(cost, Cost::Move(..)) {
            self.turns.confirm();
        }
        match cost {
            Cost::Move(room, turn) if self.turns.advance(room, turn) => {
                self.credits = MAX_CREDITS.min(self.credits + CREDITS_PER_MOVE);
            }
            Cost::Move(..) => self.overdraw(1, rate, now),
            _ if self.paid_by_moves => self.credits -= 1,
            _ => {
                if let Err(wait_ms) = self.bucket.check(rate, now) {
                    self.excess += 1;
                    self.was_refused = true;
                    return Err(too_often("message_rate", "messages", wait_ms));
                }
                self.bucket.charge(1, rate, now);
            }
        }
        Ok(())
    }

    /// Charges for what cannot be refused. Only this may overdraw the bucket, so other messages leave room to steer a
    /// snake.
    fn overdraw(&mut self, count: u32, rate: Rate, now: Timestamp) {
        match self.bucket.check_overdraft(rate, now) {
            Ok(()) => self.bucket.charge(count, rate, now),
            Err(_) => self.excess += count,
        }
    }

    /// Whether to stop reading for a moment, since even refusing a flood takes time.
    pub(super) fn needs_pause(&mut self) -> bool {
        self.excess >= EXCESS_PER_PAUSE && std::mem::take(&mut self.excess) > 0
    }
}

/// Tells a new move from a repeated one, which the room's reply cannot do, since both get `ok`.
#[derive(Default)]
struct TurnsSent {
    /// Each room's first turn for which no move was sent, with the latest room first.
    rooms: Vec<(RoomId, u64)>,
    /// The latest room's turn before the latest move, for as long as that can be undone.
    before: Option<u64>,
}

impl TurnsSent {
    /// Returns whether the move is the first for its turn.
    fn advance(&mut self, room: RoomId, turn: u64) -> bool {
        let slot = self.rooms.iter().position(|&(known, _)| known == room).unwrap_or_else(|| {
            self.rooms.truncate(ROOMS_REMEMBERED - 1);
            self.rooms.push((room, 0));
            self.rooms.len() - 1
        });
        self.rooms[..=slot].rotate_right(1);
        let before = *self.before.insert(self.rooms[0].1);
        self.rooms[0].1 = before.max(turn.saturating_add(1));
        self.rooms[0].1 > before
    }

    /// Forgets the latest move, which was refused, so that the correct one is not taken for a repeat.
    fn undo(&mut self) {
        if let Some(before) = self.before.take() {
            self.rooms[0].1 = before;
        }
    }

    /// Makes the latest move final. A later error belongs to another request, and must not let the move earn credits
    /// twice.
    fn confirm(&mut self) {
        self.before = None;
    }
}

#[cfg(test)]
mod tests {
    use super::Cost::{BetweenGames, Full};
    use super::*;

    fn a_move(room: u64, turn: u64) -> Cost {
        Cost::Move(RoomId::from_bits(room), turn)
    }

    /// How many rounds of requests pass at one instant with no refusal or pause, out of a thousand.
    fn rounds<const N: usize>(budget: &mut MessageBudget, mistakes: u32, costs: impl Fn(u64) -> [Cost; N]) -> usize {
        let (rate, now) = ("10/s".parse().unwrap(), Timestamp::default());
        let mut passes = |cost| {
            let spent = budget.spend(cost, rate, now);
            budget.note_mistakes(mistakes, rate, now);
            spent.is_ok() && !budget.needs_pause()
        };
        (0..1_000).take_while(|&round| costs(round).into_iter().all(&mut passes)).count()
    }

    #[test]
    fn game_after_game_is_free_even_when_chatter_has_spent_everything() {
        let mut budget = MessageBudget::default();
        assert_eq!(rounds(&mut budget, 0, |_| [Full]), 10);
        assert_eq!(rounds(&mut budget, 0, |_| [BetweenGames]), 0);
        assert_eq!(rounds(&mut budget, 0, |room| [a_move(room, 0), BetweenGames, BetweenGames]), 1_000);
    }

    #[test]
    fn refused_and_repeated_moves_earn_nothing_and_bring_on_pauses_that_later_moves_do_not() {
        for (mistakes, step, passed) in [(1, 1, 51), (0, 0, 52)] {
            let mut budget = MessageBudget::default();
            assert_eq!(rounds(&mut budget, mistakes, |round| [a_move(1, round * step)]), passed);
            assert_eq!(rounds(&mut budget, 0, |_| [BetweenGames]), if mistakes == 0 { 2 } else { 0 });
            assert_eq!(rounds(&mut budget, 0, |round| [a_move(1, round + 1)]), 1_000);
        }
    }

    #[test]
    fn only_a_later_turn_of_its_own_room_advances() {
        let mut turns = TurnsSent::default();
        let mut advance = |(room, turn)| turns.advance(RoomId::from_bits(room), turn);
        assert_eq!([(1, 4), (2, 0), (1, 4), (1, 2), (2, 2)].map(&mut advance), [true, true, false, false, true]);
        assert!((3..100).all(|room| advance((room, 0)) && !advance((1, 4))));
        assert!(advance((1, 999)));
        turns.undo();
        assert_eq!([4, 6].map(|turn| turns.advance(RoomId::from_bits(1), turn)), [false, true]);
        turns.confirm();
        turns.undo();
        assert!(!turns.advance(RoomId::from_bits(1), 6));
        assert_eq!(turns.rooms.len(), ROOMS_REMEMBERED);
    }
}
