//! How a room plays for the bots that the server runs, built-in or hosted.

use boardwire_games::Seat;
use futures::FutureExt;

use super::RoomActor;
use crate::bots::built_in::{BotMove, BotStep};
use crate::domain::room::{Cause, Command};
use crate::support::time::Timestamp;

pub(super) enum BotAnswer {
    Move(BotMove),
    Step(BotStep),
}

impl RoomActor {
    /// Where two bots move at once they are asked in turn, which costs neither any time.
    pub(super) fn prompt_a_bot(&mut self) {
        if !self.thinking.is_empty() || self.room.is_stalled() {
            return;
        }
        if self.room.position().is_in_opening() {
            return self.prompt_the_engine();
        }
        let awaited = |&seat: &Seat| self.room.is_server_bot(seat) && self.room.lacks_move_from(seat);
        let Some(seat) = Seat::BOTH.into_iter().find(awaited) else { return };
        self.takebacks_when_asked = self.room.takebacks();
        if let Some(level) = self.room.built_in_level(seat) {
            let budget = boardwire_bot::think_time(self.room.settings().clock, self.room.banked_ms(seat));
            let bot_move = self.manager.bots.think(self.room.position().clone(), seat, level, budget);
            self.thinking.spawn(bot_move.map(BotAnswer::Move));
        } else if let Some(bot_move) =
            self.hosted.as_ref().and_then(|it| it.think(self.manager.clone(), &self.room, seat))
        {
            self.thinking.spawn(bot_move.map(BotAnswer::Move));
        }
    }

    pub(super) async fn act_for_the_bot(&mut self, answer: BotAnswer) {
        let now = Timestamp::now();
        if self.awaits_remote_moves(now) {
            Box::pin(self.settle_across_nodes(now, None)).await;
        }
        self.expire_until(now).await;
        match answer {
            BotAnswer::Move(bot_move) => self.play_for_the_bot(bot_move, now).await,
            BotAnswer::Step(bot_step) => self.step_for_the_bot(bot_step, now).await,
        }
    }

    async fn play_for_the_bot(&mut self, BotMove { seat, turn, chosen, thinking_ms }: BotMove, now: Timestamp) {
        // After a tick that went ahead without it, or a takeback, its move answers the wrong position.
        let takebacks = self.takebacks_when_asked;
        if (turn, takebacks) != (self.room.position().turn(), self.room.takebacks()) {
            return;
        }
        let command = match chosen {
            Ok(chosen) if self.room.position().check(seat, chosen).is_ok() => Command::Move {
                seat,
                turn: turn.into(),
                chosen,
                takebacks: Some(takebacks),
                thinking_ms: Some(thinking_ms),
            },
            Ok(_) => Command::Forfeit(seat, Cause::Answer),
            Err(Cause::CannotRun) if !self.is_owed_a_point(seat.other()) => Command::CallOff(Cause::CannotRun),
            Err(Cause::Lost) => Command::CallOff(Cause::Lost),
            Err(cause) => Command::Forfeit(seat, cause),
        };
        // If the write fails, it is prompted again once the room has recovered.
        self.perform(command, now).await.ok();
    }

    /// Whether this seat wins when the server cannot run its opponent: only in a tournament, and if it can play itself.
    fn is_owed_a_point(&self, seat: Seat) -> bool {
        let can_play = !self.room.is_server_bot(seat) || self.manager.host.sandbox().is_ok();
        can_play && self.room.settings().tournament().is_some()
    }
}
