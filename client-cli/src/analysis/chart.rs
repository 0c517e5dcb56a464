//! X's winning chance after each move, as columns of block characters.

const ROWS: usize = 10;
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const LABEL_WIDTH: usize = 6;
const WIDEST_COLUMN: usize = 4;
/// Room for a move's number and a gap.
const TICK_WIDTH: usize = 4;

pub(super) struct Column {
    /// From 0 to 1.
    pub chance: f32,
    /// Printed under it.
    pub mark: char,
}

/// A game too long for `width` goes on in further charts below.
pub(super) fn draw(columns: &[Column], width: usize) -> String {
    let room = width.saturating_sub(LABEL_WIDTH + TICK_WIDTH).max(10);
    let column_width = (room / columns.len().max(1)).clamp(1, WIDEST_COLUMN);
    let per_chart = if columns.len() <= room { room } else { room / 10 * 10 };
    let chart = |(index, columns)| draw_part(columns, index * per_chart + 1, column_width);
    columns.chunks(per_chart).enumerate().map(chart).collect::<Vec<_>>().join("\n\n")
}

fn draw_part(columns: &[Column], first_number: usize, column_width: usize) -> String {
    let bars = (0..ROWS).rev().map(|row| {
        let block = |column: &Column| {
            let height = (column.chance * (ROWS * 8) as f32).round() as usize;
            let block = EIGHTHS[height.saturating_sub(row * 8).min(8)];
            let is_even_line = block == ' ' && row + 1 == ROWS / 2;
            std::iter::repeat_n(if is_even_line { '‾' } else { block }, column_width)
        };
        let label = if (row + 1) % (ROWS / 2) == 0 { format!("{}%", (row + 1) * 100 / ROWS) } else { String::new() };
        format!("{label:>4} │{}", columns.iter().flat_map(block).collect::<String>())
    });
    let axis = format!(
        "  0% └{}",
        columns.iter().map(|column| format!("{:─<column_width$}", column.mark)).collect::<String>()
    );
    let step = if column_width >= TICK_WIDTH { 1 } else { 5 };
    let mut numbers = String::from("move");
    for (offset, number) in (first_number..).take(columns.len()).enumerate().filter(|(_, number)| number % step == 0) {
        numbers = format!("{numbers:<0$}{number}", LABEL_WIDTH + offset * column_width);
    }
    bars.chain([axis, numbers]).map(|line| line.trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_is_as_high_as_its_chance_and_stands_over_its_number() {
        let columns = [(0.5, '─'), (0.05, '?'), (1.0, '─')].map(|(chance, mark)| Column { chance, mark });
        let chart = draw(&columns, 80);
        let lines: Vec<&str> = chart.lines().collect();
        assert_eq!([lines[0], lines[5]], ["100% │        ████", " 50% │████‾‾‾‾████"]);
        assert_eq!(lines[9..], ["     │████▄▄▄▄████", "  0% └────?───────", "move  1   2   3"]);
    }

    #[test]
    fn every_move_of_a_long_game_is_drawn_within_the_width() {
        let columns: Vec<Column> = (0..625).map(|_| Column { chance: 0.5, mark: '?' }).collect();
        for width in [20, 57, 80, 200] {
            let chart = draw(&columns, width);
            assert!(chart.lines().all(|line| line.chars().count() <= width), "{width}");
            assert_eq!(chart.matches('?').count(), 625);
        }
    }
}
