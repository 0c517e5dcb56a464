//! Checks the server's messages against what the players really sent, and in a built-in game against its rules.

use anyhow::{Context, Result, bail, ensure};
use boardwire_games::{Move, Outcome, Position, Reason, Seat, Turn};
use boardwire_protocol::message::{Committed, Moved};
use boardwire_protocol::{Message, State, Status};

use super::followed_game::FollowedGame;
use super::game_log::GameLog;
use super::stats::is_by_the_rules;

pub(super) struct Checker {
    game: FollowedGame,
    /// `None` for a spectator.
    seat: Option<Seat>,
    /// How many turns anyone had heard of when this bot began or last lost its connection.
    announced: u32,
}

impl Checker {
    pub(super) fn new(log: &GameLog, seat: Option<Seat>) -> Checker {
        // A player's first `state` was sent before this, and so may be behind what the opponent has heard.
        let announced = if seat.is_none() { log.announced } else { 0 };
        Checker { game: log.start.clone(), seat, announced }
    }

    pub(super) fn game(&self) -> &FollowedGame {
        &self.game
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
        let is_same = |(told, known): (&Turn, Turn)| {
            Seat::BOTH.into_iter().all(|seat| self.game.hides(seat, self.seat) || told[seat] == known[seat])
        };
        let has_all = state.history.len() >= self.announced.max(self.game.turn()) as usize;
        ensure!(
            has_all && state.history.iter().zip(self.game.turns()).all(is_same),
            "a state lacks a move that was announced"
        );
        for &moves in &state.history[self.game.turn() as usize..] {
            self.play(moves, log)?;
        }
        ensure!(state.turn == self.game.turn(), "a state's turn is {}", state.turn);
        let is_board_right = self.position().is_none_or(|position| state.board == position.board());
        ensure!(is_board_right, "a state's board does not follow from its history");
        ensure!(state.seat == self.seat, "a state gives the wrong seat");
        let sent = self.seat.and_then(|seat| log.move_of(seat, state.turn));
        let is_pending_known = state.pending.is_none() || state.pending == sent || log.is_real_time();
        ensure!(is_pending_known, "a state shows a secret move that this bot did not make");
        if state.status == Status::Finished {
            // Nothing says any more whom a game file awaited.
            if let FollowedGame::File(game) = &mut self.game {
                game.to_move = None;
            }
            return self.check_result(state.result.as_ref().context("a finished game has no result")?, log);
        }
        let Some(position) = self.position() else { return self.note_turn(&state.to_move, &state.legal_moves) };
        let is_secret = position.kind().is_simultaneous();
        let is_right = |seat| match (state.to_move.contains(&seat), position.awaits(seat)) {
            (false, true) => is_secret && log.may_have_moved(seat, state.turn),
            (listed, awaited) => listed == awaited,
        };
        ensure!(Seat::BOTH.into_iter().all(is_right), "a state awaits {:?}", state.to_move);
        Ok(())
    }

    fn check_moved(&mut self, moved: &Moved, log: &GameLog) -> Result<()> {
        ensure!(moved.turn == self.game.turn(), "turn {} was announced out of order", moved.turn);
        self.play(moved.moves, log)?;
        let Some(position) = self.position() else { return self.note_turn(&moved.to_move, &moved.legal_moves) };
        let is_right = |seat| moved.to_move.contains(&seat) == position.awaits(seat);
        ensure!(Seat::BOTH.into_iter().all(is_right), "the turn was passed to {:?}", moved.to_move);
        ensure!(moved.grew == position.grew(), "the snakes' growth is wrong");
        ensure!(moved.forbidden == position.forbidden(), "the forbidden points are wrong");
        Ok(())
    }

    /// In a game file, takes the server's word for whose turn it is and what may be played.
    fn note_turn(&mut self, to_move: &[Seat], legal_moves: &Option<Vec<Move>>) -> Result<()> {
        let legal_moves = legal_moves.clone().context("a game file's turn came without `legal_moves`")?;
        let is_awaited = self.seat.is_some_and(|seat| to_move.contains(&seat));
        ensure!(
            is_awaited != legal_moves.is_empty(),
            "{} legal moves came with a turn for {to_move:?}",
            legal_moves.len()
        );
        if let FollowedGame::File(game) = &mut self.game {
            (game.to_move, game.legal_moves) = (Some(to_move.into()), legal_moves);
        }
        Ok(())
    }

    fn check_committed(&self, &Committed { turn, seat, .. }: &Committed, log: &GameLog) -> Result<()> {
        let is_possible = self.position().is_none_or(|position| position.kind().is_simultaneous());
        let is_possible = is_possible && turn == self.game.turn();
        ensure!(is_possible && log.may_have_moved(seat, turn), "a choice was announced that nobody made");
        Ok(())
    }

    fn check_result(&self, result: &Outcome, log: &GameLog) -> Result<()> {
        let (loser, outcome) = (result.winner.map(Seat::other), self.position().and_then(Position::outcome));
        let is_possible = match (outcome, result.reason, &self.game) {
            (Some(by_the_rules), ..) => result == by_the_rules,
            (_, Reason::Rules, FollowedGame::File(game)) => game.to_move.as_ref().is_none_or(Vec::is_empty),
            (_, Reason::Timeout, FollowedGame::File(game)) if game.to_move.is_none() => true,
            (_, reason, _) if is_by_the_rules(reason) || reason == Reason::Agreed => false,
            (_, Reason::Resigned, _) => loser.is_some_and(|seat| log.resigned[seat] || !log.ours[seat]),
            (_, Reason::Timeout, _) => loser.is_none_or(|seat| self.game.awaits(seat)),
            (_, Reason::Aborted, _) => loser.is_none(),
            _ => true,
        };
        ensure!(is_possible, "the result is {result:?}, but the rules give {outcome:?}");
        Ok(())
    }

    fn play(&mut self, mut moves: Turn, log: &GameLog) -> Result<()> {
        for seat in Seat::BOTH {
            let Some(told) = moves[seat] else { continue };
            if self.game.hides(seat, self.seat) {
                moves[seat] = log.move_of(seat, self.game.turn()).or(moves[seat]);
            }
            if moves[seat].is_some_and(|played| !self.was_sent(seat, played, log)) {
                bail!("{told} was announced for seat {}, which did not play it", seat.index());
            }
        }
        self.game.play(moves)
    }

    fn was_sent(&self, seat: Seat, played: Move, log: &GameLog) -> bool {
        let turn = self.game.turn();
        // In real time a move may count a turn late, and with none the snake goes straight on.
        let carried_over = || {
            let last = self.position().and_then(Position::last_turn);
            last.is_some_and(|last| [last[seat], log.move_of(seat, turn - 1)].contains(&Some(played)))
        };
        !log.ours[seat] || log.move_of(seat, turn) == Some(played) || log.is_real_time() && carried_over()
    }

    fn position(&self) -> Option<&Position> {
        if let FollowedGame::BuiltIn(position) = &self.game { Some(position) } else { None }
    }
}
