use std::collections::HashMap;

use boardwire_games::{Board, Cell, GameKind, Level, Position, Seat};

use super::candidates;

fn after(cells: &[(i32, i32)]) -> Position {
    let start = Position::new(GameKind::TIC_TAC_TOE, GameKind::TIC_TAC_TOE.layout(None, 0).unwrap()).unwrap();
    cells.iter().fold(start, |position, &(row, col)| then(&position, Cell::new(row, col)))
}

fn then(position: &Position, cell: Cell) -> Position {
    let mut next = position.clone();
    next.play_next(cell.into()).unwrap();
    next
}

fn mover(position: &Position) -> Seat {
    Seat::BOTH[position.turn() as usize % 2]
}

fn free_cells(position: &Position) -> Vec<Cell> {
    position.legal_moves(mover(position)).into_iter().filter_map(|chosen| chosen.cell()).collect()
}

fn choices(position: &Position, level: Level) -> Vec<String> {
    candidates(position, mover(position), level).iter().map(Cell::to_string).collect()
}

#[test]
fn easy_takes_any_free_cell() {
    assert_eq!(choices(&after(&[(0, 0), (1, 1), (0, 1), (2, 2)]), Level::Easy), ["c1", "a2", "c2", "a3", "b3"]);
}

#[test]
fn medium_follows_its_rules_in_order() {
    let medium = |cells| choices(&after(cells), Level::Medium);
    assert_eq!(medium(&[(0, 0), (2, 0), (0, 1), (2, 1)]), ["c1"], "winning comes before blocking");
    assert_eq!(medium(&[(0, 0), (2, 0), (0, 1)]), ["c1"], "blocking comes before the centre");
    assert_eq!(medium(&[(0, 0)]), ["b2"]);
    assert_eq!(medium(&[(1, 1)]), ["a1", "c1", "a3", "c3"]);
    assert_eq!(medium(&[(1, 1), (0, 0), (2, 2)]), ["b1", "c1", "a2", "c2", "a3", "b3"]);
}

#[test]
fn hard_never_loses_on_any_line_from_either_seat() {
    fn explore(position: &Position, bot: Seat) {
        if let Some(outcome) = position.outcome() {
            return assert_ne!(outcome.winner, Some(bot.other()), "{:?}", position.history());
        }
        let cells = if position.awaits(bot) { candidates(position, bot, Level::Hard) } else { free_cells(position) };
        assert!(!cells.is_empty());
        cells.into_iter().for_each(|cell| explore(&then(position, cell), bot));
    }
    Seat::BOTH.into_iter().for_each(|bot| explore(&after(&[]), bot));
}

#[test]
fn hard_chooses_among_exactly_the_quickest_wins_and_slowest_losses() {
    /// Plain minimax on the real rules, for the seat to move. It checks the bot at every position on the way.
    fn solve(position: &Position, solved: &mut HashMap<Board, i32>) -> i32 {
        if let Some(outcome) = position.outcome() {
            return outcome.winner.map_or(0, |_| position.turn() as i32 - 100);
        }
        if let Some(&value) = solved.get(&position.board()) {
            return value;
        }
        let values: Vec<_> =
            free_cells(position).into_iter().map(|cell| (cell, -solve(&then(position, cell), solved))).collect();
        let best = values.iter().map(|&(_, value)| value).max().unwrap();
        let best_cells: Vec<_> = values.iter().filter(|&&(_, value)| value == best).map(|&(cell, _)| cell).collect();
        assert_eq!(candidates(position, mover(position), Level::Hard), best_cells, "{:?}", position.board());
        solved.insert(position.board(), best);
        best
    }
    assert_eq!(solve(&after(&[]), &mut HashMap::new()), 0);
}

/// The denominator of every probability. `medium` makes four choices at most, each among up to eight cells, and 840
/// is a multiple of every such count, so nothing is rounded.
const CERTAIN: u64 = 840_u64.pow(4);

/// The chance that X, playing best, beats `medium`.
fn winning_chance(position: &Position) -> u64 {
    if let Some(outcome) = position.outcome() {
        return if outcome.winner == Some(Seat::First) { CERTAIN } else { 0 };
    }
    let chance_after = |&cell| winning_chance(&then(position, cell));
    if position.awaits(Seat::First) {
        return free_cells(position).iter().map(chance_after).max().unwrap();
    }
    let replies = candidates(position, Seat::Second, Level::Medium);
    let total: u64 = replies.iter().map(chance_after).sum();
    assert_eq!(total % replies.len() as u64, 0);
    total / replies.len() as u64
}

#[test]
fn best_play_beats_medium_exactly_two_times_in_three() {
    assert_eq!(winning_chance(&after(&[])), CERTAIN * 2 / 3);
    assert_eq!(winning_chance(&after(&[(1, 1)])), CERTAIN * 2 / 3, "the centre");
    assert_eq!(winning_chance(&after(&[(1, 1), (0, 0), (2, 2)])), CERTAIN * 2 / 3, "then the opposite corner");
    assert_eq!(winning_chance(&after(&[(0, 1)])), CERTAIN / 2, "an edge");
    assert_eq!(winning_chance(&after(&[(0, 0)])), CERTAIN * 5 / 12, "a corner");
}
