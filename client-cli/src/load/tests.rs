//! A server that is wrong, played by hand: the checks have to notice.

use std::time::Duration;

use boardwire_games::{Cell, Direction, GameKind, Move, Outcome, Position, Reason, Seat, Turn};
use boardwire_protocol::message::{Ended, Moved};
use boardwire_protocol::{ErrorCode, Message, RoomId, State, Status};
use tokio::time::Instant;

use super::choice::choose;
use super::followed_game::FollowedGame;
use super::follower::Follower;
use super::game_log::{GameLog, SharedGameLog};
use super::stats::{Delay, Stats};

const SECOND: Duration = Duration::from_secs(1);
const A1: Move = Move::Place(Cell::new(0, 0));
const B2: Move = Move::Place(Cell::new(1, 1));

/// A game as the second seat hears it.
struct Scene {
    follower: Follower,
    stats: Stats,
    now: Instant,
}

impl Scene {
    fn new(game: GameKind, think: Duration, tick: Option<Duration>) -> Scene {
        let (now, mut stats) = (Instant::now(), Stats::new());
        stats.open_window(now, 60 * SECOND);
        let log = GameLog::new(room(), FollowedGame::BuiltIn(start(game)), [true; 2], (think, tick), now);
        Scene { follower: Follower::new(SharedGameLog::new(log.into()), Some(Seat::Second)), stats, now }
    }

    fn after_a1_is_sent() -> Scene {
        let scene = Scene::new(GameKind::TIC_TAC_TOE, Duration::ZERO, None);
        scene.send(Seat::First, 0, A1);
        scene
    }

    fn send(&self, seat: Seat, turn: u32, chosen: Move) {
        self.follower.log.borrow_mut().send(seat, turn, chosen, self.now, self.now);
    }

    fn handle_message(&mut self, message: Message) {
        self.follower.handle_message(&message, &mut self.stats, self.now);
    }

    fn close(&mut self) {
        self.follower.log.borrow().close(&mut self.stats, self.now);
    }

    fn longest_ms(&self, delay: Delay) -> u64 {
        self.stats.micros(delay).max() / 10_000 * 10
    }

    #[track_caller]
    fn assert_fails(&self, code: &str, phrase: &str) {
        let verdict = self.stats.verdict().unwrap_err().to_string();
        assert!(verdict.contains(phrase), "{verdict}");
        assert_eq!(self.stats.errors.get(code), Some(&1));
    }
}

fn room() -> RoomId {
    RoomId::from_bits(1)
}

fn start(game: GameKind) -> Position {
    Position::new(game, game.layout(None, 7).unwrap()).unwrap()
}

fn moved(turn: u32, moves: Turn, next: Seat) -> Message {
    Message::Moved(Moved::new(room(), turn, moves, vec![next], [0; 2], true))
}

fn last_step(position: &Position) -> Message {
    let awaited = Seat::BOTH.into_iter().filter(|&seat| position.awaits(seat)).collect();
    let mut step = Moved::new(room(), position.turn() - 1, *position.history().last().unwrap(), awaited, [0; 2], true);
    step.grew = position.grew();
    Message::Moved(step)
}

fn ended(winner: Seat, reason: Reason) -> Message {
    Message::Ended(Ended::new(room(), Outcome::new(Some(winner), reason), [0; 2]))
}

fn state_before_any_move() -> Message {
    let game = GameKind::TIC_TAC_TOE;
    let mut state = State::new(room(), game.id().into(), game.default_clock(), Status::Playing, start(game).board());
    (state.seat, state.to_move) = (Some(Seat::Second), vec![Seat::First]);
    Message::State(Box::new(state))
}

#[test]
fn a_true_move_passes_and_is_timed() {
    let mut scene = Scene::after_a1_is_sent();
    scene.handle_message(state_before_any_move());
    scene.now += SECOND;
    scene.handle_message(moved(0, [Some(A1), None], Seat::Second));
    scene.stats.verdict().unwrap();
    assert_eq!((scene.stats.moves, scene.longest_ms(Delay::Move)), (1, 1000));
}

#[test]
fn each_kind_of_wrong_event_fails_the_run() {
    for (event, phrase) in [
        (moved(0, [Some(B2), None], Seat::Second), "did not play it"),
        (moved(1, [Some(A1), None], Seat::Second), "out of order"),
        (moved(0, [Some(A1), None], Seat::First), "the turn was passed"),
        (moved(0, [None, None], Seat::Second), "the rules refuse"),
        (ended(Seat::First, Reason::Line), "the rules give None"),
        (ended(Seat::First, Reason::Resigned), "the rules give None"),
        (ended(Seat::First, Reason::Timeout), "the rules give None"),
    ] {
        let mut scene = Scene::after_a1_is_sent();
        scene.handle_message(event);
        scene.assert_fails(Stats::MISMATCH, phrase);
    }
}

#[test]
fn refusing_a_legal_move_fails_the_run() {
    let mut scene = Scene::after_a1_is_sent();
    scene.follower.refused(ErrorCode::CellTaken, &mut scene.stats);
    scene.assert_fails(Stats::MISMATCH, "CellTaken");
}

#[test]
fn a_resumed_state_must_have_every_move_that_anyone_heard() {
    let mut heard_it = Scene::after_a1_is_sent();
    heard_it.handle_message(moved(0, [Some(A1), None], Seat::Second));
    let only_the_opponent_did = Scene::after_a1_is_sent();
    only_the_opponent_did.follower.log.borrow_mut().announced = 1;
    for mut scene in [heard_it, only_the_opponent_did] {
        scene.follower.connection_lost();
        scene.handle_message(state_before_any_move());
        scene.assert_fails(Stats::MISMATCH, "lacks a move");
    }
}

#[test]
fn a_move_unanswered_at_the_end_is_lost_and_counts_for_its_whole_wait() {
    let mut scene = Scene::after_a1_is_sent();
    scene.stats.close_window(scene.now + SECOND);
    scene.now += 3 * SECOND;
    scene.close();
    scene.assert_fails(Stats::LOST_MOVE, "a1 never arrived");
    assert_eq!(scene.longest_ms(Delay::Move), 3000);
}

#[test]
fn a_timeout_excuses_only_a_move_that_crossed_with_it() {
    for (wait, is_lost) in [(SECOND / 10, false), (5 * SECOND, true)] {
        let mut scene = Scene::after_a1_is_sent();
        scene.now += wait;
        scene.handle_message(ended(Seat::Second, Reason::Timeout));
        scene.close();
        assert_eq!(scene.stats.errors.contains_key(Stats::LOST_MOVE), is_lost);
    }
}

#[test]
fn an_outage_excuses_only_a_move_that_it_could_have_swallowed_in_a_game_that_ended() {
    for (is_after_the_move, ends, is_lost) in [(true, true, false), (false, true, true), (true, false, true)] {
        let mut scene = Scene::new(GameKind::TIC_TAC_TOE, Duration::ZERO, None);
        scene.stats.record_disruption(scene.now + if is_after_the_move { 2 * SECOND } else { Duration::ZERO });
        scene.now += SECOND;
        scene.send(Seat::First, 0, A1);
        scene.now += 5 * SECOND;
        if ends {
            scene.handle_message(ended(Seat::Second, Reason::Abandoned));
        }
        scene.close();
        assert_eq!(scene.stats.errors.contains_key(Stats::LOST_MOVE), is_lost);
    }
}

#[test]
fn everyone_must_hear_the_same_result() {
    let mut scene = Scene::after_a1_is_sent();
    scene.handle_message(ended(Seat::Second, Reason::Abandoned));
    scene.follower = Follower::new(scene.follower.log.clone(), Some(Seat::First));
    scene.handle_message(ended(Seat::First, Reason::Abandoned));
    scene.assert_fails(Stats::MISMATCH, "was announced");
}

#[test]
fn a_stall_does_not_put_off_when_later_moves_are_due() {
    let scene = Scene::new(GameKind::GOMOKU, SECOND, None);
    let due = |turn, now| scene.follower.log.borrow().due(Seat::First, turn, now);
    assert_eq!(due(2, scene.now + 60 * SECOND) - due(0, scene.now), 2 * SECOND);
}

#[test]
fn moves_that_a_stall_kept_from_being_made_count_up_to_the_end_of_the_window() {
    let mut scene = Scene::new(GameKind::TIC_TAC_TOE, SECOND, None);
    let first_due = scene.follower.log.borrow().due(Seat::First, 0, scene.now);
    scene.stats.close_window(first_due + 4 * SECOND + SECOND / 2);
    scene.now += 60 * SECOND;
    scene.close();
    assert_eq!((scene.stats.micros(Delay::Move).len(), scene.longest_ms(Delay::Move)), (5, 4500));
}

#[test]
fn moves_in_the_ramp_do_not_make_up_for_a_window_with_none() {
    let (mut stats, now) = (Stats::new(), Instant::now());
    stats.delivered(now, now);
    stats.verdict().unwrap();
    stats.open_window(now, SECOND);
    assert!(stats.verdict().unwrap_err().to_string().contains("no move was played"));
}

#[test]
fn the_series_adds_up_to_the_totals_and_shows_a_stall() {
    let (mut stats, start) = (Stats::new(), Instant::now());
    stats.error("silent");
    stats.open_window(start, 4 * SECOND);
    stats.delivered(start, start + SECOND / 2);
    stats.delivered(start + SECOND / 2, start + 2 * SECOND + SECOND / 2);
    stats.close_window(start + 4 * SECOND + SECOND / 100);
    stats.delivered(start + 3 * SECOND, start + 9 * SECOND);
    stats.error("silent");
    let seconds = stats.series.seconds().into_iter();
    let seconds: Vec<_> =
        seconds.map(|at| (at.moves, at.errors, at.latency_ms.max.map(|ms| ms as u32 / 100))).collect();
    assert_eq!(seconds, [(1, 1, Some(5)), (0, 0, None), (1, 0, Some(20)), (0, 1, Some(60))]);
}

#[test]
fn a_real_time_move_is_lost_if_it_counts_neither_on_its_tick_nor_on_the_next() {
    use Direction::{Right, Up};
    for (last_played, was_refused, is_lost) in [(Up, false, true), (Up, true, false), (Right, false, false)] {
        let mut scene = Scene::new(GameKind::SNAKE, Duration::ZERO, Some(SECOND));
        let mut position = start(GameKind::SNAKE);
        for (turn, (sent, played)) in (0..).zip([(Up, Up), (Right, Up), (Right, last_played)]) {
            scene.send(Seat::First, turn, sent.into());
            scene.send(Seat::Second, turn, Direction::Down.into());
            position.play([Some(played.into()), Some(Direction::Down.into())]).unwrap();
            scene.now += SECOND;
            scene.handle_message(last_step(&position));
        }
        if was_refused {
            scene.follower.refused(ErrorCode::WrongTurn, &mut scene.stats);
        }
        scene.close();
        assert_eq!(scene.stats.errors.get(Stats::MISMATCH), None);
        assert_eq!(scene.stats.errors.contains_key(Stats::LOST_MOVE), is_lost);
    }
}

#[test]
fn ticks_that_drift_get_later_and_later() {
    let mut scene = Scene::new(GameKind::SNAKE, Duration::ZERO, Some(SECOND));
    let mut position = start(GameKind::SNAKE);
    for turn in 0..2 {
        let moves = Seat::BOTH.map(|seat| choose(&position, seat));
        Seat::BOTH.into_iter().for_each(|seat| scene.send(seat, turn, moves[seat].unwrap()));
        position.play(moves).unwrap();
        scene.now += SECOND + SECOND / 10;
        scene.handle_message(last_step(&position));
    }
    assert_eq!((scene.stats.errors.len(), scene.longest_ms(Delay::Tick)), (0, 200));
}

#[test]
fn a_snake_does_not_start_by_hitting_a_wall() {
    let position = start(GameKind::SNAKE);
    for _ in 0..50 {
        let step = choose(&position, Seat::First).unwrap().direction().unwrap();
        assert!(matches!(step, Direction::Up | Direction::Right), "{step}");
    }
}
