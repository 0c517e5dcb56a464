//! Lays out the page of a game.

use boardwire_games::Seat;
use boardwire_protocol::{Offer, Status};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use super::canvas::{Canvas, entry, key_hints, option, wrapped};
use super::palette::{ACCENT, BAD, GOOD};
use super::play::{Choice, Focus, Play};
use super::{board, keys, panel};
use crate::view::Game;
use crate::words;

const MAX_WIDTH: u16 = 110;
const PANEL_WIDTHS: (u16, u16) = (20, 40);
const GAP: u16 = 2;
/// The rows that are not the board: the title, the status, the entry and the keys.
const OTHER_ROWS: u16 = 4;

pub(super) fn draw(buffer: &mut Buffer, game: &Game, play: &mut Play, in_colour: bool) {
    let screen = buffer.area.centered_horizontally(Constraint::Max(MAX_WIDTH)).inner(Margin::new(1, 0));
    let picture = board::Picture::fitting(
        game,
        screen.width.saturating_sub(PANEL_WIDTHS.0 + GAP),
        screen.height.saturating_sub(OTHER_ROWS),
    );
    let (board_width, board_height) = picture.size(game);
    let page = screen.centered_vertically(Constraint::Max(board_height.max(18) + OTHER_ROWS + 2));
    let rows = [1, page.height.saturating_sub(OTHER_ROWS), 1, 1, 1];
    let [title, body, status, typing, hints] = Layout::vertical(rows.map(Constraint::Length)).areas(page);
    let body = body.centered_vertically(Constraint::Max(board_height.max(18)));

    let has_panel = body.width >= board_width + GAP + PANEL_WIDTHS.0;
    let widths = [Constraint::Length(board_width), Constraint::Max(if has_panel { PANEL_WIDTHS.1 } else { 0 })];
    let [board, panel] =
        Layout::horizontal(widths).spacing(if has_panel { GAP } else { 0 }).flex(Flex::Center).areas(body);
    if game.state().status == Status::Waiting {
        let area = body.centered_horizontally(Constraint::Max(70));
        Canvas::new(buffer, area).put_lines(invitation(game, play, area.width));
    } else {
        let area = board.centered_vertically(Constraint::Max(board_height));
        let cursor = play.cursor.filter(|_| !game.is_spectator());
        play.grid = Some(picture.draw(Canvas::new(buffer, area), game, cursor, in_colour));
        panel::draw(buffer, panel, game, &play.log, in_colour);
    }

    let top = if has_panel { heading(game) } else { panel::summary(game, title.width, in_colour) };
    let lines =
        [top, status_line(game), entry_line(play, typing.width, has_panel), key_hints(&keys::hints(game, &play.focus))];
    for (area, line) in [title, status, typing, hints].into_iter().zip(lines) {
        Canvas::new(buffer, area).put_line(0, 0, &line);
    }
    if let Focus::Menu { choices, selected } = &play.focus {
        draw_menu(buffer, if has_panel { panel } else { page }, choices, *selected);
    }
}

fn heading(game: &Game) -> Line<'static> {
    let room = game.online.as_ref().map(|_| format!("   room {}", game.state().room)).unwrap_or_default();
    let brand = Span::styled("Boardwire  ", Style::new().fg(ACCENT).bold());
    Line::from(vec![brand, Span::raw(words::title(game)), Span::styled(room, Style::new().dim())])
}

fn invitation(game: &Game, play: &Play, width: u16) -> Vec<Line<'static>> {
    let Some(online) = &game.online else { return Vec::new() };
    let (plain, strong) = (Style::new(), Style::new().fg(ACCENT).bold());
    let join = format!("boardwire join {}", online.link);
    let paragraphs = [
        vec![("Invite code", plain), (game.state().room.as_str(), strong)],
        vec![("Link", plain), (&online.link, strong)],
        vec![("In a terminal, your friend runs", plain), (&join, strong)],
        Vec::from_iter(online.link_is_local.then_some((words::LOCAL_LINK, plain.dim()))),
    ];
    let lines = |paragraph: Vec<(&str, Style)>| {
        let rows = paragraph.into_iter().flat_map(|(text, style)| wrapped(text, width, style));
        rows.chain([Line::default()]).collect::<Vec<_>>()
    };
    let news = play.log.back().map(|remark| Line::raw(words::remark(remark)));
    paragraphs.into_iter().flat_map(lines).chain(news).collect()
}

fn status_line(game: &Game) -> Line<'static> {
    if game.online.as_ref().is_some_and(|online| !online.connected) {
        return Line::styled("Connection lost. Reconnecting.", Style::new().fg(BAD).bold());
    }
    let winner = game.state().result.as_ref().and_then(|result| result.winner);
    let style = match winner {
        Some(winner) if game.you() == Some(winner.other()) => Style::new().fg(BAD),
        Some(_) => Style::new().fg(GOOD),
        None if game.awaited().is_some() => Style::new().fg(ACCENT),
        None => Style::new(),
    };
    Line::from(vec![Span::styled(words::status(game), style.bold()), Span::raw(" "), Span::raw(advice(game))])
}

/// What calls for an answer, or what a newcomer would ask.
fn advice(game: &Game) -> String {
    let Some(you) = game.you() else { return String::new() };
    let is_first_move = game.awaits(you) && game.state().history.iter().all(|turn| turn[you].is_none());
    if game.opponent_offers(Offer::Draw) {
        "A draw is on offer: Esc to answer.".into()
    } else if game.awaits_next_game() {
        words::NEXT_GAME.into()
    } else if game.is_finished() && game.rematch_is_off() {
        "No rematch.".into()
    } else if game.opponent_offers(Offer::Rematch) {
        "R accepts the rematch.".into()
    } else if game.has_offered(you, Offer::Rematch) {
        "Rematch offered.".into()
    } else if is_first_move {
        let corner = if you == Seat::First { "You are at the bottom left. " } else { "You are at the top right. " };
        let hurry = game.room.first_move_in_ms().map(|ms| format!("Start within {} s.", ms.div_ceil(1000)));
        format!("{}{}", if game.snake(you).is_empty() { "" } else { corner }, hurry.unwrap_or_default())
    } else {
        String::new()
    }
}

fn entry_line(play: &Play, width: u16, has_panel: bool) -> Line<'static> {
    match (&play.focus, &play.refusal, play.log.back()) {
        (Focus::Chat(text), ..) => entry("Say: ", text, width),
        _ if !play.typed.is_empty() => entry("Move: ", &play.typed, width),
        (_, Some(refusal), _) => Line::styled(words::remark(refusal), Style::new().fg(BAD)),
        (_, _, Some(latest)) if !has_panel => Line::raw(words::remark(latest)),
        _ => Line::default(),
    }
}

/// It covers the panel where there is one, so that the board stays in sight.
fn draw_menu(buffer: &mut Buffer, within: Rect, choices: &[(String, Choice)], selected: usize) {
    let [area] = Layout::vertical([Constraint::Max(choices.len() as u16 + 2)]).flex(Flex::End).areas(within);
    let area = area.centered_horizontally(Constraint::Max(PANEL_WIDTHS.1));
    let frame = Block::bordered().border_type(BorderType::Rounded).border_style(ACCENT);
    let inside = frame.inner(area);
    Clear.render(area, buffer);
    frame.render(area, buffer);
    let row =
        |(index, (label, _)): (usize, &(String, Choice))| option(label, inside.width.into(), index == selected).into();
    let hidden = (selected + 1).saturating_sub(inside.height.into());
    Canvas::new(buffer, inside).put_lines(choices.iter().enumerate().map(row).skip(hidden));
}
