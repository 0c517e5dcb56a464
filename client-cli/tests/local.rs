//! The real binary with piped input and no server.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Output, Stdio};

fn start(args: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boardwire"));
    // A folder that does not exist keeps the menu from finding a game of the person running the tests.
    command.env_clear().env("XDG_STATE_HOME", concat!(env!("CARGO_TARGET_TMPDIR"), "/no-saved-games"));
    command.args(args.split_whitespace()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

fn finish(mut child: Child, input: impl AsRef<[u8]>) -> Output {
    // A run that ends at once does not read its input.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    child.wait_with_output().unwrap()
}

fn play(args: &str, input: impl AsRef<[u8]>) -> String {
    let output = finish(start(args), input);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn assert_says(output: &str, phrases: &[&str]) {
    let mut rest = output;
    for phrase in phrases {
        rest = rest.split_once(phrase).unwrap_or_else(|| panic!("no {phrase:?} in its place in:\n{output}")).1;
    }
}

#[test]
fn two_people_choose_sides_play_and_play_again() {
    let output = play("local tictactoe", "Ada\no\n小明\na1\na2\nb1\nb2\nc1\ny\nb2\nresign\nn\n");
    let first = ["X is 小明. O is Ada.", " 1 [X][X][X]", "小明 wins with a line from a1 to c1.", "Play again"];
    assert_says(&output, &first);
    assert_says(&output, &["Play again", "X is Ada. O is 小明.", " 2  . (X) .", "Ada wins: 小明 resigned."]);
}

#[test]
fn moves_are_read_as_people_type_them_and_the_rest_is_asked_again() {
    let moves = "\u{FEFF}Ada\r\nＸ\r\nBob\r\n H8 \r\nh8\r\nz99\r\n88\r\n\r\n９，８\r\n1 2\r\n";
    let output = play("local gomoku", [moves.as_bytes(), b"\xFF\xFE\n"].concat());
    let refusals = ["h8 is already taken", "from a1 to o15", "not a move: type a column and a row"];
    assert_says(
        &output,
        &[&["Ada (X) played h8."], &refusals[..], &["Bob (O) played h9.", "played b1.", "not a move"]].concat(),
    );
}

#[test]
fn renju_marks_and_refuses_a_forbidden_point_on_blacks_turn_only() {
    let output = play("local renju --seat x", "Ada\nBob\nf8\na1\ng8\nc1\nh6\ne1\nh7\ng1\nh8\na15\n");
    let marked = " 8  .  .  .  .  .  X  X  *  .";
    assert_says(&output, &["played g1.", marked, "h8 is forbidden for black", "played a15."]);
    assert_eq!(output.matches(" * ").count(), 1, "{output}");
}

#[test]
fn the_hard_computer_beats_careless_play() {
    let output = play("local tictactoe --bot hard --name Ada", "a1\nb1\nc1\na2\nb2\nc2\na3\nb3\nc3\n");
    assert_says(&output, &["X is Ada (you). O is Computer (hard) (bot).", "Computer (hard) wins"]);
}

#[test]
fn both_snakes_are_asked_before_either_steps() {
    assert_says(
        &play("local snake --seat x", "\n\nleft\nup\n"),
        &["Player 1 (X) played left.", "Draw: both snakes crashed."],
    );
}

#[test]
fn a_local_clock_runs_out() {
    let mut child = start("local tictactoe --seat x --clock 100ms");
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"Ada\nBob\na1\nb2\n").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(
        lines.find(|line| line.as_ref().unwrap().contains(" wins:")).unwrap().unwrap(),
        "Bob wins: Ada ran out of time."
    );
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_menu_leads_to_a_game_and_back() {
    let output = play("", "9\ntwo players here\n1\nAda\nx\nBob\ndraw\nn\nquit\n");
    assert_says(&output, &["from 1 to 7", "Which game?", "Draw by agreement.", "What would you like to do?"]);
}

#[test]
fn a_closed_output_ends_the_program_quietly() {
    let mut child = start("local tictactoe --bot easy");
    drop(child.stdout.take());
    let output = finish(child, "b2\n");
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_bad_option_names_its_cause() {
    for (args, cause) in [
        ("local chess", "the games are tictactoe, gomoku"),
        ("local gomoku --clock 5", "5+2, 10s or tick:250"),
        ("local gomoku --clock tick:250", "only the snake games"),
        ("local gomoku --size 40", "from 5 to 25"),
        ("local gomoku --bot expert", "easy, medium and hard"),
        ("join abc", "ten letters and digits"),
    ] {
        let output = finish(start(args), "");
        assert!(!output.status.success(), "{args}");
        assert_says(&String::from_utf8_lossy(&output.stderr), &[cause]);
    }
}

/// Plays a game file, of which `members` replace those of a game where both seats choose at once, twice.
fn play_file(members: &str, options: &str, input: &str) -> String {
    let source = format!(
        "export default {{
          name: 'Mine', rules: 'Choose twice.', setup: () => ({{turns: 0}}), toMove: () => [0, 1],
          moves: () => ['rock', 'quit'], play(state) {{ state.turns++; }},
          result: (state) => (state.turns < 2 ? null : {{winner: 1, text: 'two to none'}}),
          {members}
        }};"
    );
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.js");
    std::fs::write(&file, source).unwrap();
    play(&format!("local {} {options}", file.display()), input)
}

#[test]
fn a_game_file_is_played_by_two_people_who_choose_at_once() {
    let output = play_file("", "--seat x", "Ada\nBob\nrules\npaper\nROCK\nquit\nrock\nrock\nn\n");
    let start = ["Mine, no clock. Choose twice.", "turns: 0", "Moves: rock, quit", "Ada to move", "Choose twice."];
    let rest =
        ["not a legal move", "Bob to move", "Ada (X) played rock.\nBob (O) played quit.", "Bob wins (two to none)."];
    assert_says(&output, &[&start[..], &rest].concat());
}

#[test]
fn against_the_computer_only_the_players_own_view_is_shown() {
    let secret = "view: (state, seat) => `seen by ${seat}`";
    let output = play_file(secret, "--bot easy --seat o", "rock\n/quit\n");
    assert_says(&output, &["seen by 1", "(X) played ?.", "(O) played rock."]);
    assert!(!output.contains("seen by 0"), "{output}");
}

#[test]
fn a_games_text_stays_text_and_its_fault_is_named_with_its_line() {
    let members = r"name: 'A\x1b[2J', rules: 'B\x1b]0;x\x07', play() { throw new Error('C\x9b2J'); },
        picture: () => [{text: 'D\x1b[H\u202e'}, {grid: [[{label: 'E\x1b[m'}, {label: '将'}], [{piece: 0}, null]]}]";
    let output = play_file(members, "--bot easy", "rock\n");
    assert_says(&output, &["A[2J", "B]0;x", "D[H\n E[m  将\n  X    .\n", "its file has a fault: mine.js:5"]);
    assert!(!output.contains(['\x1b', '\x07', '\u{9b}', '\u{202e}']), "{output:?}");
}

#[test]
fn the_examples_are_drawn_with_their_coordinates() {
    let play = |game, moves| play(&format!("local ../examples/games/{game}.js --seat x"), format!("Ada\nBob\n{moves}"));
    let columns = play("connect-four", "4\n4\n");
    assert_says(&columns, &[" 1  2  3  4  5  6  7\n", " .  .  . (O) .  .  .\n .  .  .  X  .  .  .\n"]);
    assert_says(
        &play("reversi", ""),
        &["   a  b  c  d  e  f  g  h\n", "4  .  .  +  O  X  .  .  .\n", "Moves: d3, c4, f5, e6"],
    );
}
