//! `replay`, `export` and `analyze`, on files and on a server's records.

use std::fs;

use boardwire_tests::assert_includes;
use serde_json::json;

use crate::support::{User, assert_has};

const BLACK_WINS: &str = "h8a1i8c1j8e1k8g1l8";

fn end_of(user: &User, args: &str) -> String {
    let mut replay = user.run_programs(&format!("replay {args}"), &[]);
    replay.type_lines("end\n");
    replay.finish()
}

/// X opens in the centre, O answers on an edge, and X wins. Returns the room.
fn play_tictactoe(user: &User, moves: usize) -> String {
    let [mut ada, mut bob] = ["Ada", "Bob"].map(|name| user.server.guest(name));
    let room = ada.ask(json!({"type": "create", "game": "tictactoe", "seat": 0}))["room"].clone();
    bob.ask(json!({"type": "join", "room": room}));
    for (turn, (row, col)) in
        [(1, 1), (0, 1), (0, 0), (2, 2), (2, 0), (0, 2), (1, 0)].into_iter().take(moves).enumerate()
    {
        let mover = if turn % 2 == 0 { &mut ada } else { &mut bob };
        mover.act(json!({"type": "move", "room": room, "turn": turn, "move": {"row": row, "col": col}}));
    }
    room.as_str().unwrap().into()
}

#[test]
fn a_game_survives_every_format() {
    let user = User::new();
    fs::write(user.file("moves.txt"), BLACK_WINS).unwrap();
    user.run_programs("export moves.txt --rule renju -o game.SGF", &[]).finish();
    user.run_programs("export game.SGF -o game.psq", &[]).finish();
    assert!(
        fs::read_to_string(user.file("game.psq")).unwrap().starts_with("Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n1,1,0")
    );
    for source in [BLACK_WINS, "moves.txt", "game.SGF", "game.psq"] {
        assert_has(&end_of(&user, source), "Black wins with a line from h8 to l8.");
    }
    assert!(end_of(&user, "game.SGF").starts_with("Renju."));
    assert_has(&end_of(&user, "moves.txt"), "No rule is named, so this is read as gomoku; --rule names another.");
}

#[test]
fn a_renju_replay_marks_the_forbidden_points() {
    let output = end_of(&User::new(), "f8a1g8c1h6e1h7g1 --rule renju");
    assert_has(&output, " 8  .  .  .  .  .  X  X  *  .");
    assert_has(&output, "The record ends with no result.");
}

#[test]
fn a_loss_by_a_forbidden_move_is_exported_and_is_a_blunder() {
    let user = User::new();
    user.run_programs("export g8a1i8a3h7a5h9a7h8 --rule renju -o r.psq", &[]).finish();
    assert_has(&end_of(&user, "r.psq"), "White wins: Black forfeited.");
    let review = user.run_programs("analyze r.psq --move-time 0ms --json", &[]).json();
    assert_eq!((&review["chances"][9], &review["history"][8][0]), (&json!(0.0), &json!({"row": 7, "col": 7})));
    let last = review["faults"].as_array().unwrap().last().unwrap();
    assert_includes!(*last, {"turn": 8, "seat": 0, "severity": "blunder"});
    assert_has(&user.run_programs("analyze r.psq --move-time 0ms", &[]).finish(), "9  Black (X)  h8      blunder");
}

#[test]
fn ten_characters_that_are_no_id_can_be_a_position() {
    assert_has(&end_of(&User::new(), "h8h9j9j8k7"), "Black (X) played k7.");
}

#[test]
fn a_record_opens_by_its_page_or_as_a_download() {
    let user = User::new();
    let room = play_tictactoe(&user, 7);
    let record = user.server.get(&format!("/api/records/{room}"));
    let as_powershell_saves =
        format!("\u{FEFF}{record:#}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    fs::write(user.file("game.json"), as_powershell_saves).unwrap();
    for source in ["game.json", &format!("http://{}/record/{room}", user.server.address())] {
        assert_has(&end_of(&user, source), "Ada wins with a line from a1 to a3.");
    }
    assert_has(&user.run(&format!("export {room}")).fail(), "only games of the gomoku family");
}

#[test]
fn a_psq_takes_only_programs_for_computers() {
    let user = User::new();
    for (opponent, header) in [(json!(null), "0:0"), (json!({"level": "easy"}), "0:11")] {
        let [mut ada, mut bob] = ["Ada", "Bob"].map(|name| user.server.guest(name));
        let create = json!({"type": "create", "game": "gomoku", "seat": 0, "opponent": opponent});
        let room = ada.ask(create)["room"].as_str().unwrap().to_owned();
        if opponent.is_null() {
            bob.ask(json!({"type": "join", "room": room}));
        }
        ada.act(json!({"type": "move", "room": room, "turn": 0, "move": {"row": 7, "col": 7}}));
        if opponent.is_null() {
            bob.act(json!({"type": "move", "room": room, "turn": 1, "move": {"row": 0, "col": 0}}));
        }
        ada.take(json!({"type": "moved", "turn": 1}));
        ada.act(json!({"type": "resign", "room": room}));

        let served = user.server.raw_http("GET", &format!("/api/records/{room}?format=psq"), &[], "").text;
        assert!(served.starts_with(&format!("Piskvorky 15x15, {header}, 0")), "{served}");
        fs::write(user.file("game.psq"), &served).unwrap();
        for source in [room.as_str(), "game.psq"] {
            let exported = user.run_programs(&format!("export {source} --format psq"), &[]).finish();
            assert_eq!(exported.lines().next(), served.lines().next());
        }
    }
}

#[test]
fn what_a_file_holds_besides_the_game_is_pointed_out() {
    let user = User::new();
    fs::write(user.file("club.sgf"), "(;B[hh];W[hh])\n(;B[hh](;W[ii];B[])(;W[jj]))").unwrap();
    let complaint = user.run_programs("replay club.sgf", &[]).fail();
    assert_has(&complaint, "h8 is already taken. That is game 1 of the file's 2; --number opens another");
    let output = end_of(&user, "club.sgf --number 2");
    assert_has(&output, "Variations left out: 1.");
    assert_has(&output, "Passes left out: 1.");
}

#[test]
fn analysis_finds_the_blunder_and_the_better_move() {
    let user = User::new();
    let room = play_tictactoe(&user, 7);
    let review = user.run(&format!("analyze {room} --json")).json();
    assert_eq!(review["chances"], json!([0.5, 0.5, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0]));
    let blunder = &review["faults"][0];
    assert_includes!(*blunder, {"turn": 1, "seat": 1, "severity": "blunder", "cost": 0.5});
    assert!(["row", "col"].iter().all(|axis| blunder["better"][axis] != 1), "only a corner draws");
    let text = user.run(&format!("analyze {room}")).finish();
    assert_has(&text, "100% │    ████████████████████████\n");
    assert_has(&text, "   2  Bob (O)  b1      blunder   50%  ");
}

#[test]
fn a_game_in_progress_is_not_analysed() {
    let user = User::new();
    let room = play_tictactoe(&user, 2);
    assert_has(&user.run(&format!("analyze {room}")).fail(), "A game in progress can only be watched");
    let state = user.server.guest("Eve").ask(json!({"type": "watch", "room": room}));
    fs::write(user.file("state.json"), state.to_string()).unwrap();
    assert_has(&user.run_programs("analyze state.json", &[]).fail(), "still in progress");
}

#[test]
fn what_cannot_be_read_names_the_line_and_the_cause() {
    let user = User::new();
    fs::write(user.file("taken.psq"), "Piskvorky 15x15, 11:11, 0\n8,8,0\n8,8,0\n").unwrap();
    fs::write(user.file("cut.json"), "{\n\"game\": \"gomoku\",\n\"players\": 1").unwrap();
    for (source, cause) in [
        ("taken.psq", "cannot read taken.psq: line 3: move 2: h8 is already taken"),
        ("cut.json", "cannot read cut.json: line 3: "),
        ("missing.sgf", "missing.sgf is not a file, a game's id or link, or a position"),
        ("h8i9i9", "move 3: i9 is already taken"),
        ("h8 --rule snake", "the rules are gomoku, gomoku-standard and renju"),
    ] {
        assert_has(&user.run_programs(&format!("replay {source}"), &[]).fail(), cause);
    }
}
