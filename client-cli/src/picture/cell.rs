//! How one cell of a grid looks. Whatever a colour shows about it is also shown by a shape.

use boardwire_games::Seat;
use boardwire_games::picture::{GridStyle, PictureCell};
use boardwire_protocol::printable;
use ratatui::style::{Color, Style};
use ratatui::text::Span;

use super::sheet::{centred, width_of};
use super::{Options, Scale};
use crate::wording::MARKS;

const BLACK: Color = Color::from_u32(0x101010);
const WHITE: Color = Color::from_u32(0xFFFFFF);
pub(super) const BLACK_AND_WHITE: [Color; 2] = [BLACK, WHITE];
pub(super) const RED_AND_YELLOW: [Color; 2] = [Color::from_u32(0xF0403A), Color::from_u32(0xFFD21F)];
/// Two shades, which tell the squares apart without lines.
pub(super) const FELT: [Color; 2] = [Color::from_u32(0x328C52), Color::from_u32(0x2C804A)];
const CHECKERS: [Color; 2] = [Color::from_u32(0xE3C193), Color::from_u32(0xB58863)];
pub(super) const FRAME: Color = Color::from_u32(0x1F56C4);
const FRAME_POINTED_AT: Color = Color::from_u32(0x4A82EE);
const HOLE: Color = Color::from_u32(0x0B1E4A);
const CARD: Color = Color::from_u32(0xF4EFE4);
const CARD_BACK: Color = Color::from_u32(0x5B7FC7);
const CARD_OPEN: Color = Color::from_u32(0xB5DDFF);
const CARD_CLOSED: Color = Color::from_u32(0x8A8A8A);
const MARKED: Color = Color::from_u32(0xC9AE3B);
const OPEN: Color = Color::from_u32(0x7FB583);
const CHOSEN: Color = Color::from_u32(0x4FA8E8);

/// A longer step would stretch the whole grid.
const WIDEST_HINT: usize = 4;
const LARGE_DISC: usize = 5;

/// What the cells of one grid share.
#[derive(Clone, Copy)]
pub(super) struct Board<'a> {
    pub style: GridStyle,
    pub discs: [Color; 2],
    pub hints: Hints,
    pub options: Options<'a>,
}

/// How to show that a cell can be chosen.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hints {
    /// The column's heading shows it.
    None,
    Dots,
    /// With the step itself, since no coordinates say what to type.
    Steps,
}

pub(super) struct Look {
    pub background: Color,
    disc: Option<Color>,
    face: Vec<Span<'static>>,
    brackets: [&'static str; 2],
    /// Whether the face is drawn on a disc of several rows.
    has_large_disc: bool,
}

impl Look {
    pub(super) fn new(cell: Option<&PictureCell>, is_dark: bool, has_cursor: bool, board: Board) -> Look {
        let Board { style, discs, hints, options: Options { builder, in_colour, scale, .. } } = board;
        let is_card = style == GridStyle::Cards;
        let Some(cell) = cell.cloned().or_else(|| (!is_card).then(PictureCell::default)) else {
            return Look {
                background: Color::Reset,
                disc: None,
                face: Vec::new(),
                brackets: [" "; 2],
                has_large_disc: false,
            };
        };
        let (label, step) = (legible(cell.label.as_deref().unwrap_or_default()), cell.step.as_deref());
        let is_blank = cell.piece.is_none() && label.is_empty();
        let is_open = hints != Hints::None && step.is_some_and(|step| builder.may_follow(step));
        let (is_chosen, is_marked) = (step.is_some_and(|step| builder.is_chosen(step)), cell.mark == Some(true));
        let background = match style {
            _ if is_chosen => CHOSEN,
            GridStyle::Holes => {
                if has_cursor {
                    FRAME_POINTED_AT
                } else {
                    FRAME
                }
            }
            _ if is_marked => MARKED,
            GridStyle::Cards if is_open => CARD_OPEN,
            GridStyle::Cards if cell.piece.is_some() => FELT[0],
            GridStyle::Cards if is_blank => CARD_BACK,
            GridStyle::Cards if step.is_some() => CARD_CLOSED,
            GridStyle::Cards => CARD,
            _ if hints == Hints::None && has_cursor || is_open && !is_blank => OPEN,
            GridStyle::Checkered => CHECKERS[usize::from(is_dark)],
            _ => FELT[usize::from(is_dark)],
        };
        let text = match step {
            _ if !is_blank => label,
            _ if is_card => "░".into(),
            Some(step) if is_open && hints == Hints::Steps && width_of(step) <= WIDEST_HINT => printable(step),
            _ if is_open => if in_colour { "·" } else { "+" }.into(),
            _ if in_colour => String::new(),
            _ => if style == GridStyle::Checkered && is_dark { ":" } else { "." }.into(),
        };
        let hole = (style == GridStyle::Holes).then_some(HOLE);
        let disc = cell.piece.map(|seat| discs[seat]).or(hole).filter(|_| in_colour);
        let has_large_disc = disc.is_some() && scale == Scale::Large && !is_card;
        let ink = |on| Style::new().fg(readable_on(on)).bg(on).bold();
        let mut face = match disc {
            Some(disc) if has_large_disc || !text.is_empty() && !is_card => {
                centred(vec![Span::styled(text, ink(disc))], if scale == Scale::Medium { 3 } else { 0 }, ink(disc))
            }
            Some(disc) => {
                let beside = if text.is_empty() { text } else { format!(" {text}") };
                vec![Span::styled("●", Style::new().fg(disc).bg(background)), Span::styled(beside, ink(background))]
            }
            None => vec![Span::styled(lettered(cell.piece, text, is_card), ink(background))],
        };
        if is_open && !is_blank && !in_colour {
            face.iter_mut().for_each(|span| span.style = span.style.underlined());
        }
        let brackets = match () {
            () if has_cursor && hints != Hints::None => ["[", "]"],
            () if is_chosen => ["<", ">"],
            () if is_marked => ["(", ")"],
            () if is_card && !in_colour => ["|", "|"],
            () => [" ", " "],
        };
        Look { background, disc, face, brackets, has_large_disc }
    }

    /// The columns that it needs, with its brackets.
    pub(super) fn width(&self) -> usize {
        let face: usize = self.face.iter().map(Span::width).sum();
        2 + if self.has_large_disc { LARGE_DISC.max(face + 2) } else { face }
    }

    /// The row that has the face.
    pub(super) fn middle(&self, width: usize) -> Vec<Span<'static>> {
        let ground = Style::new().fg(readable_on(self.background)).bg(self.background).bold();
        let face = match self.disc.filter(|_| self.has_large_disc) {
            Some(disc) => centred(self.face.clone(), self.width() - 2, Style::new().bg(disc)),
            None => self.face.clone(),
        };
        let [open, close] = self.brackets.map(|bracket| vec![Span::styled(bracket, ground)]);
        [open, centred(face, width - 2, ground), close].concat()
    }

    /// A row above or below the face at the large scale, in which `half_block` continues the disc.
    pub(super) fn edge(&self, half_block: &str, width: usize) -> Vec<Span<'static>> {
        let ground = Style::new().bg(self.background);
        let rim = self.disc.filter(|_| self.has_large_disc);
        let rim = rim.map(|disc| Span::styled(half_block.repeat(self.width() - 4), ground.fg(disc)));
        centred(Vec::from_iter(rim), width, ground)
    }
}

/// A line of the terminal in two colours. The terminal's own colour can only be a background.
pub(super) fn halves(upper: Color, lower: Color, width: usize) -> Span<'static> {
    match (upper, lower) {
        (Color::Reset, Color::Reset) => Span::raw(" ".repeat(width)),
        (Color::Reset, _) => Span::styled("▄".repeat(width), Style::new().fg(lower)),
        _ => Span::styled("▀".repeat(width), Style::new().fg(upper).bg(lower)),
    }
}

/// The pips of a die's character are too small to count in a terminal.
fn legible(label: &str) -> String {
    let pips = ["⚀", "⚁", "⚂", "⚃", "⚄", "⚅"].iter().position(|&die| die == label);
    pips.map_or_else(|| printable(label), |index| (index + 1).to_string())
}

/// Without colour a piece is its seat's letter.
fn lettered(piece: Option<Seat>, label: String, is_card: bool) -> String {
    let gap = if is_card && !label.is_empty() { " " } else { "" };
    piece.map(|seat| format!("{}{gap}{label}", MARKS[seat])).unwrap_or(label)
}

fn readable_on(background: Color) -> Color {
    let Color::Rgb(r, g, b) = background else { return Color::Reset };
    let brightness = (3 * u32::from(r) + 6 * u32::from(g) + u32::from(b)) / 10;
    if brightness > 125 { BLACK } else { WHITE }
}
