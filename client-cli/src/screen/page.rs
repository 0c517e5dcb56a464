//! Lays out the page of a game.

use std::time::Instant;

use boardwire_games::{Move, OpeningRule, Reason, Seat};
use boardwire_protocol::{Offer, Status};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use super::canvas::{Canvas, entry, key_hints, option, wrapped};
use super::palette::{ACCENT, BAD, GOOD};
use super::play::{Choice, Focus, Play};
use super::{board, keys, opening, panel, rules};
use crate::view::{Game, Notification};
use crate::wording;

const MAX_WIDTH: u16 = 110;
const PANEL_WIDTHS: (u16, u16) = (20, 40);
const GAP: u16 = 2;
/// The rows that are not the board: the title, the status, the entry and the keys.
const OTHER_ROWS: u16 = 4;

pub(super) fn draw(buffer: &mut Buffer, game: &Game, play: &mut Play, in_colour: bool) {
    let screen = buffer.area.centered_horizontally(Constraint::Max(MAX_WIDTH)).inner(Margin::new(1, 0));
    let room = Size::new(screen.width.saturating_sub(PANEL_WIDTHS.0 + GAP), screen.height.saturating_sub(OTHER_ROWS));
    let design = (!game.is_file()).then(|| board::Design::fitting(game, room.width, room.height));
    let (board_width, board_height) = match design {
        Some(design) => design.size(game),
        None => play.pane.lay_out(game, room, screen.width, in_colour),
    };
    let page = screen.centered_vertically(Constraint::Max(board_height.max(18) + OTHER_ROWS + 2));
    let has_panel = page.width >= board_width + GAP + PANEL_WIDTHS.0;
    let (status, countdown) = (status_lines(game, page.width), countdown_lines(game, page.width));
    let mut entry = entry_lines(game, play, page.width, has_panel);
    // The countdown takes the row of an empty entry, so that the board stays where it is.
    entry.retain(|line| countdown.is_empty() || line.width() > 0);
    let mut messages = [status, countdown, entry].concat();
    messages.truncate(usize::from(screen.height / 2).max(2));
    messages.push(key_hints(&keys::hints(game, play)));
    // Long messages grow into the rows below the page, and only then take rows from the board.
    let footer_height = messages.len() as u16;
    let spare = footer_height.saturating_sub(OTHER_ROWS - 1).min(screen.bottom() - page.bottom());
    let page = Rect { height: page.height + spare, ..page };
    let rows = [1, page.height.saturating_sub(1 + footer_height), footer_height];
    let [title, body, footer] = Layout::vertical(rows.map(Constraint::Length)).areas(page);
    let body = body.centered_vertically(Constraint::Max(board_height.max(18)));

    let widths = [Constraint::Length(board_width), Constraint::Max(if has_panel { PANEL_WIDTHS.1 } else { 0 })];
    let [board, panel] =
        Layout::horizontal(widths).spacing(if has_panel { GAP } else { 0 }).flex(Flex::Center).areas(body);
    if game.state().status == Status::Waiting {
        let area = body.centered_horizontally(Constraint::Max(70));
        Canvas::new(buffer, area).put_lines(invitation(game, play, area.width));
    } else {
        let area = board.centered_vertically(Constraint::Max(board_height));
        let cursor = play.cursor.filter(|_| !game.is_spectator() && !play.is_choosing(game));
        match design {
            Some(design) => {
                play.grid = Some(design.draw(Canvas::new(buffer, area), game, &play.draft, cursor, in_colour))
            }
            None => play.pane.draw(buffer, area),
        }
        panel::draw(buffer, panel, game, play, in_colour);
    }

    let top = if has_panel { heading(game) } else { panel::summary(game, title.width, in_colour) };
    Canvas::new(buffer, title).put_line(0, 0, &top);
    Canvas::new(buffer, footer).put_lines(messages);
    match &mut play.focus {
        Focus::Menu { choices, selected } => {
            draw_menu(buffer, if has_panel { panel } else { page }, choices, *selected)
        }
        Focus::Rules { scroll } => rules::draw(buffer, body, game, scroll),
        Focus::Board | Focus::Chat(_) | Focus::Report(_) => {}
    }
}

fn heading(game: &Game) -> Line<'static> {
    let room = game.online.as_ref().map(|_| format!("   room {}", game.state().room)).unwrap_or_default();
    let brand = Span::styled("Boardwire  ", Style::new().fg(ACCENT).bold());
    Line::from(vec![brand, Span::raw(wording::title(game)), Span::styled(room, Style::new().dim())])
}

fn invitation(game: &Game, play: &Play, width: u16) -> Vec<Line<'static>> {
    let Some(online) = &game.online else { return Vec::new() };
    let (plain, strong) = (Style::new(), Style::new().fg(ACCENT).bold());
    let join = format!("boardwire join {}", online.link);
    let paragraphs = [
        vec![("Invite code", plain), (game.state().room.as_str(), strong)],
        vec![("Link", plain), (&online.link, strong)],
        vec![("In a terminal, your friend runs", plain), (&join, strong)],
        Vec::from_iter(online.link_is_local.then_some((wording::LOCAL_LINK, plain.dim()))),
    ];
    let lines = |paragraph: Vec<(&str, Style)>| {
        let rows = paragraph.into_iter().flat_map(|(text, style)| wrapped(text, width, style));
        rows.chain([Line::default()]).collect::<Vec<_>>()
    };
    let news = play
        .log
        .back()
        .into_iter()
        .flat_map(|notification| wrapped(&wording::notification(&notification.with_rows(game.rows)), width, plain));
    if game.has_free_seat() && game.invited().is_none() {
        return paragraphs.into_iter().flat_map(lines).chain(news).collect();
    }
    lines(vec![(&wording::status(game), strong), ("You need not wait: Esc leaves.", plain)])
        .into_iter()
        .chain(news)
        .collect()
}

fn status_lines(game: &Game, width: u16) -> Vec<Line<'static>> {
    if game.online.as_ref().is_some_and(|online| !online.connected) {
        return wrapped("Connection lost. Reconnecting.", width, Style::new().fg(BAD).bold());
    }
    let winner = game.state().result.as_ref().and_then(|result| result.winner);
    let style = match winner {
        Some(winner) if game.you() == Some(winner.other()) => Style::new().fg(BAD),
        Some(_) => Style::new().fg(GOOD),
        None if game.awaited().is_some() => Style::new().fg(ACCENT),
        None => Style::new(),
    };
    let (mut lines, advice) = (wrapped(&wording::status(game), width, style.bold()), advice(game));
    match lines.last_mut() {
        _ if advice.is_empty() => {}
        Some(last) if last.width() + advice.len() < width.into() => {
            *last = Line::from(vec![Span::styled(last.to_string(), last.style), Span::raw(format!(" {advice}"))]);
        }
        _ => lines.extend(wrapped(&advice, width, Style::new())),
    }
    lines
}

/// An offer that needs an answer, or else a hint for a newcomer, or else the latest moves.
fn advice(game: &Game) -> String {
    let Some(you) = game.you() else { return latest_moves(game) };
    let is_first_move = game.awaits(you) && game.state().history.iter().all(|turn| turn[you].is_none());
    if game.opponent_offers(Offer::Draw) {
        "A draw is on offer: Esc to answer.".into()
    } else if game.opponent_offers(Offer::Takeback) {
        "Your opponent asks for a takeback: Esc to answer.".into()
    } else if game.you_offer(Offer::Takeback) {
        "You have asked for a takeback.".into()
    } else if game.is_in_opening() {
        let hurry = game.room.first_move_in_ms().filter(|_| game.awaits(you));
        let hurry = hurry.map(|ms| format!(" Start within {} s.", ms.div_ceil(1000))).unwrap_or_default();
        match game.state().opening_rule {
            _ if !game.awaits(you) => String::new(),
            Some(OpeningRule::Swap2) => format!("Colours are not chosen yet.{hurry}"),
            _ => format!("For now you are {}.{hurry}", ["black", "white"][you]),
        }
    } else if game.is_playing() && game.shows_opening() {
        wording::opening::colours(game, false)
    } else if game.was_declined() {
        String::new()
    } else if game.awaits_next_game() {
        wording::NEXT_GAME.into()
    } else if game.opponent_offers(Offer::Rematch) {
        "R accepts the rematch.".into()
    } else if game.you_offer(Offer::Rematch) {
        "Rematch offered.".into()
    } else if game.is_finished() && game.rematch_is_off() {
        "No rematch.".into()
    } else if is_first_move && game.is_file() {
        let hurry = game.room.first_move_in_ms().map(|ms| format!(" Start within {} s.", ms.div_ceil(1000)));
        (latest_moves(game) + &hurry.unwrap_or_default()).trim().into()
    } else if is_first_move {
        let corner = if you == Seat::First { "You are at the bottom left. " } else { "You are at the top right. " };
        let hurry = game.room.first_move_in_ms().map(|ms| format!("Start within {} s.", ms.div_ceil(1000)));
        format!("{}{}", if game.snake(you).is_empty() { "" } else { corner }, hurry.unwrap_or_default())
    } else {
        latest_moves(game)
    }
}

/// What the board may not show: a game file's last move, a pass, or who took an opening rule's step.
fn latest_moves(game: &Game) -> String {
    let last_turn = || wording::last_turn(game, |seat| wording::subject(game, seat)).join(" ");
    let was_a_pass =
        game.has_passes() && game.state().history.last().is_some_and(|turn| turn.contains(&Some(Move::pass())));
    let was_cut_short = game.state().result.as_ref().is_some_and(|result| result.reason != Reason::Rules);
    match game.you().and_then(|you| game.chosen[you]) {
        _ if game.replay_length.is_some() && game.shows_opening() => last_turn(),
        _ if was_a_pass && game.is_playing() => format!("{} Another pass is a draw.", last_turn()),
        _ if !game.is_file() || was_cut_short => String::new(),
        Some(chosen) => format!("You chose {chosen}."),
        None => last_turn(),
    }
}

fn countdown_lines(game: &Game, width: u16) -> Vec<Line<'static>> {
    let (countdown, now) = (game.online.as_ref().and_then(|online| online.countdown), Instant::now());
    let Some(countdown) = countdown.filter(|countdown| now < countdown.holds_until) else { return Vec::new() };
    let seconds = countdown.forfeit_at.saturating_duration_since(now).as_millis().div_ceil(1000);
    if !countdown.is_own {
        return wrapped(&format!("Your next opponent is missing, and forfeits in {seconds} s."), width, Style::new());
    }
    let way = if game.is_playing() && !game.is_spectator() { " Resign here (Esc) to go to it." } else { "" };
    wrapped(&format!("Tournament game due: you forfeit in {seconds} s.{way}"), width, Style::new().fg(BAD).bold())
}

fn entry_lines(game: &Game, play: &Play, width: u16, has_panel: bool) -> Vec<Line<'static>> {
    let begun = play.pane.builder.text() + &play.typed;
    // During an opening its guide takes the place of the panel's log.
    let shows_log = has_panel && !game.is_in_opening();
    let guide = opening::short_guide(game, play).filter(|_| !has_panel);
    match (&play.focus, &play.refusal, &play.log.back().map(|latest| latest.with_rows(game.rows))) {
        (Focus::Chat(text), ..) => vec![entry("Say: ", text, width)],
        (Focus::Report(reason), ..) => vec![entry("Why? ", reason, width)],
        (_, refusal, _) if !play.typed.is_empty() || !begun.is_empty() && refusal.is_none() => {
            vec![entry("Move: ", &begun, width)]
        }
        (_, Some(refusal), _) => wrapped(&wording::notification(refusal), width, Style::new().fg(BAD)),
        _ if guide.is_some() => wrapped(&guide.unwrap_or_default(), width, Style::new()),
        // Chat must not crowd out the board.
        (_, _, Some(latest @ Notification::Chat { .. })) if !shows_log => {
            vec![Line::raw(wording::notification(latest))]
        }
        (_, _, Some(latest)) if !shows_log => wrapped(&wording::notification(latest), width, Style::new()),
        _ => vec![Line::default()],
    }
}

/// It covers the panel where there is one, so that the board stays in sight.
fn draw_menu(buffer: &mut Buffer, within: Rect, choices: &[(String, Choice)], selected: usize) {
    let [area] = Layout::vertical([Constraint::Max(choices.len() as u16 + 2)]).flex(Flex::End).areas(within);
    let area = area.centered_horizontally(Constraint::Max(PANEL_WIDTHS.1));
    // A label that is too long for the panel widens the menu to the left.
    let needed = choices.iter().map(|(label, _)| option(label, 0, false).width() as u16 + 2).max().unwrap_or(0);
    let width = area.width.max(needed).min(area.right());
    let area = Rect { x: area.right() - width, width, ..area };
    let frame = Block::bordered().border_type(BorderType::Rounded).border_style(ACCENT);
    let inside = frame.inner(area);
    Clear.render(area, buffer);
    frame.render(area, buffer);
    let row =
        |(index, (label, _)): (usize, &(String, Choice))| option(label, inside.width.into(), index == selected).into();
    let hidden = (selected + 1).saturating_sub(inside.height.into());
    Canvas::new(buffer, inside).put_lines(choices.iter().enumerate().map(row).skip(hidden));
}
