//! The author's commands of the real binary: `game new`, `game check`, and `arena` with a game file.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
/// Whoever takes the last of four matches wins. A test's own members go on line 9, and replace these.
const LAST_MATCH: &str = "let outside = 0;
export default {
  name: 'Test', rules: 'Take matches.',
  setup: () => ({ left: 4, seat: 0 }),
  toMove: (state) => [state.seat],
  moves: (state) => ['1', '2'].slice(0, state.left),
  play: ({ left, seat }, moves) => ({ left: left - moves[seat], seat: 1 - seat }),
  result: (state) => (state.left ? null : { winner: 1 - state.seat }),
";

/// Whether it succeeded, and all that it printed.
fn run(folder: impl AsRef<Path>, args: &str) -> (bool, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boardwire"));
    let output = command.env_clear().current_dir(folder).args(args.split(' ')).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn run_on(members: &str, args: &str) -> (bool, String) {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("test.js"), format!("{LAST_MATCH}{members}\n}};")).unwrap();
    run(&folder, args)
}

#[track_caller]
fn assert_ends((succeeded, output): (bool, String), success: bool, phrases: &[&str]) {
    assert_eq!(succeeded, success, "{output}");
    for phrase in phrases {
        assert!(output.contains(phrase), "no {phrase:?} in:\n{output}");
    }
}

#[track_caller]
fn assert_clean((succeeded, output): (bool, String), phrase: &str) {
    assert!(succeeded && output.contains(phrase) && !output.contains("Warning"), "{output}");
}

#[test]
fn a_new_game_works_and_nothing_is_overwritten() {
    let folder = TempDir::new().unwrap();
    assert_ends(run(&folder, "game new games/my-game"), true, &["Wrote games/my-game.js", "--games games"]);
    assert_clean(run(&folder, "game check games/my-game.js --games 20"), "My game: 20 random games");
    fs::write(folder.path().join("games/my-game.js"), "mine").unwrap();
    assert_ends(run(&folder, "game new games/my-game.js"), false, &["already exists"]);
    assert_eq!(fs::read_to_string(folder.path().join("games/my-game.js")).unwrap(), "mine");
    assert_ends(run(&folder, "game new gomoku"), false, &["built-in game"]);
    assert_ends(run(&folder, "game new My_Game"), false, &["a-z"]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

/// The counts are OpenSpiel's. Connect Four's seventh is the first that a full column changes, and its eighth the first
/// that a win does.
#[test]
fn the_examples_are_clean_and_have_the_known_move_paths() {
    let check = |args: &str| run(REPOSITORY, &format!("game check --games 10 examples/games/{args}"));
    assert_clean(check("connect-four.js --depth 8"), ": 7, 49, 343, 2401, 16807, 117649, 823536, 5673234\n");
    assert_clean(check("reversi.js --depth 7"), ": 4, 12, 56, 244, 1396, 8200, 55092\n");
    assert_clean(check("liars-dice.js --depth 2"), ": 60, 1830\n");
}

/// The page, and a folder in which its first JavaScript is the file `name`.
fn save_from_page(page: &str, name: &str) -> (String, TempDir) {
    let page = fs::read_to_string(format!("{REPOSITORY}/{page}")).unwrap();
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join(name), page.split_once("```js\n").unwrap().1.split_once("```").unwrap().0).unwrap();
    (page, folder)
}

#[test]
fn the_readmes_game_is_clean() {
    let (_, folder) = save_from_page("README.md", "last-match.js");
    assert_clean(run(&folder, "game check last-match.js --games 20 --depth 4"), ": 3, 9, 27, 76\n");
}

#[test]
fn the_manuals_game_is_clean_and_the_bots_play_it() {
    let (page, folder) = save_from_page("docs/game-files.md", "elbow-room.js");
    let (succeeded, output) = run(&folder, "game check elbow-room.js --depth 2");
    assert!(succeeded && page.contains(&output), "the page should show:\n{output}");
    let arena = "arena elbow-room.js medium easy --games 2 --move-time 20ms --margin 60s --save saved";
    assert_clean(run(&folder, arena), "Elbow room, seed 0");
}

#[test]
fn each_kind_of_fault_is_reported_with_its_line_and_moves() {
    let ones = "moves: () => ['1'],";
    for (members, fault, moves) in [
        (
            "result: (state) => (state.left > 1 ? null : state.no.such),",
            "result threw an error: TypeError",
            ": 1, 1, 1\n",
        ),
        ("toMove: (state) => (state.left > 2 ? [state.seat] : 0),", "toMove must return [0], [1]", ": 1, 1\n"),
        ("setup: () => ({ left: 4, seen: new Set() }),", "setup made a state that is not JSON", "before any move"),
        ("play() {},", "has not ended", "(5000 turns)"),
        (
            "play: (s) => ({ ...s, left: 4 - ++outside }),",
            "play depends on earlier calls: data is kept outside",
            ": 1, 1\n",
        ),
        ("setup: () => ({ left: 4, seat: outside++ % 2 }),", "setup depends on earlier calls", "game 2 of seed 0"),
        (
            "setup: () => ((outside = []), { left: 4, seat: 0 }), play() { outside.push(1); },",
            "play threw",
            "kept outside",
        ),
        ("evaluate: (state) => state.left,", "evaluate must return a number from -1 to 1", "before any move"),
        ("view: (state) => state, guess: (view) => ({ ...view, left: 4 }),", "guess made a state", "view.left is 3"),
        ("toMove: () => [0, 1], play() { throw 1; },", "play threw", ": [1 | 1]\n"),
    ] {
        let place = if fault == "has not ended" { "test.js:8: result".into() } else { format!("test.js:9: {fault}") };
        assert_ends(run_on(&format!("{ones} {members}"), "game check test.js"), false, &[&place, fault, moves]);
    }
    assert_ends(run_on("play(", "game check test.js"), false, &["test.js:10:", "SyntaxError"]);
}

#[test]
fn what_is_allowed_but_unlikely_is_a_warning() {
    let check = |members| run_on(members, "game check test.js --games 5");
    let from_zero = "picture: () => [{ grid: [[{ move: '0' }, { move: '1' }]] }],";
    assert_ends(check(from_zero), true, &["Warning: test.js:9: picture has cells", ": \"0\"\n"]);
    assert_ends(
        check("toMove: (state) => [(state.asked = state.seat)],"),
        true,
        &["Warning: test.js:9: toMove changes"],
    );
    assert_ends(check("veiw: () => 0,"), true, &["test.js:9: \"veiw\" may be a misspelling of view", "whole state"]);
    assert_ends(check("Evalute: () => 0,"), true, &["misspelling of evaluate", "see the warnings"]);
    assert_ends(check("publicMove: () => '?', guess: (v) => v,"), true, &["publicMove is never", "guess is never"]);
    assert_clean(check("view: (state) => state, views: [], helper() {},"), "No fault");
    let in_two_clicks = "moves: () => ['b6a5'], play: (s) => ({ ...s, left: 0 }),
                         picture: () => [{ grid: [[{ move: 'b6' }, { move: 'a5' }]] }],";
    assert_clean(check(in_two_clicks), "No fault");
    assert_clean(check("toMove: (state) => (outside ||= [[0], [1]])[state.seat],"), "No fault");
}

#[test]
fn counting_paths_takes_both_seats_choices_and_finds_a_rare_fault() {
    let together = "toMove: () => [0, 1], play: (s) => ({ ...s, left: s.left - 2 }),";
    assert_clean(run_on(together, "game check test.js --games 1 --depth 3"), ": 4, 16, 0\n");
    let rare = "moves: () => [...Array(1000).keys()].map(String),
                play(s, [move]) { if (move === '777') throw 1; s.left = 0; },";
    assert_ends(run_on(rare, "game check test.js --games 1 --depth 2"), false, &["test.js:10: play threw", ": 777"]);
}

#[test]
fn the_arena_repeats_chance_stops_at_a_fault_and_refuses_a_level_that_cannot_play() {
    let toss = "setup: ({ random }) => ({ left: 1 + Math.floor(random() * 99), seat: 0 }),";
    let arena = || run_on(toss, "arena test.js easy easy --games 6 --save saved --json").1;
    let games = || serde_json::from_str::<serde_json::Value>(&arena()).unwrap()["games"].take();
    assert_eq!(games(), games());
    let arena = |members| run_on(members, "arena test.js hard easy --save saved");
    assert_ends(arena("moves: () => ['1'], play() { throw 1; },"), false, &["test.js:9: play threw", "there: 1"]);
    assert_ends(arena("view: () => null,"), false, &["no guess"]);
}
