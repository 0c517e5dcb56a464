use super::*;

#[test]
fn an_arranged_room_that_waits_too_long_leaves_a_record_of_who_never_came() {
    let mut bench = Bench::waiting(Settings { origin: Origin::Service, ..invite(GameKind::GOMOKU, BLITZ, &[]) });
    let reserve = |(seat, number)| Fact::Reserved { seat, occupant: Box::new(person(number)) }.into();
    bench.commit([(FIRST, 1), (SECOND, 2)].map(reserve).into());
    bench.commit(bench.room.expire());
    let record = bench.record.unwrap();
    assert_eq!((record.outcome.reason, record.called_off_by), (Reason::Aborted, Some([false, true])));
    assert_eq!(record.seats, [person(1), person(2)]);
}
