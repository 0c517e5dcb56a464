#[path = "../../../../../games/tests/rules/reference/opening/mod.rs"]
mod reference;

use boardwire_games::OpeningRule;
use boardwire_games::opening::Choice;
use boardwire_protocol::{OpenOffer, Status};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;
use reference::{Person, Table};

const THREE_STONES: [Cell; 3] = [Cell::new(7, 7), Cell::new(6, 7), Cell::new(3, 3)];

/// Person 1 opens.
fn opening(game: GameKind, opponent: Occupant) -> Bench {
    Bench::against(Settings { opening_rule: Some(game.opening_rules()[0]), ..invite(game, BLITZ, &[]) }, opponent)
}

impl Bench {
    fn step_on(&mut self, number: u64, seat: Seat, choice: Option<Choice>, cells: &[Cell]) -> Result<(), ErrorCode> {
        let step = StepRequest { number, choice, cells: cells.to_vec() };
        self.command(Command::Step { seat, step, thinking_ms: None })
    }

    fn step(&mut self, seat: Seat, choice: Choice, cells: &[Cell]) -> Result<(), ErrorCode> {
        self.step_on(self.room.steps_taken(), seat, Some(choice), cells)
    }

    fn seat_of(&self, who: Person) -> Seat {
        self.room.seat_of(person(if who == Person::Opener { 1 } else { 2 }).id).unwrap()
    }

    /// The players come back at once, and must find the room as they left it.
    fn kill(&mut self) {
        let before = self.state();
        self.restart(5_000);
        Seat::BOTH.into_iter().for_each(|seat| self.connect(seat, true));
        assert_eq!(self.state(), before);
    }

    /// As if the game were given up now.
    fn assert_its_record_would_be_whole(&self) {
        let mut ended = Bench {
            room: self.room.clone(),
            log: Vec::new(),
            events: Vec::new(),
            record: None,
            told: Vec::new(),
            ..*self
        };
        ended.command(Command::Resign(FIRST)).unwrap();
        let loaded = Room::from_record(self.room.position.kind(), ended.record.clone().unwrap(), self.now).unwrap();
        let mut state = loaded.state(None, self.now);
        state.connected = [true; 2];
        assert_eq!((state, &loaded.position), (ended.state(), &self.room.position));
    }
}

fn walk(game: GameKind, seed: u64) {
    let (mut bench, random) = (opening(game, person(2)), &mut StdRng::seed_from_u64(seed));
    let mut table = Table::new(game.opening_rules()[0], 15);
    // By person. Only the first step is off the clock.
    let mut clocks = [10_000; 2];
    while !table.is_settled() {
        let ((choice, cells), actor, number) = (table.any_attempt(random), table.to_act, bench.room.steps_taken());
        let Some(next) = table.after_attempt(choice, &cells) else {
            assert!(bench.step(bench.seat_of(actor), choice, &cells).is_err(), "seed {seed}");
            continue;
        };
        assert_eq!(bench.step(bench.seat_of(actor.opponent()), choice, &cells), Err(ErrorCode::NotYourTurn));
        let thinking_ms = random.random_range(0..1_500);
        bench.wait(thinking_ms);
        assert_eq!(bench.step(bench.seat_of(actor), choice, &cells), Ok(()), "seed {seed}");
        if number > 0 {
            clocks[actor as usize] = clocks[actor as usize] + 1_000 - thinking_ms;
        }
        table = next;

        bench.kill();
        let stored = bench.log.len();
        assert_eq!(
            (bench.step_on(number, bench.seat_of(actor), Some(choice), &cells), bench.log.len()),
            (Ok(()), stored)
        );
        let state = bench.state();
        let stones = Vec::from_iter(state.history.iter().flatten().flatten().filter_map(|chosen| chosen.cell()));
        assert_eq!((stones, state.to_move), (table.stones.clone(), vec![bench.seat_of(table.to_act)]), "seed {seed}");
        assert!(table.black().is_none_or(|black| bench.seat_of(black) == FIRST), "seed {seed}");
        assert_eq!(state.opening_options.is_none(), table.is_settled());
        assert_eq!([Person::Opener, Person::Other].map(|who| state.clocks[bench.seat_of(who)]), clocks, "seed {seed}");
        bench.assert_its_record_would_be_whole();
    }
    assert_eq!(bench.room.position.check(bench.seat_of(table.to_act), Move::pass()).is_ok(), table.may_pass());
    let free = bench.room.position.legal_moves(bench.seat_of(table.to_act))[0];
    bench.play(bench.seat_of(table.to_act), free).unwrap();
    bench.kill();
    bench.assert_its_record_would_be_whole();
}

#[test]
fn both_rules_follow_the_reference_with_a_kill_at_every_step() {
    for seed in 0..100 {
        walk(GameKind::GOMOKU, seed);
        walk(GameKind::RENJU, seed);
    }
}

#[test]
fn all_that_a_player_has_goes_with_them_to_the_other_seat() {
    let mut bench = opening(GameKind::GOMOKU, person(2));
    bench.connect(FIRST, false);
    bench.wait(55_000);
    bench.step(FIRST, Choice::Place, &THREE_STONES).unwrap();
    bench.command(Command::Offer(SECOND, Offer::Draw)).unwrap();
    bench.step(SECOND, Choice::TakeBlack, &[]).unwrap();
    let state = bench.state();
    assert_eq!((state.connected, state.offers), ([true, false], vec![OpenOffer::new(FIRST, Offer::Draw)]));
    assert_eq!(Seat::BOTH.map(|seat| bench.room.starting_seat(seat)), [SECOND, FIRST]);
    assert_eq!(bench.ends_after(5_000), (Some(FIRST), Reason::Abandoned));
    assert_eq!(bench.record.unwrap().seats, [person(2), person(1)]);
}

#[test]
fn a_game_can_be_aborted_until_the_first_step_and_is_then_on_the_clock() {
    for origin in [Origin::Queue, Origin::Service, Origin::Invite { host: FIRST }] {
        let after = |steps: usize| {
            let mut bench = opening(GameKind::GOMOKU, person(2));
            bench.room.settings.origin = origin;
            (0..steps).for_each(|_| bench.step(FIRST, Choice::Place, &THREE_STONES).unwrap());
            bench
        };
        assert_eq!(after(0).ends_after(120_000), (None, Reason::Aborted));
        assert_eq!(after(1).ends_after(10_000), (Some(FIRST), Reason::Timeout));
        for seat in Seat::BOTH {
            for (steps, result) in [(0, (None, Reason::Aborted)), (1, (Some(seat.other()), Reason::Resigned))] {
                let mut bench = after(steps);
                bench.command(Command::Resign(seat)).unwrap();
                assert_eq!(bench.result(), result);
            }
            let mut bench = after(0);
            bench.connect(seat, false);
            assert_eq!(bench.ends_after(60_000), (None, Reason::Aborted));
        }
    }
}

#[test]
fn an_arranged_game_under_a_rule_starts_only_while_both_are_present() {
    let (origin, opening_rule) = (Origin::Service, Some(OpeningRule::Swap2));
    let mut bench = Bench::waiting(Settings { origin, opening_rule, ..invite(GameKind::GOMOKU, BLITZ, &[]) });
    bench.connect(FIRST, false);
    bench.command(Command::Sit { occupant: person(2), at: UnixMs(1) }).unwrap();
    for (connected, status) in [(false, Status::Waiting), (true, Status::Playing)] {
        bench.connect(FIRST, connected);
        bench.command(Command::Start { at: UnixMs(1) }).unwrap();
        assert_eq!(bench.room.status(), status);
    }
}

#[test]
fn a_request_from_before_an_exchange_is_not_taken_for_the_other_players() {
    let mut bench = opening(GameKind::GOMOKU, person(2));
    assert_eq!(bench.play(FIRST, THREE_STONES[0]), Err(ErrorCode::IllegalMove));
    bench.step(FIRST, Choice::Place, &THREE_STONES).unwrap();
    bench.step(SECOND, Choice::TakeBlack, &[]).unwrap();
    assert_eq!(bench.step_on(0, FIRST, Some(Choice::Place), &THREE_STONES), Err(ErrorCode::WrongTurn));
    assert_eq!(bench.step_on(1, FIRST, Some(Choice::TakeWhite), &[Cell::new(0, 0)]), Err(ErrorCode::WrongTurn));
    assert_eq!(bench.play_on(0, FIRST, THREE_STONES[0]), Err(ErrorCode::WrongTurn));
    assert_eq!(bench.play(FIRST, at(0, 0)), Err(ErrorCode::NotYourTurn));
    assert_eq!(bench.step(SECOND, Choice::Place, &[Cell::new(0, 0)]), Err(ErrorCode::IllegalMove));
    assert_eq!(bench.step_on(u64::MAX, SECOND, Some(Choice::Swap), &[]), Err(ErrorCode::WrongTurn));
}

#[test]
fn a_bot_that_leaves_its_step_to_the_engine_is_not_charged_for_the_wait() {
    let mut bench = opening(GameKind::RENJU, Occupant { bot: true, ..person(2) });
    assert_eq!(bench.step_on(0, FIRST, None, &[]), Err(ErrorCode::NotAllowed));
    bench.step(FIRST, Choice::Place, &THREE_STONES[..1]).unwrap();
    bench.step(SECOND, Choice::Place, &THREE_STONES[1..2]).unwrap();
    bench.step(FIRST, Choice::Place, &[Cell::new(8, 8)]).unwrap();
    bench.wait(2_000);
    for _ in 0..2 {
        bench.step_on(3, SECOND, None, &[]).unwrap();
        bench.wait(30_000);
    }
    assert_eq!(bench.room.seat_left_to_the_engine(), Some(SECOND));
    let step = StepRequest { number: 3, choice: Some(Choice::Swap), cells: Vec::new() };
    bench.command(Command::Step { seat: SECOND, step, thinking_ms: Some(300) }).unwrap();
    assert_eq!((bench.state().clocks, bench.room.seat_left_to_the_engine()), ([9_700, 11_000], None));
    assert_eq!(bench.step_on(3, FIRST, None, &[]), Ok(()));
}

#[test]
fn a_rule_must_suit_its_game_and_excludes_a_fixed_opening() {
    let refusal = |game: GameKind, rule, opening| {
        let mut create = Create::new(game.id().into());
        (create.opening_rule, create.opening) = (Some(rule), opening);
        Settings::for_invite(game, &create, FIRST, 0).unwrap_err().message
    };
    assert_eq!(
        refusal(GameKind::RENJU, OpeningRule::Swap2, None),
        "opening_rule: the opening rule of renju is taraguchi10"
    );
    assert_eq!(refusal(GameKind::SNAKE, OpeningRule::Unknown, None), "opening_rule: snake has no opening rules");
    assert_eq!(
        refusal(GameKind::GOMOKU, OpeningRule::Swap2, Some(vec![at(0, 0)])),
        "opening cannot be chosen with opening_rule"
    );
}
