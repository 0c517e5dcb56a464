//! What the players of one game sent and when, so that a bot that receives a move can time it and check it.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use boardwire_games::{Move, Reason, Seat};
use boardwire_protocol::RoomId;
use tokio::time::Instant;

use super::followed_game::FollowedGame;
use super::game_end::GameEnd;
use super::stats::{Delay, Stats, is_by_the_rules};

/// A move sent this shortly before an ending that no bot asked for may still have been in flight.
const IN_FLIGHT_WINDOW: Duration = Duration::from_secs(1);

pub(super) type SharedGameLog = Rc<RefCell<GameLog>>;

pub(super) struct GameLog {
    pub room: RoomId,
    pub start: FollowedGame,
    /// Which seats this run's bots hold. The queue may also pair them with players from outside the run.
    pub ours: [bool; 2],
    pub resigned: [bool; 2],
    /// The most turns that any bot has heard of.
    pub announced: u32,
    /// A move was refused or a connection broke, which explains a real-time move that had no effect.
    pub was_disrupted: bool,
    /// As the first bot to follow the game to its end heard it.
    pub finish: Option<GameEnd>,
    think: Duration,
    tick: Option<Duration>,
    first_due: Instant,
    /// When the later of the first moves was sent, which sets off a real-time game.
    set_off: Instant,
    /// In order of turn.
    sent: [Vec<Sent>; 2],
    ending: Option<Ending>,
}

struct Sent {
    turn: u32,
    chosen: Move,
    due: Instant,
    at: Instant,
    is_delivered: bool,
    /// In real time: it counted neither on its tick nor on the next, and no newer move replaced it.
    was_ignored: bool,
}

struct Ending {
    at: Instant,
    /// By the rules or by one of these bots, and so with no move on its way.
    was_orderly: bool,
}

impl GameLog {
    pub(super) fn new(
        room: RoomId,
        start: FollowedGame,
        ours: [bool; 2],
        (think, tick): (Duration, Option<Duration>),
        now: Instant,
    ) -> GameLog {
        GameLog {
            room,
            start,
            ours,
            resigned: [false; 2],
            announced: 0,
            was_disrupted: false,
            finish: None,
            think,
            tick,
            // A random phase keeps games that start together from moving or ticking in step.
            first_due: now + tick.unwrap_or(think).mul_f64(rand::random()),
            set_off: now,
            sent: Default::default(),
            ending: None,
        }
    }

    pub(super) fn is_real_time(&self) -> bool {
        self.tick.is_some()
    }

    pub(super) fn has_ended(&self) -> bool {
        self.ending.is_some()
    }

    /// When `seat` should move, having learnt `now` that it may.
    pub(super) fn due(&self, seat: Seat, turn: u32, now: Instant) -> Instant {
        self.find(seat, turn).map(|sent| sent.due).or(self.scheduled(turn)).unwrap_or(now + self.think)
    }

    /// A schedule that does not wait for the server makes a stall count against every move that it held up.
    fn scheduled(&self, turn: u32) -> Option<Instant> {
        let is_scheduled =
            if self.is_real_time() { turn == 0 } else { !self.think.is_zero() && self.ours == [true; 2] };
        is_scheduled.then(|| self.first_due + self.think * turn)
    }

    /// Notes a move, or that it was sent again.
    pub(super) fn send(&mut self, seat: Seat, turn: u32, chosen: Move, due: Instant, now: Instant) {
        if turn == 0 {
            self.set_off = now;
        }
        if self.sent[seat].last().is_none_or(|last| last.turn < turn) {
            self.sent[seat].push(Sent { turn, chosen, due, at: now, is_delivered: false, was_ignored: false });
        }
    }

    pub(super) fn move_of(&self, seat: Seat, turn: u32) -> Option<Move> {
        self.find(seat, turn).map(|sent| sent.chosen)
    }

    pub(super) fn may_have_moved(&self, seat: Seat, turn: u32) -> bool {
        !self.ours[seat] || self.find(seat, turn).is_some()
    }

    /// Whether the opponent should be about to hear of a move by `seat`.
    pub(super) fn awaits_delivery(&self, seat: Seat) -> bool {
        !self.is_real_time() && self.sent[seat].last().is_some_and(|sent| !sent.is_delivered)
    }

    /// When a real-time game should step. It is counted from the start, so that lateness cannot shift it.
    pub(super) fn tick_due(&self, turn: u32) -> Option<Instant> {
        let tick = self.tick.filter(|_| self.sent.iter().all(|sent| !sent.is_empty()))?;
        Some(self.set_off + tick * (turn + 1))
    }

    /// When a server with no delay would have announced `turn`.
    pub(super) fn turn_due(&self, turn: u32) -> Option<Instant> {
        let dues = Seat::BOTH.into_iter().filter_map(|seat| Some(self.find(seat, turn)?.due));
        if self.is_real_time() { self.tick_due(turn) } else { dues.max() }
    }

    /// The opponent has heard of the move. Only the first time counts.
    pub(super) fn deliver(&mut self, seat: Seat, turn: u32, stats: &mut Stats, now: Instant) {
        let tick_due = self.tick_due(turn);
        if let Some(sent) = self.sent[seat].iter_mut().rfind(|sent| sent.turn <= turn)
            && sent.turn == turn
            && !std::mem::replace(&mut sent.is_delivered, true)
        {
            stats.delivered(tick_due.unwrap_or(sent.due), now);
        }
    }

    /// A tick went ahead with `played`, which is not the move that `seat` sent for it.
    pub(super) fn miss(&mut self, seat: Seat, turn: u32, played: Option<Move>) {
        if let Some(before) = self.sent[seat].iter_mut().rfind(|sent| sent.turn + 1 == turn) {
            before.was_ignored = played != Some(before.chosen);
        }
    }

    /// A bot has heard the result. Only the first counts.
    pub(super) fn end(&mut self, reason: Reason, stats: &mut Stats, now: Instant) {
        if self.has_ended() {
            return;
        }
        let by_resigning = self.resigned.contains(&true) && matches!(reason, Reason::Resigned | Reason::Aborted);
        let was_orderly = is_by_the_rules(reason) || by_resigning;
        self.ending = Some(Ending { at: now, was_orderly });
        stats.ended(reason, was_orderly || reason == Reason::Resigned);
    }

    /// Accounts for whatever never arrived, once no player is listening any more.
    pub(super) fn close(&self, stats: &mut Stats, now: Instant) {
        if !self.has_ended() {
            stats.unfinished(self.room);
        }
        let until = self.ending.as_ref().map_or(now, |ending| ending.at);
        self.time_the_backlog(stats, until);
        for sent in self.sent.iter().flatten().filter(|sent| !sent.is_delivered) {
            let may_have_crossed = until < sent.at + IN_FLIGHT_WINDOW;
            // An outage may swallow a move that no one was told of. The game still has to reach an end.
            let is_excused = self.has_ended() && stats.was_disrupted_since(sent.at);
            let is_lost = if self.is_real_time() {
                stats.missed_ticks += u64::from(sent.turn < self.announced);
                sent.was_ignored && !self.was_disrupted && !may_have_crossed
            } else {
                self.ending.as_ref().is_none_or(|ending| ending.was_orderly || !may_have_crossed)
            };
            if is_lost && !is_excused {
                stats.time(Delay::Move, sent.due, now);
                stats.lost_move(format_args!("room {}, turn {}: {} never arrived", self.room, sent.turn, sent.chosen));
            }
        }
    }

    /// Times the turns that fell due but, with the server behind, were never reached before the game or the run ended.
    fn time_the_backlog(&self, stats: &mut Stats, ended: Instant) {
        let until = stats.window_closed().map_or(ended, |closed| closed.min(ended));
        if self.is_real_time() {
            for due in (self.announced..).map_while(|turn| self.tick_due(turn).filter(|&due| due < until)) {
                stats.time(Delay::Tick, due, until);
                stats.time(Delay::Move, due, until);
            }
        } else {
            let first_unsent = self.sent.iter().filter_map(|sent| Some(sent.last()?.turn + 1)).max().unwrap_or(0);
            for due in (first_unsent..).map_while(|turn| self.scheduled(turn).filter(|&due| due < until)) {
                stats.time(Delay::Move, due, until);
            }
        }
    }

    fn find(&self, seat: Seat, turn: u32) -> Option<&Sent> {
        self.sent[seat].iter().rfind(|sent| sent.turn <= turn).filter(|sent| sent.turn == turn)
    }
}
