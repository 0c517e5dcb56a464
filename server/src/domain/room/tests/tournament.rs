use super::*;

fn tournament_game() -> Bench {
    let origin = Origin::Tournament { id: RoomId::from_bits(2), game: 0, cpu_ms: 100 };
    Bench::against(Settings { origin, ..invite(GameKind::GOMOKU, BLITZ, &[]) }, person(2))
}

#[test]
fn missing_the_first_move_loses() {
    assert_eq!(tournament_game().ends_after(30_000), (Some(SECOND), Reason::Timeout));
}

#[test]
fn resigning_before_a_move_loses_and_there_is_no_rematch() {
    let mut bench = tournament_game();
    bench.command(Command::Resign(SECOND)).unwrap();
    assert_eq!(bench.result(), (Some(FIRST), Reason::Resigned));
    assert_eq!(bench.command(Command::Offer(FIRST, Offer::Rematch)), Err(ErrorCode::NotAllowed));
}
