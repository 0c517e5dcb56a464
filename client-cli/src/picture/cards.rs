//! A grid in the style `cards`: each card is as wide as it needs, and each row is centred and wraps.

use boardwire_games::picture::PictureCell;
use ratatui::style::Color;
use ratatui::text::{Line, Span};

use super::Scale;
use super::cell::{Board, Look, halves};
use super::sheet::{Sheet, Spot, Target};

pub(super) fn draw(block: usize, cells: &[Vec<Option<PictureCell>>], board: Board) -> Sheet {
    let options = board.options;
    let (least, height) = if options.scale == Scale::Large { (5, 3) } else { (3, 1) };
    let empty_row = || Sheet { lines: vec![Line::default(); height], targets: Vec::new() };
    let mut rows = Vec::new();
    for (row, cards) in cells.iter().enumerate() {
        let mut sheet = empty_row();
        for (col, card) in cards.iter().enumerate() {
            let spot = Spot::Cell { block, row, col };
            let look = Look::new(card.as_ref(), false, options.cursor == Some(spot), board);
            let width = look.width().max(least);
            if col > 0 && sheet.width() + 1 + width > options.width {
                rows.push(std::mem::replace(&mut sheet, empty_row()));
            } else if col > 0 {
                sheet.lines.iter_mut().for_each(|line| line.push_span(Span::raw(" ")));
            }
            let columns = sheet.width()..sheet.width() + width;
            sheet.targets.extend(Target::of_cell(card.as_ref(), spot, columns, 0..height, options.builder));
            sheet.lines[height / 2].extend(look.middle(width));
            if let [top, _, bottom] = sheet.lines.as_mut_slice() {
                top.push_span(halves(Color::Reset, look.background, width));
                bottom.push_span(halves(look.background, Color::Reset, width));
            }
        }
        rows.push(sheet);
    }
    let widest = rows.iter().map(Sheet::width).max().unwrap_or(0);
    Sheet::stack(rows, widest, usize::from(options.scale == Scale::Medium))
}
