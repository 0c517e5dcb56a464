//! Both opening rules, compared with the reference after every attempt at a step.

use std::collections::BTreeSet;

use boardwire_games::opening::Choice;
use boardwire_games::{Cell, GameKind, IllegalMove, Move, OpeningRule, Outcome, Position, Reason, Seat};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::reference::opening::{Person, Table};
use crate::start;

const CENTRE: Cell = Cell::new(7, 7);

fn seat_of(person: Person, position: &Position) -> Seat {
    if person == Person::Opener { position.opener() } else { position.opener().other() }
}

fn assert_agree(position: &Position, table: &Table) {
    let stones = table.stones.iter().enumerate();
    let history = stones.map(|(index, &cell)| [0, 1].map(|seat| (seat == index % 2).then_some(Move::Place(cell))));
    assert_eq!(position.history(), Vec::from_iter(history));
    assert_eq!(position.is_in_opening(), !table.is_settled());
    assert_eq!(position.step_options().is_empty(), table.is_settled());
    assert!(table.black().is_none_or(|black| seat_of(black, position) == Seat::First));
    let to_act = seat_of(table.to_act, position);
    assert_eq!([to_act, to_act.other()].map(|seat| position.awaits(seat)), [true, false]);
    assert_eq!(position.legal_moves(to_act).is_empty(), !table.is_settled());
    assert_eq!(position.check(to_act, Move::pass()).is_ok(), table.may_pass());
    assert_eq!(position.opening_stones(), table.stones.len());
}

/// Returns the position after the opening, and every refusal on the way.
fn walk(game: GameKind, size: Option<u32>, seed: u64) -> (Position, Vec<IllegalMove>) {
    let (rule, random) = (game.opening_rules()[0], &mut ChaCha8Rng::seed_from_u64(seed));
    let mut position = start(game, size).with_opening_rule(rule).unwrap();
    let (mut table, mut actors, mut refusals) = (Table::new(rule, position.layout().rows()), Vec::new(), Vec::new());
    while !table.is_settled() {
        let ((choice, cells), before) = (table.any_attempt(random), position.clone());
        assert_eq!(position.play_next(Cell::new(0, 0).into()), Err(IllegalMove::StepExpected));
        match (position.play_step(choice, &cells), table.after_attempt(choice, &cells)) {
            (Ok(()), Some(next)) => {
                assert_eq!(before.exchanges_seats(choice), position.opener() != before.opener());
                actors.push(std::mem::replace(&mut table, next).to_act);
                assert_agree(&position, &table);
            }
            (Err(refusal), None) => {
                assert_eq!(position, before);
                refusals.push(refusal);
            }
            (played, expected) => {
                panic!("seed {seed}: {choice:?} {cells:?} at {table:?}: {played:?}, not {expected:?}")
            }
        }
    }
    let by_whom = Vec::from_iter(position.opening_steps().iter().map(|step| step.seat));
    assert_eq!(by_whom, Vec::from_iter(actors.into_iter().map(|person| seat_of(person, &position))));
    assert_eq!(position.clone().play_step(Choice::Swap, &[]), Err(IllegalMove::MoveExpected));
    (position, refusals)
}

fn choices(position: &Position) -> String {
    format!("{:?}", Vec::from_iter(position.opening_steps().iter().map(|step| step.choice)))
}

#[test]
fn swap2_follows_the_reference_through_every_branch() {
    let boards = [(GameKind::GOMOKU, Some(5)), (GameKind::GOMOKU, Some(20)), (GameKind::GOMOKU_STANDARD, None)];
    let walks = boards.into_iter().cycle().zip(0..300).map(|((game, size), seed)| walk(game, size, seed));
    assert_eq!(BTreeSet::from_iter(walks.map(|(position, _)| choices(&position))).len(), 4);
}

#[test]
fn taraguchi10_follows_the_reference_through_every_branch() {
    let (positions, refusals): (Vec<_>, Vec<_>) = (0..400).map(|seed| walk(GameKind::RENJU, None, seed)).unzip();
    // Three swaps come first. Then there are ten offers, or two more swaps.
    assert_eq!(BTreeSet::from_iter(positions.iter().map(choices)).len(), 2 * 2 * 2 * (1 + 2 * 2));
    let areas = [1, 3, 5, 7, 9].map(IllegalMove::OutsideArea);
    for wanted in
        areas.into_iter().chain([IllegalMove::AlikeOffers, IllegalMove::NotOffered, IllegalMove::CellCount(10)])
    {
        assert!(refusals.iter().flatten().any(|refusal| *refusal == wanted), "no walk met {wanted:?}");
    }
}

/// Any other second stone is a rotation of one of these two.
#[test]
fn offers_are_alike_as_the_reference_says_after_any_four_stones() {
    let square = |reach: i32| {
        (7 - reach..=7 + reach).flat_map(move |row| (7 - reach..=7 + reach).map(move |col| Cell::new(row, col)))
    };
    let mut openings = vec![(
        start(GameKind::RENJU, None).with_opening_rule(OpeningRule::Taraguchi10).unwrap(),
        Table::new(OpeningRule::Taraguchi10, 15),
    )];
    for cells in [vec![CENTRE], vec![Cell::new(6, 7), Cell::new(6, 8)], square(2).collect(), square(3).collect()] {
        let place = |(position, table): &(Position, Table), cell| {
            let (mut position, table) = (position.clone(), table.after_attempt(Choice::Place, &[cell])?);
            position.play_step(Choice::Place, &[cell]).unwrap();
            Some((position, table))
        };
        openings = openings.iter().flat_map(|opening| cells.iter().filter_map(|&cell| place(opening, cell))).collect();
    }
    assert_eq!(openings.len(), 2 * 23 * 46);

    let mut off_centre = 0;
    for (position, table) in openings {
        let groups = position.step_options().into_iter().find_map(|option| option.alike).unwrap();
        // A symmetry takes the second of these off the board unless it is about the board's centre, or nearly so.
        for cell in [Cell::new(3, 5), Cell::new(0, 1)] {
            let expected = Vec::from_iter(square(7).filter(|&other| table.are_alike(cell, other)));
            let found = groups.iter().find(|group| group.contains(&cell)).cloned().unwrap_or(vec![cell]);
            assert_eq!(found, expected, "{table:?}");
            let distance = |cell: &Cell| (cell.row - 7).pow(2) + (cell.col - 7).pow(2);
            off_centre += usize::from(found.iter().any(|other| distance(other) != distance(&cell)));
        }
    }
    assert!(off_centre > 20, "only {off_centre} symmetries were off the centre");
}

#[test]
fn only_renju_with_an_opening_rule_has_passes_and_two_running_are_a_draw() {
    let mut position = (0..).map(|seed| walk(GameKind::RENJU, None, seed).0).find(|it| it.turn() == 5).unwrap();
    assert_eq!(position.play_next(Move::pass()), Err(IllegalMove::EarlyPass));
    position.play_next(position.legal_moves(Seat::Second)[0]).unwrap();
    let free = position
        .layout()
        .cells()
        .find(|cell| !position.history().iter().flatten().any(|it| *it == Some((*cell).into())));
    for chosen in [Move::pass(), free.unwrap().into(), Move::pass()] {
        position.play_next(chosen).unwrap();
        assert_eq!(position.outcome(), None);
    }
    position.play_next(Move::pass()).unwrap();
    assert_eq!(position.outcome(), Some(&Outcome::new(None, Reason::Passes)));
    assert_eq!(position.rewound(position.turn()), Some(position));

    assert_eq!(start(GameKind::RENJU, None).play_next(Move::pass()), Err(IllegalMove::NoPasses));
    assert_eq!(walk(GameKind::GOMOKU, None, 0).0.play_next(Move::pass()), Err(IllegalMove::CellExpected));
}
