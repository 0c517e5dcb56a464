use boardwire_games::{Cell, Move};

use super::*;
use crate::gomoku::{Analysis, analyse};

fn analysed(position: &Position) -> Analysis {
    analyse(position, Limit::nodes(4 * NODES))
}

#[test]
fn an_empty_board_of_any_size_is_opened_in_the_centre() {
    for (kind, size) in [(KINDS[0], 5), (KINDS[0], 25), (KINDS[1], 15), (KINDS[2], 15)] {
        let Analysis { moves, forced_win, .. } = analysed(&start(kind, size));
        let centre = Cell::new(size as i32 / 2, size as i32 / 2);
        assert_eq!((moves.len(), moves[0].0, forced_win), (4, centre.into(), None));
    }
}

#[test]
fn the_moves_are_legal_and_in_order_and_each_forced_win_is_won() {
    let mut wins = [0; 2];
    for (kind, seed) in KINDS.into_iter().flat_map(|kind| (0..2).map(move |seed| (kind, seed))) {
        let mut position = start(kind, 15);
        while position.outcome().is_none() && position.turn() < 40 {
            let (Analysis { chance, moves, forced_win }, seat) =
                (analyse(&position, Limit::nodes(NODES)), mover(&position));
            assert!(moves.iter().all(|&(chosen, _)| position.check(seat, chosen).is_ok()) && chance == moves[0].1);
            assert!(moves.is_sorted_by(|a, b| a.0 != b.0 && if seat == Seat::First { a.1 >= b.1 } else { a.1 <= b.1 }));
            if let Some(win) = forced_win {
                wins[usize::from(win.seat == seat)] += 1;
                assert_eq!((win.moves[0], chance), (moves[0].0, 1.0 - win.seat.index() as f32));
                // The line ends in a five, and so does a game from its first move against the engine's own defence.
                let [mut line, mut game] = [position.clone(), position.clone()];
                win.moves.iter().for_each(|&chosen| line.play_next(chosen).unwrap());
                game.play_next(win.moves[0]).unwrap();
                while game.outcome().is_none() {
                    play_one(&mut game, Level::Hard, seed);
                }
                assert_eq!([line, game].map(|end| end.outcome().unwrap().winner), [Some(win.seat); 2], "{position:?}");
            }
            play_one(&mut position, Level::Medium, seed);
        }
    }
    assert!(wins.iter().all(|&count| count >= 5), "{wins:?}");
}

#[test]
fn a_double_three_is_no_win_for_black_in_renju() {
    let first_of_win = |kind| {
        let win = analysed(&with_stones(kind, "c2 d2 b3 b4", "o15 o12 l15 j12")).forced_win;
        win.map(|win| win.moves[0].to_string())
    };
    assert_ne!(first_of_win(GameKind::RENJU).as_deref(), Some("b2"));
    assert!(first_of_win(GameKind::GOMOKU).is_some());
}

#[test]
fn after_a_pass_the_loser_draws_by_passing_too() {
    let mut position = with_stones(GameKind::RENJU, "g8 h8 i8 j8", "a1 a3 a5 a7").with_passes();
    assert_eq!(analysed(&position).forced_win.map(|win| win.seat), Some(Seat::First));
    position.play_next(Move::pass()).unwrap();
    let Analysis { moves, forced_win, .. } = analysed(&position);
    assert_eq!((moves[0], forced_win), ((Move::pass(), 0.5), None));
    position.play_next(Move::pass()).unwrap();
    assert_eq!(analysed(&position), Analysis { chance: 0.5, moves: Vec::new(), forced_win: None });
}
