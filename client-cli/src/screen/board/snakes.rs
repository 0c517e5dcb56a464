//! The snakes' field. Each cell is two characters wide, which makes it square.

use boardwire_games::{Cell, Direction, Move, Seat};
use ratatui::style::Style;

use super::Grid;
use crate::screen::canvas::Canvas;
use crate::screen::palette::{GRASS, SIDES, SNAKE_HEADS, STONES, WALL};
use crate::view::Game;
use crate::wording::MARKS;

pub(super) fn draw(canvas: &mut Canvas, grid: &Grid, game: &Game, scale: i32, in_colour: bool) {
    for cell in grid.cells() {
        let (x, y) = grid.corner(cell);
        let (texture, style) = surface(game, cell);
        let row = if in_colour { "  " } else { texture }.repeat(scale as usize);
        (0..scale).for_each(|down| canvas.put(x, y + down, &row, style));
    }
    let mut label = |cell, text: &str, style| {
        if grid.shows(cell) {
            let (x, y) = grid.corner(cell);
            canvas.put(x + scale - 1, y, text, style);
        }
    };
    // Crashes go last, on top of whatever was run into.
    let mut seats = Seat::BOTH;
    seats.sort_by_key(|&seat| game.has_crashed(seat));
    for seat in seats {
        let Some(&head) = game.snake(seat).first() else { continue };
        // Two people at one keyboard must not see each other's choice.
        if let Some(way) = game.chosen[seat].and_then(Move::direction).filter(|_| game.you().is_some()) {
            label(head.step(way), &format!("{} ", arrow(way)), Style::new().fg(SNAKE_HEADS[seat]).bold());
        }
        let face = match (game.has_crashed(seat), game.heading(seat).map(arrow)) {
            (true, _) => "**".into(),
            (false, heading) if in_colour => heading.map_or("••".into(), |arrow| format!("{arrow}{arrow}")),
            (false, heading) => format!("{}{}", MARKS[seat], heading.unwrap_or(MARKS[seat])),
        };
        let style = Style::new().fg(STONES[Seat::Second]).bg(SNAKE_HEADS[seat]).bold();
        label(head, &face, if in_colour { style } else { style.reversed() });
    }
    if let Some(you) = game.you().filter(|_| game.is_playing() && game.state().turn == 0) {
        label_own_snake(canvas, grid, game, you, scale);
    }
}

/// Labels the player's own snake, on the wall beside its starting cell.
fn label_own_snake(canvas: &mut Canvas, grid: &Grid, game: &Game, you: Seat, scale: i32) {
    let Some(&head) = game.snake(you).first() else { return };
    let (x, y) = grid.corner(head);
    let (text, x, y) = match you {
        Seat::First => (" ▲ YOU ", x + scale - 2, y + scale),
        Seat::Second => (" YOU ▼ ", x + scale - 5, y - 1),
    };
    canvas.put(x, y, text, Style::new().fg(SNAKE_HEADS[you]).bg(STONES[Seat::Second]).bold().reversed());
}

/// A cell's look without colour, and with it.
fn surface(game: &Game, cell: Cell) -> (&'static str, Style) {
    let (texture, color) = match Seat::BOTH.into_iter().find(|&seat| game.snake(seat).contains(&cell)) {
        Some(seat) if game.snake(seat).first() == Some(&cell) => (["XX", "OO"][seat], SNAKE_HEADS[seat]),
        Some(seat) => (["xx", "oo"][seat], SIDES[seat]),
        None if game.layout.is_wall(cell) => ("▒▒", WALL),
        None => ("· ", GRASS[(cell.row + cell.col) as usize % 2]),
    };
    (texture, Style::new().bg(color))
}

fn arrow(way: Direction) -> char {
    match way {
        Direction::Up => '↑',
        Direction::Right => '→',
        Direction::Down => '↓',
        Direction::Left => '←',
    }
}
