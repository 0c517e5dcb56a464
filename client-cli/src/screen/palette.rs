//! Colours. Everything that they show is also shown by a shape or a text attribute.

use ratatui::buffer::Buffer;
use ratatui::style::Color;

pub(super) const ACCENT: Color = Color::Cyan;
pub(super) const GOOD: Color = Color::Green;
pub(super) const BAD: Color = Color::Red;

pub(super) const WOOD: Color = Color::from_u32(0xD2A05A);
pub(super) const WOOD_LINES: Color = Color::from_u32(0x7A5420);
pub(super) const STONES: [Color; 2] = [Color::from_u32(0x000000), Color::from_u32(0xFFFFFF)];
pub(super) const CURSOR: Color = Color::from_u32(0x0030D0);
pub(super) const LAST_MOVE: Color = Color::from_u32(0xC00000);
pub(super) const FORBIDDEN_POINT: Color = Color::from_u32(0xC00000);
pub(super) const ALLOWED_POINT: Color = Color::from_u32(0x005F1E);
pub(super) const WINNING_LINE: Color = Color::from_u32(0x3FA34D);

pub(super) const GRASS: [Color; 2] = [Color::from_u32(0xAAD752), Color::from_u32(0xA2D048)];
pub(super) const WALL: Color = Color::from_u32(0xB47226);
/// Blue and red, for snakes and for noughts and crosses.
pub(super) const SIDES: [Color; 2] = [Color::from_u32(0x4876EC), Color::from_u32(0xF94848)];
pub(super) const SNAKE_HEADS: [Color; 2] = [Color::from_u32(0x1B3FB0), Color::from_u32(0xB01818)];

/// How much colour the terminal is to be sent.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    None,
    Indexed,
    True,
}

impl Depth {
    pub(super) fn detect() -> Depth {
        let variable = |name| std::env::var_os(name).unwrap_or_default();
        if !variable("NO_COLOR").is_empty() {
            Depth::None
        } else if ["truecolor", "24bit"].iter().any(|depth| variable("COLORTERM") == *depth) {
            Depth::True
        } else {
            Depth::Indexed
        }
    }

    pub(super) fn limit(self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            (cell.fg, cell.bg) = (self.nearest(cell.fg), self.nearest(cell.bg));
        }
    }

    fn nearest(self, color: Color) -> Color {
        // The 256-colour palette's cube has the levels 0, 95, 135, 175, 215 and 255.
        let level = |value: u8| if value < 48 { 0 } else { (value.max(75) - 35) / 40 };
        match (self, color) {
            (Depth::None, _) => Color::Reset,
            (Depth::Indexed, Color::Rgb(r, g, b)) => Color::Indexed(16 + 36 * level(r) + 6 * level(g) + level(b)),
            _ => color,
        }
    }
}
