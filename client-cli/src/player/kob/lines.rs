//! The lines of King of Bots, with no I/O. A fuzz target includes this file, so it uses nothing else of this crate.

use boardwire_games::{Cell, Direction, Move, Position, Seat};

/// Indexed by their digits.
const DIRECTIONS: [Direction; 4] = [Direction::Up, Direction::Right, Direction::Down, Direction::Left];

pub(super) fn describe(position: &Position, seat: Seat) -> Option<String> {
    let layout = position.layout();
    let starts = Position::new(position.kind(), layout.clone()).ok()?.board().snakes?;
    let map: String = layout.cells().map(|cell| if layout.is_wall(cell) { '1' } else { '0' }).collect();
    let side = |seat: Seat| {
        let Cell { row, col } = starts[seat].first()?;
        let digit = |played: Move| Some(DIRECTIONS.iter().position(|&way| played == way.into())?.to_string());
        let moves: Option<String> = position.history().iter().map(|turn| digit(turn[seat]?)).collect();
        Some(format!("{row}#{col}#({})", moves?))
    };
    Some(format!("{map}#{}#{}", side(seat)?, side(seat.other())?))
}

pub(super) fn read_answer(line: &str) -> Option<Direction> {
    match line.trim().as_bytes() {
        [digit @ b'0'..=b'3'] => Some(DIRECTIONS[usize::from(digit - b'0')]),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use boardwire_games::{GameKind, Layout};

    use super::*;

    #[test]
    fn the_line_gives_start_cells_and_the_askers_own_side_first() {
        let wall = |row| if row % 12 == 0 { "#".repeat(14) } else { format!("#{}#", ".".repeat(12)) };
        let layout = Layout::try_from((0..13).map(wall).collect::<Vec<_>>()).unwrap();
        let map = format!("{0}{1}{0}", "1".repeat(14), "10000000000001".repeat(11));
        let mut position = Position::new(GameKind::SNAKE_WIDE, layout).unwrap();
        assert_eq!(describe(&position, Seat::First).unwrap(), format!("{map}#11#1#()#1#12#()"));
        for turn in [[Direction::Up, Direction::Down], [Direction::Right, Direction::Left]] {
            position.play(turn.map(|way| Some(way.into()))).unwrap();
        }
        assert_eq!(describe(&position, Seat::Second).unwrap(), format!("{map}#1#12#(23)#11#1#(01)"));
    }

    #[test]
    fn an_answer_is_one_digit() {
        assert_eq!(["0", " 1", "2 ", "3"].map(read_answer), DIRECTIONS.map(Some));
        assert_eq!(["4", "-1", "01", "up", "", "٢"].map(read_answer), [None; 6]);
    }
}
