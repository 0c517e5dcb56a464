//! Beside the board: the players, their clocks, the moves and the chat.

use boardwire_games::{Family, Seat};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Padding, Widget};

use super::canvas::{Canvas, wrapped};
use super::palette::{ACCENT, BAD};
use super::play::Play;
use super::{board, opening};
use crate::view::{Game, Notification};
use crate::{clock_text, wording};

const LOW_TIME_MS: u32 = 10_000;
/// The rows that a frame takes.
const BORDERS: u16 = 2;

pub(super) fn draw(buffer: &mut Buffer, area: Rect, game: &Game, play: &Play, in_colour: bool) {
    let rows = [Constraint::Length(3), Constraint::Length(3), Constraint::Fill(1)];
    let [first, second, rest] = Layout::vertical(rows).areas(area);
    for (seat, area) in Seat::BOTH.into_iter().zip([first, second]) {
        let frame =
            if game.awaits(seat) { frame().border_type(BorderType::Thick).border_style(ACCENT) } else { frame() };
        let inside = frame.inner(area);
        frame.title(notes(game, seat)).render(area, buffer);
        let line = player(game, seat, wording::name(game, seat), inside.width, in_colour);
        Canvas::new(buffer, inside).put_line(0, 0, &line);
    }

    if let Some(rule) = game.state().opening_rule.filter(|_| game.is_in_opening()) {
        let inside = draw_frame(buffer, rest, frame().title(format!(" {} ", rule.name())));
        return Canvas::new(buffer, inside).put_lines(opening::guide(game, play, rule, inside.as_size()));
    }
    let rest = draw_moves(buffer, rest, game);
    draw_log(buffer, rest, game, play);
}

fn draw_frame(buffer: &mut Buffer, area: Rect, frame: Block) -> Rect {
    let inside = frame.inner(area);
    frame.render(area, buffer);
    inside
}

/// The latest moves, in up to half of `area`. Returns the rest of it.
fn draw_moves(buffer: &mut Buffer, area: Rect, game: &Game) -> Rect {
    let lines = wrapped(&wording::move_list(game), frame().inner(area).width, Style::new());
    let shown = lines.len().min((area.height / 2).saturating_sub(BORDERS).into());
    if game.state().history.is_empty() || shown == 0 {
        return area;
    }
    let [area, rest] = Layout::vertical([Constraint::Length(shown as u16 + BORDERS), Constraint::Fill(1)]).areas(area);
    let hidden = lines.len() - shown;
    let inside = draw_frame(buffer, area, frame().title(if hidden > 0 { " moves: ? for all " } else { " moves " }));
    Canvas::new(buffer, inside).put_lines(lines.into_iter().skip(hidden));
    rest
}

fn draw_log(buffer: &mut Buffer, area: Rect, game: &Game, play: &Play) {
    let frame = frame().title(if game.online.is_some() { " chat " } else { "" }).title_bottom(last_move(game));
    let (inside, log) = (draw_frame(buffer, area, frame), &play.log);
    let mut lines = wrapped(wording::how_to_win(game), inside.width, Style::new().dim());
    if game.is_file() && lines.len() > inside.height.into() {
        lines.truncate(usize::from(inside.height).saturating_sub(1));
        lines.push(Line::styled("… ? shows the rest", Style::new().dim()));
    }
    for notification in log.iter().skip(log.len().saturating_sub(inside.height.into())) {
        let style =
            if matches!(notification, Notification::Chat { .. }) { Style::new() } else { Style::new().dim().italic() };
        lines.extend(wrapped(&wording::notification(&notification.with_rows(game.rows)), inside.width, style));
    }
    let hidden = lines.len().saturating_sub(inside.height.into());
    Canvas::new(buffer, inside).put_lines(lines.into_iter().skip(hidden));
}

/// Both players on one line, for a terminal with no room for the panel.
pub(super) fn summary(game: &Game, width: u16, in_colour: bool) -> Line<'static> {
    let half = |seat| player(game, seat, wording::subject(game, seat), (width / 2).saturating_sub(1), in_colour).spans;
    Line::from([half(Seat::First), vec![Span::raw("  ")], half(Seat::Second)].concat())
}

fn frame() -> Block<'static> {
    Block::bordered().border_type(BorderType::Rounded).border_style(Style::new().dim()).padding(Padding::horizontal(1))
}

/// Exactly `width` wide: a long name gives way to the clock.
fn player(game: &Game, seat: Seat, name: String, width: u16, in_colour: bool) -> Line<'static> {
    let (piece, clock) = (board::piece(game, seat, in_colour), clock(game, seat));
    let room = usize::from(width).saturating_sub(piece.width() + 1 + clock.width());
    let mut name = Span::styled(name, Style::new().bold());
    while name.width() > room {
        name.content.to_mut().pop();
    }
    let gap = Span::raw(" ".repeat(room - name.width()));
    Line::from(vec![piece, Span::raw(" "), name, gap, clock])
}

fn clock(game: &Game, seat: Seat) -> Span<'static> {
    if !game.timed || game.replay_length.is_some() || game.state().clock.is_real_time() {
        return Span::default();
    }
    let ms = game.room.clock_ms(seat);
    let is_counting = game.state().running && game.awaits(seat);
    let is_low = ms < LOW_TIME_MS.min(game.state().clock.starting_ms() / 2);
    let style = if is_counting { Style::new().bold().reversed() } else { Style::new() };
    Span::styled(format!(" {} ", clock_text::countdown(ms)), if is_low { style.fg(BAD) } else { style })
}

fn notes(game: &Game, seat: Seat) -> Line<'static> {
    let player = game.state().players[seat].as_ref();
    let who = if game.you() == Some(seat) { Some("you".into()) } else { player.and_then(wording::badge) };
    let away = (!game.state().connected[seat]).then(|| match game.room.forfeit_in_ms(seat) {
        Some(ms) => format!("away, {} s left", ms.div_ceil(1000)),
        None => "away".into(),
    });
    let has_chosen = game.family() == Family::Snake && game.is_playing() && !game.awaits(seat);
    let ready = (has_chosen && !(game.state().clock.is_real_time() && game.state().running)).then_some("ready");
    let rating = wording::rating(game, seat);
    let notes: Vec<&str> = [who.as_deref(), rating.as_deref(), away.as_deref(), ready].into_iter().flatten().collect();
    if notes.is_empty() { Line::default() } else { Line::raw(format!(" {} ", notes.join(" · "))) }
}

fn last_move(game: &Game) -> String {
    match (game.state().turn, game.last_cell()) {
        (0, _) => String::new(),
        (turn, _) if game.is_file() => format!(" move {turn} "),
        (turn, Some(cell)) => format!(" move {turn}: {} ", game.cell_name(cell)),
        (turn, None) if game.has_passes() => format!(" move {turn}: pass "),
        (turn, None) => format!(" step {turn} "),
    }
}
