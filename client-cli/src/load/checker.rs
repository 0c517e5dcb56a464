//! Checks the server's messages against a bot's own copy of the rules, and against what the players really sent.

use anyhow::{Context, Result, bail, ensure};
use boardwire_games::{Move, Outcome, Position, Reason, Seat, Turn};
use boardwire_protocol::message::{Committed, Moved};
use boardwire_protocol::{Message, State, Status};

use super::game_log::GameLog;

pub(super) struct Checker {
    position: Position,
    /// `None` for a spectator.
    seat: Option<Seat>,
    /// How many turns anyone had heard of when this bot began or last lost its connection.
    announced: u32,
}

impl Checker {
    pub(super) fn new(log: &GameLog, seat: Option<Seat>) -> Checker {
        // A player's first `state` was sent before this, and so may be behind what the opponent has heard.
        let announced = if seat.is_none() { log.announced } else { 0 };
        Checker { position: log.start.clone(), seat, announced }
    }

    pub(super) fn position(&self) -> &Position {
        &self.position
    }

    pub(super) fn expect_state(&mut self, log: &GameLog) {
        self.announced = log.announced;
    }

    /// Plays the message on the position, or says why it cannot be right.
    pub(super) fn check(&mut self, message: &Message, log: &GameLog) -> Result<()> {
        match message {
            Message::State(state) => self.check_state(state, log),
            Message::Moved(moved) => self.check_moved(moved, log),
            Message::Committed(committed) => self.check_committed(committed, log),
            Message::Ended(ended) => self.check_result(&ended.result, log),
            _ => Ok(()),
        }
    }

    fn check_state(&mut self, state: &State, log: &GameLog) -> Result<()> {
        let unheard = state.history.strip_prefix(self.position.history());
        let unheard = unheard.filter(|_| state.history.len() >= self.announced as usize);
        for &moves in unheard.context("a state lacks a move that was announced")? {
            self.play(moves, log)?;
        }
        ensure!(state.turn == self.position.turn(), "a state's turn is {}", state.turn);
        ensure!(state.board == self.position.board(), "a state's board does not follow from its history");
        ensure!(state.seat == self.seat, "a state gives the wrong seat");
        let sent = self.seat.and_then(|seat| log.move_of(seat, state.turn));
        let is_pending_known = state.pending.is_none() || state.pending == sent || log.is_real_time();
        ensure!(is_pending_known, "a state shows a secret move that this bot did not make");
        if state.status == Status::Finished {
            return self.check_result(state.result.as_ref().context("a finished game has no result")?, log);
        }
        let is_secret = self.position.kind().is_simultaneous();
        let is_right = |seat| match (state.to_move.contains(&seat), self.position.awaits(seat)) {
            (false, true) => is_secret && log.may_have_moved(seat, state.turn),
            (listed, awaited) => listed == awaited,
        };
        ensure!(Seat::BOTH.into_iter().all(is_right), "a state awaits {:?}", state.to_move);
        Ok(())
    }

    fn check_moved(&mut self, moved: &Moved, log: &GameLog) -> Result<()> {
        ensure!(moved.turn == self.position.turn(), "turn {} was announced out of order", moved.turn);
        self.play(moved.moves, log)?;
        let is_right = |seat| moved.to_move.contains(&seat) == self.position.awaits(seat);
        ensure!(Seat::BOTH.into_iter().all(is_right), "the turn was passed to {:?}", moved.to_move);
        ensure!(moved.grew == self.position.grew(), "the snakes' growth is wrong");
        ensure!(moved.forbidden == self.position.forbidden(), "the forbidden points are wrong");
        Ok(())
    }

    fn check_committed(&self, &Committed { turn, seat, .. }: &Committed, log: &GameLog) -> Result<()> {
        let is_possible = self.position.kind().is_simultaneous() && turn == self.position.turn();
        ensure!(is_possible && log.may_have_moved(seat, turn), "a choice was announced that nobody made");
        Ok(())
    }

    fn check_result(&self, result: &Outcome, log: &GameLog) -> Result<()> {
        let loser = result.winner.map(Seat::other);
        let is_possible = match (self.position.outcome(), result.reason) {
            (Some(by_the_rules), _) => result == by_the_rules,
            (None, Reason::Line | Reason::BoardFull | Reason::Collision | Reason::Agreed) => false,
            (None, Reason::Resigned) => loser.is_some_and(|seat| log.resigned[seat] || !log.ours[seat]),
            (None, Reason::Timeout) => loser.is_none_or(|seat| self.position.awaits(seat)),
            (None, Reason::Aborted) => loser.is_none(),
            (None, _) => true,
        };
        ensure!(is_possible, "the result is {result:?}, but the rules give {:?}", self.position.outcome());
        Ok(())
    }

    fn play(&mut self, moves: Turn, log: &GameLog) -> Result<()> {
        for seat in Seat::BOTH {
            if let Some(played) = moves[seat].filter(|&played| !self.was_sent(seat, played, log)) {
                bail!("{played} was announced for seat {}, which did not play it", seat.index());
            }
        }
        self.position.play(moves).context("the rules refuse an announced turn")
    }

    fn was_sent(&self, seat: Seat, played: Move, log: &GameLog) -> bool {
        let turn = self.position.turn();
        // In real time a move may count a turn late, and with none the snake goes straight on.
        let carried_over = || {
            let last = self.position.history().last();
            last.is_some_and(|last| [last[seat], log.move_of(seat, turn - 1)].contains(&Some(played)))
        };
        !log.ours[seat] || log.move_of(seat, turn) == Some(played) || log.is_real_time() && carried_over()
    }
}
