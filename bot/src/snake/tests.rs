use std::time::Duration;

use boardwire_games::{Cell, Direction, GameKind, Layout, Level, Move, Position, Seat};

use super::bitboard::{Bitboard, Square};
use super::duel::Duel;
use super::{evaluate, territory};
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

/// Plays both seats' moves, each written as initials such as `"urd"`.
fn after(mut position: Position, moves: [&str; 2]) -> Position {
    let go = |initial| Some(Move::Go(Direction::ALL["urdl".find(initial).unwrap()]));
    for (first, second) in moves[0].chars().zip(moves[1].chars()) {
        position.play([go(first), go(second)]).unwrap();
    }
    assert_eq!(position.outcome(), None);
    position
}

/// Up leads to nine cells, of which one snake can visit only six. Right leads to a corridor of seven, one more
/// than the other snake has.
fn comb_or_corridor() -> Position {
    let bottom = ["#.###########", "#...#########", "#.###########", "#...#########", "#.###########", "#........####"];
    start_between(&["#####.......#"], &bottom)
}

#[test]
fn the_duel_offers_the_safe_moves_that_the_rules_do() {
    /// Follows a whole game in one duel, so that its own stepping is checked as well as its reading of a position.
    fn follow(duel: &mut Duel, position: &Position, seed: u64) {
        let safe_moves =
            |duel: &Duel, seat| duel.safe_moves(seat).map(|safe_move| safe_move.direction).collect::<Vec<_>>();
        let before = Seat::BOTH.map(|seat| safe_moves(duel, seat));
        for seat in Seat::BOTH {
            assert_eq!(before[seat], safe_moves(&Duel::new(position).unwrap(), seat));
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
            duel.with_step(next.board().snakes.unwrap().map(|snake| Square::new(snake[0])), |duel| {
                follow(duel, &next, seed)
            });
            assert_eq!(before, Seat::BOTH.map(|seat| safe_moves(duel, seat)));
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
    let position = comb_or_corridor();
    assert_eq!(choose(&position, Seat::First, Level::Medium, 0), Some(Direction::Up.into()));
    assert_eq!(choose(&position, Seat::First, Level::Hard, 0), Some(Direction::Right.into()));
}

#[test]
fn a_set_moves_as_its_cells_do() {
    let board: Vec<Cell> = GameKind::SNAKE_WIDE.layout(None, 0).unwrap().cells().collect();
    let on_board: Bitboard = board.iter().copied().map(Square::new).collect();
    for (&cell, direction) in board.iter().flat_map(|cell| Direction::ALL.map(|direction| (cell, direction))) {
        let expected: Bitboard =
            board.iter().copied().filter(|&to| to == cell.step(direction)).map(Square::new).collect();
        assert_eq!(Bitboard::from_iter([Square::new(cell)]).shifted(direction) & on_board, expected);
        assert_eq!(Bitboard::from_iter([Square::new(cell).step(direction)]) & on_board, expected);
    }
}

#[test]
fn territory_is_level_on_a_symmetric_map_and_counts_cells_reached_first() {
    for kind in KINDS {
        let position = Position::new(kind, kind.layout(None, 3).unwrap()).unwrap();
        assert_eq!(territory::static_eval(&Duel::new(&position).unwrap(), Seat::First), 0);
    }
    let apart = Duel::new(&start_between(&["#########...#"], &["#......######"])).unwrap();
    let territories = territory::voronoi(&apart).map(|territory| (territory.cells.len(), territory.runs_out));
    assert_eq!(territories, [(5, Some(6)), (2, Some(3))]);
}

#[test]
fn territory_includes_a_tail_only_if_it_moves_on_in_time() {
    let start = Square::new(Cell::new(11, 1));
    let regains_its_start = |ring: &[&str]| {
        let position = after(start_between(&["#...........#"; 3], ring), ["rr", "ll"]);
        territory::voronoi(&Duel::new(&position).unwrap())[Seat::First].cells.contains(start)
    };
    // The tail first moves on step 11. Going round takes 12 steps in one ring and 10 in the other.
    assert!(regains_its_start(&["#.....#######", "#.###.#######", "#.....#######"]));
    assert!(!regains_its_start(&["#....########", "#.##.########", "#....########"]));
}

#[test]
fn hard_follows_its_tail_rather_than_enter_a_larger_dead_end() {
    // Up goes round a ring with seven cells left in it, and lasts eleven steps. Right is a corridor of nine.
    let bottom = ["###########.#", "#.....#####.#", "#.###.#####.#", "#...........#"];
    let position = after(start_between(&["#...........#"; 4], &bottom), ["rrrr", "llll"]);
    assert_eq!(choose(&position, Seat::First, Level::Medium, 0), Some(Direction::Right.into()));
    assert_eq!(choose(&position, Seat::First, Level::Hard, 0), Some(Direction::Up.into()));
}

#[test]
fn hard_risks_a_head_on_crash_only_when_the_rest_loses() {
    let open = after(start_between(&["#...........#"; 6], &["#...........#"; 5]), ["uuuuurrrr", "dddddllll"]);
    for seed in 0..10 {
        assert_ne!(choose(&open, Seat::First, Level::Hard, seed), Some(Direction::Right.into()));
        assert_ne!(choose(&open, Seat::Second, Level::Hard, seed), Some(Direction::Left.into()));
    }
    // Down lasts three steps and loses to any reply. Right lasts two, but draws if the other snake comes on.
    let top = [&["#######.###.#"; 4][..], &["######..###.#", "#...........#"]].concat();
    let bottom = [&["#.###.#######"; 3][..], &["#.###########"; 2]].concat();
    let cornered = after(start_between(&top, &bottom), ["uuuuurrrr", "dddddllll"]);
    assert_eq!(choose(&cornered, Seat::First, Level::Hard, 0), Some(Direction::Right.into()));
}

#[test]
fn a_settled_position_needs_no_deadline() {
    // Up is soon seen to lose, so it does not matter that the rooms are far too large to search.
    let bottom = ["####........#", "####........#", "#.##........#", "#...........#"];
    let position = start_between(&["#...........#"; 6], &bottom);
    let chosen = choose_within(&position, Seat::First, Level::Hard, Limit::time(Duration::MAX), 0);
    assert_eq!(chosen, Some(Direction::Right.into()));
    // The other snake has two steps to live, whatever this one does in its room.
    let won = start_between(&["#########...#"], &["#...........#"; 9]);
    assert!(choose_within(&won, Seat::First, Level::Hard, Limit::time(Duration::MAX), 0).is_some());
}

#[test]
fn chances_tell_wins_and_draws_from_crashes() {
    let chances = |limit| evaluate(&comb_or_corridor(), Seat::First, limit).into_iter().map(|(_, chance)| chance);
    assert!(chances(Limit::time(Duration::MAX)).eq([0.5, 1.0, 0.0, 0.0]));
    assert!(chances(Limit::nodes(0)).eq([0.5, 0.5, 0.0, 0.0]));
}
