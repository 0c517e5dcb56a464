use std::ops::ControlFlow::{Break, Continue};

use boardwire_games::{Cell, Direction, GameKind, Position, Seat, Turn};
use boardwire_protocol::{Player, RoomId, State, Status};
use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::*;

/// A game that waits for the first seat, which is ours.
fn game(kind: GameKind, size: Option<u32>, turns: &[Turn]) -> (Game, Play) {
    let mut position = Position::new(kind, kind.layout(size, 1).unwrap()).unwrap();
    turns.iter().for_each(|&turn| position.play(turn).unwrap());
    let mut state =
        State::new(RoomId::from_bits(1), kind.id().into(), kind.default_clock(), Status::Playing, position.board());
    state.players =
        ["明".repeat(32), "Bob".into()].map(|name| Some(Player::new(Default::default(), name, true, false)));
    (state.seat, state.to_move, state.history) = (Some(Seat::First), vec![Seat::First], turns.into());
    state.clocks = [300_000; 2];
    let game = Game::new(state.into()).unwrap();
    let mut play = Play::default();
    play.update(&game, [Remark::Chat { from: "Bob".into(), text: "你好 ".repeat(30) }].into_iter());
    (game, play)
}

fn drawn(game: &Game, play: &mut Play, width: u16, height: u16) -> Buffer {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    page::draw(&mut buffer, game, play, true);
    buffer
}

fn text(buffer: &Buffer) -> String {
    buffer.content.iter().map(|cell| cell.symbol()).collect()
}

fn key(code: KeyCode) -> Event {
    Event::Key(code.into())
}

#[test]
fn every_board_fits_a_standard_terminal_beside_both_clocks() {
    for &kind in GameKind::ALL {
        let (game, mut play) = game(kind, None, &[]);
        let buffer = drawn(&game, &mut play, 80, 24);
        let grid = play.grid.unwrap();
        let shown: Vec<Cell> = buffer.area.positions().filter_map(|at| grid.cell_at(at.x, at.y)).collect();
        assert!(game.layout.cells().all(|cell| shown.contains(&cell)), "{kind}");
        assert_eq!(text(&buffer).matches("5:00").count(), 2, "{kind}");
    }
}

#[test]
fn no_terminal_is_too_small_and_the_cursor_stays_in_sight() {
    for (kind, size) in [(GameKind::GOMOKU, Some(25)), (GameKind::TIC_TAC_TOE, None), (GameKind::SNAKE, None)] {
        let (game, mut play) = game(kind, size, &[]);
        play.cursor = game.layout.cells().last();
        for (width, height) in
            [0, 1, 2, 5, 20, 57, 80, 200].into_iter().flat_map(|w| [0, 1, 3, 5, 8, 24, 60].map(|h| (w, h)))
        {
            let shown = text(&drawn(&game, &mut play, width, height));
            assert!(size.is_none() || width < 20 || height < 8 || shown.contains("[·]"), "{width}×{height}");
            let _ = play.handle(&key(KeyCode::Esc), &game);
            drawn(&game, &mut play, width, height);
            let _ = play.handle(&key(KeyCode::Esc), &game);
        }
    }
}

#[test]
fn no_color_leaves_none() {
    let (game, mut play) = game(GameKind::SNAKE, None, &[]);
    let mut buffer = drawn(&game, &mut play, 80, 24);
    Depth::None.limit(&mut buffer);
    assert!(buffer.content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
}

#[test]
fn a_stone_is_placed_by_cursor_by_typing_or_by_click() {
    let place = |row, col| Break(Some(Action::Move(Seat::First, Cell::new(row, col).into())));
    let (game, mut play) = game(GameKind::GOMOKU, None, &[]);
    let mut press = |codes: &[KeyCode]| codes.iter().try_for_each(|&code| play.handle(&key(code), &game));
    assert_eq!(press(&[KeyCode::Up, KeyCode::Enter]), place(6, 7));
    assert_eq!(press(&[KeyCode::Char('c'), KeyCode::Char('2'), KeyCode::Enter]), place(1, 2));

    let buffer = drawn(&game, &mut play, 80, 24);
    let bracket = buffer.area.positions().find(|&at| buffer[at].symbol() == "[").unwrap();
    let kind = MouseEventKind::Down(MouseButton::Left);
    let click = MouseEvent { kind, column: bracket.x + 3, row: bracket.y, modifiers: KeyModifiers::NONE };
    assert_eq!(play.handle(&Event::Mouse(click), &game), place(1, 3));
}

#[test]
fn a_forbidden_point_is_marked_and_cannot_be_played() {
    let stones = [(7, 5), (0, 0), (7, 6), (0, 2), (5, 7), (0, 4), (6, 7), (0, 6)].into_iter().zip([0, 1].repeat(4));
    let turn = |((row, col), mover)| [0, 1].map(|seat| (seat == mover).then_some(Cell::new(row, col).into()));
    let (game, mut play) = game(GameKind::RENJU, None, &stones.map(turn).collect::<Vec<_>>());
    play.cursor = Some(Cell::new(7, 7));
    assert_eq!(play.handle(&key(KeyCode::Enter), &game), Continue(()));
    let shown = text(&drawn(&game, &mut play, 80, 24));
    assert!(shown.contains("[*]") && shown.contains("h8 is forbidden for black"), "{shown}");
}

#[test]
fn a_key_that_reverses_into_the_neck_is_ignored() {
    let (game, mut play) = game(GameKind::SNAKE, None, &[[Direction::Up, Direction::Down].map(|way| Some(way.into()))]);
    assert_eq!(play.handle(&key(KeyCode::Down), &game), Continue(()));
    let right = Action::Move(Seat::First, Direction::Right.into());
    assert_eq!(play.handle(&key(KeyCode::Char('d')), &game), Break(Some(right)));
}

#[test]
fn a_replay_shows_its_place_without_clocks_and_the_arrows_step() {
    let (mut game, mut play) = game(GameKind::GOMOKU, None, &[]);
    (game.replay_length, game.mine) = (Some(9), [false; 2]);
    let shown = text(&drawn(&game, &mut play, 80, 24));
    assert!(shown.contains("Move 0 of 9.") && !shown.contains("5:00"), "{shown}");
    assert_eq!(play.handle(&key(KeyCode::Right), &game), Break(Some(Action::GoTo(1))));
    assert_eq!(play.handle(&key(KeyCode::Left), &game), Break(Some(Action::GoTo(0))));
    assert_eq!(play.handle(&key(KeyCode::Esc), &game), Break(None));
}

#[test]
fn a_refused_chat_line_is_explained_and_can_be_sent_again() {
    let (mut game, mut play) = game(GameKind::GOMOKU, None, &[]);
    let (link, link_is_local, connected, rematch_declined, attends_tournament) = Default::default();
    game.online = Some(crate::view::Online { link, link_is_local, connected, rematch_declined, attends_tournament });
    play.update(&game, [Remark::Unsaid { text: "good luck".into(), cause: "muted".into() }].into_iter());
    assert!(text(&drawn(&game, &mut play, 80, 24)).contains("Not sent (muted)"));
    assert_eq!(play.handle(&key(KeyCode::Tab), &game), Continue(()));
    assert_eq!(play.handle(&key(KeyCode::Enter), &game), Break(Some(Action::Say("good luck".into()))));
}
