//! Plays one game, and keeps the players' time.

use std::time::Duration;

use anyhow::{Result, bail};
use boardwire_games::{Outcome, Position, Seat};
use futures::future::join_all;
use tokio::time::{Instant, timeout};

use super::entrant::Entrant;
use super::move_times::MoveTimes;
use super::schedule::Pairing;
use super::timekeeper::Timekeeper;
use crate::game_file::moves_that_lead_there;
use crate::player::{Answer, Cause, Fault, Player, Question, Situation};

/// Added to the time for getting ready, and to each player's first move and any steps before it.
const START_UP: Duration = Duration::from_secs(5);

pub(super) struct Played {
    pub pairing: Pairing,
    pub position: Position,
    pub result: Outcome,
    /// With the side at fault.
    pub faults: Vec<(usize, Fault)>,
    /// What sandboxed bots printed, after the side and the turn.
    pub printed: Vec<(usize, u32, String)>,
    /// By seat: whether Boardwire's engine took an opening rule's steps for the player.
    pub delegated: [bool; 2],
    /// By seat.
    pub times: [MoveTimes; 2],
}

struct TimedPlayer {
    player: Box<dyn Player>,
    timekeeper: Timekeeper,
    reads_clock: bool,
    margin: Duration,
    seed: u64,
    times: MoveTimes,
    has_delegated: bool,
}

/// Fails only if a player cannot be started, or a game file has a fault.
pub(super) async fn play(mut pairing: Pairing, entrants: &[Entrant], margin: Duration) -> Result<Played> {
    let connect_and_play = |seat: Seat| -> Result<TimedPlayer> {
        let entrant = &entrants[pairing.sides[seat]];
        Ok(TimedPlayer {
            player: entrant.player_spec.start(pairing.seeds[seat])?,
            timekeeper: Timekeeper::new(entrant.move_time, entrant.clock),
            reads_clock: entrant.reads_clock(),
            margin,
            seed: pairing.seeds[seat],
            times: MoveTimes::default(),
            has_delegated: false,
        })
    };
    let mut seats = [connect_and_play(Seat::First)?, connect_and_play(Seat::Second)?];
    let mut position = pairing.start.clone();
    let (mut faults, mut printed) = (Vec::new(), Vec::new());
    let mut turn = [None; 2];
    let result = loop {
        if let Some(fault) = position.fault() {
            // A position does not keep the turn that failed.
            let turns: Vec<_> = position.turns().chain(Some(turn).filter(|&turn| turn != [None; 2])).collect();
            bail!("in game {}, {fault}\n{}", pairing.number, moves_that_lead_there(&turns));
        }
        if let Some(outcome) = position.outcome() {
            break outcome.clone();
        }
        turn = [None; 2];
        let mut step = None;
        for seat in Seat::BOTH.into_iter().filter(|&seat| position.awaits(seat)) {
            match seats[seat].ask(&position, seat).await {
                Ok(Answer::Move(chosen)) => turn[seat] = Some(chosen),
                Ok(Answer::Step { choice, cells, .. }) => step = Some((choice, cells)),
                Err(cause) => {
                    let fault = Fault { turn: position.turn(), cause, log: seats[seat].player.take_log() };
                    faults.push((pairing.sides[seat], fault));
                }
            }
            let log = Some(seats[seat].player.take_printed()).filter(|log| !log.is_empty());
            printed.extend(log.map(|log| (pairing.sides[seat], position.turn(), log)));
        }
        if let Some((choice, cells)) = step {
            if position.exchanges_seats(choice) {
                seats.reverse();
                pairing.sides.reverse();
            }
            position.play_step(choice, &cells)?;
            continue;
        }
        let failed = Seat::BOTH.map(|seat| position.awaits(seat) && turn[seat].is_none());
        match faults.first().and_then(|(_, fault)| Outcome::from_losses(failed, fault.cause.reason())) {
            Some(outcome) => break outcome,
            None => position.play(turn)?,
        }
    };
    join_all(seats.iter_mut().map(|seated| seated.player.shut_down())).await;
    let delegated = seats.each_ref().map(|seated| seated.has_delegated);
    Ok(Played { pairing, position, result, faults, printed, delegated, times: seats.map(|seated| seated.times) })
}

impl TimedPlayer {
    async fn ask(&mut self, position: &Position, seat: Seat) -> Result<Answer, Cause> {
        // The sandbox counts only CPU time, so that a busy machine costs its bots nothing.
        let is_metered = self.player.metered_time().is_some();
        let margin = if is_metered { Duration::MAX } else { self.margin };
        timeout(START_UP.saturating_add(margin), self.player.get_ready(Some(position)))
            .await
            .or(Err(Cause::Late))??;
        let question = Question {
            situation: Situation::Position(position.clone()),
            seat,
            // A step may fall to Boardwire's engine, which would use all that it is offered.
            time: self.timekeeper.offer(self.reads_clock && !position.is_in_opening()),
            game_time: self.timekeeper.game_time(),
            dropped_turn: None,
            seed: self.seed,
        };
        let start_up = if self.times.moves == 0 { START_UP } else { Duration::ZERO };
        let limit = self.timekeeper.limit(margin).saturating_add(start_up);
        let asked_at = Instant::now();
        let reply = timeout(limit, question.ask(self.player.as_mut())).await;
        let answer = reply.map_err(|_| self.player.why_silent())??;
        let took = self.player.metered_time().unwrap_or_else(|| asked_at.elapsed());
        // What a first move takes beyond its offer is put down to starting.
        self.timekeeper.charge(took - took.saturating_sub(question.time).min(start_up));
        match answer {
            Answer::Move(_) => self.times = self.times.plus(MoveTimes::of_one(took)),
            Answer::Step { is_delegated, .. } => self.has_delegated |= is_delegated,
        }
        Ok(answer)
    }
}
