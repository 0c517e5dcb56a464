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
    let output = play("", "99\ntwo players here\n1\nAda\nx\nBob\ndraw\nn\nquit\n");
    assert_says(
        &output,
        &["7. Quit", "from 1 to 10", "Which game?", "Draw by agreement.", "What would you like to do?"],
    );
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
        ("local gomoku --opening-rule soosyrv", "the opening rules are swap2"),
        ("local renju --opening-rule swap2", "the opening rule of renju is taraguchi10"),
        ("local snake --opening-rule swap2", "snake has no opening rules"),
        ("local gomoku --rows left", "at the top or the bottom"),
        ("join abc", "ten letters and digits"),
    ] {
        let output = finish(start(args), "");
        assert!(!output.status.success(), "{args}");
        assert_says(&String::from_utf8_lossy(&output.stderr), &[cause]);
    }
}

#[test]
fn swap2_is_guided_through_its_longest_branch_and_a_rematch_changes_the_opener() {
    let input = "Ada\nBob\nh8\nh9\nundo\ni9 c3\nd4\nadd\nd4 e5\nwhite f6\nhistory\nundo\nresign\ny\n";
    let output = play("local gomoku --opening-rule Swap2 --seat x", input);
    let three = ["stone 1 of 3", "<X>", "stone 3 of 3", "stone 2 of 3", "Ada placed h8, i9 and c3."];
    let two = ["Take white.", "choose first", "Bob placed d4 and e5.", "Ada took white, and played f6."];
    let rest = ["Bob now plays black (X), and Ada white (O).", "1.h8 2.i9 3.c3 4.d4 5.e5 6.f6", "no move to take back"];
    assert_says(&output, &[&three[..], &two, &rest, &["Ada wins: Bob resigned.", "X is Bob. O is Ada."]].concat());
}

#[test]
fn taraguchi_offers_ten_points_and_two_passes_draw() {
    let input = "Ada\nBob\na1\nh8\nswap\ni8\nf8\nk8\noffer a1 b1 c1 d1 e1 f1 g1 h1 i1 j1\no1\nc1\nh9\npass\npass\n";
    let output = play("local renju --opening-rule taraguchi-10 --seat x", input);
    let opening = ["goes in the centre, at h8", "Bob swapped colours.", "Ada placed i8.", "Bob offered a1, b1"];
    let rest =
        ["not one of the ten offers", "Ada kept c1.", "Ada (O) played h9.", "Bob (X) passed.", "both players passed"];
    assert_says(&output, &[opening.as_slice(), &rest].concat());
    assert_says(&play("local renju --seat x", "Ada\nBob\npass\n"), &["only renju with an opening rule has passes"]);
}

#[test]
fn the_computer_opens_and_takes_a_colour() {
    assert_says(
        &play("local gomoku --opening-rule swap2 --bot easy --seat o", "black\n"),
        &["You now play black (X).", "(O) played"],
    );
}

#[test]
fn a_takeback_undoes_the_last_move_and_any_reply_of_the_computers() {
    let output = play("local gomoku --bot easy", "takeback\nh8\ntakeback\nh8\n");
    assert_says(&output, &["no move to take back", "(O) played", "Taken back. Move 1 is next.", "(X) played h8."]);
    let output = play("local tictactoe --seat x", "Ada\nBob\na1\nb2\nundo\nc3\nhistory\n");
    assert_says(&output, &["Taken back. Move 2 is next.", "Bob to move", "Moves so far: 1.a1 2.c3"]);
}

#[test]
fn rows_count_from_the_top_unless_asked_and_then_everywhere() {
    let output =
        play("local renju --seat x --rows bottom", "Ada\nBob\nf6\na1\ng6\nc1\nh4\ne1\nh5\ng1\nh6\nf6\nrows\nf10\n");
    let bottom = [" 6  .  .  .  .  .  X  X  *  .", "h6 is forbidden for black", "f6 is already taken"];
    assert_says(&output, &[&bottom[..], &["10  .  .  .  .  .  X  X  *  .", "f10 is already taken"]].concat());
}

#[test]
fn a_position_string_says_which_way_it_was_read() {
    for (option, sgf, note) in [("", "W[hi]", "at the top. For Gomocalc"), ("--rows bottom", "W[hg]", "add --rows top")]
    {
        let output = finish(start(&format!("export h8h9j10 {option}")), "");
        assert_says(&String::from_utf8_lossy(&output.stdout), &[sgf]);
        assert_says(&String::from_utf8_lossy(&output.stderr), &[note]);
        assert_says(&play(&format!("replay h8h9j10 {option}"), "end\n"), &[note, "played j10."]);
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
