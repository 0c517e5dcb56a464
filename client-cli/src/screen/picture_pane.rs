//! A game file's picture on the screen: its size, its cursor, and what of it is in sight.

use std::ops::Range;

use boardwire_games::{Direction, Seat};
use boardwire_protocol::RoomId;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;
use ratatui::widgets::{Paragraph, Widget};

use super::canvas::Canvas;
use super::palette::ACCENT;
use crate::picture::{self, Choice, MoveBuilder, Options, Scale, Sheet, Spot, Target};
use crate::view::Game;

/// Text and cards wrap at this width, unless the terminal is narrower.
const TEXT_WIDTH: usize = 66;
/// What the picture leaves of a standard terminal is then enough for a player's name and clock.
const PANEL_SLACK: u16 = 4;
/// With less room than this beside the panel, the picture takes the panel's place too.
const NARROWEST: u16 = 28;
/// Each scale and the gap between blocks, from the most roomy.
const SPACINGS: [(Scale, usize); 6] = [
    (Scale::Large, 1),
    (Scale::Large, 0),
    (Scale::Medium, 1),
    (Scale::Medium, 0),
    (Scale::Small, 1),
    (Scale::Small, 0),
];

#[derive(Default)]
pub(super) struct PicturePane {
    pub builder: MoveBuilder,
    /// The turn and the seat whose move `builder` is for.
    asked: Option<(RoomId, u32, Option<Seat>)>,
    sheet: Sheet,
    /// A point of the sheet. The cursor is on the open target nearest to it, so it stays put from turn to turn.
    pointer: Option<(usize, usize)>,
    fit: Fit,
    /// The sheet's column and row at the top left corner of `area`.
    scroll: (usize, usize),
    /// Whether the player has scrolled away from the cursor.
    has_scrolled: bool,
    area: Rect,
}

/// In one game on one size of terminal the picture only ever shrinks, and its room only grows. Otherwise it would jump
/// about as buttons come and go.
#[derive(Default)]
struct Fit {
    within: Option<(RoomId, Size)>,
    /// An index of [`SPACINGS`].
    spacing: usize,
    height: usize,
}

impl PicturePane {
    pub(super) fn update(&mut self, game: &Game) {
        let state = game.state();
        let asked = Some((state.room, state.turn, game.awaited().filter(|_| !game.is_covered)));
        if std::mem::replace(&mut self.asked, asked) != asked {
            self.builder = MoveBuilder::new(state.picture.as_ref(), game.legal_moves());
            self.has_scrolled &= game.awaited().is_none();
            // It would show the next player what the last one chose.
            self.pointer.take_if(|_| game.is_covered);
        }
    }

    /// Lays the picture out in the largest scale that fits `room`, and returns the width and height that it needs.
    pub(super) fn lay_out(&mut self, game: &Game, room: Size, full_width: u16, in_colour: bool) -> (u16, u16) {
        let room = if room.width < NARROWEST { Size { width: full_width, ..room } } else { room };
        let within = Some((game.state().room, room));
        if self.fit.within != within {
            let spacing = SPACINGS.iter().take_while(|(scale, _)| !in_colour && *scale != Scale::Small).count();
            self.fit = Fit { within, spacing, height: 0 };
        }
        let text_width =
            TEXT_WIDTH.min(room.width.saturating_sub(if room.width < full_width { PANEL_SLACK } else { 0 }).into());
        loop {
            self.sheet = self.sheet(game, text_width, in_colour, None);
            let fits = self.sheet.width() <= room.width.into() && self.sheet.lines.len() <= room.height.into();
            if fits || self.fit.spacing + 1 == SPACINGS.len() {
                break;
            }
            self.fit.spacing += 1;
        }
        if let Some(cursor) = self.cursor().map(|target| target.spot) {
            self.sheet = self.sheet(game, text_width, in_colour, Some(cursor));
        }
        self.fit.height = self.fit.height.max(self.sheet.lines.len());
        (
            self.sheet.width().max(text_width).min(full_width.into()) as u16,
            self.fit.height.min(room.height.into()) as u16,
        )
    }

    fn sheet(&self, game: &Game, width: usize, in_colour: bool, cursor: Option<Spot>) -> Sheet {
        let (scale, gap) = SPACINGS[self.fit.spacing];
        let options = Options { width, scale, in_colour, builder: &self.builder, cursor };
        let mut blocks = picture::blocks(game.state(), options);
        blocks.push(picture::buttons(options));
        // Beside a grid too wide for the terminal, centred text would be out of sight.
        let widest = blocks.iter().map(Sheet::width).filter(|&it| it <= 2 * width).fold(width, usize::max);
        Sheet::stack(blocks, widest, gap)
    }

    pub(super) fn draw(&mut self, buffer: &mut Buffer, area: Rect) {
        self.area = area.intersection(buffer.area);
        let (width, height) = (usize::from(self.area.width), usize::from(self.area.height));
        if let Some(Target { columns, rows, .. }) = self.cursor().filter(|_| !self.has_scrolled) {
            self.scroll =
                (bring_into_sight(self.scroll.0, width, columns), bring_into_sight(self.scroll.1, height, rows));
        }
        let (right, bottom) = self.overflow();
        self.scroll = (self.scroll.0.min(right).min(i16::MAX as usize), self.scroll.1.min(bottom));
        let (left, top) = self.scroll;
        let lines: Vec<_> = self.sheet.lines.iter().skip(top).take(height).cloned().collect();
        Paragraph::new(lines).scroll((0, left as u16)).render(self.area, buffer);
        let (x, y) = (width as i32 - 1, height as i32 - 1);
        let arrows =
            [(top > 0, x, 0, "↑"), (top < bottom, x, y, "↓"), (left > 0, 0, y, "←"), (left < right, x - 1, y, "→")];
        for (_, x, y, arrow) in arrows.into_iter().filter(|arrow| arrow.0) {
            Canvas::new(buffer, self.area).put(x, y, arrow, Style::reset().fg(ACCENT).bold());
        }
    }

    /// How many columns and rows do not fit.
    pub(super) fn overflow(&self) -> (usize, usize) {
        let Rect { width, height, .. } = self.area;
        (self.sheet.width().saturating_sub(width.into()), self.sheet.lines.len().saturating_sub(height.into()))
    }

    /// By half of what is in sight.
    pub(super) fn scroll(&mut self, way: Direction) {
        let (across, down) = (usize::from(self.area.width.div_ceil(2)), usize::from(self.area.height.div_ceil(2)));
        match way {
            Direction::Left => self.scroll.0 = self.scroll.0.saturating_sub(across),
            Direction::Right => self.scroll.0 += across,
            Direction::Up => self.scroll.1 = self.scroll.1.saturating_sub(down),
            Direction::Down => self.scroll.1 += down,
        }
        self.has_scrolled = true;
    }

    /// Goes to the nearest row or column that way with an open target, or scrolls if there is none. Sideways it keeps
    /// to its row if it can, so that every target can be reached.
    pub(super) fn move_cursor(&mut self, way: Direction) {
        let Some((x, y)) = self.cursor().map(Target::centre) else { return self.scroll(way) };
        let distance = |&(to_x, to_y): &(usize, usize)| {
            let (across, down) = (to_x.abs_diff(x), to_y.abs_diff(y));
            match way {
                Direction::Up | Direction::Down => (false, down, across),
                Direction::Left | Direction::Right => (down > 0, across, down),
            }
        };
        let is_ahead = |&(to_x, to_y): &(usize, usize)| match way {
            Direction::Up => to_y < y,
            Direction::Down => to_y > y,
            Direction::Left => to_x < x,
            Direction::Right => to_x > x,
        };
        match self.open_targets().map(Target::centre).filter(is_ahead).min_by_key(distance) {
            Some(point) => (self.pointer, self.has_scrolled) = (Some(point), false),
            None => self.scroll(way),
        }
    }

    /// Moves the cursor to the first open target that `is_wanted`, counting from where it is.
    pub(super) fn point_at(&mut self, is_wanted: impl Fn(&Choice, &MoveBuilder) -> bool) {
        let wanted = self.sheet.targets.iter().filter(|target| is_wanted(&target.choice, &self.builder));
        self.pointer = nearest(wanted, self.pointer.unwrap_or_default()).map(Target::centre).or(self.pointer);
        self.has_scrolled = false;
    }

    /// What the cursor is on, which it then stays near.
    pub(super) fn press(&mut self) -> Option<Choice> {
        let (point, choice) = self.cursor().map(|target| (target.centre(), target.choice.clone()))?;
        self.pointer = Some(point);
        Some(choice)
    }

    pub(super) fn click(&mut self, at: Position) -> Option<Choice> {
        let x = usize::from(at.x.checked_sub(self.area.x)?) + self.scroll.0;
        let y = usize::from(at.y.checked_sub(self.area.y)?) + self.scroll.1;
        let is_hit =
            |target: &&Target| self.area.contains(at) && target.columns.contains(&x) && target.rows.contains(&y);
        let target = self.sheet.targets.iter().find(is_hit)?;
        self.pointer = Some(target.centre());
        Some(target.choice.clone())
    }

    fn cursor(&self) -> Option<&Target> {
        let middle = || {
            let cells: Vec<_> = self.open_targets().filter(|target| matches!(target.spot, Spot::Cell { .. })).collect();
            cells.get(cells.len() / 2).map_or((0, 0), |target| target.centre())
        };
        nearest(self.open_targets(), self.pointer.unwrap_or_else(middle))
    }

    fn open_targets(&self) -> impl Iterator<Item = &Target> {
        self.sheet.targets.iter().filter(|target| target.is_open)
    }
}

/// A row is about as high as two columns are wide.
fn nearest<'a>(targets: impl Iterator<Item = &'a Target>, (x, y): (usize, usize)) -> Option<&'a Target> {
    targets.min_by_key(|target| target.centre().0.abs_diff(x) + 2 * target.centre().1.abs_diff(y))
}

/// The least change to `start` that shows `wanted`, or as much of its beginning as fits.
fn bring_into_sight(start: usize, length: usize, wanted: &Range<usize>) -> usize {
    start.max(wanted.end.saturating_sub(length)).min(wanted.start)
}
