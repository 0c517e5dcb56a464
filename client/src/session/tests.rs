use std::iter::from_fn;

use boardwire_games::opening::{Choice, Step};
use boardwire_games::{Cell, GameKind, Seat};
use boardwire_protocol::message::{InvitationClosed, Ticket};
use boardwire_protocol::request::{AboutOffer, Create, MakeMove, Say, TakeStep};
use boardwire_protocol::{Player, Received};

use super::*;
use crate::room::tests::new_game;

fn room_id() -> RoomId {
    new_game(GameKind::GOMOKU).room
}

fn state() -> Message {
    Message::State(Box::new(new_game(GameKind::GOMOKU)))
}

fn state_with(change: impl FnOnce(&mut State)) -> Message {
    let mut state = new_game(GameKind::GOMOKU);
    change(&mut state);
    Message::State(Box::new(state))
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

#[test]
fn an_unanswered_step_is_sent_again_and_not_asked_for_twice() {
    let (now, mut session) = (Instant::now(), Session::default());
    let awaited = |session: &Session| session.room(room_id()).unwrap().awaited_seat();
    let step = Request::Step(TakeStep::new(room_id().to_string(), 0, Some(Choice::Swap), None));
    session.receive(None, state(), now);
    session.send(step.clone()).unwrap();
    sent(&mut session, now);
    session.resume(&welcome(&[room_id()])).unwrap();
    session.receive(None, state(), now);
    assert_eq!((sent(&mut session, now), awaited(&session)), (vec![step], None));

    let swapped = state_with(|state| {
        state.opening_steps = Some(vec![Step::new(Seat::Second, Choice::Swap, Vec::new())]);
        (state.seat, state.to_move) = (Some(Seat::Second), vec![Seat::Second]);
    });
    session.receive(None, swapped, now);
    assert_eq!(awaited(&session), Some(Seat::Second));
}

#[test]
fn a_move_that_was_taken_back_is_resent_only_with_the_count_it_was_chosen_on() {
    let (now, mut session) = (Instant::now(), Session::default());
    session.receive(None, state_with(|state| state.takebacks = Some(0)), now);
    session.send(centre_move()).unwrap();
    session.receive(None, state_with(|state| state.takebacks = Some(1)), now);
    assert!(matches!(&sent(&mut session, now)[..], [Request::Move(made)] if made.takebacks == Some(0)));
    assert_eq!(session.room(room_id()).unwrap().awaited_seat(), Some(Seat::First));
}

#[test]
fn a_request_for_a_takeback_names_the_count_and_does_not_outlive_the_next_move() {
    let (now, mut session) = (Instant::now(), Session::default());
    session.receive(None, state_with(|state| state.takebacks = Some(2)), now);
    session.send(Request::Offer(AboutOffer::new(room_id().to_string(), Offer::Takeback))).unwrap();
    assert!(matches!(&sent(&mut session, now)[..], [Request::Offer(asked)] if asked.takebacks == Some(2)));
    session.send(centre_move()).unwrap();
    session.resume(&welcome(&[room_id()])).unwrap();
    assert!(matches!(&sent(&mut session, now)[..], [Request::Move(_)]));
}

#[test]
fn each_line_of_chat_and_each_new_room_keeps_a_key_of_its_own() {
    let (now, mut session) = (Instant::now(), Session::default());
    let say = Request::Chat(Say::new(room_id().to_string(), "hi".into()));
    for request in [say, Request::Create(Create::new("gomoku".into()))] {
        (0..2).for_each(|_| session.send(request.clone()).unwrap());
    }
    let first = sent(&mut session, now);
    assert!(first[0] != first[1] && first[2] != first[3]);
    session.resume(&welcome(&[])).unwrap();
    assert_eq!(sent(&mut session, now), first);
}

#[test]
fn an_invitation_is_kept_until_it_closes_or_the_connection_does() {
    let (now, mut session) = (Instant::now(), Session::default());
    let (clock, from) = (GameKind::GOMOKU.default_clock(), welcome(&[]).player);
    for bits in [1, 2, 2] {
        let room = RoomId::from_bits(bits);
        let invitation = Invitation::new(room, "gomoku".into(), clock, false, Seat::First, from.clone(), true);
        session.receive(None, Message::Invitation(Box::new(invitation)), now);
    }
    session.receive(None, Message::InvitationClosed(InvitationClosed::new(RoomId::from_bits(1))), now);
    assert_eq!(session.invitations.iter().map(|known| known.room).collect::<Vec<_>>(), [RoomId::from_bits(2)]);
    session.resume(&welcome(&[])).unwrap();
    assert_eq!(session.invitations, []);
}
