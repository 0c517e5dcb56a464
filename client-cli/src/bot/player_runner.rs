//! Asks a player for the moves of a server's games, and reports its faults. The server keeps its time.

use std::future::pending;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use boardwire_games::{Clock, GameKind, Move, Outcome, Reason, Seat};
use boardwire_protocol::RoomId;
use tokio::sync::Mutex;

use crate::game_loop::Action;
use crate::plain::{print_log, warn};
use crate::player::{
    Answer, Cause, Fault, GameTime, Player, PlayerSpec, Question, Reply, Situation, delegation_notice,
};
use crate::view::Game;

/// A missed first move aborts the game, but so does an opponent who leaves at once.
const SLOW_FIRST_MOVE: Duration = Duration::from_secs(20);

type SharedPlayer = Rc<Mutex<Box<dyn Player>>>;

pub(super) struct PlayerRunner {
    player_spec: PlayerSpec,
    /// Those of the game that the command named, if this machine has them.
    rules: Option<GameKind>,
    move_time: Option<Duration>,
    /// For one game only.
    player: Option<SharedPlayer>,
    /// Kept between calls, because any message from the server cancels the call that awaits it.
    pending_move: Option<PendingMove>,
    /// The room in which the player has been asked, and whether it failed there.
    engaged: Option<(RoomId, bool)>,
    /// The player's last answer in that room: its turn, and its move if there was still time to send it.
    answered: Option<(u32, Option<Move>)>,
    failures_in_a_row: u32,
    has_told_of_delegation: bool,
}

struct PendingMove {
    turn: u32,
    since: Instant,
    reply: Reply<'static, Answer>,
}

impl PendingMove {
    /// Whether the game ended for want of this move, and not because of something that the opponent did meanwhile.
    fn was_overdue(&self, ended: &Game) -> bool {
        let is_cause = |result: &Outcome| match result.reason {
            Reason::Timeout => result.winner != ended.you(),
            Reason::Aborted => self.since.elapsed() > SLOW_FIRST_MOVE,
            _ => self.turn + 1 < ended.state().turn,
        };
        ended.state().result.as_ref().is_some_and(is_cause)
    }
}

impl PlayerRunner {
    /// Starts the first game's player, so that a command that cannot run is found before anyone is kept waiting.
    pub(super) fn new(
        player_spec: PlayerSpec,
        rules: Option<GameKind>,
        move_time: Option<Duration>,
    ) -> Result<PlayerRunner> {
        let player = Some(start(&player_spec)?);
        Ok(PlayerRunner {
            player_spec,
            rules,
            move_time,
            player,
            pending_move: None,
            engaged: None,
            answered: None,
            failures_in_a_row: 0,
            has_told_of_delegation: false,
        })
    }

    pub(super) fn failures_in_a_row(&self) -> u32 {
        self.failures_in_a_row
    }

    /// A move or a step when one is awaited, or one resignation if the player fails. Cancelling it loses nothing.
    pub(super) async fn act(&mut self, game: &Game) -> Action {
        let (room, turn) = (game.state().room, game.state().turn);
        if self.engaged.is_some_and(|(engaged_in, _)| engaged_in != room) {
            (self.pending_move, self.player, self.engaged) = (None, None, None);
        }
        let Some(seat) = game.awaited().filter(|_| self.engaged != Some((room, true))) else { return pending().await };
        if self.engaged.replace((room, false)).is_none() {
            self.answered = None;
        }
        loop {
            let pending_move = match self.pending_move.take() {
                Some(pending_move) => pending_move,
                None => PendingMove { turn, since: Instant::now(), reply: self.ask(game, seat).unwrap_or_else(unable) },
            };
            let pending_move = self.pending_move.insert(pending_move);
            let (asked_on, reply) = (pending_move.turn, pending_move.reply.as_mut().await);
            self.pending_move = None;
            match reply {
                Ok(Answer::Step { choice, cells, is_delegated }) => {
                    if let Some(rule) = game.state().opening_rule.filter(|_| is_delegated)
                        && !std::mem::replace(&mut self.has_told_of_delegation, true)
                    {
                        warn(&format!("{} {}", self.player_spec, delegation_notice(rule)));
                    }
                    return Action::Step(choice, cells);
                }
                Ok(Answer::Move(chosen)) if asked_on == turn => {
                    self.answered = Some((turn, Some(chosen)));
                    return Action::Move(seat, chosen);
                }
                // In real time the snake went straight on, and the game is still there to be played.
                Ok(Answer::Move(_)) => {
                    self.answered = Some((asked_on, None));
                    self.report(room, asked_on, Cause::Late);
                }
                Err(cause) => {
                    self.report(room, asked_on, cause);
                    (self.player, self.engaged) = (None, Some((room, true)));
                    return Action::Resign(seat);
                }
            }
        }
    }

    /// Ends the player of a finished game. It may be called again.
    pub(super) async fn finish(&mut self, game: &Game) {
        let state = game.state();
        let mut failed = self.engaged.take().map(|(_, failed)| failed);
        let unanswered = self
            .pending_move
            .take()
            .filter(|pending_move| pending_move.was_overdue(game))
            .map(|pending_move| pending_move.turn);
        if let Some(turn) = unanswered {
            let cause = self.player.as_ref().and_then(|player| Some(player.try_lock().ok()?.why_silent()));
            self.report(state.room, turn, cause.unwrap_or(Cause::Late));
            (self.player, failed) = (None, Some(true));
        }
        let Some(failed) = failed else { return };
        self.failures_in_a_row = if failed { self.failures_in_a_row + 1 } else { 0 };
        if let Some(player) = self.player.take() {
            player.lock().await.shut_down().await;
        }
    }

    fn ask(&mut self, game: &Game, seat: Seat) -> Result<Reply<'static, Answer>> {
        let rules = game.built_in.or(self.rules.filter(|rules| rules.id() == game.state().game));
        self.player_spec.check_plays(game.state().game.parse()?, rules)?;
        let situation = if game.is_file() {
            Situation::Sent { state: Box::new(game.state().clone()), rules }
        } else {
            Situation::Position(
                game.room.position().context("the game does not follow the rules that this release knows")?,
            )
        };
        let (clock, left_ms) = (game.state().clock, game.room.clock_ms(seat));
        let game_time = match clock {
            Clock::Increment { initial_ms, .. } => Some(GameTime { initial_ms, left_ms }),
            _ => None,
        };
        let left_ms = left_ms.min(game.room.first_move_in_ms().unwrap_or(u32::MAX));
        // A move that was sent in time may still have reached the server after the tick.
        let was_dropped = |&(turn, sent): &(u32, Option<Move>)| {
            game.state().history.get(turn as usize).is_some_and(|played| played[seat] != sent)
        };
        let dropped_turn = self.answered.filter(was_dropped).map(|(turn, _)| turn);
        let time = time_for_move(self.move_time, clock, left_ms);
        let question = Question { situation, seat, time, game_time, dropped_turn, seed: rand::random() };
        let player = self.player.take().map_or_else(|| start(&self.player_spec), Ok)?;
        self.player = Some(Rc::clone(&player));
        Ok(Box::pin(async move {
            let mut player = player.lock().await;
            player.get_ready(question.situation.position()).await?;
            let reply = question.ask(player.as_mut()).await;
            print_log(&format!("turn {}", question.situation.turn()), &player.take_printed());
            reply
        }))
    }

    fn report(&self, room: RoomId, turn: u32, cause: Cause) {
        let log = self.player.as_ref().and_then(|player| Some(player.try_lock().ok()?.take_log())).unwrap_or_default();
        warn(&format!("in room {room}, {} {}", self.player_spec, Fault { turn, cause, log }));
    }
}

fn start(player_spec: &PlayerSpec) -> Result<SharedPlayer> {
    Ok(Rc::new(Mutex::new(player_spec.start(rand::random())?)))
}

fn unable(error: anyhow::Error) -> Reply<'static, Answer> {
    Box::pin(async move { Err(Cause::Unable(format!("{error:#}"))) })
}

/// Some of the clock is held back for network delay.
fn time_for_move(wanted: Option<Duration>, clock: Clock, left_ms: u32) -> Duration {
    let most_ms = if matches!(clock, Clock::Increment { .. }) { left_ms / 4 } else { left_ms / 4 * 3 };
    wanted.map_or(boardwire_bot::think_time(clock, left_ms), |wanted| wanted.min(Duration::from_millis(most_ms.into())))
}
