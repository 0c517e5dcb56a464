//! Searches here are capped by simulations, so every machine plays the same games.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use boardwire_games::{GameKind, Level, Position, Seat};

use crate::limit::Limit;
use crate::{choose_move, choose_within};

/// A game whose members are those of "last match" with ten matches, except for `changes`.
fn game(changes: &str) -> GameKind {
    let source = format!(
        "export default {{
          name: 'Test', rules: '',
          setup: () => ({{ left: 10, seat: 0 }}),
          toMove: (state) => [state.seat],
          moves: (state) => ['1', '2', '3'].slice(0, state.left),
          play: ({{ left, seat }}, moves) => ({{ left: left - moves[seat], seat: 1 - seat }}),
          result: (state) => (state.left ? null : {{ winner: 1 - state.seat }}),
          {changes}
        }};"
    );
    GameKind::from_source("test".parse().unwrap(), &source).unwrap()
}

fn example(id: &str) -> GameKind {
    GameKind::from_file(&Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../examples/games/{id}.js"))).unwrap()
}

fn after(kind: GameKind, seed: u64, moves: &str) -> Position {
    let mut position = Position::with_seed(kind, kind.layout(None, 0).unwrap(), seed.into()).unwrap();
    moves.split_whitespace().for_each(|typed| position.play_next(kind.parse_move(typed).unwrap()).unwrap());
    assert_eq!(position.fault(), None);
    position
}

fn choice(position: &Position, seat: Seat, simulations: u64, seed: u64) -> String {
    choose_within(position, seat, Level::Hard, Limit::nodes(simulations), seed).unwrap().to_string()
}

/// What `hard` plays over several seeds, each move once.
fn choices(position: &Position, seat: Seat, simulations: u64) -> Vec<String> {
    let distinct: BTreeSet<String> = (0..12).map(|seed| choice(position, seat, simulations, seed)).collect();
    distinct.into_iter().collect()
}

#[test]
fn a_proven_win_ends_a_search_that_has_no_limit() {
    let chosen = choose_move(&after(game(""), 0, ""), Seat::First, Level::Hard, Duration::MAX, 0);
    assert_eq!(chosen.unwrap().to_string(), "2");
}

#[test]
fn a_win_in_one_needs_one_simulation_and_a_block_needs_few() {
    let connect_four = example("connect-four");
    assert_eq!(choices(&after(connect_four, 0, "1 7 1 7 1 7"), Seat::First, 1), ["1"]);
    assert_eq!(choices(&after(connect_four, 0, "1 7 1 7 1"), Seat::Second, 40), ["1"]);
}

#[test]
fn a_seat_that_moves_twice_plans_both_moves() {
    let kind = game(
        "setup: () => [], toMove: (played) => [played[0] === 'again' ? 0 : played.length],
         moves: (played) => (played.length ? ['win', 'lose'] : ['again', 'pass']),
         play: (played, moves) => [...played, moves[0] ?? moves[1]],
         result: ([first, second]) => second && { winner: (first === 'again') === (second === 'win') ? 0 : 1 },",
    );
    assert_eq!(choices(&after(kind, 0, ""), Seat::First, 50), ["again"]);
}

#[test]
fn chance_is_weighed_and_a_lucky_draw_proves_nothing() {
    let kind = game(
        "setup: () => null, toMove: () => [0], moves: () => ['0.2', '0.5', '0.8'],
         play: (_, [odds], { random }) => ({ winner: random() < odds ? 0 : 1 }), result: (state) => state,",
    );
    assert_eq!(choices(&after(kind, 0, ""), Seat::First, 500), ["0.8"]);
}

#[test]
fn simultaneous_moves_are_chosen_blind() {
    let hands = |moves: &str| {
        let kind = game(&format!(
            "setup: () => null, toMove: () => [0, 1], moves: () => {moves}, result: (state) => state,
             play: (_, [a, b]) => ({{ winner: a === b ? null : 'rock scissors paper rock, all'.includes(a + ' ' + b) ? 0 : 1 }}),"
        ));
        Seat::BOTH.map(|seat| choices(&after(kind, 0, ""), seat, 300))
    };
    assert_eq!(hands("['rock', 'paper']"), [["paper"]; 2]);
    assert_eq!(hands("['rock', 'paper', 'scissors']"), [["paper", "rock", "scissors"]; 2]);
}

#[test]
fn evaluate_guides_a_game_whose_end_is_out_of_reach() {
    let endless = "setup: () => ({ left: 0, seat: 0 }), moves: () => ['1', '2', '3'], result: () => null,
                   play: ({ left, seat }, moves) => ({ left: seat ? left - moves[1] : left + +moves[0], seat: 1 - seat }),";
    let kind = game(&format!("{endless} evaluate: ({{ left }}, seat) => Math.tanh((seat ? -left : left) / 100),"));
    assert_eq!(choices(&after(kind, 0, ""), Seat::First, 200), ["3"]);
    assert_eq!(choices(&after(kind, 0, "1"), Seat::Second, 200), ["3"]);
    assert!(choices(&after(game(endless), 0, ""), Seat::First, 5).len() > 1);
}

#[test]
fn the_choice_depends_on_neither_a_secret_nor_the_games_seed() {
    let call_the_coin = "toMove: () => [0], moves: () => ['0', '1'], result: (state) => state.result,";
    let hidden = game(&format!(
        "{call_the_coin} setup: ({{ random }}) => ({{ coin: Math.floor(random() * 2) }}),
         play: ({{ coin }}, [call]) => ({{ result: {{ winner: Number(call != coin) }} }}),
         view: () => 'covered', guess: (view, seat, {{ random }}) => ({{ coin: Math.floor(random() * 2) }}),"
    ));
    let not_yet_tossed = game(&format!(
        "{call_the_coin} setup: () => ({{}}),
         play: (_, [call], {{ random }}) => ({{ result: {{ winner: Number(call != Math.floor(random() * 2)) }} }}),"
    ));
    for kind in [hidden, not_yet_tossed] {
        let won_by_zero = |&seed: &u64| after(kind, seed, "0").outcome().unwrap().winner == Some(Seat::First);
        let seeds = [(0..).find(won_by_zero).unwrap(), (0..).find(|seed| !won_by_zero(seed)).unwrap()];
        let [one, other] = seeds.map(|seed| after(kind, seed, ""));
        for seed in 0..12 {
            assert_eq!(choice(&one, Seat::First, 100, seed), choice(&other, Seat::First, 100, seed));
        }
        assert_eq!(choices(&one, Seat::First, 100), ["0", "1"]);
    }
}

#[test]
fn an_absurd_bid_in_liars_dice_is_called_and_a_safe_one_is_not() {
    let kind = example("liars-dice");
    assert_eq!(choices(&after(kind, 0, "7x3"), Seat::Second, 300), ["liar"]);
    assert!(!choices(&after(kind, 0, "1x1"), Seat::Second, 300).contains(&"liar".into()));
}

#[test]
fn a_faulty_file_still_gets_a_legal_move() {
    for changes in [
        "play() { throw new Error('no'); },",
        "play() { for (;;) try { for (;;); } catch {} },",
        "play() { return this.play(); },",
        "play: () => 7,",
        "result: () => null, moves: () => ['1', '2'],",
        "evaluate: () => NaN,",
        "evaluate() { for (;;); },",
        "view: () => null,",
        "view: () => null, guess() { throw null; },",
        "view: () => null, guess: () => ({ left: 1, seat: 1 }),",
        "view: () => null, guess: () => ({ left: 1, seat: 0, odd: true }), moves: (s) => (s.odd ? ['x'] : ['1', '2']),",
    ] {
        let position = after(game(changes), 0, "");
        for (&level, budget_ms) in Level::ALL.iter().flat_map(|level| [(level, 0), (level, 20)]) {
            let chosen = choose_move(&position, Seat::First, level, Duration::from_millis(budget_ms), 0);
            assert_eq!(position.check(Seat::First, chosen.unwrap()), Ok(()), "{changes}");
        }
    }
}

#[test]
fn medium_beats_easy_in_each_example() {
    for kind in ["connect-four", "reversi", "liars-dice"].map(example) {
        for (seed, seat) in (0..).zip(Seat::BOTH) {
            let mut position = after(kind, seed, "");
            while position.outcome().is_none() {
                let level = |each| if each == seat { Level::Medium } else { Level::Easy };
                let turn = Seat::BOTH.map(|each| choose_within(&position, each, level(each), Limit::nodes(600), seed));
                position.play(turn).unwrap();
            }
            assert_eq!(position.outcome().unwrap().winner, Some(seat), "{kind}");
        }
    }
}
