use super::*;

#[test]
fn a_move_gets_the_first_error_that_applies() {
    let mut bench = Bench::waiting(invite(GameKind::TIC_TAC_TOE, BLITZ, &[at(1, 1)]));
    assert_eq!(bench.play_on(0, FIRST, at(1, 1)), Err(ErrorCode::NotStarted));
    bench.command(Command::Sit { occupant: person(2), at: UnixMs(1) }).unwrap();
    assert_eq!(bench.play_on(9, FIRST, at(-1, 0)), Err(ErrorCode::WrongTurn));
    assert_eq!(bench.play(FIRST, at(-1, 0)), Err(ErrorCode::NotYourTurn));
    assert_eq!(bench.play(SECOND, at(-1, 0)), Err(ErrorCode::OffBoard));
    assert_eq!(bench.play(SECOND, at(1, 1)), Err(ErrorCode::CellTaken));
    bench.command(Command::Resign(FIRST)).unwrap();
    assert_eq!(bench.play_on(9, FIRST, at(-1, 0)), Err(ErrorCode::GameOver));
}

#[test]
fn an_accepted_move_can_be_repeated_even_after_the_end() {
    let mut bench = Bench::under_way(GameKind::GOMOKU, BLITZ);
    assert_eq!(bench.play_on(0, SECOND, at(0, 0)), Err(ErrorCode::WrongTurn));
    bench.command(Command::Resign(FIRST)).unwrap();
    bench.told.clear();
    assert_eq!(bench.play_on(0, FIRST, at(0, 0)), Ok(()));
    assert_eq!(bench.told, []);
}

#[test]
fn a_snakes_choice_is_final_and_only_its_own_seat_sees_it() {
    let mut bench = Bench::under_way(GameKind::SNAKE, BLITZ);
    bench.play(FIRST, Direction::Right).unwrap();
    assert_eq!(bench.play(FIRST, Direction::Right), Ok(()));
    assert_eq!(bench.play(FIRST, Direction::Up), Err(ErrorCode::AlreadyMoved));
    assert!(matches!(bench.told[..], [Message::Committed(_)]));
    let pending = [Some(FIRST), Some(SECOND), None].map(|viewer| bench.room.state(viewer, bench.now).pending);
    assert_eq!(pending, [Some(Direction::Right.into()), None, None]);
    assert_eq!(bench.state().to_move, [SECOND]);
}

#[test]
fn resigning_aborts_until_both_have_moved() {
    let mut early = Bench::playing(GameKind::GOMOKU, BLITZ);
    early.play(FIRST, at(7, 7)).unwrap();
    early.command(Command::Resign(FIRST)).unwrap();
    assert_eq!(early.result(), (None, Reason::Aborted));

    let mut later = Bench::under_way(GameKind::GOMOKU, BLITZ);
    later.command(Command::Resign(FIRST)).unwrap();
    assert_eq!(later.result(), (Some(SECOND), Reason::Resigned));
}
