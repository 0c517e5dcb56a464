//! Whatever happens to a room, replaying it gives the same room.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::real_time::TICK;
use super::*;

#[derive(Clone, Debug)]
enum Step {
    Legal(Seat, Index),
    Do(Command),
    TakeBack(Seat),
    Say(u128),
    Wait(u32),
    FailAWrite,
}

fn step() -> impl Strategy<Value = Step> {
    let seat = || select(Seat::BOTH.to_vec());
    let offer = || select(vec![Offer::Draw, Offer::Rematch]);
    let any_move = prop_oneof![
        (-1..4, -1..4).prop_map(|(row, col)| at(row, col)),
        select(Direction::ALL.to_vec()).prop_map(Move::from)
    ];
    let command = prop_oneof![
        8 => (seat(), 0..8u64, any_move).prop_map(|(seat, turn, chosen)| Command::Move { seat, turn, chosen, takebacks: None, thinking_ms: None }),
        6 => (seat(), any::<bool>()).prop_map(|(seat, connected)| Command::Presence { seat, connected }),
        3 => (seat(), offer()).prop_map(|(seat, offer)| Command::Offer(seat, offer)),
        3 => (seat(), offer()).prop_map(|(seat, offer)| Command::Decline(seat, offer)),
        1 => seat().prop_map(Command::Resign),
    ];
    prop_oneof![
        40 => (seat(), any::<Index>()).prop_map(|(seat, choice)| Step::Legal(seat, choice)),
        11 => command.prop_map(Step::Do),
        4 => seat().prop_map(Step::TakeBack),
        1 => (1..4u128).prop_map(Step::Say),
        12 => (0..400u32).prop_map(Step::Wait),
        1 => (0..70_000u32).prop_map(Step::Wait),
        1 => Just(Step::FailAWrite),
    ]
}

fn take(bench: &mut Bench, step: Step) {
    match step {
        Step::Legal(seat, choice) => {
            let legal = bench.room.position.legal_moves(seat);
            if !legal.is_empty() {
                bench.play(seat, *choice.get(&legal)).ok();
            }
        }
        Step::Do(command) => drop(bench.command(command)),
        Step::TakeBack(asker) => {
            for seat in [asker, asker.other()] {
                bench.command(Command::OfferTakeback(seat, None)).ok();
            }
        }
        Step::Say(speaker) => bench.say(speaker, "hello"),
        Step::Wait(ms) => bench.wait(ms),
        Step::FailAWrite if bench.room.status() == Status::Playing => bench.commit(vec![Event::Stalled]),
        Step::FailAWrite => {}
    }
}

/// What must survive a crash.
fn durable(room: &Room) -> impl PartialEq + std::fmt::Debug {
    (
        room.status(),
        room.seats.clone(),
        room.position.clone(),
        room.clocks.banked,
        (room.moved, room.takebacks()),
        room.outcome.clone().zip(Some(room.pending)),
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_replay_equals_the_live_room(
        game in select([GameKind::ALL, &[game_files::named("dice")]].concat()),
        clock in select(vec![BLITZ, Clock::PerMove { per_move_ms: 2_000 }, TICK]),
        steps in prop::collection::vec(step(), 0..80),
    ) {
        let mut bench = Bench::playing(game, check_clock(game, Some(clock)).unwrap_or(BLITZ));
        for step in steps {
            take(&mut bench, step);
            let stored = match &bench.record {
                Some(record) => Room::from_record(game, record.clone(), bench.now),
                None => Room::restore(bench.room.id, game, bench.log.clone(), bench.now),
            };
            let stored = replayed(stored.unwrap(), bench.now);
            prop_assert_eq!(durable(&stored), durable(&bench.room));
            prop_assert!(bench.room.deadline().is_some() || bench.record.is_some(), "a live game must be able to end");
        }

        let mut replayed = open(&bench.room.settings);
        bench.events.iter().for_each(|(event, at)| replayed.apply(event, *at));
        prop_assert_eq!(&replayed, &bench.room);

        let mut announced = Vec::new();
        for message in &bench.told {
            if let Message::Moved(moved) = message {
                announced.truncate(moved.turn as usize);
                announced.push(moved.moves);
            }
        }
        if bench.room.takebacks() > 0 {
            announced.truncate(bench.room.turn() as usize);
        }
        prop_assert_eq!(announced, bench.state().history);
    }
}
