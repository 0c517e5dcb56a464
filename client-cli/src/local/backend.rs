//! Referees a local game, and shows it as a server would show a room.

use std::future::pending;

use anyhow::{Context, Result};
use boardwire_client::Room;
use boardwire_games::opening::Choice;
use boardwire_games::{Cell, Clock, Family, GameKind, Level, Move, Outcome, Position, Reason, Seat, Turn};
use boardwire_protocol::{Cause, Offer, Player, RoomId, State, Status};
use futures::future::OptionFuture;
use tokio::time::{Instant, sleep_until};

use super::clocks::Clocks;
use crate::args::Setup;
use crate::engine::Engine;
use crate::game_loop::{Action, Backend};
use crate::view::{Game, Notification, View};

pub(crate) struct LocalBackend {
    game: GameKind,
    setup: Setup,
    players: [Player; 2],
    engine: Option<Engine>,
    round: Round,
    notifications: Vec<Notification>,
}

/// One game of the several that the same players may play.
struct Round {
    id: RoomId,
    position: Position,
    chosen: Turn,
    clocks: Clocks,
    result: Option<Outcome>,
    takebacks: u32,
    /// Of two people, the one who last moved or uncovered their view.
    at_keyboard: Option<Seat>,
}

impl Round {
    fn new(game: GameKind, setup: &Setup) -> Result<Round> {
        let mut position = Position::new(game, game.layout(setup.size, rand::random())?)?;
        if let Some(rule) = setup.opening_rule {
            position = position.with_opening_rule(rule)?;
        }
        Ok(Round {
            id: RoomId::from_bits(rand::random()),
            chosen: [None; 2],
            clocks: Clocks::new(setup.clock.unwrap_or(game.default_clock())),
            // A game file's `setup` can end the game.
            result: position.outcome().cloned(),
            takebacks: 0,
            at_keyboard: None,
            position,
        })
    }

    fn awaits(&self, seat: Seat) -> bool {
        self.result.is_none() && self.position.awaits(seat) && self.chosen[seat].is_none()
    }

    fn end(&mut self, result: Option<Outcome>) {
        self.result = self.result.take().or(result);
        self.stop_clocks(Instant::now());
    }

    fn stop_clocks(&mut self, now: Instant) {
        Seat::BOTH.into_iter().for_each(|seat| self.clocks.stop(seat, now));
    }

    /// Whether `seat`'s player has moved or taken a step. An opening's stones say nothing of who placed them.
    fn has_acted(&self, seat: Seat) -> bool {
        match self.position.opening_rule() {
            Some(_) => self.position.opening_steps().iter().any(|step| step.seat == seat),
            None => self.position.history().iter().any(|turn| turn[seat].is_some()),
        }
    }
}

impl LocalBackend {
    pub(super) fn new(game: GameKind, setup: Setup, players: [Player; 2], bot: Option<Level>) -> Result<LocalBackend> {
        Ok(LocalBackend {
            round: Round::new(game, &setup)?,
            game,
            setup,
            players,
            engine: bot.map(Engine::new),
            notifications: Vec::new(),
        })
    }

    fn is_ticking(&self) -> bool {
        self.setup.clock.is_some_and(Clock::is_real_time) && self.round.clocks.deadline().is_some()
    }

    fn choose(&mut self, seat: Seat, chosen: Move) -> Result<()> {
        (self.round.chosen[seat], self.round.at_keyboard) = (Some(chosen), Some(seat));
        if self.is_ticking() {
            return Ok(());
        }
        let now = Instant::now();
        self.round.clocks.finish_move(seat, now);
        if Seat::BOTH.into_iter().any(|seat| self.round.awaits(seat)) { Ok(()) } else { self.play_turn(now) }
    }

    fn play_turn(&mut self, now: Instant) -> Result<()> {
        let round = &mut self.round;
        round.position.play(std::mem::take(&mut round.chosen))?;
        match round.position.outcome().cloned() {
            Some(outcome) => round.end(Some(outcome)),
            None => self.start_clocks(now),
        }
        Ok(())
    }

    fn start_clocks(&mut self, now: Instant) {
        let round = &mut self.round;
        if self.setup.clock.is_some() && Seat::BOTH.into_iter().all(|seat| round.has_acted(seat)) {
            let awaited = Seat::BOTH.into_iter().filter(|&seat| round.position.awaits(seat));
            awaited.for_each(|seat| round.clocks.start(seat, now));
        }
    }

    fn take_step(&mut self, choice: Choice, cells: &[Cell]) -> Result<()> {
        let (round, now) = (&mut self.round, Instant::now());
        let seat = Seat::BOTH.into_iter().find(|&seat| round.awaits(seat)).context("no step is awaited")?;
        let exchanges_seats = round.position.exchanges_seats(choice);
        round.position.play_step(choice, cells)?;
        round.clocks.finish_move(seat, now);
        if exchanges_seats {
            round.clocks.exchange_seats();
            self.players.reverse();
        }
        self.start_clocks(now);
        Ok(())
    }

    /// Takes back the last move that a person made, and the computer's reply. The time that they took stays spent.
    fn take_back(&mut self) -> Result<()> {
        let (round, now) = (&mut self.round, Instant::now());
        let is_by_a_person =
            |turn: &Turn| Seat::BOTH.into_iter().any(|seat| turn[seat].is_some() && !self.players[seat].bot);
        let turn = round.position.history().iter().rposition(is_by_a_person);
        round.position =
            turn.and_then(|turn| round.position.rewound(turn as u32)).context("no move can be taken back")?;
        round.takebacks += 1;
        round.stop_clocks(now);
        self.start_clocks(now);
        Ok(())
    }

    fn run_out_of_time(&mut self, deadline: Instant) -> Result<()> {
        if self.is_ticking() {
            let straight_on = self.round.position.history().last().copied().unwrap_or_default();
            self.round.chosen = Seat::BOTH.map(|seat| self.round.chosen[seat].or(straight_on[seat]));
            // Counting from the deadline and not from now keeps the ticks from drifting.
            return self.play_turn(deadline);
        }
        let flagged = Seat::BOTH.map(|seat| self.round.clocks.flag_time(seat) == Some(deadline));
        self.round.end(Outcome::from_losses(flagged, Reason::Timeout));
        Ok(())
    }

    /// Whose view of a game file to show, and whether an awaited seat's is being held back. Two people take turns to
    /// look, and when one could see the other's secret, a spectator's view is shown until the keyboard has changed hands.
    fn viewer(&self) -> (Option<Seat>, bool) {
        let round = &self.round;
        if self.game.family() != Family::File {
            return (None, false);
        } else if self.engine.is_some() {
            return (Seat::BOTH.into_iter().find(|&seat| !self.players[seat].bot), false);
        }
        let awaited = Seat::BOTH.into_iter().find(|&seat| round.awaits(seat));
        let is_secret = self.game.has_secrets() || Seat::BOTH.into_iter().all(|seat| round.position.awaits(seat));
        let is_covered = is_secret && awaited.is_some() && awaited != round.at_keyboard;
        (awaited.filter(|_| !is_covered), is_covered)
    }

    fn room(&self) -> Room {
        let Round { id, position, clocks, result, .. } = &self.round;
        let clock = self.setup.clock.unwrap_or(self.game.default_clock());
        let status = if result.is_some() { Status::Finished } else { Status::Playing };
        let mut state = State::new(*id, self.game.id().into(), clock, status, position.board());
        state.players = self.players.clone().map(Some);
        (state.turn, state.history) = (position.turn(), position.history().into());
        state.to_move = Seat::BOTH.into_iter().filter(|&seat| self.round.awaits(seat) || self.is_ticking()).collect();
        state.clocks = Seat::BOTH.map(|seat| clocks.left_ms(seat, Instant::now()));
        (state.running, state.connected, state.result) = (clocks.deadline().is_some(), [true; 2], result.clone());
        state.opening_rule = position.opening_rule();
        state.opening_steps = state.opening_rule.map(|_| position.opening_steps().into());
        state.opening_options = position.is_in_opening().then(|| position.step_options());
        let has_takebacks = self.game.family() != Family::File && !self.game.is_simultaneous();
        state.takebacks = has_takebacks.then_some(self.round.takebacks);
        if self.game.family() == Family::File {
            let (viewer, _) = self.viewer();
            if result.is_none() {
                state.history = position.turns_seen_by(viewer).collect();
            }
            (state.view, state.picture) = (position.view(viewer).cloned(), position.picture(viewer).cloned());
            state.legal_moves = Some(viewer.map(|seat| position.legal_moves(seat)).unwrap_or_default());
            state.forfeit_cause = position.fault().map(ToString::to_string);
            state.forfeit_code = position.fault().map(|_| Cause::GameFault);
        }
        state.into()
    }
}

impl Backend for LocalBackend {
    fn view(&self) -> Result<View> {
        let mine = self.players.each_ref().map(|player| !player.bot);
        let chosen = Seat::BOTH.map(|seat| self.round.chosen[seat].filter(|_| mine[seat]));
        let ((viewer, is_covered), game) = (self.viewer(), Game::new(self.room())?.described(Some(&self.game.into())));
        Ok(View::Game(Box::new(Game { mine, chosen, timed: self.setup.clock.is_some(), viewer, is_covered, ..game })))
    }

    fn take_notifications(&mut self) -> Vec<Notification> {
        std::mem::take(&mut self.notifications)
    }

    async fn changed(&mut self) -> Result<()> {
        let room = self.room();
        let deadline = self.round.clocks.deadline();
        let runner = Seat::BOTH.into_iter().find(|&seat| self.players[seat].bot && self.round.awaits(seat));
        let pending_move =
            self.engine.as_mut().zip(runner).map(|(engine, seat)| engine.choose(&room, &self.round.position, seat));
        let (pending_move, alarm) = (OptionFuture::from(pending_move), OptionFuture::from(deadline.map(sleep_until)));
        tokio::select! {
            Some(chosen) = pending_move => self.act(chosen?),
            Some(deadline) = async { alarm.await.and(deadline) } => self.run_out_of_time(deadline),
            else => pending().await,
        }
    }

    fn act(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Move(seat, chosen) => self.choose(seat, chosen)?,
            Action::Step(choice, cells) => self.take_step(choice, &cells)?,
            Action::Offer(Offer::Takeback) => self.take_back()?,
            Action::Resign(seat) => self.round.end(Some(Outcome::new(Some(seat.other()), Reason::Resigned))),
            Action::Offer(Offer::Draw) if self.engine.is_some() => {
                self.notifications.push(Notification::Notice("No draw: the computer plays on.".into()));
            }
            // Both players are here to see it typed.
            Action::Offer(Offer::Draw) => self.round.end(Some(Outcome::new(None, Reason::Agreed))),
            Action::Offer(_) | Action::NextOpponent => {
                // Whoever did not open this game opens the next.
                if self.round.position.opener() == Seat::First {
                    self.players.reverse();
                }
                self.round = Round::new(self.game, &self.setup)?;
            }
            Action::Uncover => self.round.at_keyboard = Seat::BOTH.into_iter().find(|&seat| self.round.awaits(seat)),
            _ => {}
        }
        Ok(())
    }

    async fn leave(&mut self) {}
}
