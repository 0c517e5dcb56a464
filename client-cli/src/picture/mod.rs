//! Lays out a game file's picture as lines of text, for both the full screen and plain mode.
//!
//! All of a picture's text is the game's own, so it passes through `printable` here.

mod cards;
mod cell;
mod coordinates;
mod grid;
mod move_builder;
mod sheet;
mod view_text;

use boardwire_games::picture::{GridStyle, Part};
use boardwire_games::{Move, Seat};
use boardwire_protocol::{State, printable};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use cell::{Board, Hints};
pub(crate) use move_builder::MoveBuilder;
pub(crate) use sheet::{Choice, Sheet, Spot, Target};

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Scale {
    /// A row of the terminal to each row of cells. It is the only scale that needs no colour.
    Small,
    Medium,
    Large,
}

/// How to draw, and what the player is in the middle of.
#[derive(Clone, Copy)]
pub(crate) struct Options<'a> {
    /// Text, cards and buttons wrap at this width. Any other grid may be wider.
    pub width: usize,
    pub scale: Scale,
    pub in_colour: bool,
    pub builder: &'a MoveBuilder,
    pub cursor: Option<Spot>,
}

/// The picture, or else the view as text, as one sheet for each grid and each run of text.
pub(crate) fn blocks(state: &State, options: Options) -> Vec<Sheet> {
    let Some(picture) = &state.picture else {
        let lines = state.view.iter().flat_map(|view| view_text::lines(&view.to_value()));
        return vec![paragraph(lines, options.width)];
    };
    let is_text = |part: &Part| matches!(part, Part::Text { .. });
    let runs = picture.parts().chunk_by(|a, b| is_text(a) && is_text(b));
    let block = |(index, run): (usize, &[Part])| match run {
        [Part::Grid { grid, style, .. }] => {
            let board =
                Board { style: style.unwrap_or_default(), discs: disc_colours(state), hints: Hints::Steps, options };
            if board.style == GridStyle::Cards {
                cards::draw(index, grid, board)
            } else {
                grid::draw(index, grid, board)
            }
        }
        _ => paragraph(run.iter().map(text_of), options.width),
    };
    runs.enumerate().map(block).collect()
}

fn text_of(part: &Part) -> String {
    match part {
        Part::Text { text, .. } => text.clone(),
        _ => "(This release cannot draw a part of the picture.)".into(),
    }
}

fn paragraph(texts: impl Iterator<Item = String>, width: usize) -> Sheet {
    let wrap = |text: String| {
        let text = printable(&text);
        textwrap::wrap(&text, width.max(1)).into_iter().map(|row| Line::raw(row.into_owned())).collect::<Vec<_>>()
    };
    Sheet { lines: texts.flat_map(wrap).collect(), targets: Vec::new() }
}

/// The moves that no cell leads to, in as many rows as they need.
pub(crate) fn buttons(Options { width, builder, cursor, .. }: Options) -> Sheet {
    let mut sheet = Sheet::default();
    for (index, button) in builder.buttons().enumerate() {
        let (spot, style) = (Spot::Button(index), Style::new().fg(Color::Cyan).bold());
        let label = if cursor == Some(spot) {
            Span::styled(format!("[>{button}<]"), style.reversed())
        } else {
            Span::styled(format!("[ {button} ]"), style)
        };
        match sheet.lines.last_mut() {
            Some(row) if row.width() + label.width() < width => row.push_span(" "),
            _ => sheet.lines.push(Line::default()),
        }
        let y = sheet.lines.len() - 1;
        let x = sheet.lines[y].width();
        let (columns, choice) = (x..x + label.width(), Choice::Move(button));
        sheet.targets.push(Target { spot, choice, columns, rows: y..y + 1, is_open: true });
        sheet.lines[y].push_span(label);
    }
    sheet
}

/// A sample of `seat`'s discs, to show beside a name.
pub(crate) fn piece(state: &State, seat: Seat) -> Span<'static> {
    let board = if has_holes(state) { cell::FRAME } else { cell::FELT[0] };
    Span::styled(" ● ", Style::new().fg(disc_colours(state)[seat]).bg(board))
}

/// As on the site.
fn disc_colours(state: &State) -> [Color; 2] {
    if has_holes(state) { cell::RED_AND_YELLOW } else { cell::BLACK_AND_WHITE }
}

fn has_holes(state: &State) -> bool {
    let mut parts = state.picture.iter().flat_map(|picture| picture.parts());
    parts.any(|part| matches!(part, Part::Grid { style: Some(GridStyle::Holes), .. }))
}

/// At most `most` of the moves, for a sentence.
pub(crate) fn list_moves(moves: &[Move], most: usize) -> String {
    let named: Vec<_> = moves.iter().take(most).map(Move::to_string).collect();
    let rest = if moves.len() > most { format!(" and {} more", moves.len() - most) } else { String::new() };
    named.join(", ") + &rest
}
