use boardwire_protocol::Player;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn ms(ms: u32) -> Timestamp {
    Timestamp::default() + ms
}

fn ticket(number: u128, rating: Option<i32>) -> Ticket {
    let player = Occupant::new(&Player::new(Uuid::from_u128(number), String::new(), false, false), rating);
    let seek = Seek {
        game: GameKind::GOMOKU.game_id(),
        clock: GameKind::GOMOKU.default_clock(),
        rated: rating.is_some(),
        opening_rule: None,
    };
    Ticket { seek, player, people_only: false, seat_balance: 0, since: ms(0), blocked: BlockList::default() }
}

fn numbers(pair: &Pair) -> [u128; 2] {
    let mut numbers = pair.each_ref().map(|ticket| ticket.player.id.as_u128());
    numbers.sort_unstable();
    numbers
}

#[test]
fn unrated_players_pair_at_once_but_never_with_themselves_or_across_clocks() {
    let mut matchmaker = Matchmaker::default();
    let mut other_clock = ticket(2, None);
    other_clock.seek.clock = Clock::PerMove { per_move_ms: 1_000 };
    for alone in [ticket(1, None), ticket(1, None), other_clock, ticket(3, Some(1500))] {
        assert_eq!(matchmaker.add(alone, ms(0)), None);
    }
    assert_eq!(numbers(&matchmaker.add(ticket(4, None), ms(0)).unwrap()), [1, 4]);
}

#[test]
fn someone_who_wants_people_never_meets_a_bot() {
    let mut matchmaker = Matchmaker::default();
    let mut bot = ticket(2, None);
    bot.player.bot = true;
    assert_eq!(matchmaker.add(Ticket { people_only: true, ..ticket(1, None) }, ms(0)), None);
    assert_eq!(matchmaker.add(bot, ms(0)), None);
    assert_eq!(numbers(&matchmaker.add(ticket(3, None), ms(0)).unwrap()), [1, 3], "the longer wait goes first");
}

#[test]
fn a_block_either_way_makes_each_ticket_pass_over_the_other() {
    for (rating, blocker) in [(None, 1), (None, 2), (Some(1500), 1), (Some(1500), 2)] {
        let mut matchmaker = Matchmaker::default();
        for number in [1, 2] {
            let blocked =
                std::collections::BTreeSet::from_iter((number == blocker).then_some(Uuid::from_u128(3 - number)));
            assert_eq!(matchmaker.add(Ticket { blocked: blocked.into(), ..ticket(number, rating) }, ms(0)), None);
        }
        assert!(matchmaker.sweep(ms(60_000)).is_empty());
        assert!(matchmaker.add(ticket(3, rating), ms(60_000)).is_some());
    }
}

#[test]
fn a_rated_ticket_passes_over_its_own_household() {
    let owned = |number, rating| {
        let mut bot = ticket(number, rating);
        (bot.player.bot, bot.player.owner) = (true, Some(Uuid::from_u128(1)));
        bot
    };
    let mut matchmaker = Matchmaker::default();
    for ticket in [ticket(1, Some(1400)), owned(2, Some(1500)), owned(3, Some(1500)), owned(4, Some(1600))] {
        assert_eq!(matchmaker.add(ticket, ms(0)), None);
    }
    assert!(matchmaker.sweep(ms(60_000)).is_empty());
    assert_eq!(numbers(&matchmaker.add(ticket(5, Some(1700)), ms(60_000)).unwrap()), [4, 5]);

    assert_eq!(matchmaker.add(owned(6, None), ms(0)), None);
    assert_eq!(numbers(&matchmaker.add(owned(7, None), ms(0)).unwrap()), [6, 7], "unrated, they may meet");
}

#[test]
fn the_closest_ratings_pair_first_and_the_gap_widens() {
    let mut matchmaker = Matchmaker::default();
    for (number, rating) in [(1, 1400), (2, 1500), (3, 1540), (4, 3000)] {
        assert_eq!(matchmaker.add(ticket(number, Some(rating)), ms(0)), None);
    }
    let mut sweep = |now| matchmaker.sweep(ms(now)).iter().map(numbers).collect::<Vec<_>>();
    assert!(sweep(1_000).is_empty());
    assert_eq!(sweep(10_000), [[2, 3]]);
    assert!(sweep(20_000).is_empty());
    assert_eq!(sweep(25_000), [[1, 4]]);
}

#[test]
fn the_first_seat_goes_to_whoever_has_had_it_less() {
    for balances in [[1, 0], [-2, 3]] {
        let mut matchmaker = Matchmaker::default();
        matchmaker.add(Ticket { seat_balance: balances[0], ..ticket(1, None) }, ms(0));
        let [first, second] = matchmaker.add(Ticket { seat_balance: balances[1], ..ticket(2, None) }, ms(0)).unwrap();
        assert!(first.seat_balance < second.seat_balance);
    }
}

#[test]
fn a_parked_ticket_pairs_at_the_next_sweep_unless_withdrawn() {
    let mut matchmaker = Matchmaker::default();
    (1..=3).for_each(|number| matchmaker.park(ticket(number, None)));
    assert!(matchmaker.remove(Uuid::from_u128(2)).is_some());
    assert_eq!(matchmaker.sweep(ms(0)).iter().map(numbers).collect::<Vec<_>>(), [[1, 3]]);
}

#[test]
fn ten_thousand_tickets_take_a_few_look_ups_each() {
    // Spread evenly, spread ever wider, and half of them bots that all want the same few people.
    let crowds: [fn(u128) -> Ticket; 3] = [
        |number| ticket(number, Some(number as i32)),
        |number| ticket(number, Some((number * number / 4 + number) as i32)),
        |number| {
            let mut ticket = ticket(number, Some(if number % 2 == 0 { -1 } else { number as i32 }));
            (ticket.player.bot, ticket.people_only) = (number % 2 == 0, true);
            ticket
        },
    ];
    for crowd in crowds {
        queue::LOOK_UPS.set(0);
        let mut matchmaker = Matchmaker::default();
        (0..10_000).for_each(|number| assert_eq!(matchmaker.add(crowd(number), ms(0)), None));
        assert!(matchmaker.sweep(ms(30_000)).len() >= 2_500);
        assert!(queue::LOOK_UPS.get() < 40_000, "{} look-ups", queue::LOOK_UPS.get());
    }
}

#[test]
fn the_third_abort_costs_a_wait_that_doubles_and_is_forgotten() {
    let (mut aborts, player) = (Aborts::default(), Uuid::nil());
    let waits: Vec<_> =
        (0..9).map(|_| (aborts.strike(player, ms(0)), aborts.wait_ms(player, ms(0))).1.unwrap_or(0) / 1000).collect();
    assert_eq!(waits, [0, 0, 30, 60, 120, 240, 480, 480, 480]);
    assert_eq!(aborts.wait_ms(player, ms(480_000)), None);
    aborts.strike(player, ms(1_800_000));
    assert_eq!(aborts.wait_ms(player, ms(1_800_000)), None);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_two_who_could_meet_are_left_waiting_after_thirty_seconds(
        crowd in prop::collection::vec((proptest::option::of(0..4_000), any::<bool>(), any::<bool>()), 0..40),
    ) {
        let could_meet = |one: &Ticket, other: &Ticket| {
            one.seek == other.seek && !(one.people_only && other.player.bot || other.people_only && one.player.bot)
        };
        let (mut matchmaker, mut pairs) = (Matchmaker::default(), Vec::new());
        for (number, &(rating, bot, people_only)) in (0..).zip(&crowd) {
            let mut ticket = Ticket { people_only, ..ticket(number, rating) };
            ticket.player.bot = bot;
            pairs.extend(matchmaker.add(ticket, ms(0)));
        }
        pairs.extend((1..=6).flat_map(|sweep| matchmaker.sweep(ms(sweep * 5_000))));

        let left: Vec<_> = matchmaker.waiting.values().map(|(ticket, _)| ticket).collect();
        prop_assert_eq!(2 * pairs.len() + left.len(), crowd.len());
        prop_assert!(pairs.iter().all(|[one, other]| could_meet(one, other) && one.player.id != other.player.id));
        for (index, one) in left.iter().enumerate() {
            prop_assert!(!left[..index].iter().any(|other| could_meet(one, other)));
        }
    }
}
