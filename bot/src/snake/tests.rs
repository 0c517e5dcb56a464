use boardwire_games::{Direction, GameKind, Layout, Level, Move, Position, Seat};

use super::duel::Duel;
use crate::choose_within;
use crate::limit::Limit;

const KINDS: [GameKind; 2] = [GameKind::SNAKE, GameKind::SNAKE_WIDE];

fn choose(position: &Position, seat: Seat, level: Level, seed: u64) -> Option<Move> {
    choose_within(position, seat, level, Limit::nodes(500), seed)
}

/// The start of a game on a map that is all wall between `top` and `bottom`.
fn start_between(top: &[&str], bottom: &[&str]) -> Position {
    const WALL: &str = "#############";
    let rows = [&[WALL], top, &vec![WALL; 11 - top.len() - bottom.len()], bottom, &[WALL]].concat();
    let layout = Layout::try_from(rows.into_iter().map(String::from).collect::<Vec<_>>()).unwrap();
    Position::new(GameKind::SNAKE, layout).unwrap()
}

#[test]
fn the_duel_offers_the_exits_that_the_rules_do() {
    /// Follows a whole game in one duel, so that its own stepping is checked as well as its reading of a position.
    fn follow(duel: &mut Duel, position: &Position, seed: u64) {
        let exits = |duel: &Duel, seat| duel.exits(seat).map(|exit| exit.direction).collect::<Vec<_>>();
        let before = Seat::BOTH.map(|seat| exits(duel, seat));
        for seat in Seat::BOTH {
            assert_eq!(before[seat], exits(&Duel::new(position).unwrap(), seat));
            let can_survive = |&own: &Direction| {
                Direction::ALL.into_iter().any(|reply| {
                    let turn = Seat::BOTH.map(|each| Some(Move::Go(if each == seat { own } else { reply })));
                    position.outcome_after(turn).unwrap().is_none_or(|outcome| outcome.winner == Some(seat))
                })
            };
            assert_eq!(before[seat], Direction::ALL.into_iter().filter(can_survive).collect::<Vec<_>>());
        }
        let mut next = position.clone();
        next.play(Seat::BOTH.map(|seat| choose(position, seat, Level::Medium, seed))).unwrap();
        if next.outcome().is_none() {
            duel.with_step(next.board().snakes.unwrap().map(|snake| snake[0]), |duel| follow(duel, &next, seed));
            assert_eq!(before, Seat::BOTH.map(|seat| exits(duel, seat)));
        }
    }

    for kind in KINDS {
        for seed in 0..50 {
            let position = Position::new(kind, kind.layout(None, seed).unwrap()).unwrap();
            follow(&mut Duel::new(&position).unwrap(), &position, seed);
        }
    }
}

#[test]
fn only_easy_walks_into_a_dead_end() {
    let position = start_between(&["#...........#"; 4], &["#.###########", "#.###########", "#...........#"]);
    let choices = |level| (0..20).map(|seed| choose(&position, Seat::First, level, seed).unwrap()).collect::<Vec<_>>();
    assert_eq!(choices(Level::Medium), [Direction::Right.into(); 20]);
    assert_eq!(choices(Level::Hard), [Direction::Right.into(); 20]);
    assert!(choices(Level::Easy).contains(&Direction::Up.into()));
    assert!(
        choices(Level::Easy).iter().all(|&chosen| [Direction::Up.into(), Direction::Right.into()].contains(&chosen))
    );
}

#[test]
fn hard_sees_that_a_large_room_can_be_a_dead_end() {
    // Up leads to nine cells, of which one snake can visit only five. Right leads to a corridor of seven.
    let bottom = ["#.###########", "#...#########", "#.###########", "#...#########", "#.###########", "#........####"];
    let position = start_between(&["#####.......#"], &bottom);
    assert_eq!(choose(&position, Seat::First, Level::Medium, 0), Some(Direction::Up.into()));
    assert_eq!(choose(&position, Seat::First, Level::Hard, 0), Some(Direction::Right.into()));
}

#[test]
fn territory_is_level_on_a_symmetric_map_and_counts_cells_reached_first() {
    for kind in KINDS {
        let position = Position::new(kind, kind.layout(None, 3).unwrap()).unwrap();
        assert_eq!(Duel::new(&position).unwrap().territory_lead(Seat::First), 0);
    }
    let apart = Duel::new(&start_between(&["#########...#"], &["#......######"])).unwrap();
    assert_eq!(Seat::BOTH.map(|seat| apart.territory_lead(seat)), [3, -3]);
}
