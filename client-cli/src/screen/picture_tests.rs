use std::ops::ControlFlow::{Break, Continue};

use boardwire_games::{GameKind, Move, Seat};
use boardwire_protocol::{RoomId, State, Status};
use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use serde_json::{Value, json};

use super::play::Outcome;
use super::*;

/// A game file's room that awaits us, drawn on a terminal of some size.
struct Scene {
    game: Game,
    play: Play,
    size: (u16, u16),
    in_colour: bool,
}

impl Scene {
    fn new(picture: Value, legal: &[&str]) -> Scene {
        let (board, clock) = (serde_json::from_value(json!({"cells": []})).unwrap(), GameKind::GOMOKU.default_clock());
        let mut state = State::new(RoomId::from_bits(1), "mine".into(), clock, Status::Playing, board);
        (state.seat, state.to_move) = (Some(Seat::First), vec![Seat::First]);
        (state.picture, state.view) = (serde_json::from_value(picture).unwrap(), Some(json!({"left": [1, 2]}).into()));
        state.legal_moves = Some(legal.iter().map(|text| Move::Action(text.parse().unwrap())).collect());
        let (game, mut play) = (Game::new(state.into()).unwrap(), Play::default());
        play.update(&game, [].into_iter());
        Scene { game, play, size: (80, 24), in_colour: true }
    }

    fn draw(&mut self) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, self.size.0, self.size.1));
        page::draw(&mut buffer, &self.game, &mut self.play, self.in_colour);
        buffer
    }

    fn text(&mut self) -> String {
        self.draw().content.iter().map(|cell| cell.symbol()).collect()
    }

    fn press(&mut self, codes: &[KeyCode]) -> Outcome {
        codes.iter().try_for_each(|&code| {
            self.draw();
            self.play.handle(&Event::Key(code.into()), &self.game)
        })
    }

    fn type_line(&mut self, line: &str) -> Outcome {
        self.press(&line.chars().map(KeyCode::Char).chain([KeyCode::Enter]).collect::<Vec<_>>())
    }

    fn click(&mut self, symbol: &str) -> Outcome {
        let buffer = self.draw();
        let at = buffer.area.positions().find(|&at| buffer[at].symbol() == symbol).unwrap();
        let kind = MouseEventKind::Down(MouseButton::Left);
        let click = MouseEvent { kind, column: at.x, row: at.y, modifiers: KeyModifiers::NONE };
        self.play.handle(&Event::Mouse(click), &self.game)
    }
}

fn plays(text: &str) -> Outcome {
    Break(Some(Action::Move(Seat::First, Move::Action(text.parse().unwrap()))))
}

fn chessboard(side: usize, style: &str) -> Value {
    let cell = |row: usize, col| json!({"move": format!("{}{}", ('a'..).nth(col).unwrap(), row + 1)});
    let rows: Vec<Vec<_>> = (0..side).map(|row| (0..side).map(|col| cell(row, col)).collect()).collect();
    json!([{"grid": rows, "style": style}])
}

#[test]
fn a_click_finds_its_cell_beside_wide_labels_in_every_style_and_scale() {
    for style in ["squares", "checkered", "holes", "cards"] {
        for (size, in_colour) in [((120, 40), true), ((80, 11), true), ((30, 8), true), ((80, 24), false)] {
            let cell = |label, step| json!({"label": label, "move": step, "piece": 1});
            let grid = json!([[cell("将军", "p"), null, cell("🐴", "k")], [], [{"mark": true}, cell("Ω", "z")]]);
            let mut scene = Scene::new(json!([{"grid": grid, "style": style}]), &["pk", "pkz", "kz", "§"]);
            (scene.size, scene.in_colour) = (size, in_colour);
            assert_eq!([scene.click("🐴"), scene.click("Ω")], [Continue(()), plays("kz")], "{style} {size:?}");
            let short = [scene.click("军"), scene.click("🐴"), scene.click("🐴")];
            assert_eq!(short, [Continue(()), Continue(()), plays("pk")], "{style} {size:?}");
            assert_eq!(scene.click("§"), plays("§"), "{style} {size:?}");
        }
    }
}

#[test]
fn the_arrows_reach_every_legal_move_on_a_terminal_of_any_size() {
    use KeyCode::{Down, Enter, Left, Right, Up};
    let legal = ["a1", "t1", "c9", "b20", "pass"];
    for (keys, played) in [
        (&[Up, Up, Right, Left][..], "a1"),
        (&[Up, Up, Right], "t1"),
        (&[Up, Up, Down], "c9"),
        (&[Up, Up, Down, Down], "b20"),
        (&[Down, Down, Down], "pass"),
    ] {
        for size in [(0, 0), (1, 1), (20, 8), (80, 24), (200, 70)] {
            let mut scene = Scene { size, ..Scene::new(chessboard(20, "checkered"), &legal) };
            assert_eq!(scene.press(keys), Continue(()));
            assert_eq!(scene.press(&[Enter]), plays(played), "{size:?}");
        }
    }
    let mut small = Scene { size: (20, 8), ..Scene::new(chessboard(20, "squares"), &["t20"]) };
    assert!(small.text().contains("[·]"));
}

#[test]
fn a_legal_move_wins_over_a_key_or_a_command_of_the_same_name() {
    let mut scene = Scene::new(json!([]), &["Q♠", "?", "draw", "raise 2"]);
    for (typed, played) in [("q♠", "Q♠"), ("?", "?"), ("DRAW", "draw"), ("raise 2", "raise 2")] {
        assert_eq!(scene.type_line(typed), plays(played));
    }
    assert_eq!(scene.type_line("/draw"), Break(Some(Action::Offer(boardwire_protocol::Offer::Draw))));
    assert_eq!(scene.type_line("fold"), Continue(()));
    assert!(scene.text().contains("the moves are Q♠, ?, draw, raise 2"));
}

#[test]
fn the_view_is_shown_when_there_is_no_picture_and_the_rules_on_request() {
    let mut scene = Scene::new(Value::Null, &["1"]);
    scene.game.rules = "word ".repeat(400) + "The end.";
    assert!(scene.text().contains("left: [1,2]") && !scene.text().contains("The end."));
    assert_eq!(scene.press(&[&[KeyCode::Char('?')][..], &[KeyCode::Down; 30]].concat()), Continue(()));
    assert!(scene.text().contains("The end."));
}
