use std::iter::from_fn;

use boardwire_games::{Cell, GameKind, Seat};
use boardwire_protocol::message::Ticket;
use boardwire_protocol::request::{Create, MakeMove};
use boardwire_protocol::{Player, Received};

use super::*;
use crate::room::tests::new_game;

fn room_id() -> RoomId {
    new_game(GameKind::GOMOKU).room
}

fn state() -> Message {
    Message::State(Box::new(new_game(GameKind::GOMOKU)))
}

fn centre_move() -> Request {
    Request::Move(MakeMove::new(room_id().to_string(), 0, Cell::new(7, 7).into()))
}

fn queue() -> Request {
    Request::Queue(Queue::new("gomoku".into()))
}

fn welcome(rooms: &[RoomId]) -> Welcome {
    let mut welcome = Welcome::new(Player::new(Default::default(), "Ada".into(), true, false), "token".into());
    welcome.rooms = rooms.into();
    welcome
}

fn refusal(code: ErrorCode) -> Message {
    Message::Error(boardwire_protocol::Error::new(code, "no"))
}

fn sent(session: &mut Session, now: Instant) -> Vec<Request> {
    from_fn(|| session.outbox.take_due(now)).map(|text| Received::decode(&text).request.unwrap()).collect()
}

/// A session in a game, whose move has gone out as request 1.
fn having_moved(now: Instant) -> Session {
    let mut session = Session::default();
    session.receive(None, state(), now);
    session.send(centre_move()).unwrap();
    assert_eq!(sent(&mut session, now), [centre_move()]);
    session
}

fn queued(now: Instant) -> Session {
    let mut session = Session::default();
    session.send(queue()).unwrap();
    let ticket = Ticket::new("gomoku".into(), GameKind::GOMOKU.default_clock(), false);
    session.receive(Some(1), Message::Queued(ticket), now);
    session
}

#[test]
fn an_unanswered_move_is_sent_again_and_not_asked_for_twice() {
    let now = Instant::now();
    let mut session = having_moved(now);
    session.resume(&welcome(&[room_id()])).unwrap();
    session.receive(None, state(), now);
    assert_eq!(sent(&mut session, now), [centre_move()]);
    assert_eq!(session.room(room_id()).unwrap().awaited_seat(), None);
}

#[test]
fn a_move_the_server_could_not_take_is_sent_again_after_a_pause() {
    for code in [ErrorCode::Unavailable, ErrorCode::RateLimited] {
        let now = Instant::now();
        let mut session = having_moved(now);
        assert!(matches!(session.receive(Some(1), refusal(code), now), Some(Event::Delayed(_))));
        assert_eq!(sent(&mut session, now), []);
        let due = session.outbox.next_due_after(now).unwrap();
        assert_eq!(sent(&mut session, due), [centre_move()]);
    }
}

#[test]
fn a_refused_move_gives_the_turn_back() {
    let now = Instant::now();
    let mut session = having_moved(now);
    assert!(matches!(session.receive(Some(1), refusal(ErrorCode::CellTaken), now), Some(Event::Refused { .. })));
    assert_eq!(session.room(room_id()).unwrap().awaited_seat(), Some(Seat::First));
}

#[test]
fn a_game_that_ended_while_away_is_looked_up_once() {
    let now = Instant::now();
    let mut session = having_moved(now);
    session.receive(Some(1), Message::Ok, now);
    session.resume(&welcome(&[])).unwrap();
    session.resume(&welcome(&[])).unwrap();
    assert_eq!(sent(&mut session, now), [Request::Watch(InRoom::new(room_id().to_string()))]);
}

#[test]
fn a_lost_ticket_is_taken_again_unless_it_was_matched() {
    let now = Instant::now();
    for (rooms, expected) in [(vec![], vec![queue()]), (vec![room_id()], vec![])] {
        let mut session = queued(now);
        session.resume(&welcome(&rooms)).unwrap();
        assert_eq!(sent(&mut session, now), expected);
    }
}

#[test]
fn a_room_whose_answer_was_lost_is_not_created_twice() {
    let mut session = Session::default();
    session.send(Request::Create(Create::new("gomoku".into()))).unwrap();
    session.resume(&welcome(&[room_id()])).unwrap();
    assert_eq!(sent(&mut session, Instant::now()), []);
}

#[test]
fn a_request_for_a_seat_that_was_refused_but_worked_is_not_repeated_or_reported() {
    let now = Instant::now();
    for request in [queue(), Request::Create(Create::new("gomoku".into()))] {
        let mut session = Session::default();
        session.send(request).unwrap();
        for code in [ErrorCode::Unavailable, ErrorCode::AlreadyPlaying] {
            assert!(matches!(session.receive(Some(1), refusal(code), now), Some(Event::Delayed(_))));
        }
        session.receive(None, state(), now);
        assert_eq!(session.outbox.requests().count(), 0);
    }
}

#[test]
fn a_ticket_whose_game_ended_unheard_is_taken_again() {
    let now = Instant::now();
    let (mut session, mut missed) = (queued(now), new_game(GameKind::GOMOKU));
    missed.status = Status::Finished;
    session.receive(None, Message::State(Box::new(missed)), now);
    assert_eq!(sent(&mut session, now), [queue()]);
}

#[test]
fn rooms_and_requests_are_bounded() {
    let mut session = Session::default();
    for bits in 0..1000 {
        let mut state = new_game(GameKind::TIC_TAC_TOE);
        state.room = RoomId::from_bits(bits);
        session.receive(None, Message::State(Box::new(state)), Instant::now());
    }
    assert_eq!(session.rooms.len(), MAX_ROOMS);
    assert!((0..1000).any(|_| matches!(session.send(Request::Ping), Err(Error::Backlog))));
}
