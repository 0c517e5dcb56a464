use std::fs;

use boardwire_tests::assert_includes;
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::programs::{
    JAVASCRIPT_EXAMPLE, PYTHON_EXAMPLE, SPAWN_CHILDREN, assert_gone, heard, mock_engine, spawned_pids,
};
use crate::support::{User, assert_has};

/// No test here is about speed, unless it sets a margin of its own.
pub(crate) fn arena(user: &User, args: &str, players: [&str; 2]) -> Value {
    let margin = if args.contains("--margin") { "" } else { "--margin 20s" };
    user.run_programs(&format!("arena {args} {margin} --json"), &players).json()
}

pub(crate) fn each(summary: &Value, pointer: &str) -> Vec<Value> {
    summary["games"].as_array().unwrap().iter().map(|game| game.pointer(pointer).unwrap().clone()).collect()
}

pub(crate) fn saved(user: &User, summary: &Value) -> Vec<Value> {
    let read = |file: &Value| serde_json::from_slice(&fs::read(user.file(file.as_str().unwrap())).unwrap()).unwrap();
    each(summary, "/file").iter().map(read).collect()
}

#[test]
fn a_match_gives_the_score_the_elo_and_games_to_replay() {
    let user = User::new();
    let output = user.run_programs("arena tictactoe hard hard --games 10 --save out", &[]).finish();
    assert_has(&output, "A's score: 5 of 10, or 50.0% (0 won, 10 drawn, 0 lost)");
    assert_has(&output, "Pairs in which A scored 0, 0.5, 1, 1.5 and 2: [0, 0, 5, 0, 0]");
    assert_has(&output, "Elo difference: +0 (95% interval -");
    assert_has(&output, "boardwire replay out/game-01.json");
    let mut replay = user.run_programs("replay out/game-10.json", &[]);
    replay.type_lines("end\n");
    replay.read_after("X is B: hard. O is A: hard.");
    replay.read_after("Draw: the board is full.");
}

#[test]
fn a_seed_decides_the_games_whatever_the_jobs_and_each_map_is_played_from_both_sides() {
    let user = User::new();
    let [first, again, other] = ["--seed 1 --jobs 1", "--seed 1 --jobs 3", "--seed 2"]
        .map(|options| arena(&user, &format!("snake --games 4 {options}"), ["medium", "easy"]));
    assert_eq!(each(&first, "/a_seat"), [0, 1, 0, 1]);
    let [first, again, other] = [first, again, other].map(|summary| saved(&user, &summary));
    assert!(first == again && first != other);
    let maps: Vec<&Value> = first.iter().map(|game| &game["board"]["cells"]).collect();
    assert!(maps[0] == maps[1] && maps[1] != maps[2] && maps[2] == maps[3]);
}

#[test]
fn openings_are_read_in_each_form_and_played_from_both_sides() {
    let user = User::new();
    fs::write(user.file("list.txt"), "0,0, 1,-1\r\n\r\nh8i7\r\n").unwrap();
    fs::write(user.file("list.jsonl"), "\u{FEFF}{\"moves\":[[7,7],{\"row\":6,\"col\":8}],\"note\":1}\n").unwrap();
    let summary = arena(&user, "gomoku --openings list.txt --openings list.jsonl", ["easy", "easy"]);
    assert_eq!(each(&summary, "/a_seat"), [0, 1, 0, 1, 0, 1]);
    assert_eq!(each(&summary, "/opening")[1..5], ["list.txt#1", "list.txt#2", "list.txt#2", "list.jsonl#1"]);
    for game in saved(&user, &summary) {
        assert_eq!(game["history"][1], json!([null, {"row": 6, "col": 8}]));
    }

    let summary = arena(&user, "gomoku --openings list.txt --rows bottom --a-to-move", ["easy", "easy"]);
    let second_stones: Vec<_> =
        saved(&user, &summary).iter().map(|game| game["history"][1][1]["row"].clone()).collect();
    assert_eq!(second_stones, [6, 8]);

    let summary = arena(&user, "renju --games 4 --random-stones 3", ["easy", "easy"]);
    let starts: Vec<_> =
        saved(&user, &summary).iter().map(|game| game["history"].as_array().unwrap()[..3].to_vec()).collect();
    assert!(starts[0] == starts[1] && starts[1] != starts[2]);
}

#[test]
fn a_mistake_in_the_command_is_answered_with_what_to_type() {
    let user = User::new();
    fs::write(user.file("big.txt"), "0,0, 1,1\n-8,-6, 0,0\n").unwrap();
    let complaint = user.run_programs("arena gomoku easy easy --openings big.txt", &[]).fail();
    assert_has(&complaint, r#"line 2: move 1: "-8,-6" is off the 15×15 board; these openings fit with --size 20"#);
    assert!(!user.run_programs("arena renju easy easy --openings big.txt", &[]).fail().contains("--size"));

    fs::write(user.file("pbrain-here"), "").unwrap();
    for command in ["pbrain-here", "pbrain-here --depth=2"] {
        let complaint = user.run_programs("arena gomoku easy", &[&format!("gomocup:{command}")]).fail();
        assert_has(&complaint, &format!("write `./{command}`"));
    }
}

#[test]
fn a_can_be_given_the_side_to_move() {
    let user = User::new();
    fs::write(user.file("wins.txt"), "a1a2b1b2c1c2d1d2\na1a2b1b2c1c2d1d2o15\n").unwrap();
    let summary = arena(&user, "gomoku --openings wins.txt --a-to-move", ["medium", "medium"]);
    assert_eq!(each(&summary, "/a_seat"), [0, 1]);
    assert_includes!(summary, {"wins": 2, "score": 1.0, "elo": {"difference": null}});
}

#[test]
fn the_example_bots_play_every_kind_of_game() {
    let user = User::new();
    let players = [PYTHON_EXAMPLE, JAVASCRIPT_EXAMPLE].map(|command| format!("json:{command}"));
    for game in ["tictactoe", "renju", "snake"] {
        let summary = arena(&user, &format!("{game} --games 2"), [&players[0], &players[1]]);
        assert_eq!(each(&summary, "/faults"), [json!([]), json!([])], "{game}");
        assert!(each(&summary, "/turn").iter().all(|turns| turns.as_u64() > Some(1)), "{summary}");
    }
}

#[test]
fn a_king_of_bots_program_may_stay_or_answer_once() {
    let user = User::new();
    let players = ["kob:while read line; do echo 0; done", "kob:read line; echo $line >> lines; printf 2"];
    let summary = arena(&user, "snake-wide --games 1", players);
    assert_includes!(summary["games"][0], {"faults": [], "result": {"reason": "collision"}});
    let lines = fs::read_to_string(user.file("lines")).unwrap();
    let sides: Vec<&str> = lines.lines().map(|line| &line[182..]).take(2).collect();
    assert_eq!(sides, ["#1#12#()#11#1#()", "#1#12#(2)#11#1#(0)"]);
}

#[test]
fn every_habit_of_real_gomocup_engines_is_coped_with() {
    for habits in ["needs-time-left crlf", "deaf", "deaf no-about", "strict-info cr", "chatty immortal", "suggests"] {
        let user = User::new();
        fs::write(user.file("opening"), "e5e4d5").unwrap();
        let args = "gomoku-standard --size 5 --openings opening --move-time-a 30ms --info-a max_node=7";
        let summary = arena(&user, args, [&format!("gomocup:{}", mock_engine(habits)), "medium"]);
        assert_eq!(each(&summary, "/faults"), [json!([]), json!([])], "{habits}");
        let engines = heard(&user);
        assert_eq!(engines.len(), 2, "each game has its own process");
        for (_, commands) in &engines {
            let expected =
                ["START 5\nINFO rule 1\n", "INFO timeout_turn 30\n", "INFO max_node 7\nBOARD\n4,4,", "\nTURN "];
            expected.iter().for_each(|expected| assert_has(commands, expected));
        }
        assert_gone(engines.iter().map(|&(pid, _)| pid));
    }
}

#[test]
fn a_fault_loses_the_game_is_reported_and_leaves_no_process() {
    let centre = r#"{"row":1,"col":1}"#;
    for (then, turn, reason, cause) in [
        ("exit 3", 2, "forfeit", "it ended without answering (exit status: 3)"),
        ("kill -KILL $$", 2, "forfeit", "SIGKILL"),
        (r"printf 'ban\033ana\n'; wait", 2, "forfeit", "it answered `banana`, but a move is JSON"),
        (&format!("echo '{centre}'; wait"), 2, "forfeit", "it played b2, but b2 is already taken"),
        ("echo up; wait", 2, "forfeit", "it played up, but a move in this game is a cell"),
        (r#"echo '{"turn":0,"move":{"row":0,"col":0}}'; wait"#, 2, "forfeit", "which is not for this turn"),
        ("cat /dev/zero", 2, "forfeit", "it flooded its output"),
        ("yes ''", 2, "forfeit", "it flooded its output"),
        ("wait", 2, "timeout", "it did not answer in time"),
    ] {
        let user = User::new();
        let oops = r"seq 50000 >&2; printf '\033[2Joops\n' >&2";
        let program = format!("json:{SPAWN_CHILDREN}; read line; {oops}; echo '{centre}'; read line; {then}");
        let margin = if reason == "timeout" { "--margin 100ms" } else { "" };
        let summary = arena(&user, &format!("tictactoe --games 1 {margin}"), [&program, "easy"]);
        let game = &summary["games"][0];
        assert_includes!(game, {"turn": turn, "result": {"winner": 1, "reason": reason}});
        assert_includes!(game["faults"][0], {"player": "A", "turn": turn});
        assert_has(game["faults"][0]["cause"].as_str().unwrap(), cause);
        let stderr = game["faults"][0]["stderr"].as_str().unwrap();
        assert!(stderr.ends_with("50000\n[2Joops") && stderr.len() < 5000, "{stderr}");
        assert_gone(spawned_pids(&user));
    }
}

#[test]
fn a_second_answer_is_not_taken_for_the_next_turn() {
    let user = User::new();
    let two_lines = r#"json:read line; printf '{"row":1,"col":1}\n{"row":0,"col":0}\n'; cat >/dev/null"#;
    let engines = ["two-moves", "two-moves no-about"].map(|habits| format!("gomocup:{}", mock_engine(habits)));
    for program in [two_lines, &engines[0], &engines[1]] {
        let complaint = user.run_programs("arena gomoku --games 1 --margin 20s", &[program, "easy"]).warnings();
        assert_has(&complaint, "failed on turn 2: it printed `");
        assert_has(&complaint, "when no move was asked for.");
    }
}

#[test]
fn an_engine_that_refuses_the_board_says_why() {
    let engine = format!("gomocup:{}", mock_engine("refuses-size"));
    let complaint = User::new().run_programs("arena gomoku --games 1", &[&engine, "easy"]).warnings();
    assert_has(&complaint, "it answered START 15 with `ERROR unsupported size`");
}

#[test]
fn an_error_in_place_of_a_move_is_the_cause_and_no_timeout() {
    let engine = format!("gomocup:{}", mock_engine("refuses-move strict-info"));
    let summary = arena(&User::new(), "gomoku --games 1 --margin 3s", [&engine, "easy"]);
    assert_includes!(summary["games"][0], {"result": {"winner": 1, "reason": "forfeit"}});
    assert_eq!(each(&summary, "/faults/0/cause"), ["it answered `ERROR out of memory` and gave no move"]);
}

#[test]
fn a_forbidden_move_is_saved_with_the_game_that_it_lost() {
    let user = User::new();
    fs::write(user.file("opening"), "g8a1i8a3h7a5h9a7").unwrap();
    let program = r#"json:read line; echo '{"row":7,"col":7}'; cat >/dev/null"#;
    arena(&user, "renju --openings opening --a-to-move --save out", [program, "easy"]);
    assert_has(&user.run_programs("export out/game-1.json", &[]).finish(), ";W[ag];B[hh])");
}

#[test]
fn a_signal_ends_every_program() {
    for signal in [Signal::INT, Signal::TERM] {
        for args in ["arena tictactoe --games 1 --margin 60s easy", "bot tictactoe --exec"] {
            let user = User::new();
            let protocol = if args.starts_with("arena") { "json:" } else { "" };
            let run = user.run_programs(args, &[&format!("{protocol}{SPAWN_CHILDREN}; wait")]);
            let pids = spawned_pids(&user);
            run.signal(signal);
            assert_gone(pids);
        }
    }
}

#[test]
fn a_match_that_cannot_be_played_names_the_cause() {
    let user = User::new();
    fs::write(user.file("taken.jsonl"), "{\"moves\":[]}\n\n{\"moves\":[[7,7],[7,7]]}").unwrap();
    fs::write(user.file("cut.jsonl"), "{\"moves\":[]}\n{\"moves\":[[7]]}").unwrap();
    for (args, cause) in [
        ("gomoku easy bot.rb", "a player is easy, medium, hard, a .js, .py or .wasm file, json:COMMAND"),
        ("gomoku easy bot.py", "cannot read \"bot.py\""),
        ("gomoku easy json:./missing", "cannot run `./missing`"),
        ("snake easy gomocup:true", "a gomocup engine plays gomoku"),
        ("snake easy kob:true", "a kob bot plays snake-wide"),
        ("gomoku easy easy --info-b max_node=1", "only a gomocup engine"),
        ("gomoku easy easy --move-time 200", "200ms or 1.5s"),
        ("gomoku easy easy --openings taken.jsonl", "taken.jsonl: line 3: move 2: h8 is already taken"),
        ("gomoku easy easy --openings cut.jsonl", "cut.jsonl: line 2: "),
    ] {
        assert_has(&user.run_programs(&format!("arena {args}"), &[]).fail(), cause);
    }
}
