//! Referees a local game, and shows it as a server would show a room.

use std::future::pending;

use anyhow::Result;
use boardwire_client::Room;
use boardwire_games::{Clock, Level, Move, Outcome, Position, Reason, Seat, Turn};
use boardwire_protocol::{Offer, Player, RoomId, State, Status};
use futures::future::OptionFuture;
use tokio::time::{Instant, sleep_until};

use super::clocks::Clocks;
use crate::args::Setup;
use crate::engine::Engine;
use crate::game_loop::{Action, Backend};
use crate::view::{Game, Notification, View};

pub(crate) struct LocalBackend {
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
}

impl Round {
    fn new(setup: &Setup) -> Result<Round> {
        let position = Position::new(setup.game, setup.game.layout(setup.size, rand::random())?)?;
        let clocks = Clocks::new(setup.clock.unwrap_or(setup.game.default_clock()));
        Ok(Round { id: RoomId::from_bits(rand::random()), position, chosen: [None; 2], clocks, result: None })
    }

    fn awaits(&self, seat: Seat) -> bool {
        self.result.is_none() && self.position.awaits(seat) && self.chosen[seat].is_none()
    }

    fn end(&mut self, result: Option<Outcome>) {
        self.result = self.result.take().or(result);
        Seat::BOTH.into_iter().for_each(|seat| self.clocks.stop(seat, Instant::now()));
    }
}

impl LocalBackend {
    pub(super) fn new(setup: Setup, players: [Player; 2], bot: Option<Level>) -> Result<LocalBackend> {
        Ok(LocalBackend {
            round: Round::new(&setup)?,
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
        self.round.chosen[seat] = Some(chosen);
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
        let has_moved = |seat: Seat| round.position.history().iter().any(|turn| turn[seat].is_some());
        if let Some(outcome) = round.position.outcome().cloned() {
            round.end(Some(outcome));
        } else if self.setup.clock.is_some() && Seat::BOTH.into_iter().all(has_moved) {
            Seat::BOTH
                .into_iter()
                .filter(|&seat| round.position.awaits(seat))
                .for_each(|seat| round.clocks.start(seat, now));
        }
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

    fn room(&self) -> Room {
        let Round { id, position, clocks, result, .. } = &self.round;
        let clock = self.setup.clock.unwrap_or(self.setup.game.default_clock());
        let status = if result.is_some() { Status::Finished } else { Status::Playing };
        let mut state = State::new(*id, self.setup.game.id().into(), clock, status, position.board());
        state.players = self.players.clone().map(Some);
        (state.turn, state.history) = (position.turn(), position.history().into());
        state.to_move = Seat::BOTH.into_iter().filter(|&seat| self.round.awaits(seat) || self.is_ticking()).collect();
        state.clocks = Seat::BOTH.map(|seat| clocks.left_ms(seat, Instant::now()));
        (state.running, state.connected, state.result) = (clocks.deadline().is_some(), [true; 2], result.clone());
        state.into()
    }
}

impl Backend for LocalBackend {
    fn view(&self) -> Result<View> {
        let mine = self.players.each_ref().map(|player| !player.bot);
        let chosen = Seat::BOTH.map(|seat| self.round.chosen[seat].filter(|_| mine[seat]));
        Ok(View::Game(Box::new(Game { mine, chosen, timed: self.setup.clock.is_some(), ..Game::new(self.room())? })))
    }

    fn take_notifications(&mut self) -> Vec<Notification> {
        std::mem::take(&mut self.notifications)
    }

    async fn changed(&mut self) -> Result<()> {
        let room = self.room();
        let deadline = self.round.clocks.deadline();
        let runner = Seat::BOTH.into_iter().find(|&seat| self.players[seat].bot && self.round.awaits(seat));
        let pending_move = self.engine.as_mut().zip(runner).map(|(engine, seat)| engine.choose(&room, seat));
        let (pending_move, alarm) = (OptionFuture::from(pending_move), OptionFuture::from(deadline.map(sleep_until)));
        tokio::select! {
            Some((chosen, seat)) = async { pending_move.await.zip(runner) } => self.choose(seat, chosen?),
            Some(deadline) = async { alarm.await.and(deadline) } => self.run_out_of_time(deadline),
            else => pending().await,
        }
    }

    fn act(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Move(seat, chosen) => self.choose(seat, chosen)?,
            Action::Resign(seat) => self.round.end(Some(Outcome::new(Some(seat.other()), Reason::Resigned))),
            Action::Offer(Offer::Draw) if self.engine.is_some() => {
                self.notifications.push(Notification::Notice("No draw: the computer plays on.".into()));
            }
            // Both players are here to see it typed.
            Action::Offer(Offer::Draw) => self.round.end(Some(Outcome::new(None, Reason::Agreed))),
            Action::Offer(_) | Action::NextOpponent => {
                self.players.reverse();
                self.round = Round::new(&self.setup)?;
            }
            Action::Decline(_) | Action::Say(_) | Action::GoTo(_) => {}
        }
        Ok(())
    }

    async fn leave(&mut self) {}
}
