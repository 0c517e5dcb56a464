use super::real_time::TICK;
use super::*;

#[test]
fn after_a_restart_the_clocks_wait_for_both_players() {
    let mut bench = Bench::under_way(GameKind::GOMOKU, BLITZ);
    bench.wait(3_000);
    bench.play(FIRST, at(5, 5)).unwrap();
    bench.wait(9_000);
    bench.restart(3_600_000);
    bench.connect(SECOND, true);
    bench.wait(50_000);
    assert_eq!((bench.state().clocks, bench.state().running), ([8_000, 10_000], false));
    bench.connect(FIRST, true);
    assert_eq!(bench.ends_after(10_000), (Some(FIRST), Reason::Timeout));
}

#[test]
fn after_a_restart_the_clocks_wait_no_more_than_a_minute() {
    let mut bench = Bench::under_way(GameKind::GOMOKU, BLITZ);
    bench.restart(0);
    bench.connect(SECOND, true);
    bench.wait(20_000);
    bench.connect(SECOND, false);
    bench.connect(FIRST, true);
    assert_eq!(bench.ends_after(50_000), (Some(SECOND), Reason::Timeout));
}

#[test]
fn a_restored_real_time_game_waits_for_both_to_move_again() {
    let restored = || {
        let mut bench = Bench::under_way(GameKind::SNAKE, TICK);
        bench.wait(200);
        bench.restart(1_000);
        Seat::BOTH.into_iter().for_each(|seat| bench.connect(seat, true));
        bench.play(FIRST, Direction::Up).unwrap();
        bench
    };
    let mut bench = restored();
    bench.wait(10_000);
    bench.play(SECOND, Direction::Down).unwrap();
    bench.wait(200);
    assert_eq!(bench.state().turn, 2);
    assert_eq!(restored().ends_after(120_000), (Some(FIRST), Reason::Timeout));
}

#[test]
fn no_one_loses_on_time_or_by_absence_while_writes_fail() {
    let mut bench = Bench::under_way(GameKind::GOMOKU, BLITZ);
    bench.connect(SECOND, false);
    bench.wait(9_000);
    for _ in 0..1_000 {
        bench.commit(vec![Event::Stalled]);
        bench.now = bench.room.deadline().unwrap();
        assert_eq!(bench.room.expire(), [Fact::Recovered.into()]);
    }
    assert!(!bench.state().running);
    assert_eq!(bench.ends_after(10_000), (Some(SECOND), Reason::Timeout));
}

#[test]
fn a_log_with_an_illegal_turn_is_refused() {
    let mut bench = Bench::under_way(GameKind::GOMOKU, BLITZ);
    bench.log.push(Fact::Played { moves: [Some(at(0, 0)), None], clocks: [0; 2] });
    let error = Room::restore(bench.room.id, bench.room.position.kind(), bench.log, bench.now).unwrap_err();
    assert_eq!(error.to_string(), "the stored game is inconsistent: turn 2: a1 is already taken");
}

#[test]
fn an_interruption_gives_back_the_turn_and_waits_for_whoever_was_cut_off() {
    let mut bench = Bench::under_way(GameKind::GOMOKU, BLITZ);
    bench.wait(9_000);
    bench.connect(FIRST, false);
    bench.command(Command::Interrupt).unwrap();
    bench.wait(59_000);
    assert_eq!((bench.state().clocks, bench.state().running), ([10_000; 2], false));
    bench.connect(FIRST, true);
    bench.wait(9_000);
    bench.command(Command::Interrupt).unwrap();
    assert_eq!(bench.ends_after(10_000), (Some(SECOND), Reason::Timeout));
}

#[test]
fn interrupted_snakes_stand_still_until_both_steer_again() {
    let mut bench = Bench::under_way(GameKind::SNAKE, Clock::Tick { tick_ms: 250 });
    bench.wait(250);
    bench.command(Command::Interrupt).unwrap();
    bench.play(FIRST, Direction::Up).unwrap();
    bench.wait(5_000);
    assert_eq!(bench.state().turn, 1);
    bench.play(SECOND, Direction::Down).unwrap();
    bench.wait(250);
    assert_eq!(bench.state().turn, 2);
}
