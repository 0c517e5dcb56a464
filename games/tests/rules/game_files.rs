//! Game files, good and bad.

use boardwire_games::{GameFault, GameKind, IllegalMove, Move, Position, Reason, Seat, Seed};
use serde_json::{Value, json};

/// The line of the file on which [`source`] puts the members that a test gives.
const LINE: u32 = 9;

/// A counter that both seats add to in turn, with `members` in place of its own and `rest` after it.
fn source(members: &str, rest: &str) -> String {
    format!(
        r#"export default {{
  "name": "Count", ...{{ rules: "Reach five." }},
  setup: () => ({{ sum: 0, seat: 0 }}),
  toMove: (state) => [state.seat],
  moves: () => ["1", "2"],
  play(state, moves) {{ state.sum += Number(moves[state.seat]); state.seat = 1 - state.seat; }},
  result: (state) => (state.sum < 5 ? null : {{ winner: 1 - state.seat }}),

  {members}
}};
{rest}"#
    )
}

fn load(members: &str, rest: &str) -> Result<GameKind, GameFault> {
    GameKind::from_source("count".parse().unwrap(), &source(members, rest))
}

fn start(game: GameKind, seed: u64) -> Position {
    Position::with_seed(game, game.layout(None, 0).unwrap(), Seed::from(seed)).unwrap()
}

fn action(text: &str) -> Move {
    Move::Action(text.parse().unwrap())
}

fn after(members: &str, rest: &str, moves: &[&str]) -> Position {
    let mut position = start(load(members, rest).unwrap(), 0);
    for text in moves {
        position.play_next(action(text)).unwrap();
    }
    position
}

fn view(position: &Position, viewer: Option<Seat>) -> Value {
    position.view(viewer).unwrap().to_value()
}

/// Plays the first legal moves until the game ends.
fn fault_of(members: &str) -> GameFault {
    let mut position = after(members, "", &[]);
    while position.outcome().is_none() {
        position.play(Seat::BOTH.map(|seat| position.legal_moves(seat).first().copied())).unwrap();
    }
    let fault = position.fault().unwrap_or_else(|| panic!("{members} has no fault"));
    assert_eq!(position.outcome().unwrap().reason, Reason::Aborted);
    fault.clone()
}

#[test]
fn a_game_is_played_to_its_result() {
    let mut position = after("result: (s) => (s.sum > 2 ? { winner: null, text: `${s.sum} all` } : null)", "", &["2"]);
    assert_eq!(position.legal_moves(Seat::Second), [action("1"), action("2")]);
    assert_eq!(position.check(Seat::First, action("1")), Err(IllegalMove::NotYourTurn));
    assert_eq!(position.play_next(action("3")), Err(IllegalMove::NotLegal));
    position.play_next(action("1")).unwrap();
    assert_eq!(json!(position.outcome()), json!({"winner": null, "reason": "rules", "text": "3 all"}));
    assert_eq!(json!(position.history()), json!([[{"action": "2"}, null], [null, {"action": "1"}]]));
    assert_eq!(json!(position.board()), json!({"cells": []}));
}

#[test]
#[cfg(not(windows))]
fn a_flood_fill_of_a_go_board_may_recurse_through_a_callback() {
    let fill = "play() { const fill = (left) => left && [left - 1].forEach((next) => fill(next)); fill(19 * 19); }";
    assert_eq!(after(fill, "", &["1"]).fault(), None);
}

#[test]
fn each_wrong_shape_and_broken_limit_names_its_member_and_line() {
    let cases = [
        ("play() { null.x; }", "play threw an error: TypeError"),
        ("play() { throw 'no'; }", r#"play threw an error: "no""#),
        (
            "play() { let all = [new Uint8Array(63 << 20)]; for (;;) try { all = [all, {}]; } catch {} }",
            "play took more than the 1000 ms",
        ),
        ("play() { const all = []; for (;;) all.push(new Uint8Array(1 << 20)); }", "play ran out of memory"),
        ("play() { const all = []; for (;;) all.push({ a: ['x'.repeat(999)] }); }", "play ran out of memory"),
        ("play() { return 1 + this.play(); }", "play recursed too deeply"),
        ("play() { const f = () => [0].forEach(f); f(); }", "play recursed too deeply"),
        ("play() { throw null; }", "or else threw null"),
        ("async play() {}", "play cannot be async"),
        ("setup: () => Math.random()", "setup used Math.random, Date or a timer"),
        ("setup: () => new Date()", "the `random` that setup and play are given"),
        ("setup: () => Date.now()", "`random`"),
        ("setup: () => performance.now()", "`random`"),
        ("setup() {}", "setup must return a state"),
        ("play(s) { s.a = [0, NaN]; }", "play made a state that is not JSON: state.a[1] is NaN"),
        ("play(s) { s.a = undefined; }", "state.a is undefined"),
        ("play(s) { s.a = Array(2); }", "state.a[0] is undefined"),
        ("play(s) { s.a = []; s.a[-1] = 0; }", r#"state.a is a list that also has the key "-1""#),
        ("play(s) { s.a = new Map(); }", "state.a is an instance of Map"),
        ("play(s) { s.a = new (class Card {})(); }", "state.a is an instance of Card"),
        ("play(s) { s.a = new Proxy({}, {}); }", "state.a is a Proxy"),
        ("play(s) { s.a = () => 1; }", "state.a is a function"),
        ("play(s) { s.a = 1n; }", "state.a is a BigInt"),
        ("play(s) { s.a = '🎲'[0]; }", "state.a is text with half of a surrogate pair"),
        ("play(s) { s.a = { s }; }", "state.a.s is a cycle"),
        ("play(s) { s.a = 'x'.repeat(300000); }", "play made a state of more than 256 KiB"),
        ("play(s) { for (let i = 0; i < 60; i++) s.a = [s.a ?? 0, s.a ?? 0]; }", "more than 256 KiB"),
        ("play(s) { for (let i = 0; i < 70; i++) s.a = [s.a ?? 0]; }", "nested more than 64 deep"),
        ("toMove: () => 0", "toMove must return [0], [1] or [0, 1]"),
        ("toMove: () => []", "toMove must return"),
        ("toMove: () => [2]", "found [2]"),
        ("toMove: () => [0, 0]", "toMove must return"),
        ("moves: () => []", "moves must return at least one move"),
        ("moves: () => [1]", "moves must give each move as a string"),
        ("moves: () => ['']", "1 to 24 printable"),
        ("moves: () => ['x'.repeat(25)]", "1 to 24 printable"),
        ("moves: () => ['a\\x1b']", "1 to 24 printable"),
        ("moves: () => Array(2 ** 32 - 1)", "moves returned more than 5000 moves"),
        ("result: () => 0", "result must return null, or {winner}"),
        ("result: () => ({})", "result must return null, or {winner}"),
        ("result: () => ({ winner: 2 })", "result must return null, or {winner}"),
        ("result: () => ({ winner: 0, text: {} })", "result must give text as a string"),
        ("result: () => null", "result has not ended the game after 5000 turns"),
        ("view() {}", "view must return a view"),
        ("view: () => 0, publicMove: () => null", "publicMove must give each move as a string"),
        ("picture: () => '<b>'", "picture must return a list of parts"),
        ("picture: () => [{ html: '' }]", "picture must give each part as either {text} or {grid}"),
        ("picture: () => [{ grid: [1] }]", "a list of rows"),
        ("picture: () => [{ grid: [['x']] }]", "each cell as null or"),
        ("picture: () => [{ grid: [[{ piece: 2 }]] }]", "a piece as 0 or 1"),
        ("picture: () => [{ grid: [], style: 'hex' }]", "a style as"),
        ("picture: () => [{ grid: Array(99).fill(Array(99)) }]", "more than 4096 cells"),
        ("picture: () => [{ grid: [Array(4000).fill({ label: '\\0'.repeat(30) })] }]", "more than 448 KiB together"),
        ("picture: () => Array(9).fill({ text: 'x'.repeat(9999) })", "more than 16000 characters"),
    ];
    for (members, expected) in cases {
        let fault = fault_of(members).to_string();
        assert!(fault.starts_with(&format!("count.js:{LINE}: ")) && fault.contains(expected), "{members}: {fault}");
    }
}

#[test]
fn a_throw_names_its_own_line_and_leaves_the_position_as_it_was() {
    let position =
        after("play(s) { s.sum = 4; fail(); }", "function fail() {\n throw Error('a\\n\\x1bace'); }", &["1"]);
    let fault = position.fault().unwrap();
    assert_eq!(fault.to_string(), "count.js:12: play threw an error: Error: a ace");
    assert_eq!(fault.redacted(), "count.js:12: play threw an error");
    assert_eq!((position.turn(), view(&position, None)), (0, json!({"sum": 0, "seat": 0})));
}

#[test]
fn a_file_that_does_not_load_is_named_with_its_line() {
    let cases = [
        ("play( {", "", 10, "SyntaxError"),
        ("", "missing();", 11, "missing is not defined"),
        ("", "import fs from 'fs';", 11, "cannot import"),
        ("", "\nMath.random();", 12, "`random`"),
        ("", "module.exports = {};", 11, "must be an ES module"),
        ("", "await new Promise(() => {});", 1, "nothing will settle"),
        ("", "// \0", 11, "NUL"),
        ("picture: []", "", LINE, "picture must be a function"),
        ("rules: 5", "", 2, "rules must be a string"),
        ("name: ' '", "", 2, "name is empty"),
        ("seats: 3", "", LINE, "seats may only be 2"),
        ("clock: { tick_ms: 100 }", "", LINE, "clock cannot have ticks"),
        ("clock: { per_move_ms: 1 }", "", LINE, "per_move_ms must be from"),
    ];
    for (members, rest, line, expected) in cases {
        let fault = load(members, rest).unwrap_err();
        assert!(fault.line() == Some(line) && fault.message().contains(expected), "{members}{rest}: {fault}");
    }
    let refusal = |id: &str, text| GameKind::from_source(id.parse().unwrap(), text).unwrap_err().to_string();
    assert!(refusal("a", "").starts_with("a.js:1: the file must have an object as its `export default`"));
    assert!(refusal("a", "export default {name: 'A', rules: ''}").starts_with("a.js:1: setup must be a function"));
    assert!(refusal("renju", "").contains("built-in"));
}

#[test]
fn a_file_is_the_same_version_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("count.js");
    let members = "name: { zh: '数数', en: 'Count' }, clock: { initial_ms: 60000 }";
    let (game, windows) = (load(members, "").unwrap(), source(members, "").replace('\n', "\r\n"));
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let marked = format!("\u{FEFF}{windows}");
    for bytes in [utf16(&windows), utf16(&marked), windows.into_bytes(), marked.into_bytes()] {
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(GameKind::from_file(&path), Ok(game));
    }
    assert_eq!((game.name(), game.default_clock().starting_ms()), ("Count", 60_000));
    assert_eq!(json!(game.translations()), json!({"zh": {"name": "数数"}}));
    assert_ne!(game.version(), load("", "").unwrap().version());
}

#[test]
fn only_the_state_that_play_leaves_lasts() {
    let members = "play(s) { s.sum = 0; s.calls = [++calls, (globalThis.n = (globalThis.n ?? 0) + 1)]; },
        moves(s) { s.sum = 9; console.log(s); return structuredClone(['1', '1']); },
        result(s) { s.seat = 7; return this.none; }, none: null";
    let position = after(members, "let calls = 0;", &["1", "1", "1"]);
    assert_eq!(view(&position, None), json!({"sum": 0, "seat": 0, "calls": [1, 1]}));
    assert_eq!(position.legal_moves(Seat::First), [action("1")]);
}

#[test]
fn a_state_may_be_any_json_value() {
    for state in ["0", "false", "null", r#""""#, "[0.5,-3,10000000000]", r#"{"__proto__":"\u0000\"é"}"#] {
        let members = format!("toMove: () => [0], result: () => null, play: () => JSON.parse(String.raw`{state}`)");
        assert_eq!(after(&members, "", &["1", "1"]).view(None).unwrap().as_json(), state);
    }
}

#[test]
fn a_large_table_at_the_top_level_never_fills_the_heap() {
    let position = after("play() { table[0]++; }", "const table = new Uint8Array(40 << 20);", &["1"; 4]);
    assert_eq!((position.fault(), position.turn()), (None, 4));
}

#[test]
fn chance_follows_from_the_seed_and_the_turn_in_every_release() {
    let members = "setup: ({ random }) => [random()], toMove: () => [0], result: () => null,
        play: (draws, _, { random }) => [...draws, random(), random()]";
    let game = load(members, "").unwrap();
    let draws = |seed: Seed| {
        let mut position = Position::with_seed(game, game.layout(None, 0).unwrap(), seed).unwrap();
        position.play_next(action("1")).unwrap();
        serde_json::from_value::<Vec<f64>>(view(&position, None)).unwrap()
    };
    let zeros = draws(serde_json::from_value(json!("00".repeat(32))).unwrap());
    // The first words of ChaCha20's published test vectors for a zero key, with the nonces 0 and 1.
    let expected = [0x903d_f1a0_ade0_b876_u64, 0xfb78_15c6_d6df_3fef].map(|word| word as f64 / 2f64.powi(64));
    assert!(zeros.iter().zip(expected).all(|(drawn, expected)| (drawn - expected).abs() < 1e-12), "{zeros:?}");
    assert_ne!(zeros[1], zeros[2]);
    assert_ne!(draws(Seed::random()), draws(Seed::random()));
}

#[test]
fn each_viewer_gets_its_own_view_picture_and_history() {
    let members = "toMove: () => [1, 0], play(s, moves) { s.hands = moves; s.sum += 3; },
        view: (s, seat) => ({ hand: s.hands?.[seat] }), publicMove: (move) => `${move.length} card`,
        picture: (view, seat) => [{ grid: [[{ label: view.hand, piece: seat, mark: 0 }, null]] }]";
    let mut position = after(members, "", &[]);
    position.play([Some(action("1")), Some(action("2"))]).unwrap();
    assert_eq!((view(&position, Some(Seat::Second)), view(&position, None)), (json!({"hand": "2"}), json!({})));
    let picture = json!([{"grid": [[{"piece": 0, "label": "1", "mark": false}, null]]}]);
    assert_eq!(json!(position.picture(Some(Seat::First))), picture);
    assert_eq!(position.last_turn_seen_by(Some(Seat::First)), Some([Some(action("1")), Some(action("1 card"))]));
    assert_eq!(position.turns_seen_by(None).collect::<Vec<_>>(), [[Some(action("1 card")); 2]]);
    assert!(!format!("{position:?}").contains("hands"));
    position.play([Some(action("1")); 2]).unwrap();
    assert!(position.turns_seen_by(None).eq(position.turns()));
}

#[test]
fn a_picture_sees_its_seat_however_it_asks() {
    let ways = [
        "picture: (_, seat) => [{ text: `${seat}` }]",
        "picture: ({ sum, seat: mover }, seat = 5) => [{ text: `${seat}` }]",
        "picture: (...all) => [{ text: `${all[1]}` }]",
        "picture() { return [{ text: `${arguments[1]}` }]; }",
        "picture: ((_, seat) => [{ text: `${seat}` }]).bind(null)",
    ];
    for members in ways {
        assert_eq!(json!(after(members, "", &[]).picture(Some(Seat::Second))), json!([{"text": "1"}]), "{members}");
    }
}

#[test]
fn neither_a_variable_nor_a_change_outside_play_shows_in_a_game_however_long() {
    let counts =
        "play: (state) => ({ n: state.n + 1, seen: calls++ }), picture: (state) => [{ text: state.seen + '' }]";
    let changes = "play: (state) => ({ n: state.n + 1, seen: 0 }), result: (state) => void (state.seen = 1), \
                   picture: (state) => [{ text: state.seen + '' }]";
    let behaves = "play: (state) => ({ n: state.n + 1, seen: 0 }), picture: (state) => [{ text: state.seen + '' }]";
    for members in [counts, changes, behaves] {
        let text = format!(
            "let calls = 0; export default {{ name: 'Long', rules: '', setup: () => ({{ n: 0, seen: 0 }}), \
             toMove: () => [0], moves: () => ['go'], result: () => null, {members} }}"
        );
        let mut position = start(GameKind::from_source("long".parse().unwrap(), &text).unwrap(), 0);
        for turn in 1..=700 {
            position.play_next(action("go")).unwrap();
            assert_eq!(view(&position, None), json!({"n": turn, "seen": 0}), "{members}");
            assert_eq!(json!(position.picture(None)), json!([{"text": "0"}]), "{members}");
        }
    }
}
