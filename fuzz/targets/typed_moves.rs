//! Lines typed at a board, played one after another in every game.

#![no_main]

use boardwire_games::{GameKind, Move, Position, Seat};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for &game in GameKind::ALL {
        let mut position = Position::new(game, game.layout(None, 0).unwrap()).unwrap();
        for line in text.lines() {
            let parsed = game.parse_move(line);
            assert_eq!(game.parse_move(&as_a_chinese_keyboard_types(line)), parsed);
            if let Ok(chosen) = parsed {
                play(&mut position, chosen);
            }
        }
    }
});

fn as_a_chinese_keyboard_types(line: &str) -> String {
    let widen = |c: char| char::from_u32(c as u32 + ('！' as u32 - '!' as u32)).filter(|_| c.is_ascii_graphic());
    line.chars().map(|c| widen(c.to_ascii_uppercase()).unwrap_or(c)).chain(['\u{3000}']).collect()
}

fn play(position: &mut Position, chosen: Move) {
    let game = position.kind();
    assert_eq!(game.check_form(chosen), Ok(()));
    let turn = Seat::BOTH.map(|seat| position.awaits(seat).then_some(chosen));
    let is_listed = Seat::BOTH.into_iter().any(|seat| position.legal_moves(seat).contains(&chosen));
    match position.play(turn) {
        Ok(()) => assert_eq!((is_listed, game.parse_move(&chosen.to_string())), (true, Ok(chosen))),
        Err(illegal) => assert!(!is_listed && !illegal.to_string().contains(char::is_control)),
    }
}
