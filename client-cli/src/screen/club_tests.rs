//! Opening rules, rows, takebacks and the move list.

use std::ops::ControlFlow::{Break, Continue};

use boardwire_games::opening::Choice;
use boardwire_games::{Cell, GameKind, Move, OpeningRule, Position, Rows, Seat};
use boardwire_protocol::{Offer, OpenOffer, State};
use crossterm::event::KeyCode::{self, Backspace, Down, Enter, Esc, Right};

use super::play::{Outcome, Play};
use super::tests::{changed, drawn, game, key, words_on};
use crate::game_loop::Action;
use crate::view::{Game, Notification};

/// Stones 1 to 4, which are symmetrical about the middle row.
const IN_A_ROW: [(Choice, &str); 4] =
    [(Choice::Place, "h8"), (Choice::Place, "i8"), (Choice::Place, "f8"), (Choice::Place, "k8")];

/// Cells by their names on the screen, where row 1 is at the bottom.
fn cells(names: &str) -> Vec<Cell> {
    let cell = |name| Rows::Bottom.renumber(GameKind::GOMOKU.parse_move(name).unwrap().cell().unwrap(), 15);
    names.split_whitespace().map(cell).collect()
}

/// The awaited player's game after these steps.
fn after(kind: GameKind, steps: &[(Choice, &str)]) -> (Game, Play) {
    let rule: OpeningRule = kind.opening_rules()[0];
    let mut position = Position::new(kind, kind.layout(None, 0).unwrap()).unwrap().with_opening_rule(rule).unwrap();
    steps.iter().for_each(|&(choice, names)| position.play_step(choice, &cells(names)).unwrap());
    let game = changed(&game(kind, None, &[]).0, |state| {
        (state.board, state.turn, state.history) = (position.board(), position.turn(), position.history().into());
        (state.opening_rule, state.opening_steps) = (Some(rule), Some(position.opening_steps().into()));
        state.opening_options = position.is_in_opening().then(|| position.step_options());
        state.seat = Seat::BOTH.into_iter().find(|&seat| position.awaits(seat));
        (state.to_move, state.takebacks) = (Vec::from_iter(state.seat), Some(0));
    });
    shown(game)
}

fn shown(game: Game) -> (Game, Play) {
    let (game, mut play) = (game.with_rows(Rows::Bottom), Play::default());
    play.update(&game, [].into_iter());
    (game, play)
}

fn press(play: &mut Play, game: &Game, keys: &[KeyCode]) -> Outcome {
    keys.iter().try_for_each(|&code| play.handle(&key(code), game))
}

fn type_line(play: &mut Play, game: &Game, line: &str) -> Outcome {
    press(play, game, &Vec::from_iter(line.chars().map(KeyCode::Char).chain([Enter])))
}

#[track_caller]
fn assert_shows(game: &Game, play: &mut Play, phrases: &[&str]) {
    let shown = words_on(&drawn(game, play, 80, 24));
    phrases.iter().for_each(|phrase| assert!(shown.contains(phrase), "no {phrase:?} in {shown}"));
}

fn step(choice: Choice, names: &str) -> Outcome {
    Break(Some(Action::Step(choice, cells(names))))
}

#[test]
fn three_stones_are_placed_one_by_one_with_undo() {
    let (game, mut play) = after(GameKind::GOMOKU, &[]);
    assert_eq!(press(&mut play, &game, &[Enter, Enter]), Continue(()));
    assert_shows(&game, &mut play, &["stone 2 of 3, a white one", "already named h8"]);
    assert_eq!(press(&mut play, &game, &[Right, Enter, Backspace, Down, Enter, Esc, Right, Enter]), Continue(()));
    assert_eq!(type_line(&mut play, &game, "a1"), step(Choice::Place, "h8 j7 a1"));
    // The same step is awaited again, so the server refused it.
    play.update(&game, [].into_iter());
    assert_shows(&game, &mut play, &["stone 1 of 3"]);
}

#[test]
fn every_choice_is_explained_and_can_be_reached_or_undone() {
    let start = || after(GameKind::GOMOKU, &[(Choice::Place, "h8 h9 c3")]);
    let (game, mut play) = start();
    assert_shows(&game, &mut play, &["Take white", "Play white,", "Take black", "Add two stones", "picks a side."]);
    assert_shows(&game, &mut play, &["Colours are not chosen yet."]);
    assert_eq!(press(&mut play, &game, &[Enter, Esc, Down, Enter]), step(Choice::TakeBlack, ""));
    assert_eq!(type_line(&mut start().1, &game, "white d4"), step(Choice::TakeWhite, "d4"));
    assert_eq!(type_line(&mut start().1, &game, "add d4e5"), step(Choice::Place, "d4 e5"));
    let mut play = start().1;
    assert_eq!(type_line(&mut play, &game, "add d4"), Continue(()));
    assert_shows(&game, &mut play, &["stone 5 of 5, a black one"]);
    let mut play = start().1;
    assert_eq!(type_line(&mut play, &game, "d4"), Continue(()));
    assert_shows(&game, &mut play, &["choose first: white or black or add"]);
    assert!(words_on(&drawn(&game, &mut start().1, 44, 24)).contains("> Take white. Play white"));
}

#[test]
fn the_square_for_a_stone_is_marked_and_kept_to() {
    let (game, mut play) = after(GameKind::RENJU, &IN_A_ROW[..2]);
    assert_eq!(words_on(&drawn(&game, &mut play, 80, 24)).matches(" +").count(), 5 * 5 - 2 - 1);
    assert_eq!(type_line(&mut play, &game, "e8"), Continue(()));
    assert_shows(&game, &mut play, &["central 5×5", "from f6 to j10"]);
    assert_eq!(type_line(&mut play, &game, "f10"), step(Choice::Place, "f10"));
}

#[test]
fn the_fourth_stone_warns_of_the_offers() {
    let (game, _) = after(GameKind::RENJU, &IN_A_ROW[..3]);
    let (_, meaning) = crate::wording::opening::option(&game, &game.step_options()[0]);
    assert_eq!(meaning, "Stay white. Your opponent may then swap, or offer ten points.");
}

#[test]
fn ten_offers_must_differ_and_the_arrows_go_from_one_to_the_next() {
    let ten = "a1 b1 c1 d1 e1 f1 g1 h1 i1 j2";
    let (game, mut play) = after(GameKind::RENJU, &IN_A_ROW);
    assert_shows(&game, &mut play, &["Place stone 5", "Swap colours", "Offer ten points", "as stone 5."]);
    assert_eq!(type_line(&mut play, &game, "offer a1"), Continue(()));
    assert_eq!(type_line(&mut play, &game, "b1 a15"), Continue(()));
    assert_shows(&game, &mut play, &["15 = ·", "point 2 of 10", "a15 is a mirror image"]);
    assert_eq!(type_line(&mut play, &game, &ten[3..]), step(Choice::Offer, ten));

    let (game, mut play) = after(GameKind::RENJU, &[&IN_A_ROW[..], &[(Choice::Offer, ten)]].concat());
    assert_shows(&game, &mut play, &["1 ? ? ? ? ? ? ? ? ? ·"]);
    assert_eq!(press(&mut play, &game, &[Right, Right, Enter]), step(Choice::Pick, "b1"));
}

#[test]
fn a_spectator_sees_who_did_what_and_what_is_awaited() {
    let (game, _) = after(GameKind::RENJU, &[(Choice::Place, "h8"), (Choice::Swap, ""), (Choice::Place, "h9")]);
    let (game, mut play) = shown(changed(&game, |state| {
        state.seat = None;
        state.players[0].as_mut().unwrap().name = "Ada".into();
    }));
    let story = ["Bob placed h8.", "Ada swapped colours.", "Bob placed h9.", "Ada to place stone 3 or swap colours."];
    assert_shows(&game, &mut play, &story);
}

#[test]
fn the_menu_passes_but_takes_no_step_back() {
    let steps = [&IN_A_ROW[..], &[(Choice::Place, "h9"), (Choice::Place, "a1")]].concat();
    let (game, mut play) = after(GameKind::RENJU, &steps);
    assert_eq!(type_line(&mut play, &game, "takeback"), Continue(()));
    assert_shows(&game, &mut play, &["you have no move to take back"]);
    let pass = Break(Some(Action::Move(Seat::First, Move::pass())));
    assert_eq!(press(&mut play, &game, &[Esc, Down, Down, Enter]), pass);

    let (game, mut play) =
        after(GameKind::RENJU, &[&IN_A_ROW[..], &[(Choice::Place, "h9"), (Choice::Swap, "")]].concat());
    assert_eq!(type_line(&mut play, &game, "pass"), Continue(()));
    assert_shows(&game, &mut play, &["white must play the sixth stone"]);
}

#[test]
fn a_takeback_is_answered_from_the_menu() {
    let asked = |state: &mut State| state.offers.push(OpenOffer::new(Seat::Second, Offer::Takeback));
    let (game, mut play) = shown(changed(&game(GameKind::GOMOKU, None, &[]).0, asked));
    assert_shows(&game, &mut play, &["asks for a takeback: Esc to answer."]);
    assert_eq!(press(&mut play, &game, &[Esc, Down, Enter]), Break(Some(Action::Offer(Offer::Takeback))));
    assert_eq!(press(&mut play, &game, &[Esc, Down, Down, Enter]), Break(Some(Action::Decline(Offer::Takeback))));
}

#[test]
fn the_whole_screen_follows_the_rows() {
    let top_left = [Some(Cell::new(0, 0).into()), None];
    let (game, _) = game(GameKind::GOMOKU, None, &[top_left]);
    let (game, mut play) = shown(changed(&game, |state| state.turn = 1));
    let news = Notification::naming_cells(&game, |game| format!("See {}.", game.cell_name(Cell::new(1, 1))));
    play.update(&game, [news].into_iter());
    assert_eq!(type_line(&mut play, &game, "a15"), Continue(()));
    assert_shows(&game, &mut play, &["15[●]", "1.a15", "move 1: a15", "a15 is already taken", "See b14."]);

    assert_eq!(press(&mut play, &game, &[KeyCode::Char('#')]), Break(Some(Action::TurnRowsOver)));
    let game = game.with_rows(Rows::Top);
    assert_shows(&game, &mut play, &[" 1[●]", "1.a1 ", "move 1: a1 ", "See b2."]);
    assert!(!words_on(&drawn(&game, &mut play, 80, 24)).contains("a15"));
}

#[test]
fn only_the_gomoku_family_turns_over() {
    let (game, mut play) = shown(game(GameKind::TIC_TAC_TOE, None, &[]).0);
    assert_eq!(type_line(&mut play, &game, "a1"), Break(Some(Action::Move(Seat::First, Cell::new(0, 0).into()))));
}
