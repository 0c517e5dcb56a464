//! The records of PlayOK, RenjuNet and Gomocup, rows from the bottom, and opening rules in files.

use boardwire_games::import::{self, Imported, Options};
use boardwire_games::opening::Choice;
use boardwire_games::{Cell, GameKind, Move, OpeningRule, Position, Reason, Rows, Seat, export};

use crate::start;

const PLAYOK_TAGS: &str = "[Event \"?\"]\n[Black \"ann\"]\n[White \"ben\"]\n[Result \"1-0\"]\n[GameType \"61,15\"]\n\n";
const RIF: &str = r#"<?xml version="1.0"?>
<!-- (;B[aa]) &copy; -->
<database>
<rules><rule id="1" name="RIF"/><rule id="2" name="Gomoku - Swap 2">Text</rule></rules>
<players><player id="1" name="Åsa" surname="A &amp; B"/><player id="2" surname="Solo"/></players>
<games>
<game rule="1" black="1" white="2" bresult="1"><move>h8 h9 j10</move><info>R & D</info></game>
<game rule="2" black="2" white="3" bresult="0.5"><move>a1</move></game>
<game rule="1" bresult="0"><move>h8
h9 h9</move></game>
<game rule="1" bresult="0"><move>h8 -- h9</move></game>
</games></database>"#;

fn read_with(file: &str, index: usize, rows: Rows) -> Result<Imported, String> {
    let mut options = Options::default();
    (options.index, options.rows) = (index, rows);
    import::game(file.as_bytes(), &options).map_err(|error| error.to_string())
}

#[track_caller]
fn read(file: &str) -> Imported {
    read_with(file, 0, Rows::Top).unwrap()
}

/// With rows from the top.
fn moves(game: &Imported) -> String {
    game.position.turns().flatten().flatten().map(|played| played.to_string()).collect::<Vec<_>>().join(" ")
}

fn names(game: &Imported) -> [Option<&str>; 2] {
    game.players.each_ref().map(Option::as_deref)
}

#[test]
fn each_format_gives_the_same_stones_however_it_was_saved() {
    let playok = format!("{PLAYOK_TAGS}1. h8 h9\n2. j10 white 3. --");
    for file in [playok.as_str(), "1.H8 H9 2.J10 black", RIF, "one\ntwo\n7,7,15\n7, 6, 0\n\n9,5,641\n"] {
        let utf16 = format!("\u{FEFF}{file}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let texts = [format!("\u{FEFF}{file}"), file.replace('\n', "\r\n"), file.replace('\n', "\r")];
        for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
            let game = import::game(&bytes, &Options::default()).unwrap();
            assert_eq!((moves(&game).as_str(), game.rows), ("h8 h7 j6", None), "{file}");
        }
        assert!(import::openings(file.as_bytes(), &start(GameKind::GOMOKU, None)).is_err(), "{file}");
    }
}

#[test]
fn a_position_string_is_read_the_way_that_is_asked_and_says_so() {
    let from_bottom = read_with("h8h9j10", 0, Rows::Bottom).unwrap();
    assert_eq!(from_bottom.position, read("(;B[hh];W[hg];B[jf])").position);
    assert_eq!((from_bottom.rows, read("h8h9j10").rows), (Some(Rows::Bottom), Some(Rows::Top)));
    assert_eq!(moves(&read_with("a1a16", 0, Rows::Bottom).unwrap()), "a20 a5");
}

#[test]
fn errors_name_cells_with_the_rows_that_are_asked() {
    for (file, message) in [
        ("a1a1", "line 1: move 2: a1 is already taken"),
        ("h0", "line 1: move 1: h0 is off the 15×15 board"),
        ("(;B[aa];W[aa])", "line 1: move 2: a15 is already taken"),
        ("(;SZ[9];B[aa];B[ba])", "line 1: move 2: black plays b9, but it is white's turn"),
        ("Piskvorky 20x20\n1,1,0\n1,1,0", "line 3: move 2: a20 is already taken"),
    ] {
        assert_eq!(read_with(file, 0, Rows::Bottom).unwrap_err(), message);
    }
}

#[test]
fn playok_names_its_players_by_the_colours_that_they_began_with() {
    for (opening, black, steps) in [
        ("white 3. -- a1", "ann", 2),
        ("black 3. a1", "ben", 2),
        ("a1 3. a3 black 4. -- a5", "ann", 3),
        ("a1 3. a3 white 4. a5", "ben", 3),
    ] {
        let game = read(&format!("{PLAYOK_TAGS}1. h8 h9 2. i8 {opening} 1-0"));
        let ann = if black == "ann" { Seat::First } else { Seat::Second };
        assert_eq!((names(&game)[0], game.position.opener()), (Some(black), ann), "{opening}");
        assert_eq!((game.position.opening_steps().len(), game.outcome.unwrap().winner), (steps, Some(ann)));
    }
}

#[test]
fn a_playok_file_may_hold_several_games_but_only_of_gomoku() {
    let file = format!("{PLAYOK_TAGS}1. h8 1-0\n\n{}1. a1 b2", PLAYOK_TAGS.replace("61,15", "61,19"));
    let second = read_with(&file, 1, Rows::Top).unwrap();
    assert_eq!((moves(&second).as_str(), second.games_in_file), ("a19 b18", 2));
    for other in ["[Site \"PlayOK\"]\n1. f5 d6 2. c3", "[GameType \"70,0\"]\n1. 5 13"] {
        assert!(read_with(other, 0, Rows::Top).unwrap_err().starts_with("line 1: this is not a PlayOK record of"));
    }
}

#[test]
fn each_game_of_a_rif_has_its_own_rules_players_and_result() {
    let nth = |index| read_with(RIF, index, Rows::Top);
    let (first, second) = (nth(0).unwrap(), nth(1).unwrap());
    assert_eq!((first.position.kind(), first.games_in_file), (GameKind::RENJU, 4));
    assert_eq!(names(&first), [Some("Åsa A & B"), Some("Solo")]);
    assert_eq!(first.outcome.unwrap().winner, Some(Seat::First));
    assert_eq!((second.position.kind(), names(&second)), (GameKind::GOMOKU_STANDARD, [Some("Solo"), None]));
    assert_eq!(nth(2).unwrap_err(), "line 10: move 3: h9 is already taken");
    assert_eq!(moves(&nth(3).unwrap()), "h8 pass h7");
    assert_eq!(nth(4).unwrap_err(), "there is no game 5; the file ends after game 4");
}

#[test]
fn a_rif_that_was_cut_short_keeps_its_whole_games() {
    let cut = &RIF[..RIF.find("a1</move>").unwrap() + 1];
    assert_eq!(moves(&read(cut)), "h8 h7 j6");
    assert!(read_with(cut, 1, Rows::Top).unwrap_err().starts_with("line 8: this XML is damaged"));
}

#[test]
fn a_rec_counts_from_zero_on_twenty_rows_and_names_no_colours() {
    let game = read("one\ntwo\n0,19,5\n");
    assert_eq!((moves(&game).as_str(), game.position.layout().rows(), names(&game)), ("a20", 20, [None; 2]));
    let damaged = read_with("one\ntwo\n1,1,5\n2,x,5\n3,3,5", 0, Rows::Top).unwrap_err();
    assert!(damaged.starts_with(r#"line 4: "2,x,5" is not a move"#), "{damaged}");
}

/// Each prefix of a game with a swap, ten offers and passes.
fn stages_of_a_taraguchi_game() -> Vec<Position> {
    let cell = |row, col| vec![Cell::new(row, col)];
    let mut position = start(GameKind::RENJU, None).with_opening_rule(OpeningRule::Taraguchi10).unwrap();
    let mut stages = vec![position.clone()];
    for (choice, cells) in [
        (Choice::Place, cell(7, 7)),
        (Choice::Swap, vec![]),
        (Choice::Place, cell(6, 7)),
        (Choice::Place, cell(5, 9)),
        (Choice::Place, cell(8, 4)),
        (Choice::Offer, (0..10).map(|col| Cell::new(0, col)).collect()),
        (Choice::Pick, cell(0, 3)),
    ] {
        position.play_step(choice, &cells).unwrap();
        stages.push(position.clone());
    }
    for played in [Cell::new(14, 0).into(), Move::pass(), Cell::new(14, 14).into(), Move::pass(), Move::pass()] {
        position.play_next(played).unwrap();
        stages.push(position.clone());
    }
    stages
}

#[test]
fn sgf_and_json_keep_who_did_what() {
    for position in stages_of_a_taraguchi_game() {
        assert_eq!(read(&export::sgf(&position, ["Ada]", "Bob"], None).unwrap()).position, position);
        let saved = serde_json::json!({
            "game": "renju", "players": [{"name": "Ada"}, {"name": "Bob"}], "board": position.board(),
            "history": position.history(), "opening_rule": "taraguchi10", "opening_steps": position.opening_steps(),
        });
        assert_eq!(read(&saved.to_string()).position, position);
    }
    let end = stages_of_a_taraguchi_game().pop().unwrap();
    let sgf = export::sgf(&end, ["Ada", "Bob"], end.outcome()).unwrap();
    assert!(sgf.contains("GC[Bob placed stone 1. Ada swapped colours. Bob placed stone 2. Ada placed"), "{sgf}");
    assert_eq!(read(&sgf).outcome.unwrap().reason, Reason::Passes);
    assert_eq!(export::psq(&end).unwrap_err().to_string(), "this game has a pass, which SGF can hold and psq cannot");
}

#[test]
fn steps_that_no_longer_fit_an_edited_sgf_leave_its_moves_as_they_are() {
    let game = read("(;OS[swap2][B place aa,bb,cc];B[hh];W[ii];B[jj])");
    assert_eq!((moves(&game).as_str(), game.position.opening_rule()), ("h8 i9 j10", None));
}

#[test]
fn sgf_is_read_after_text_that_begins_like_another_format() {
    for before in ["[Source \"my club\"]\r\n", "[A \"b\"]\nNotes\n", "1. black wins\n", "<html>\n<database>"] {
        assert_eq!(moves(&read(&format!("{before}(;GM[4]SZ[15];B[hh];W[ih])"))), "h8 i8", "{before}");
    }
    assert_eq!(moves(&read(&format!("[Event \"(;B[aa])\"]\n{PLAYOK_TAGS}1. h8 i8"))), "h8 i8");
}

#[test]
fn a_database_without_games_is_said_to_have_no_moves() {
    let refusal = read_with("<database><games></games></database>", 0, Rows::Top).unwrap_err();
    assert!(refusal.contains("there are no moves"), "{refusal}");
}
