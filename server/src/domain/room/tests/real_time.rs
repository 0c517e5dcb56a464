use super::*;

pub(super) const TICK: Clock = Clock::Tick { tick_ms: 200 };

fn last_turn(bench: &Bench) -> [Direction; 2] {
    bench.room.position.history().last().unwrap().map(|chosen| chosen.unwrap().direction().unwrap())
}

#[test]
fn ticks_wait_for_both_first_moves_and_then_go_straight_on() {
    let mut bench = Bench::playing(GameKind::SNAKE, TICK);
    bench.play(FIRST, Direction::Up).unwrap();
    bench.wait(10_000);
    assert_eq!((bench.state().turn, bench.state().to_move), (0, vec![FIRST, SECOND]));
    bench.play(SECOND, Direction::Down).unwrap();
    bench.wait(600);
    assert_eq!((bench.state().turn, last_turn(&bench)), (3, [Direction::Up, Direction::Down]));
    assert!(bench.told.iter().all(|message| matches!(message, Message::Moved(_))));
}

#[test]
fn late_commits_do_not_make_ticks_drift_or_bunch_up() {
    let mut bench = Bench::under_way(GameKind::SNAKE, TICK);
    let began = bench.now;
    bench.now = began + 270;
    bench.commit(bench.room.expire());
    assert_eq!(bench.room.deadline(), Some(began + 400));
    bench.now = began + 5_000;
    bench.commit(bench.room.expire());
    assert_eq!(bench.room.deadline(), Some(began + 5_200));
}

#[test]
fn the_latest_move_wins_and_one_that_just_missed_its_tick_counts_for_the_next() {
    let mut bench = Bench::under_way(GameKind::SNAKE, TICK);
    bench.wait(200);
    bench.play_on(0, FIRST, Direction::Up).unwrap();
    assert_eq!(bench.room.pending, [None; 2], "a repeat of the direction played is no choice");
    bench.play_on(1, FIRST, Direction::Left).unwrap();
    bench.play_on(1, FIRST, Direction::Up).unwrap();
    bench.play_on(0, FIRST, Direction::Right).unwrap();
    bench.play_on(0, SECOND, Direction::Left).unwrap();
    bench.wait(200);
    assert_eq!(last_turn(&bench), [Direction::Up, Direction::Left]);
}

#[test]
fn a_move_two_ticks_old_is_refused() {
    let mut bench = Bench::under_way(GameKind::SNAKE, TICK);
    bench.wait(400);
    assert_eq!(bench.play_on(0, FIRST, Direction::Right), Err(ErrorCode::WrongTurn));
}
