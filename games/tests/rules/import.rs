use boardwire_games::import::{self, Imported, Options};
use boardwire_games::{Cell, GameKind, Outcome, Position, Reason, Seat, export};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::start;

/// Black's h8 would make two open threes.
const BEFORE_A_FOUL: &str = "f8a1g8a3h6a5h7a7";

#[track_caller]
fn read(file: impl AsRef<[u8]>) -> Imported {
    import::game(file.as_ref(), &Options::default()).unwrap()
}

fn read_as(game: GameKind, file: &str) -> Result<Imported, import::Error> {
    let mut options = Options::default();
    options.game = Some(game);
    import::game(file.as_bytes(), &options)
}

fn moves(position: &Position) -> String {
    position.history().iter().flatten().flatten().map(ToString::to_string).collect()
}

fn as_sgf(root: &str, moves: &str) -> String {
    let nodes = export::sgf(&read(moves).position, ["", ""], None).unwrap();
    format!("(;{root}{}", nodes.split_once('\n').unwrap().1)
}

#[test]
fn every_form_of_a_game_reads_the_same() {
    for file in [
        "h8i9c12",
        " H8 I9\n\nC12\n",
        "1. h8, 2. i9, 3. c12",
        "ｈ８ｉ９ｃ１２",
        "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,120\n3,12,5\n",
        "PISKVORKY 15X15\n\n8, 8\n\n9, 9\n3, 12",
        "Piskvorky 15x15, 7:7, 0\n8,8,0\n9,9,-1\n3,12,5\npbrain-(;.exe\nb.zip\n-1\n1,1,1\n",
        "Piskvorky 15x15\n8,8,0\n9,9,1\n3,12,5\n2,1",
        "Piskvorky 15x15\n8,8,0\n9,9,1\n3,12,5\n0,1\n-1",
        "Piskvorky 15x15\n8,8\n9,9\n3,12\na.zip\n-1\n2,1",
        "(;FF[4]GM[4]SZ[15];B[hh];W[ii];B[cl])",
        "From: a friend (really)\n\n( ;GM[1]SZ[15:15]\n;;B [hh]C[a \\] ;W[aa\\])];;W[ii]\n;B[cl];W[];B[tt])\nBye",
        "(;GM[5];B[hh](;W[ii](;B[cl])(;B[aa]))(;W[bb];B[cc]))(;B[aa])",
        "(GaMe[4]SiZe[15];Black[hh];w[II];B[c12])",
        "(;AB[hh][cl]AW[ii])",
        "(;AB[hh];AW[ii];B[cl])",
        "(;PL[W]AB[hh][cl]AW[ii])",
        "(;PL[B];B[hh];W[];B[];W[ii];B[cl])",
        "(;QPR[hh, ii,cl];QSLB[])",
        "(;GM[5]5A[gg][ii];B[hh];W[ii];B[cl];)",
        "1.h8-i9\n2.c12 *\n-----",
    ] {
        let utf16 = |bytes: fn(u16) -> [u8; 2]| format!("\u{FEFF}{file}").encode_utf16().flat_map(bytes).collect();
        let texts = [file.into(), format!("\u{FEFF}{file}"), file.replace('\n', "\r\n"), file.replace('\n', "\r")];
        for bytes in texts.map(String::into_bytes).into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        {
            let position = read(bytes).position;
            assert_eq!((moves(&position).as_str(), position.layout().rows()), ("h8i9c12", 15), "{file}");
        }
    }
}

#[test]
fn no_space_is_left_at_the_ends_of_a_name_that_was_cleaned_or_cut() {
    let long = "a".repeat(63);
    for (written, name) in [("\x01 Ada \x01", Some("Ada")), ("\x01 \x01", None), (&format!("{long} b"), Some(&long))] {
        let imported = import::game(format!("(;PB[{written}];B[hh])").as_bytes(), &Options::default()).unwrap();
        assert_eq!(imported.players[0].as_deref(), name);
    }
}

#[test]
fn names_survive_old_encodings_and_stay_text() {
    for (root, name) in [
        (&b"PB[Jos\xE9]"[..], "José"),
        (b"CA[UTF-8]PB[Jos\xE9]", "José"),
        (b"CA[gb2312]PB[\xD0\xA1\xC3\xF7]", "小明"),
        // The second bytes of these two characters are `]` and `\`.
        (b"CA[Shift_JIS]PB[\x8D\x5D\x94\x5C]", "江能"),
        ("PB[a\\]\\\\\n\u{1B}[2J\u{202E}b]".as_bytes(), "a]\\ [2Jb"),
    ] {
        let imported = read([b"(;", root, b";B[hh])"].concat());
        assert_eq!((imported.players, imported.position.turn()), ([Some(name.into()), None], 1));
    }
}

#[test]
fn the_board_is_as_large_as_the_file_says_or_the_moves_need() {
    let size = |file| read(file).position.layout().rows();
    assert_eq!(["o15", "h8p3", "a21", "(;GM[1];B[aa])", "(;SZ[9]GM[1])"].map(size), [15, 20, 25, 19, 9]);
    assert_eq!(moves(&read("(;SZ[20];B[tt])").position), "t20");
    assert_eq!(["(;GM[1]RU[renju];B[hh])", "(;GM[1]RU[gomoku];B[hh])", "(;GM[1];B[uu])"].map(size), [15, 19, 25]);
    assert_eq!(read_as(GameKind::RENJU, "(;GM[1];B[hh])").unwrap().position.layout().rows(), 15);
    let mut options = Options::default();
    options.size = Some(20);
    let given = import::game(b"(;GM[1];B[tt])", &options).unwrap().position;
    assert_eq!((given.layout().rows(), moves(&given).as_str()), (20, "t20"));
}

#[test]
fn the_rules_come_from_the_caller_then_the_file_then_the_moves() {
    let rules = |imported: Imported| (imported.position.kind(), imported.rules_are_guessed);
    assert_eq!(rules(read_as(GameKind::GOMOKU, "(;RU[Renju])").unwrap()), (GameKind::GOMOKU, false));
    assert_eq!(rules(read("(;RU[Renju])")), (GameKind::RENJU, false));
    assert_eq!(rules(read("Piskvorky 15x15\n8,8,0\na.zip\nb.zip\n-1\n2,Renju")), (GameKind::RENJU, false));
    assert_eq!(rules(read("(;RU[Japanese];B[hh])")), (GameKind::GOMOKU, true));
    assert_eq!(rules(read("a1a3b1c3c1e3e1g3f1i3d1k3")), (GameKind::GOMOKU_STANDARD, true));
}

#[test]
fn the_number_in_a_psq_trailer_names_no_winner() {
    assert_eq!(read("Piskvorky 15x15\n8,8,0\na.zip\nb.zip\n-1\n2,Renju").outcome, None);
}

#[test]
fn a_renju_game_may_end_on_a_forbidden_move() {
    let lost = format!("{BEFORE_A_FOUL}h8");
    for imported in [read_as(GameKind::RENJU, &lost).unwrap(), read(as_sgf("RE[W+]", &lost))] {
        assert_eq!(moves(&imported.position), BEFORE_A_FOUL);
        assert_eq!(imported.forbidden_move, Some(Cell::new(7, 7)));
        assert_eq!(imported.outcome, Some(Outcome::new(Some(Seat::Second), Reason::Forfeit)));
        let all = export::Moves::new(&imported.position, imported.forbidden_move);
        for file in [export::psq(all), export::sgf(all, ["", ""], imported.outcome.as_ref())] {
            let again = read(file.unwrap());
            assert_eq!((again.forbidden_move, &again.outcome), (imported.forbidden_move, &imported.outcome));
        }
    }
    assert_eq!(read(as_sgf("RE[B+R]", &lost)).position.kind(), GameKind::GOMOKU);
    let played_on = read_as(GameKind::RENJU, &format!("{lost}a9")).unwrap_err();
    assert_eq!(played_on.to_string(), "line 1: move 9: h8 is forbidden for black: it makes two open threes");
}

#[test]
fn set_up_stones_are_put_in_an_order_that_can_be_played() {
    let crossed_threes = read("(;RU[renju]AB[fh][gh][hf][hg][hh]AW[aa][ac][ae][ag])");
    assert_eq!((crossed_threes.position.turn(), crossed_threes.forbidden_move), (9, None));
    let won = read("(;AB[aa:ea][oo]AW[ac][cc][ec][gc][ic])");
    assert_eq!((won.position.turn(), won.outcome.unwrap().winner), (11, Some(Seat::First)));
}

#[test]
fn any_game_of_a_collection_can_be_read() {
    let nth = |index| {
        let mut options = Options::default();
        options.index = index;
        let imported = import::game(b"(;B[aa](;W[cc])(;W[dd]))\ntext\n(;B[bb])\n(;B[", &options);
        imported.map(|game| (moves(&game.position), game.games_in_file)).map_err(|error| error.line)
    };
    assert_eq!([0, 1, 2].map(nth), [Ok(("a1c3".into(), 3)), Ok(("b2".into(), 3)), Err(Some(4))]);
}

#[test]
fn an_unreadable_file_names_the_line_and_the_cause() {
    for (file, message) in [
        (" \n", "line 1: there are no moves"),
        ("\n<html>\u{1B}", r#"line 2: "<html>\u{1b}" does not start SGF"#),
        ("h8\r\ni9 ii", r#"line 2: move 3: "ii" is not a cell"#),
        ("h8\rh8", "line 2: move 2: h8 is already taken"),
        ("a1a2b1b2c1c2d1d2e1\ne2", "line 2: move 10: e2 is played after the game has ended"),
        ("Piskvorky 15x20, 11:11, 0", "line 1: the board is 15×20, not square"),
        ("Piskvorky 15x15\n8,8,0\n16,1,0", "line 3: move 2: p1 is off the 15×15 board"),
        ("Piskvorky 15x15\n8,8,0\n9,x,0\n7,7,0", r#"line 3: "9,x,0" is not a move"#),
        ("Piskvorky 15x15\n8,8,0\n9,9,\"1,200\"\n7,7,0,good", r#"line 3: "9,9,\"1,200\"" is not a move"#),
        ("Piskvorky 15x15\n8,8,0\nfoo\n10,10,0", r#"line 3: "foo" is not a move"#),
        ("Piskvorky 15x15\n8,8\nfoo\nbar\n10,10\n-1", r#"line 3: "foo" is not a move"#),
        ("Piskvorky 15x15\n8,8,0\n-1\n9,9,0\n10,10,0", r#"line 3: "-1" is not a move"#),
        ("Piskvorky 15x15\n8,8,0\n2,1\n10,10,0", r#"line 3: "2,1" is not a move"#),
        ("Piskvorky 15x15\n8,8,0\n9,9", r#"line 3: "9,9" is not a move"#),
        ("(;RU[renju]\n;B[qq])", "line 2: move 1: q17 is off the 15×15 board"),
        ("(;\nSZ[99])", "line 2: gomoku cannot be played on 99×99: size must be from 5 to 25"),
        ("(;GM[11])", r#"line 1: GM is "11""#),
        ("(;C[\n]\n;B[hh];B[ii])", "line 3: move 2: black plays i9, but it is white's turn"),
        ("(;B[hh]\n;W[h])", r#"line 2: "h" is not a point"#),
        ("(;B[hh]\n;W[ii\n\n", "line 2: a [ is never closed"),
        ("(;B[hh]\n;W[ii]\n", "line 2: the file ends before"),
        ("(;B[hh]\n;W)", r#"line 2: the property "W" has no [value]"#),
        ("(;AB[aa][bb][cc]AW[dd])", "line 1: 3 black and 1 white set-up stones"),
        ("(;GM[4]SZ[15]PL[B]AB[hh][ih][jh]AW[gg])", "line 1: 3 black and 1 white set-up stones cannot come from"),
        ("(;GM[4]SZ[15]PL[B]AB[hh][ih][jh]AW[hg][ig])", "line 1: the position is set up with black to play, but"),
        ("(;AB[hh]AW[hg]\nPL[2])", "line 2: the position is set up with white to play, but after 1 black and 1"),
        ("(;AB[hh][ih]AW[hg]\n;B[jh])", "line 2: the position is set up with black to play"),
        ("(;RU[renju];B[hh];W[hg];B[ih];W[]\n;B[jh];W[gh])", "line 1: move 4: white passes and the game goes on"),
        ("1. h8 h9 2. i8 -- 3. j8", "line 1: move 4: white passes"),
        ("h8 pass i8", "line 1: move 2: white passes"),
        ("1. h8 h9 2. i8 3. j8", "line 1: the number 3 does not fit"),
        ("h8 h9 1-0\ni8", "line 2: move 3: i8 is played after the game has ended"),
        ("(;QPR[hh,hg,ih];QX[ig,jj];W[aa])", r#"line 1: the property "QX" holds stones"#),
        ("h0", "line 1: move 1: h0 is off the 15×15 board"),
        ("Piskvorky 15x15\n0,5,0", r#"line 2: move 1: "0,5" is off the 15×15 board"#),
        ("(;AB[aa:zz])", "line 1: there are more than 625 stones"),
    ] {
        let error = import::game(file.as_bytes(), &Options::default()).unwrap_err().to_string();
        assert!(error.starts_with(message), "{file:?}: {error}");
    }
}

#[test]
fn a_damaged_game_spoils_no_other_in_its_collection() {
    for bad in ["(;B[hh];W[hh])", "(;GM[11])", "(;B[hh]?!;W(;B[aa])(;B[cc]))", "(;GM[4];B[hh];W[ii]"] {
        let file = format!("{bad}\n(;GM[4];B[bb])");
        assert_eq!(import::game(file.as_bytes(), &Options::default()).unwrap_err().games_in_file, 2, "{bad}");
        let mut second = Options::default();
        second.index = 1;
        assert_eq!(moves(&import::game(file.as_bytes(), &second).unwrap().position), "b2", "{bad}");
    }
}

#[test]
fn what_is_left_out_is_counted() {
    let left_out = |file| read(file).left_out;
    assert_eq!(left_out("(;B[hh](;W[ii](;B[aa])(;B[bb]))(;W[jj](;B[cc])(;B[dd])))").variations, 3);
    assert_eq!(left_out("(;B[hh](;W[ii]))(;B[aa](;W[bb])(;W[cc]))"), Default::default());
    assert_eq!(["(;B[hh];W[];B[tt])", "h8 i9 pass"].map(|file| left_out(file).passes), [2, 1]);
}

#[test]
fn gomoku_quest_keeps_its_opening_in_properties_of_its_own() {
    let game = read("(;GM[4]FF[4]SZ[15]RE[B+]\n;QPR[hh,hg,ih];QSLW[ig];B[jh];W[aa];B[kh];W[ac];B[lh])");
    assert_eq!(moves(&game.position), "h8h7i8i7j8a1k8a3l8");
    assert_eq!(game.outcome.unwrap().line, Some((7..12).map(|col| Cell::new(7, col)).collect()));
}

#[test]
fn a_list_of_moves_may_end_with_the_score() {
    let won = read("1. h8 h9 2. i8 a1 3. j8 a3 4. k8 a5 5. l8 1-0");
    assert_eq!((won.position.turn(), won.outcome.unwrap().winner), (9, Some(Seat::First)));
    let winners =
        ["h8 1-0", "h8\n0-1", "h8 1/2-1/2", "h8 *", "(;RE[0-1])"].map(|file| Some(read(file).outcome?.winner));
    assert_eq!(
        winners,
        [Some(Some(Seat::First)), Some(Some(Seat::Second)), Some(None), None, Some(Some(Seat::Second))]
    );
}

#[test]
fn other_formats_are_refused_by_name_and_are_no_openings() {
    for (file, format) in [
        (&b"15\n15\n3\n7 7\n6 7\n7 8\n"[..], "Yixin .sav"),
        (b"\x03\x70\x6F\x7F", "Yixin .pos"),
        (b"\xFFRenLib\xFF\x03\x04\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x78\x00\x68\x40", "RenLib"),
    ] {
        let error = import::game(file, &Options::default()).unwrap_err();
        assert!(error.cause.starts_with(&format!("this looks like a {format}")), "{error}");
        assert!(import::openings(file, &start(GameKind::GOMOKU, None)).is_err(), "{format}");
    }
}

#[test]
fn a_psq_says_which_players_were_people() {
    for (header, written) in
        [("0:0, 0", "0:0, 0"), ("0:7, 0", "0:11, 0"), ("0:7, 1", "11:0, 0"), ("7:7, 0", "11:11, 0")]
    {
        let game = read(format!("Piskvorky 15x15, {header}\n8,8,0"));
        let file = export::psq(export::Moves::from(&game.position).with_computers(game.computers.unwrap())).unwrap();
        assert_eq!(file.lines().next().unwrap(), format!("Piskvorky 15x15, {written}"));
    }
}

#[test]
fn a_saved_game_of_any_kind_is_played_again_from_its_json() {
    for &game in GameKind::ALL {
        let mut position = start(game, None);
        position.play(Seat::BOTH.map(|seat| position.legal_moves(seat).first().copied())).unwrap();
        let players = serde_json::json!([{"name": "Ada\u{1B}", "bot": false}, {"name": "(;B[aa])", "bot": true}]);
        let mut saved = serde_json::json!({
            "game": game, "players": players, "board": position.board(), "history": position.history(),
        });
        let imported = read(format!("{saved:#}"));
        assert_eq!((imported.position, imported.computers), (position, Some([false, true])));
        assert_eq!(imported.players[0].as_deref(), Some("Ada"));

        let cause = |saved: &serde_json::Value| import::game(saved.to_string().as_bytes(), &Options::default());
        if game.is_simultaneous() {
            saved["board"]["cells"][0] = saved["board"]["cells"][0].as_str().unwrap().replace('#', ".").into();
            assert!(cause(&saved).unwrap_err().cause.contains("shape"));
        }
        saved["status"] = "playing".into();
        assert_eq!(cause(&saved).unwrap_err().cause, "that game is still in progress");
    }
}

#[test]
fn deep_variations_need_no_stack() {
    assert_eq!(read(["(;".repeat(300_000), "B[hh]".into(), ")".repeat(300_000)].concat()).position.turn(), 1);
}

#[test]
fn openings_are_offsets_from_the_centre_with_the_column_first() {
    let list = |text: &str| {
        let openings = import::openings(text.as_bytes(), &start(GameKind::RENJU, None));
        openings
            .map(|all| all.iter().map(moves).collect::<Vec<_>>().join(" "))
            .unwrap_or_else(|error| error.to_string())
    };
    assert_eq!(list("\u{FEFF}# two\r\n0,0, 1,-2\r\n\r\n-7,7\r\nH8I9"), "h8i6 a15 h8i9");
    assert_eq!(list("0,0\n0,0, 8,0"), r#"line 2: move 2: "8,0" is off the 15×15 board"#);
    assert_eq!(list("-8,-6, 0,0"), r#"line 1: move 1: "-8,-6" is off the 15×15 board"#);
    assert_eq!(list("1,0, 1,0"), r#"line 1: move 2: "1,0" is already taken"#);
    assert_eq!(list("0,0, 1"), "line 1: the last move has a dx and no dy");
    assert_eq!(list("a1a2b1b2c1c2d1d2e1"), "line 1: this opening ends the game");
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn what_is_exported_reads_back(
        game in prop::sample::select(&[GameKind::GOMOKU, GameKind::GOMOKU_STANDARD, GameKind::RENJU]),
        size in 5..=25_u32,
        cells in prop::collection::vec((0..25, 0..25), 0..300),
        name in r"[a-z\]\\;()小é]{1,12}",
    ) {
        let mut position = start(game, (game != GameKind::RENJU).then_some(size));
        for (row, col) in cells {
            position.play_next(Cell::new(row, col).into()).ok();
        }
        let outcome = position.outcome().cloned().unwrap_or(Outcome::new(Some(Seat::First), Reason::Timeout));
        let from_sgf = read(export::sgf(&position, [&name, ""], Some(&outcome))?);
        prop_assert_eq!((&from_sgf.position, from_sgf.outcome), (&position, Some(outcome)));
        prop_assert_eq!(from_sgf.players, [Some(name), None]);
        prop_assert_eq!(read(export::psq(&position)?).position, position);
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_in_printable_words(
        file in prop::sample::select(&[
            "(;GM[4]SZ[15]RU[renju]PB[é]AB[aa:ba]AW[cc][dd];B[hh](;W[ii])(;W[jj]))",
            "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,0\n-1\n1,Renju",
            "1. h8 i9",
            "0,0, 1,-1",
            "[Black \"é\"]\n[GameType \"61,15\"]\n1. h8 h9 2. i8 black 3. a1 0-1",
            "<database><player id='1' name='é'/><game black='1' bresult='1'><move>h8 -- h9</move></game></database>",
            "one\ntwo\n10,10,5\n9,9,7",
            "(;RU[renju]OS[taraguchi10][B place hh][W swap];B[hh])",
        ]),
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        let mut bytes = file.as_bytes().to_vec();
        damage.into_iter().for_each(|(index, byte)| *index.get_mut(&mut bytes) = byte);
        let as_openings = import::openings(&bytes, &start(GameKind::GOMOKU, None)).err();
        for error in [import::game(&bytes, &Options::default()).err(), as_openings].into_iter().flatten() {
            let is_placed = error.line.is_some() || matches!(*error.problem, import::Problem::OtherFormat { .. } | import::Problem::NoSuchGame { .. });
            prop_assert!(is_placed && !error.cause.contains(char::is_control), "{error}");
        }
    }
}
