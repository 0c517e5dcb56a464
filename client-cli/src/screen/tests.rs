use std::ops::ControlFlow::{Break, Continue};

use boardwire_games::{Cell, Clock, Direction, GameKind, Outcome, Position, Reason, Seat, Turn};
use boardwire_protocol::{Offer, OpenOffer, Player, RoomId, State, Status};
use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::*;

/// A game that waits for the first seat, which is ours.
pub(super) fn game(kind: GameKind, size: Option<u32>, turns: &[Turn]) -> (Game, Play) {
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
    play.update(
        &game,
        [Notification::Chat { from: "Bob".into(), is_guest: false, text: "你好 ".repeat(30) }].into_iter(),
    );
    (game, play)
}

pub(super) fn changed(game: &Game, change: impl FnOnce(&mut State)) -> Game {
    let mut state = game.state().clone();
    change(&mut state);
    let online = crate::view::Online { connected: true, ..Default::default() };
    Game { online: Some(online), ..Game::new(state.into()).unwrap() }
}

/// What is on the screen, with any run of spaces and line ends as one space.
pub(super) fn words_on(buffer: &Buffer) -> String {
    text(buffer).split_whitespace().collect::<Vec<_>>().join(" ")
}

pub(super) fn drawn(game: &Game, play: &mut Play, width: u16, height: u16) -> Buffer {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    page::draw(&mut buffer, game, play, true);
    buffer
}

fn text(buffer: &Buffer) -> String {
    buffer.content.iter().map(|cell| cell.symbol()).collect()
}

pub(super) fn key(code: KeyCode) -> Event {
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
    let (game, mut play) = game(GameKind::GOMOKU, None, &[]);
    let game = changed(&game, |_| {});
    play.update(&game, [Notification::ChatRefused { text: "good luck".into(), cause: "muted".into() }].into_iter());
    assert!(text(&drawn(&game, &mut play, 80, 24)).contains("Not sent (muted)"));
    assert_eq!(play.handle(&key(KeyCode::Tab), &game), Continue(()));
    assert_eq!(play.handle(&key(KeyCode::Enter), &game), Break(Some(Action::Say("good luck".into()))));
}

#[test]
fn a_second_key_within_a_tick_is_kept_until_the_first_has_been_played() {
    use Direction::{Down, Right, Up};
    let (start, _) = game(GameKind::SNAKE, None, &[]);
    let after = |steps: &[Direction]| {
        changed(&start, |state| {
            (state.clock, state.running, state.turn) = (Clock::Tick { tick_ms: 250 }, true, steps.len() as u32);
            state.history = steps.iter().map(|&way| [Some(way.into()), Some(Down.into())]).collect();
        })
    };
    let go = |way: Direction| Action::Move(Seat::First, way.into());
    // The first key may reach the server in time for its tick, or just after it.
    for steps in [&[Up, Right][..], &[Up, Up, Right]] {
        let mut play = Play::default();
        assert_eq!(play.handle(&key(KeyCode::Right), &after(&[Up])), Break(Some(go(Right))));
        for code in [KeyCode::Down, KeyCode::Right, KeyCode::Left] {
            assert_eq!(play.handle(&key(code), &after(&[Up])), Continue(()));
        }
        assert_eq!(play.release_kept_key(&after(&steps[..steps.len() - 1])), None);
        assert_eq!(play.release_kept_key(&after(steps)), Some(go(Down)));
        assert_eq!(play.release_kept_key(&after(steps)), None);
    }
}

#[test]
fn your_own_snake_is_marked_until_it_has_moved() {
    let (game, mut play) = game(GameKind::SNAKE, None, &[]);
    for (seat, turn, mark) in [
        (Some(Seat::First), 0, Some("▲ YOU")),
        (Some(Seat::Second), 0, Some("YOU ▼")),
        (Some(Seat::First), 1, None),
        (None, 0, None),
    ] {
        let game = changed(&game, |state| (state.seat, state.turn) = (seat, turn));
        for (width, height) in [(80, 24), (140, 40)] {
            let shown = text(&drawn(&game, &mut play, width, height));
            assert_eq!(["▲ YOU", "YOU ▼"].into_iter().find(|mark| shown.contains(mark)), mark);
        }
    }
}

#[test]
fn a_result_is_worded_for_the_winner_the_loser_and_a_spectator() {
    let (game, _) = game(GameKind::SNAKE, None, &[]);
    for (reason, verb) in
        [(Reason::Collision, "crashed"), (Reason::Abandoned, "left the game"), (Reason::Resigned, "resigned")]
    {
        let read_by = |seat| {
            wording::result(&changed(&game, |state| {
                (state.seat, state.result) = (seat, Some(Outcome::new(Some(Seat::First), reason)));
                state.players[0].as_mut().unwrap().name = "Ada".into();
            }))
        };
        let expected = ["You win: Bob", "Ada wins: you", "Ada wins: Bob"].map(|start| format!("{start} {verb}."));
        assert_eq!([Some(Seat::First), Some(Seat::Second), None].map(read_by), expected);
    }
}

#[test]
fn a_joiner_whose_host_is_away_is_told_and_can_leave() {
    let (game, mut play) = game(GameKind::GOMOKU, None, &[]);
    let game = changed(&game, |state| (state.status, state.connected) = (Status::Waiting, [true, false]));
    let shown = text(&drawn(&game, &mut play, 80, 24));
    assert!(shown.contains("Bob is away.") && !shown.contains("Invite code"), "{shown}");
    assert_eq!(play.handle(&key(KeyCode::Esc), &game), Break(None));
}

#[test]
fn a_game_gives_way_to_a_tournament_game_without_leaving_or_losing_its_result() {
    let (game, mut play) = game(GameKind::GOMOKU, None, &[]);
    let due = |mut game: Game| {
        let (tournament, later) = (RoomId::from_bits(2), std::time::Instant::now() + Duration::from_secs(600));
        game.online.as_mut().unwrap().countdown =
            Some(crate::view::Countdown { tournament, is_own: true, stage: 0, forfeit_at: later, holds_until: later });
        game
    };
    let playing = due(changed(&game, |_| {}));
    let _ = play.handle(&key(KeyCode::Esc), &playing);
    let shown = words_on(&drawn(&playing, &mut play, 80, 24));
    assert!(shown.contains("Offer a draw") && !shown.contains("Resign and leave"), "{shown}");

    let lost = Some(Outcome::new(Some(Seat::Second), Reason::Resigned));
    play.update(&due(changed(&game, |state| (state.status, state.result) = (Status::Finished, lost))), [].into_iter());
    let next = changed(&game, |state| state.room = RoomId::from_bits(3));
    play.update(&next, [].into_iter());
    assert!(words_on(&drawn(&next, &mut play, 80, 24)).contains("Last game: Bob wins"));
}

#[test]
fn an_offer_of_a_rematch_can_be_withdrawn() {
    let (game, mut play) = game(GameKind::GOMOKU, None, &[]);
    let over = changed(&game, |state| state.status = Status::Finished);
    assert_eq!(play.handle(&key(KeyCode::Char('w')), &over), Continue(()));
    let offered = changed(&over, |state| state.offers = vec![OpenOffer::new(Seat::First, Offer::Rematch)]);
    let withdrawal = Some(Action::Decline(Offer::Rematch));
    assert_eq!(crate::typed_command::interpret("withdraw", Some(&offered)), Ok(withdrawal.clone()));
    assert_eq!(play.handle(&key(KeyCode::Char('w')), &offered), Break(withdrawal));
}

#[test]
fn long_errors_results_and_menu_lines_are_shown_whole() {
    let long = "word ".repeat(25) + "end";
    let (game, mut play) = game(GameKind::GOMOKU, None, &[]);
    let forfeited =
        changed(&game, |state| (state.status, state.forfeit_cause) = (Status::Finished, Some(long.clone())));
    for width in [60, 80, 140] {
        play.refusal = Some(Notification::Refusal(long.clone()));
        assert!(words_on(&drawn(&game, &mut play, width, 24)).contains(&long), "{width}");
        play.refusal = None;
        assert!(words_on(&drawn(&forfeited, &mut play, width, 24)).contains(&long), "{width}");

        let (rows, _) = dialog::option_rows(&[("Renju", &long)], 0, width);
        assert!(
            rows.iter().all(|row| row.width() <= width.into()) && rows.last().unwrap().to_string().ends_with("end")
        );
    }
    let game = changed(&game, |_| {});
    let _ = play.handle(&key(KeyCode::Esc), &game);
    assert!(text(&drawn(&game, &mut play, 60, 24)).contains("Resign and leave"));
}
