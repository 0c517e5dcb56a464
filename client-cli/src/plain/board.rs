//! A board as text.

use boardwire_games::{Cell, Seat};

use crate::picture::{self, MoveBuilder, Options, Scale, Sheet};
use crate::step_draft::{Mark, StepDraft};
use crate::view::Game;
use crate::wording::{FORBIDDEN, MARKS};

const WIDTH: usize = 78;

/// The last move is in round brackets and the winning line in square ones. The draft's stones are in angle ones.
pub(super) fn draw(game: &Game, draft: &StepDraft) -> String {
    if game.is_file() {
        return draw_picture(game);
    }
    let is_snake = game.state().board.snakes.is_some();
    let (rows, cols) = (0..game.layout.rows(), 0..game.layout.cols());
    let row = |row| {
        let cells = cols.clone().map(|col| Cell::new(row, col));
        let drawn: String =
            cells.map(|cell| if is_snake { snake_cell(game, cell) } else { stone(game, draft, cell) }).collect();
        if is_snake { drawn } else { format!("{:2} {drawn}", game.cell_name(Cell::new(row, 0)).row + 1) }
    };
    let letters: String = ('a'..).take(cols.len()).map(|letter| format!(" {letter} ")).collect();
    let lines = (!is_snake).then(|| format!("   {letters}")).into_iter().chain(rows.map(row));
    lines.map(|line| line.trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}

fn draw_picture(game: &Game) -> String {
    let builder = &MoveBuilder::new(game.state().picture.as_ref(), game.legal_moves());
    let options = Options { width: WIDTH, scale: Scale::Small, in_colour: false, builder, cursor: None };
    let sheet = Sheet::stack(picture::blocks(game.state(), options), 0, 0);
    sheet.lines.iter().map(|line| line.to_string().trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}

fn stone(game: &Game, draft: &StepDraft, cell: Cell) -> String {
    match game.state().board.stone_at(cell).map(|seat| MARKS[seat]) {
        Some(mark) if game.is_in_winning_line(cell) => format!("[{mark}]"),
        Some(mark) if game.last_cell() == Some(cell) => format!("({mark})"),
        None if game.is_forbidden(cell) => format!(" {FORBIDDEN} "),
        Some(mark) => format!(" {mark} "),
        None => match draft.mark(game, cell) {
            Some(mark @ Mark::Stone(_)) => format!("<{}>", mark.symbol()),
            mark => format!(" {} ", mark.map_or('.', Mark::symbol)),
        },
    }
}

fn snake_cell(game: &Game, cell: Cell) -> String {
    let head = Seat::BOTH.into_iter().find(|&seat| game.snake(seat).first() == Some(&cell));
    let body = Seat::BOTH.into_iter().find(|&seat| game.snake(seat).contains(&cell));
    let mark = match (head, body) {
        (Some(seat), _) if game.has_crashed(seat) => '*',
        (Some(seat), _) => MARKS[seat],
        (_, Some(seat)) => MARKS[seat].to_ascii_lowercase(),
        _ if game.layout.is_wall(cell) => '#',
        _ => '.',
    };
    format!(" {mark}")
}
