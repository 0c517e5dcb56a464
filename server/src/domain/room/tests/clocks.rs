use boardwire_games::Level;

use super::*;

#[test]
fn no_clock_runs_until_both_seats_have_moved() {
    let mut bench = Bench::against(invite(GameKind::GOMOKU, BLITZ, &[at(7, 7), at(8, 8), at(9, 9)]), person(2));
    bench.wait(50_000);
    bench.play(SECOND, at(0, 0)).unwrap();
    bench.wait(50_000);
    let state = bench.state();
    assert_eq!((state.clocks, state.running, state.first_move_in_ms), ([10_000; 2], false, Some(70_000)));
    bench.play(FIRST, at(1, 1)).unwrap();
    bench.wait(400);
    let state = bench.state();
    assert_eq!((state.clocks, state.running, state.first_move_in_ms), ([10_000, 9_600], true, None));
}

#[test]
fn a_move_costs_its_time_and_earns_the_increment() {
    let mut bench = Bench::under_way(GameKind::GOMOKU, BLITZ);
    bench.wait(3_000);
    bench.play(FIRST, at(5, 5)).unwrap();
    assert_eq!(bench.state().clocks, [8_000, 10_000]);
    assert_eq!(bench.ends_after(10_000), (Some(FIRST), Reason::Timeout));
    assert_eq!(bench.state().clocks, [8_000, 0]);
}

#[test]
fn time_per_move_starts_afresh() {
    let mut bench = Bench::under_way(GameKind::TIC_TAC_TOE, Clock::PerMove { per_move_ms: 500 });
    for (seat, chosen) in [(FIRST, at(2, 2)), (SECOND, at(1, 1))] {
        bench.wait(499);
        bench.play(seat, chosen).unwrap();
    }
    assert_eq!(bench.ends_after(500), (Some(SECOND), Reason::Timeout));
}

#[test]
fn a_slow_commit_is_charged_to_neither_seat() {
    let mut bench = Bench::under_way(GameKind::GOMOKU, BLITZ);
    let command = Command::Move { seat: FIRST, turn: 2, chosen: at(5, 5), takebacks: None, thinking_ms: None };
    let events = bench.room.decide(command, bench.now + 100).unwrap();
    bench.now = bench.now + 60_000;
    bench.commit(events);
    assert_eq!(bench.state().clocks, [10_900, 10_000]);
}

#[test]
fn a_missed_first_move_aborts() {
    let mut invited = Bench::playing(GameKind::GOMOKU, BLITZ);
    assert_eq!(invited.ends_after(120_000), (None, Reason::Aborted));

    let mut queued = Bench::against(Settings::for_queue(GameKind::GOMOKU, BLITZ, false, 0), person(2));
    queued.wait(29_000);
    queued.play(FIRST, at(7, 7)).unwrap();
    assert_eq!(queued.ends_after(30_000), (None, Reason::Aborted));
    assert!(matches!(queued.events.last(), Some((Event::Ended(Ending { aborted_by: [false, true], .. }), _))));
}

#[test]
fn one_missing_snake_move_loses_and_two_draw() {
    let clock = Clock::PerMove { per_move_ms: 5_000 };
    let mut one = Bench::under_way(GameKind::SNAKE, clock);
    one.play(SECOND, Direction::Down).unwrap();
    assert_eq!(one.ends_after(5_000), (Some(SECOND), Reason::Timeout));
    assert_eq!(Bench::under_way(GameKind::SNAKE, clock).ends_after(5_000), (None, Reason::Timeout));
}

#[test]
fn a_snake_that_has_chosen_stops_its_own_clock() {
    let mut bench = Bench::under_way(GameKind::SNAKE, BLITZ);
    bench.wait(2_000);
    bench.play(FIRST, Direction::Up).unwrap();
    bench.wait(3_000);
    assert_eq!(bench.state().clocks, [8_000, 5_000]);
    bench.play(SECOND, Direction::Down).unwrap();
    assert_eq!(bench.ends_after(6_000), (Some(FIRST), Reason::Timeout));
}

#[test]
fn an_absent_player_has_a_minute() {
    let slow = Clock::PerMove { per_move_ms: 600_000 };
    let mut bench = Bench::under_way(GameKind::GOMOKU, slow);
    bench.connect(SECOND, false);
    bench.wait(59_000);
    assert_eq!(bench.state().forfeit_in_ms, [None, Some(1_000)]);
    bench.connect(SECOND, true);
    bench.connect(SECOND, false);
    assert_eq!(bench.ends_after(60_000), (Some(FIRST), Reason::Abandoned));

    let mut deserted = Bench::under_way(GameKind::GOMOKU, slow);
    deserted.connect(FIRST, false);
    deserted.wait(50_000);
    deserted.connect(SECOND, false);
    assert_eq!(deserted.ends_after(10_000), (None, Reason::Aborted));
}

#[test]
fn a_waiting_room_lasts_fifteen_minutes_and_leaves_no_record() {
    let mut bench = Bench::waiting(invite(GameKind::GOMOKU, BLITZ, &[]));
    bench.connect(FIRST, false);
    assert_eq!(bench.ends_after(15 * 60_000), (None, Reason::Aborted));
    assert!(bench.room.is_cancelled() && bench.record.is_none());
}

#[test]
fn a_built_in_bot_pays_only_for_its_thought() {
    let mut bench = Bench::against(invite(GameKind::GOMOKU, BLITZ, &[]), Occupant::built_in(Level::Hard).unwrap());
    for (seat, chosen) in [(FIRST, at(0, 0)), (SECOND, at(1, 0)), (FIRST, at(0, 1))] {
        bench.play(seat, chosen).unwrap();
    }
    bench.wait(300_000);
    bench
        .command(Command::Move { seat: SECOND, turn: 3, chosen: at(1, 1), takebacks: None, thinking_ms: Some(250) })
        .unwrap();
    assert_eq!(bench.state().clocks, [11_000, 10_750]);
}

#[test]
fn lag_is_not_charged_and_never_earns_time() {
    let mut bench = Bench::under_way(GameKind::GOMOKU, BLITZ);
    bench.commit(vec![Event::Lag([300, 200])]);
    bench.wait(10_299);
    bench.play(FIRST, at(5, 5)).unwrap();
    bench.wait(50);
    bench.play(SECOND, at(6, 6)).unwrap();
    assert_eq!(bench.state().clocks, [1_001, 11_000]);
    assert_eq!(bench.ends_after(1_301), (Some(SECOND), Reason::Timeout));
}

#[test]
fn lag_does_not_decide_between_two_late_snakes() {
    let start = || {
        let mut bench = Bench::under_way(GameKind::SNAKE, Clock::PerMove { per_move_ms: 5_000 });
        bench.commit(vec![Event::Lag([0, 300])]);
        bench
    };
    assert_eq!(start().ends_after(5_300), (None, Reason::Timeout));
    let mut one_late = start();
    one_late.play(SECOND, Direction::Down).unwrap();
    assert_eq!(one_late.ends_after(5_000), (Some(SECOND), Reason::Timeout));
}
