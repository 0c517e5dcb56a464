//! The arena's statistics, gauntlets, clock and saved matches.

use std::fs;

use boardwire_tests::assert_includes;
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::arena::{arena, each, saved};
use crate::programs::{SPAWN_CHILDREN, heard, mock_engine, spawned_pids};
use crate::support::{User, assert_has};

/// Takes the first free cell.
const DETERMINISTIC: &str =
    r#"json:while read -r line; do line=${line#*\"legal_moves\":\[}; echo "${line%%\}*}}"; done"#;

/// All but the times, which vary.
fn results(user: &User, summary: &Value) -> Value {
    let figures = ["wins", "draws", "losses", "pentanomial", "elo", "sprt", "distinct_games"].map(|key| &summary[key]);
    json!([figures, each(summary, "/file"), saved(user, summary), summary["players"][0]["moves"]])
}

#[test]
fn repeated_games_are_counted_and_add_no_confidence() {
    let user = User::new();
    let [short, long] = [2, 12].map(|games| arena(&user, &format!("tictactoe --games {games}"), [DETERMINISTIC; 2]));
    assert_includes!(long, {"wins": 6, "losses": 6, "distinct_games": 2, "pentanomial": [0, 0, 6, 0, 0]});
    assert_eq!((&short["elo"], &short["warnings"]), (&long["elo"], &json!([])));

    let run = user.run_programs("arena gomoku --size 5 --games 4 --margin 20s --names new,old", &[DETERMINISTIC; 2]);
    let warning = run.warnings();
    assert_has(&warning, "only 2 of the 4 games against B (old) are distinct");
    assert_has(&warning, "--openings FILE or --random-stones N");

    let broken = arena(&user, "tictactoe --games 4", [DETERMINISTIC, "json:false"]);
    assert_has(broken["warnings"][0].as_str().unwrap(), "A player failed in every game");
}

#[test]
fn openings_that_come_round_again_are_warned_of() {
    let user = User::new();
    fs::write(user.file("list"), "h8\nh8i9\n").unwrap();
    let [once, again] =
        [4, 5].map(|games| arena(&user, &format!("gomoku --openings list --games {games}"), ["easy"; 2]));
    assert_eq!(once["warnings"], json!([]));
    assert_has(again["warnings"][0].as_str().unwrap(), "the openings ran out after 4 games against B (easy)");
}

#[test]
fn an_sprt_that_meets_only_repeats_gives_up_without_a_verdict() {
    let summary = arena(&User::new(), "tictactoe --a-to-move --sprt -5,0", [DETERMINISTIC; 2]);
    assert_includes!(summary, {"wins": 51, "distinct_games": 1, "pentanomial": null, "sprt": {"elo0": -5.0, "verdict": null}});
    assert_has(summary["warnings"][0].as_str().unwrap(), "the SPRT was given up");
}

#[test]
fn the_elo_difference_is_that_of_the_score_despite_repeats_and_a_game_without_its_partner() {
    let summary = arena(&User::new(), "tictactoe --games 5", [DETERMINISTIC; 2]);
    assert_includes!(summary, {"score": 0.6, "distinct_games": 2, "pentanomial": [0, 0, 2, 0, 0], "elo": {"difference": 70.4}});
}

#[test]
fn a_match_stopped_before_its_first_pair_still_has_an_elo() {
    let user = User::new();
    // Only its second game hangs.
    let player = DETERMINISTIC
        .replace("json:", &format!("json:if [ -e played ]; then {SPAWN_CHILDREN}; wait; fi; touch played; "));
    let run = user.run_programs("arena tictactoe --jobs 1 --margin 60s --json", &[DETERMINISTIC, &player]);
    spawned_pids(&user);
    let output = run.signal(Signal::INT);
    assert_has(&output, r#""elo":{"difference":null,"low":-354.2,"high":null}"#);
}

#[test]
fn an_sprt_stops_at_the_same_pair_whatever_the_jobs() {
    let (user, other) = (User::new(), User::new());
    let play =
        |user, jobs: u32| arena(user, &format!("tictactoe --sprt 0,100 --save out --jobs {jobs}"), ["hard", "easy"]);
    let (one, many) = (play(&user, 1), play(&other, 8));
    assert_includes!(one, {"sprt": {"verdict": "H1", "model": "logistic"}});
    assert_eq!(results(&user, &one), results(&other, &many));
    assert_includes!(arena(&user, "tictactoe --sprt -100,0", ["easy", "hard"]), {"sprt": {"verdict": "H0"}});
}

#[test]
fn a_gauntlet_gives_each_opponent_the_same_starts_and_a_result_of_its_own() {
    let user = User::new();
    let summary = arena(&user, "snake --games 2 --names mine,weak,strong easy", ["easy", "medium"]);
    assert_eq!(each(&summary, "/opponent"), ["B", "C", "B", "C"]);
    assert_eq!(each(&summary, "/a_seat"), [0, 0, 1, 1]);
    assert_includes!(summary["players"][2], {"player": "C", "name": "strong", "spec": "medium"});
    let wins = |standing: &Value| standing["wins"].as_u64().unwrap();
    assert_eq!(wins(&summary["opponents"][0]) + wins(&summary["opponents"][1]), wins(&summary));
    let games = saved(&user, &summary);
    assert!(games.iter().all(|game| game["board"]["cells"] == games[0]["board"]["cells"]));
    assert_eq!(games[3]["players"], json!([{"name": "C: strong"}, {"name": "A: mine"}]));
}

#[test]
fn a_clock_is_sent_to_an_engine_and_shared_out_for_any_other_program() {
    let user = User::new();
    let engine = format!("gomocup:{}", mock_engine("crlf"));
    let summary = arena(&user, "gomoku --size 5 --games 1 --clock 10+2", [&engine, "json:head -n 1 > asked"]);
    assert_includes!(summary, {"clock": {"initial_ms": 600_000, "increment_ms": 2000}});
    assert_has(&heard(&user)[0].1, "INFO timeout_match 600000\nINFO timeout_turn 600000\nINFO time_left 600000\n");
    assert_has(&fs::read_to_string(user.file("asked")).unwrap(), r#""time_ms":32000"#);
}

#[test]
fn a_player_loses_when_its_clock_runs_out() {
    let silent_after_one = r#"json:read line; echo '{"row":1,"col":1}'; cat >/dev/null"#;
    let summary = arena(&User::new(), "tictactoe --games 1 --clock 0.02+0 --margin 0ms", [silent_after_one, "easy"]);
    assert_includes!(summary["games"][0], {"turn": 2, "result": {"winner": 1, "reason": "timeout"}});
}

#[test]
fn each_players_time_is_its_own_in_either_seat() {
    let slow = DETERMINISTIC.replace("do line", "do sleep 0.05; line");
    let summary = arena(&User::new(), "tictactoe --games 2", [DETERMINISTIC, &slow]);
    // The first player wins in four moves to three.
    let player = &summary["players"][1];
    assert!(player["moves"] == 7 && player["mean_move_ms"].as_u64() >= Some(50), "{player}");
    assert_eq!(player["mean_move_ms"], (player["thinking_ms"].as_f64().unwrap() / 7.0) as u64);
}

#[test]
fn the_file_of_all_games_opens_by_number() {
    let user = User::new();
    arena(&user, "gomoku --games 3 --random-stones 2 --save out", ["easy", "easy"]);
    let export = |args: &str| user.run_programs(&format!("export out/{args}"), &[]);
    assert_eq!(export("games.jsonl --number 3").finish(), export("game-3.json").finish());
    assert_has(&export("games.jsonl").warnings(), "This is game 1 of the file's 3");
    assert_has(&export("games.jsonl --number 4").fail(), "none of its 3 games has the number 4");
}

#[test]
fn a_match_cut_off_in_any_way_resumes_to_the_same_result() {
    let play = |user: &User, more: &str| arena(user, &format!("tictactoe --save out {more}"), ["hard", "easy"]);
    let damages: [fn(String) -> String; 4] = [
        |games| games,
        |games| games[..games.len() - 40].into(),
        |games| games.split_inclusive('\n').skip(1).collect(),
        |games| format!("\u{FEFF}{}", games.trim_end().replace('\n', "\r\n")),
    ];
    for (first, then, whole) in
        [("--games 5", "--games 12", "--games 12"), ("--games 3 --sprt 0,200", "--games 99", "--games 99 --sprt 0,200")]
    {
        let user = User::new();
        let expected = results(&user, &play(&user, whole));
        for damage in damages {
            let user = User::new();
            play(&user, first);
            let file = user.file("out/games.jsonl");
            fs::write(&file, damage(fs::read_to_string(&file).unwrap())).unwrap();
            assert_eq!(results(&user, &play(&user, &format!("{then} --resume"))), expected);
            let lines = fs::read_to_string(&file).unwrap();
            assert_eq!(results(&user, &play(&user, "--resume")), expected);
            assert_eq!(fs::read_to_string(&file).unwrap(), lines, "a finished match plays no more");
        }
    }
}

#[test]
fn a_different_match_is_not_resumed() {
    let user = User::new();
    fs::write(user.file("bot.sh"), &DETERMINISTIC["json:".len()..]).unwrap();
    arena(&user, "tictactoe --games 2 --save out", ["json:sh bot.sh", "easy"]);
    let games = fs::read(user.file("out/games.jsonl")).unwrap();
    let resume = |more: &[&str]| user.run_programs("arena tictactoe --margin 20s --save out --resume", more).fail();
    assert_has(&resume(&["json:sh bot.sh", "easy", "--seed=1"]), "different match: --seed was 0 and is now 1");
    assert_has(&resume(&["json:sh bot.sh", "hard"]), "player B was easy and is now hard");
    fs::write(user.file("bot.sh"), "exit").unwrap();
    assert_has(&resume(&["json:sh bot.sh", "easy"]), "A's code was checksum ");
    let settings = user.file("out/arena.settings");
    fs::write(&settings, fs::read_to_string(&settings).unwrap().replace(r#""games": 2"#, r#""games": 0"#)).unwrap();
    assert_has(&resume(&["json:sh bot.sh", "easy"]), "games must be from 1 to 100000");
    assert_eq!(fs::read(user.file("out/games.jsonl")).unwrap(), games);
}

#[test]
fn a_new_match_sets_aside_the_one_in_its_folder() {
    let user = User::new();
    fs::create_dir(user.file("out")).unwrap();
    fs::write(user.file("out/game-1.json"), "from an earlier release").unwrap();
    let run = |more: &str| user.run_programs(&format!("arena tictactoe hard easy --margin 20s {more}"), &[]);
    assert_has(&run("--save out --resume").fail(), "its games have no arena.settings");
    assert_has(&run("--save out --games 2").warnings(), "out held another match, which is now in out/earlier-1");
    assert_eq!(fs::read_to_string(user.file("out/earlier-1/game-1.json")).unwrap(), "from an earlier release");

    assert_has(&run("--save out --games 1 --seed 1").warnings(), "use --save out/earlier-2 --resume");
    let names = fs::read_dir(user.file("out")).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    assert_eq!(names.filter(|name| name.ends_with(".json")).collect::<Vec<_>>(), ["game-1.json"]);
    let shorter = run("--save out/earlier-2 --resume --games 1").warnings();
    assert_has(&shorter, "leaves out 1 of the saved games. --games 2 includes them");
    assert_eq!(each(&run("--save out/earlier-2 --resume --games 2 --json").json(), "/number"), [1, 2]);
}

#[test]
fn two_matches_never_write_in_one_folder_at_once() {
    let user = User::new();
    let waiting = format!("json:{SPAWN_CHILDREN}; wait");
    let first = user.run_programs("arena tictactoe --games 1 --margin 60s --save out easy", &[&waiting]);
    spawned_pids(&user);
    let second = |more: &str| user.run_programs(&format!("arena tictactoe easy easy --games 1 --save out {more}"), &[]);
    assert_has(&second("--resume").fail(), "a match is still being played there");
    assert_has(&second("").warnings(), "so this one goes in out/parallel-1");
    first.signal(Signal::INT);
}

#[test]
fn a_mistaken_option_is_explained() {
    for (args, cause) in [
        ("--sprt 5,0", "the first bound must be less than the second"),
        ("--sprt 0,nan", "such as 0,10 or -5,0"),
        ("--names one", "a name for each of the 2 players"),
        ("--clock 10s", "--move-time limits each move"),
        ("--resume", "--save <FOLDER>"),
    ] {
        assert_has(&User::new().run_programs(&format!("arena gomoku easy easy {args}"), &[]).fail(), cause);
    }
}
