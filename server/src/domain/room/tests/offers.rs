use boardwire_protocol::message::OfferNews;

use super::*;

fn declined(seat: Seat) -> Message {
    Message::Declined(OfferNews::new(RoomId::from_bits(1), seat, Offer::Draw))
}

#[test]
fn a_draw_offer_outlives_its_own_seats_move_but_not_the_others() {
    let mut bench = Bench::under_way(GameKind::GOMOKU, BLITZ);
    bench.command(Command::Offer(FIRST, Offer::Draw)).unwrap();
    bench.play(FIRST, at(5, 5)).unwrap();
    assert_eq!(bench.state().offers.len(), 1);
    bench.play(SECOND, at(6, 6)).unwrap();
    assert_eq!((bench.state().offers, bench.told.pop()), (vec![], Some(declined(FIRST))));
}

#[test]
fn a_snakes_draw_offer_lasts_ten_seconds() {
    let mut bench = Bench::under_way(GameKind::SNAKE, Clock::PerMove { per_move_ms: 60_000 });
    bench.command(Command::Offer(SECOND, Offer::Draw)).unwrap();
    bench.play(FIRST, Direction::Up).unwrap();
    bench.play(SECOND, Direction::Down).unwrap();
    bench.wait(9_999);
    assert_eq!(bench.state().offers.len(), 1);
    bench.wait(1);
    assert_eq!(bench.told.pop(), Some(declined(SECOND)));
}

#[test]
fn two_draw_offers_end_the_game_and_a_repeat_does_not() {
    let mut bench = Bench::under_way(GameKind::GOMOKU, BLITZ);
    bench.command(Command::Offer(FIRST, Offer::Draw)).unwrap();
    bench.command(Command::Offer(FIRST, Offer::Draw)).unwrap();
    assert_eq!(bench.told.len(), 1);
    bench.command(Command::Offer(SECOND, Offer::Draw)).unwrap();
    assert_eq!(bench.result(), (None, Reason::Agreed));
    assert!(!bench.told.contains(&declined(FIRST)));
}

#[test]
fn after_a_refusal_a_draw_is_offered_again_only_once_the_offerer_has_moved() {
    let mut bench = Bench::under_way(GameKind::GOMOKU, BLITZ);
    bench.command(Command::Offer(SECOND, Offer::Draw)).unwrap();
    bench.command(Command::Decline(FIRST, Offer::Draw)).unwrap();
    assert_eq!(bench.command(Command::Offer(SECOND, Offer::Draw)), Err(ErrorCode::NotAllowed));
    bench.play(FIRST, at(5, 5)).unwrap();
    assert_eq!(bench.command(Command::Offer(SECOND, Offer::Draw)), Err(ErrorCode::NotAllowed));
    bench.play(SECOND, at(6, 6)).unwrap();
    bench.command(Command::Offer(SECOND, Offer::Draw)).unwrap();
    assert_eq!(bench.state().offers.len(), 1);
}

#[test]
fn a_draw_offer_cannot_be_taken_back_and_a_rematch_is_offered_at_most_three_times() {
    let mut bench = Bench::under_way(GameKind::GOMOKU, BLITZ);
    bench.command(Command::Offer(FIRST, Offer::Draw)).unwrap();
    bench.command(Command::Decline(FIRST, Offer::Draw)).unwrap();
    assert_eq!(bench.state().offers.len(), 1);

    bench.command(Command::Resign(FIRST)).unwrap();
    for declining in [FIRST, SECOND, FIRST] {
        bench.command(Command::Offer(FIRST, Offer::Rematch)).unwrap();
        bench.command(Command::Decline(declining, Offer::Rematch)).unwrap();
        assert_eq!(bench.state().offers, []);
    }
    assert_eq!(bench.command(Command::Offer(FIRST, Offer::Rematch)), Err(ErrorCode::NotAllowed));
}

#[test]
fn spectators_cannot_crowd_out_the_players_chat() {
    let mut bench = Bench::under_way(GameKind::GOMOKU, BLITZ);
    bench.say(1, "good luck");
    (0..30).for_each(|line| bench.say(9, &format!("aside {line}")));
    let seen = |bench: &Bench, viewer| {
        bench.room.state(viewer, bench.now).chat.into_iter().map(|line| line.text).collect::<Vec<_>>()
    };
    let asides: Vec<_> = (10..30).map(|line| format!("aside {line}")).collect();
    assert_eq!(seen(&bench, Some(SECOND)), ["good luck"]);
    assert_eq!(seen(&bench, None), asides);
    bench.command(Command::Resign(FIRST)).unwrap();
    assert_eq!(seen(&bench, Some(SECOND)), asides);
}
