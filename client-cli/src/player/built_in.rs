//! One of Boardwire's own levels as a player.

use std::time::Duration;

use boardwire_games::{Level, Move, Seat};
use rand::seq::IndexedRandom;
use tokio::task::spawn_blocking;

use super::{Cause, Player, Question, Reply, Situation, Step};
use crate::plain::warn;

pub(super) struct BuiltIn {
    pub level: Level,
    pub seed: u64,
}

impl Player for BuiltIn {
    fn choose<'a>(&'a mut self, question: &'a Question) -> Reply<'a, Move> {
        let (BuiltIn { level, seed }, Question { situation, seat, time, .. }) = (&*self, question);
        let (situation, seat, level, time, seed) = (situation.clone(), *seat, *level, *time, *seed);
        let pending_move = spawn_blocking(move || choose(&situation, seat, level, time, seed));
        Box::pin(async { pending_move.await.ok().flatten().ok_or_else(|| Cause::Unable("it found no move".into())) })
    }

    fn choose_step<'a>(&'a mut self, question: &'a Question) -> Reply<'a, Option<Step>> {
        let (position, level, time, seed) =
            (question.situation.position().cloned(), self.level, question.time, self.seed);
        let pending_step = spawn_blocking(move || boardwire_bot::choose_step(&position?, level, time, seed));
        Box::pin(async { Ok(pending_step.await.ok().flatten()) })
    }
}

fn choose(situation: &Situation, seat: Seat, level: Level, time: Duration, seed: u64) -> Option<Move> {
    let (state, rules) = match situation {
        Situation::Position(position) => return boardwire_bot::choose_move(position, seat, level, time, seed),
        Situation::Sent { state, rules } => (state, *rules),
    };
    let legal = situation.legal_moves(seat);
    match rules.zip(state.view.as_ref()) {
        Some((rules, view)) => boardwire_bot::choose_from_view(rules, view, &legal, seat, level, time, seed),
        None if level == Level::Easy => legal.choose(&mut rand::rng()).copied(),
        None => {
            warn(&format!("on turn {}, {level} plays at random, since it was not given this game's file", state.turn));
            legal.choose(&mut rand::rng()).copied()
        }
    }
}
