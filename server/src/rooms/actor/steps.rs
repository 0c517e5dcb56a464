//! What a room does only under an opening rule: it takes steps, and has the engine choose those that are left to it.

use std::time::Duration;

use boardwire_games::{IllegalMove, Level, Seat};
use boardwire_protocol::Status;

use super::RoomActor;
use super::bot_moves::BotAnswer;
use crate::bots::built_in::BotStep;
use crate::domain::room::{Cause, Command, StepRequest};
use crate::net::connection::Reply;
use crate::support::errors::unavailable;
use crate::support::time::Timestamp;

/// A bot's request to have a step chosen for it, which is answered once that step is stored.
pub(super) struct WaitingStep {
    number: u64,
    reply: Reply,
}

impl RoomActor {
    pub(super) async fn take_step(&mut self, seat: Seat, step: StepRequest, mut reply: Reply, at: Timestamp) {
        self.note_lag();
        let number = step.number;
        let result = self.perform(Command::Step { seat, step, thinking_ms: None }, at).await;
        if result.is_ok() && self.room.steps_taken() == number {
            // The bot's other games must not wait while the engine thinks.
            reply.set_aside();
            // An earlier request for the same step is dropped, which tells its sender to ask again.
            self.waiting_step = Some(Box::new(WaitingStep { number, reply }));
        } else {
            reply.finish(result);
        }
    }

    pub(super) fn answer_the_waiting_step(&mut self) {
        let Some(waiting) = self.waiting_step.take() else { return };
        if self.room.steps_taken() > waiting.number {
            waiting.reply.finish(Ok(()));
        } else if self.room.status() == Status::Finished {
            waiting.reply.refuse(IllegalMove::GameOver.into());
        } else if self.room.is_stalled() || self.room.seat_left_to_the_engine().is_none() {
            waiting.reply.refuse(unavailable());
        } else {
            self.waiting_step = Some(waiting);
        }
    }

    pub(super) fn prompt_the_engine(&mut self) {
        let Some(seat) = self.room.seat_left_to_the_engine() else { return };
        let level = self.room.built_in_level(seat).unwrap_or(Level::Hard);
        let mut budget = boardwire_bot::think_time(self.room.settings().clock, self.room.banked_ms(seat));
        if self.room.occupant(seat).is_some_and(|bot| bot.owner.is_some()) {
            // As for the hosted bot's own moves, which is what a tournament's length is estimated by.
            budget = budget.min(Duration::from_millis(self.room.settings().cpu_ms().into()));
        }
        let thinking = self.manager.bots.think_of_a_step(self.room.position().clone(), level, budget);
        self.thinking.spawn(async { BotAnswer::Step(thinking.await) });
    }

    pub(super) async fn step_for_the_bot(&mut self, BotStep { number, chosen, thinking_ms }: BotStep, now: Timestamp) {
        // The bot may have chosen for itself meanwhile.
        let Some(seat) = self.room.seat_left_to_the_engine().filter(|_| self.room.steps_taken() == number) else {
            return;
        };
        let command = match chosen.filter(|(choice, cells)| self.room.position().check_step(*choice, cells).is_ok()) {
            Some((choice, cells)) => {
                let step = StepRequest { number, choice: Some(choice), cells };
                Command::Step { seat, step, thinking_ms: Some(thinking_ms) }
            }
            None => Command::CallOff(Cause::CannotRun),
        };
        // If the write fails, the engine is prompted again once the room has recovered.
        self.perform(command, now).await.ok();
    }
}
