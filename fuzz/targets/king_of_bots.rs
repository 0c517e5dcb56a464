//! A snake duel between two King of Bots programs. The input's lines are their answers, in turn.

#![no_main]

#[path = "../../client-cli/src/player/kob/lines.rs"]
mod lines;

use boardwire_games::{Cell, GameKind, Move, Position, Seat};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let game = [GameKind::SNAKE, GameKind::SNAKE_WIDE][text.len() % 2];
    let mut position = Position::new(game, game.layout(None, text.len() as u64).unwrap()).unwrap();
    let answer = |line: &str| {
        let chosen = lines::read_answer(line).map(Move::Go);
        assert_eq!(chosen.is_some(), matches!(line.trim(), "0" | "1" | "2" | "3"));
        chosen
    };
    let answers: Vec<_> = text.lines().filter_map(answer).collect();
    for turn in answers.chunks_exact(2) {
        if position.play([Some(turn[0]), Some(turn[1])]).is_err() {
            break;
        }
        Seat::BOTH.into_iter().for_each(|seat| check_question(&position, seat));
    }
});

/// A program that follows the digits from the start cells finds both heads where the rules have them.
fn check_question(position: &Position, seat: Seat) {
    let line = lines::describe(position, seat).unwrap();
    let fields: Vec<_> = line.split('#').collect();
    let [map, sides @ ..] = <[&str; 7]>::try_from(fields).unwrap();
    let layout = position.layout();
    assert_eq!(map.len(), (layout.rows() * layout.cols()) as usize);
    for (index, digit) in (0..).zip(map.chars()) {
        assert_eq!(digit == '1', layout.is_wall(Cell::new(index / layout.cols(), index % layout.cols())));
    }
    let snakes = position.board().snakes.unwrap();
    for (side, seat) in sides.chunks(3).zip([seat, seat.other()]) {
        let start = Cell::new(side[0].parse().unwrap(), side[1].parse().unwrap());
        let steps = side[2].trim_matches(['(', ')']).chars().map(|digit| lines::read_answer(&digit.to_string()));
        assert_eq!(steps.fold(start, |head, way| head.step(way.unwrap())), snakes[seat][0]);
    }
}
