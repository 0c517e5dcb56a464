use boardwire_games::opening::Choice;
use boardwire_games::{Level, OpeningRule};
use boardwire_protocol::message::OfferNews;

use super::*;

impl Bench {
    fn ask(&mut self, seat: Seat) -> Result<(), ErrorCode> {
        self.command(Command::OfferTakeback(seat, Some(self.room.takebacks())))
    }

    fn take_back(&mut self, asker: Seat) {
        [asker, asker.other()].into_iter().for_each(|seat| self.ask(seat).unwrap());
    }

    fn play_after(&mut self, takebacks: u32, turn: u64, seat: Seat, chosen: Move) -> Result<(), ErrorCode> {
        self.command(Command::Move { seat, turn, chosen, takebacks: Some(takebacks), thinking_ms: None })
    }
}

#[test]
fn the_askers_last_move_goes_with_any_reply_and_never_an_opening() {
    let mut bench = Bench::against(invite(GameKind::GOMOKU, BLITZ, &[at(0, 0), at(1, 0)]), person(2));
    assert_eq!(Seat::BOTH.map(|seat| bench.ask(seat)), [Err(ErrorCode::NotAllowed); 2]);
    (0..4).for_each(|col| bench.play(Seat::BOTH[col as usize % 2], at(5, col)).unwrap());
    let turns = [SECOND, SECOND, FIRST].map(|asker| {
        bench.take_back(asker);
        bench.state().turn
    });
    assert_eq!((turns, bench.state().takebacks, bench.state().offers), ([5, 3, 2], Some(3), vec![]));
    assert_eq!(bench.ask(FIRST), Err(ErrorCode::NotAllowed));
    assert_eq!(bench.ends_after(120_000), (None, Reason::Aborted), "the first move is awaited again");
    assert_eq!(Room::from_record(GameKind::GOMOKU, bench.record.unwrap(), bench.now).unwrap().takebacks(), 3);
}

#[test]
fn under_an_opening_rule_only_the_moves_after_its_steps_go_back() {
    let opening_rule = Some(OpeningRule::Swap2);
    let mut bench = Bench::against(Settings { opening_rule, ..invite(GameKind::GOMOKU, BLITZ, &[]) }, person(2));
    let stones = vec![Cell::new(7, 7), Cell::new(7, 8), Cell::new(2, 2)];
    for (number, seat, choice, cells) in [(0, FIRST, Choice::Place, stones), (1, SECOND, Choice::TakeBlack, Vec::new())]
    {
        let step = StepRequest { number, choice: Some(choice), cells };
        bench.command(Command::Step { seat, step, thinking_ms: None }).unwrap();
        assert_eq!(Seat::BOTH.map(|seat| bench.ask(seat)), [Err(ErrorCode::NotAllowed); 2]);
    }
    let before = bench.state();
    bench.play(SECOND, at(0, 0)).unwrap();
    bench.take_back(SECOND);
    let mut after = bench.state();
    assert_eq!(after.takebacks.replace(0), Some(1));
    assert_eq!(after, before);
}

#[test]
fn only_casual_games_without_secret_moves_have_takebacks() {
    let rated = Settings { rated: true, ..invite(GameKind::GOMOKU, BLITZ, &[]) };
    let origin = Origin::Tournament { id: RoomId::from_bits(2), game: 0, cpu_ms: 100 };
    let of_a_tournament = Settings { origin, ..invite(GameKind::GOMOKU, BLITZ, &[]) };
    let secret = [GameKind::SNAKE, game_files::named("secret-dice")].map(|game| invite(game, BLITZ, &[]));
    for settings in [rated, of_a_tournament].into_iter().chain(secret) {
        let mut bench = Bench::waiting(settings);
        assert_eq!((bench.state().takebacks, bench.ask(FIRST)), (None, Err(ErrorCode::NotAllowed)));
    }
}

#[test]
fn an_offer_lapses_on_either_seats_move_and_cannot_pester() {
    let mut bench = Bench::under_way(GameKind::GOMOKU, BLITZ);
    let declined = Message::Declined(OfferNews::new(bench.room.id, FIRST, Offer::Takeback));
    for col in 0..5 {
        bench.ask(FIRST).unwrap();
        bench.play(Seat::BOTH[col as usize % 2], at(5, col)).unwrap();
        assert_eq!(bench.told.last(), Some(&declined));
    }
    assert_eq!(bench.ask(FIRST), Err(ErrorCode::NotAllowed));
    bench.take_back(SECOND);
    bench.ask(FIRST).unwrap();
}

#[test]
fn resending_an_offer_or_a_move_after_a_takeback_does_nothing_even_after_a_restart() {
    let mut bench = Bench::under_way(GameKind::GOMOKU, BLITZ);
    bench.play(FIRST, at(5, 5)).unwrap();
    bench.take_back(FIRST);
    for _ in 0..2 {
        Seat::BOTH.into_iter().for_each(|seat| bench.command(Command::OfferTakeback(seat, Some(0))).unwrap());
        assert_eq!(bench.play_after(0, 0, FIRST, at(0, 0)), Ok(()), "it stands");
        assert_eq!(bench.play_after(0, 2, FIRST, at(5, 5)), Err(ErrorCode::WrongTurn));
        assert_eq!(bench.play_after(0, 2, FIRST, at(6, 6)), Err(ErrorCode::WrongTurn));
        assert_eq!(bench.play(FIRST, at(5, 5)), Err(ErrorCode::WrongTurn));
        assert_eq!((bench.state().turn, bench.state().offers), (2, vec![]));
        bench.restart(1_000);
    }
    bench.play_after(1, 2, FIRST, at(5, 5)).unwrap();
    assert_eq!(bench.play(FIRST, at(6, 6)), Err(ErrorCode::NotYourTurn));
    bench.play(SECOND, at(6, 6)).unwrap();
}

#[test]
fn time_spent_stays_spent_and_increments_go_back() {
    let mut bench = Bench::under_way(GameKind::GOMOKU, BLITZ);
    for (seat, ms, col) in [(FIRST, 2_000, 0), (SECOND, 9_900, 1)] {
        bench.wait(ms);
        bench.play(seat, at(5, col)).unwrap();
    }
    bench.wait(500);
    bench.take_back(FIRST);
    assert_eq!(bench.state().clocks, [7_500, 1_000], "agreeing leaves time for a move");

    bench.play(FIRST, at(6, 6)).unwrap();
    bench.wait(900);
    bench.take_back(FIRST);
    assert_eq!(bench.state().clocks, [7_500, 1_000], "the time taken to answer is given back");
}

#[test]
fn the_granter_gets_back_the_time_taken_to_answer_and_no_earlier_thinking() {
    let mut bench = Bench::under_way(GameKind::GOMOKU, BLITZ);
    bench.play(FIRST, at(5, 5)).unwrap();
    bench.wait(2_000);
    bench.ask(FIRST).unwrap();
    bench.wait(3_000);
    bench.ask(SECOND).unwrap();
    assert_eq!(bench.state().clocks, [10_000, 8_000]);
}

#[test]
fn a_built_in_bot_agrees_at_once_up_to_the_limit_and_a_hosted_one_declines() {
    let settings = invite(GameKind::GOMOKU, BLITZ, &[]);
    let mut bench = Bench::against(settings.clone(), Occupant::built_in(Level::Easy).unwrap());
    Seat::BOTH.into_iter().for_each(|seat| bench.play(seat, at(0, seat.index() as i32)).unwrap());
    let granted = (0..100).take_while(|&count| {
        bench.play_after(count, 2, FIRST, at(5, 5)).unwrap();
        bench.ask(FIRST).is_ok()
    });
    assert_eq!((granted.count(), bench.state().clocks), (50, [11_000, 10_000]));

    let mut bench = Bench::against(settings, Occupant { owner: Some(Uuid::from_u128(1)), ..person(2) });
    bench.play(FIRST, at(5, 5)).unwrap();
    bench.ask(FIRST).unwrap();
    assert_eq!((bench.state().turn, bench.state().offers), (1, vec![]));
}

#[test]
fn a_game_file_goes_back_to_the_same_chance_but_not_past_a_turn_of_both_seats() {
    let roll = Move::Action("roll".parse().unwrap());
    let mut bench = Bench::playing(game_files::named("dice"), BLITZ);
    bench.play(FIRST, roll).unwrap();
    let before = bench.state().view;
    [FIRST, SECOND, SECOND].into_iter().for_each(|seat| bench.play(seat, roll).unwrap());
    bench.take_back(FIRST);
    bench.restart(0);
    assert_eq!((bench.state().turn, bench.state().view), (1, before));

    for (turn, seat) in [(1, FIRST), (2, SECOND), (3, SECOND), (3, FIRST)] {
        bench.play_after(1, turn, seat, roll).unwrap();
    }
    assert_eq!((bench.state().turn, bench.ask(FIRST)), (4, Err(ErrorCode::NotAllowed)));
}
