//! Lines of text, and the places in them that can be chosen.

use std::ops::Range;

use boardwire_games::Move;
use boardwire_games::picture::PictureCell;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::MoveBuilder;

#[derive(Default)]
pub(crate) struct Sheet {
    pub lines: Vec<Line<'static>>,
    pub targets: Vec<Target>,
}

/// A cell with a `move`, or a button.
pub(crate) struct Target {
    pub spot: Spot,
    pub choice: Choice,
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    /// Whether choosing it now could lead to a legal move.
    pub is_open: bool,
}

/// Names a target, at any scale.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spot {
    Cell { block: usize, row: usize, col: usize },
    Button(usize),
}

#[derive(Clone)]
pub(crate) enum Choice {
    /// A cell's `move`, which may be only a part of a legal move.
    Step(String),
    Move(Move),
}

impl Target {
    /// `None` for a cell with no `move`.
    pub(super) fn of_cell(
        cell: Option<&PictureCell>,
        spot: Spot,
        columns: Range<usize>,
        rows: Range<usize>,
        builder: &MoveBuilder,
    ) -> Option<Target> {
        let step = cell?.step.clone()?;
        let is_open = builder.may_follow(&step) || builder.is_chosen(&step);
        Some(Target { spot, choice: Choice::Step(step), columns, rows, is_open })
    }

    pub(crate) fn centre(&self) -> (usize, usize) {
        (self.columns.start.midpoint(self.columns.end - 1), self.rows.start.midpoint(self.rows.end - 1))
    }
}

impl Sheet {
    /// One below the other, each centred in `width`, with `gap` empty rows between them.
    pub(crate) fn stack(blocks: impl IntoIterator<Item = Sheet>, width: usize, gap: usize) -> Sheet {
        let mut whole = Sheet::default();
        for block in blocks.into_iter().filter(|block| !block.lines.is_empty()) {
            if !whole.lines.is_empty() {
                whole.lines.extend(vec![Line::default(); gap]);
            }
            let (left, top) = (width.saturating_sub(block.width()) / 2, whole.lines.len());
            whole.targets.extend(block.targets.into_iter().map(|target| Target {
                columns: target.columns.start + left..target.columns.end + left,
                rows: target.rows.start + top..target.rows.end + top,
                ..target
            }));
            whole.lines.extend(block.lines.into_iter().map(|mut line| {
                line.spans.insert(0, Span::raw(" ".repeat(left)));
                line
            }));
        }
        whole
    }

    pub(crate) fn width(&self) -> usize {
        self.lines.iter().map(Line::width).max().unwrap_or(0)
    }
}

/// In columns of the terminal, of which a Chinese character takes two.
pub(super) fn width_of(text: &str) -> usize {
    Span::raw(text).width()
}

/// Pads `spans` on both sides, with the background of `padding`.
pub(super) fn centred(spans: Vec<Span<'static>>, width: usize, padding: Style) -> Vec<Span<'static>> {
    let spare = width.saturating_sub(spans.iter().map(Span::width).sum());
    let pad = |length| vec![Span::styled(" ".repeat(length), padding)];
    [pad(spare / 2), spans, pad(spare - spare / 2)].concat()
}
