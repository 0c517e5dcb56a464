//! Taking moves back: who may ask, how far it goes, and what becomes of the clocks.

use boardwire_games::{Clock, IllegalMove, Move, Seat};
use boardwire_protocol::{Error, ErrorCode, Offer};

use super::Room;
use super::event::{Event, Fact};
use crate::support::errors::not_allowed;
use crate::support::time::Timestamp;

/// Bounds a game's length, and how often a game file is replayed for it.
const MOST_TAKEBACKS: u32 = 50;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Takebacks {
    count: u32,
    /// Each move that was taken back, with its turn.
    undone: Vec<(u64, Move)>,
}

impl Takebacks {
    /// For a finished game, which takes no more moves and so needs only the count.
    pub(super) fn counted(count: u32) -> Option<Box<Takebacks>> {
        (count > 0).then(|| Box::new(Takebacks { count, undone: Vec::new() }))
    }
}

impl Room {
    /// How many there have been.
    pub(crate) fn takebacks(&self) -> u32 {
        self.takebacks.as_ref().map_or(0, |takebacks| takebacks.count)
    }

    pub(super) fn check_allows_takebacks(&self) -> Result<(), &'static str> {
        let game = self.position.kind();
        if self.settings.rated || self.settings.tournament().is_some() {
            Err("a rated or tournament game has no takebacks")
        } else if game.is_simultaneous() || game.has_secrets() {
            Err("a game with secret moves has no takebacks")
        } else {
            Ok(())
        }
    }

    /// Asks to take the seat's last move back, or grants the other seat's request. `seen` is the count of takebacks
    /// that the player knew of.
    pub(super) fn offer_takeback(&self, seat: Seat, seen: Option<u32>, now: Timestamp) -> Result<Vec<Event>, Error> {
        self.check_allows_takebacks().map_err(not_allowed)?;
        if seen.is_some_and(|seen| seen != self.takebacks()) || self.has_offered(seat, Offer::Takeback) {
            return Ok(Vec::new());
        }
        self.require_play()?;
        if self.position.outcome().is_some() {
            return Err(IllegalMove::GameOver.into());
        }
        if self.has_offered(seat.other(), Offer::Takeback) {
            return Ok(vec![self.takeback_for(seat.other(), now)?.into()]);
        }
        let takeback = self.takeback_for(seat, now)?;
        if self.built_in_level(seat.other()).is_some() {
            return Ok(vec![takeback.into()]);
        }
        self.make_offer(seat, Offer::Takeback)
    }

    fn takeback_for(&self, asker: Seat, now: Timestamp) -> Result<Fact, Error> {
        if self.takebacks() >= MOST_TAKEBACKS {
            return Err(not_allowed(format!("a game may have {MOST_TAKEBACKS} takebacks")));
        }
        let turns = self.turns().enumerate().skip(self.opening_turns());
        let last_move = turns.filter(|(_, moves)| moves[asker].is_some()).last();
        let (turn, _) = last_move.ok_or_else(|| not_allowed("you have no move to take back"))?;
        if self.turns().skip(turn).any(|moves| moves.iter().all(Option::is_some)) {
            return Err(not_allowed("a turn in which both seats chose at once cannot be taken back"));
        }
        // Asking does not stop the asker's clock, but the time taken to answer is given back.
        // A built-in bot is not asked, and is charged only for moves that it completes.
        let asked_at = self.offers.find(asker, Offer::Takeback).map_or(self.clocks.turn_began, |offer| offer.made_at);
        let left_ms = |seat| self.remaining(if seat == asker { now } else { asked_at })[seat];
        let clocks = Seat::BOTH.map(|seat| self.without_increments(seat, left_ms(seat), turn));
        Ok(Fact::TookBack { turn: turn as u32, clocks })
    }

    /// Takes away what the seat has earned from `turn` on. It keeps the least that a turn can begin with, so that no
    /// flag falls at once, and never has more than it had when that turn first began.
    fn without_increments(&self, seat: Seat, left_ms: u32, turn: usize) -> u32 {
        let Clock::Increment { initial_ms, increment_ms } = self.settings.clock else {
            return self.clocks.banked[seat];
        };
        let moves = self.turns().skip(turn).filter(|moves| moves[seat].is_some()).count() as u32;
        // A first move is off the clock.
        let increments = moves.saturating_sub(u32::from(!self.has_moved_before(seat, turn)));
        left_ms.saturating_sub(increments.saturating_mul(increment_ms)).max(increment_ms.min(initial_ms))
    }

    /// Under an opening rule, both players are on the clock from the first step.
    fn has_moved_before(&self, seat: Seat, turn: usize) -> bool {
        let mut earlier = self.turns().take(turn).skip(self.opening_turns());
        self.position.opening_rule().is_some() || earlier.any(|moves| moves[seat].is_some())
    }

    /// Refuses a move that was chosen before a takeback. Where the client does not say what it had `seen`, only the
    /// very move that was taken back can be told from a new one.
    pub(super) fn check_is_not_stale(&self, turn: u64, chosen: Move, seen: Option<u32>) -> Result<(), Error> {
        let count = self.takebacks();
        let complaint = match seen {
            Some(seen) if seen != count => format!("the game's count of takebacks is {count}, not {seen}"),
            None if self.takebacks.as_ref().is_some_and(|it| it.undone.contains(&(turn, chosen))) => {
                format!("that move was taken back; to play it again, send it with \"takebacks\":{count}")
            }
            _ => return Ok(()),
        };
        Err(Error::new(ErrorCode::WrongTurn, complaint))
    }

    /// All that a takeback changes but the position, which must still have the turns that go.
    pub(super) fn note_takeback(&mut self, turn: u32, clocks: [u32; 2], now: Timestamp) {
        let mut takebacks = self.takebacks.take().unwrap_or_default();
        takebacks.count += 1;
        for (turn, moves) in (0..).zip(self.turns()).skip(turn as usize) {
            takebacks.undone.extend(moves.into_iter().flatten().map(|chosen| (turn, chosen)));
        }
        self.takebacks = Some(takebacks);
        self.moved = Seat::BOTH.map(|seat| self.has_moved_before(seat, turn as usize));
        self.pending = [None; 2];
        self.offers.note_takeback();
        self.clocks.next_turn(clocks, now);
    }
}
