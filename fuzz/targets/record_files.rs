//! SGF, the other programs' records, position strings, JSON and opening lists, in any encoding.

#![no_main]

use boardwire_games::export::{self, Moves};
use boardwire_games::import::{self, Imported, Options};
use boardwire_games::{GameKind, IllegalMove, Position, Seat};
use boardwire_protocol::printable;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (mut as_renju, mut second_game) = (Options::default(), Options::default());
    as_renju.game = Some(GameKind::RENJU);
    (second_game.index, second_game.size) = (1, Some(9));
    for options in [Options::default(), as_renju, second_game] {
        match import::game(bytes, &options) {
            Ok(imported) => {
                check_game(&imported);
                // JSON can hold games and results that SGF and `.psq` cannot.
                if !bytes.contains(&b'{') {
                    check_export(&imported);
                }
            }
            Err(error) => check_printable(&error.to_string()),
        }
    }

    let start = Position::new(GameKind::GOMOKU, GameKind::GOMOKU.layout(None, 0).unwrap()).unwrap();
    match import::openings(bytes, &start) {
        Ok(openings) => assert!(openings.iter().map(replayed).all(|it| it.turn() > 0 && it.outcome().is_none())),
        Err(error) => check_printable(&error.to_string()),
    }
});

fn check_printable(text: &str) {
    assert_eq!(printable(text), text);
}

fn replayed(position: &Position) -> Position {
    let mut again = position.rewound(0).unwrap();
    position.history().iter().for_each(|&turn| again.play(turn).unwrap());
    again
}

fn check_game(imported: &Imported) {
    let Imported { position, players, outcome, forbidden_move, .. } = imported;
    let again = replayed(position);
    assert!(again.outcome().is_none_or(|by_the_rules| Some(by_the_rules) == outcome.as_ref()));
    if let Some(cell) = *forbidden_move {
        assert!(matches!(again.check(Seat::First, cell.into()), Err(IllegalMove::Forbidden(..))));
    }
    players.iter().flatten().for_each(|name| check_printable(name));
}

/// The game survives being written in both formats.
fn check_export(imported: &Imported) {
    let Imported { position, players, outcome, forbidden_move, .. } = imported;
    let names = players.each_ref().map(|name| name.as_deref().unwrap_or_default());
    let moves = Moves::new(position, *forbidden_move);
    let read = |text: String| import::game(text.as_bytes(), &Options::default()).unwrap();
    // Only SGF has passes, and only under an opening rule.
    let has_passes = position.turns().flatten().flatten().any(|played| played.cell().is_none());
    if has_passes && position.opening_rule().is_none() {
        return;
    }
    let sgf = read(export::sgf(moves, names, outcome.as_ref()).unwrap());
    assert_eq!(
        (&sgf.position, &sgf.forbidden_move, &sgf.players, &sgf.outcome),
        (position, forbidden_move, players, outcome)
    );
    if !has_passes {
        let psq = read(export::psq(moves).unwrap());
        assert_eq!((psq.position.history(), &psq.forbidden_move), (position.history(), forbidden_move));
    }
}
