//! `--games`: which files become games, and what saving, adding and removing one does.

use std::fs;

use boardwire_tests::{GameFolder, HIGH_CARD, NIM, Server, Table, assert_includes, nim_of, wait_until};
use serde_json::{Value, json};

fn file_ids(server: &Server) -> Vec<Value> {
    let games = server.get("/api/games");
    let files = games["games"].as_array().unwrap().iter().filter(|game| game["version"].is_string());
    files.map(|game| game["game"].clone()).collect()
}

#[test]
fn the_list_describes_files_and_built_in_games() {
    let folder = GameFolder::with(&[("nim.js", NIM), ("high-card.js", HIGH_CARD)]);
    let server = Server::with_line(&folder.flags());
    let every_level = ["easy", "medium", "hard"];
    assert_includes!(server.game("nim"), {
        "name": "Nim", "clock": {"per_move_ms": 30_000}, "secrets": false, "levels": every_level,
        "rules": "Take one, two or three matches. Whoever takes the last one wins.",
    });
    assert_includes!(server.game("high-card"), {
        "name": "High card", "clock": {"per_move_ms": 120_000}, "secrets": true, "levels": ["easy"],
        "translations": {"zh": {"name": "比大小"}},
    });
    assert_includes!(server.game("renju"), {"version": null, "levels": every_level});
    assert!(server.game("renju")["rules"].as_str().is_some_and(|rules| !rules.is_empty()));

    let refusal = server.guest("Ada").ask(json!({"type": "queue", "game": "Nim"}));
    assert_includes!(refusal, {"code": "unknown_game"});
    assert!(refusal["message"].as_str().unwrap().ends_with("snake-wide, high-card, nim"), "{refusal}");
}

#[test]
fn a_file_that_is_no_game_is_named_and_costs_no_other() {
    let (syntax, endless) = (NIM.replace("play(state, moves) {", "play(state, moves {"), "\nfor (;;) {}");
    let named = [
        ("syntax.js", &*syntax, "syntax.js:7: "),
        ("endless.js", endless, "endless.js:"),
        ("empty.js", "", "empty.js:"),
        ("Big Nim.js", NIM, "Big Nim.js: the file's name is the game's id"),
        ("gomoku.js", NIM, "gomoku.js: gomoku is the id of a built-in game"),
        ("module.mjs", NIM, r#""module.mjs" is ignored"#),
        ("notepad.js.txt", NIM, r#""notepad.js.txt" is ignored"#),
    ];
    let silent = [".hidden.js", ".#nim.js", "#nim.js#", "nim.js~", ".nim.js.swp", "game.d.ts", "jsconfig.json"];
    let folder =
        GameFolder::with(&[("nim.js", NIM), ("windows.js", &format!("\u{FEFF}{}", NIM.replace('\n', "\r\n")))]);
    named.iter().for_each(|(name, text, _)| folder.save(name, text));
    silent.iter().for_each(|name| folder.save(name, NIM));
    fs::create_dir(folder.file("folder.js")).unwrap();

    let server = Server::one_process(&folder.flags());
    assert_eq!(file_ids(&server), ["nim", "windows"]);
    assert_eq!(server.game("windows")["version"], server.game("nim")["version"]);
    assert_eq!(server.game("gomoku")["name"], "Gomoku");
    let log = server.log();
    for complaint in named.map(|(_, _, complaint)| complaint).into_iter().chain(["folder.js: "]) {
        assert!(log.contains(complaint), "no {complaint} in {log}");
    }
    assert!(!silent.iter().any(|name| log.contains(name)), "{log}");
}

#[test]
fn the_folder_and_watching_can_be_set_by_variable_and_by_file() {
    let (games, home) = (GameFolder::with(&[]), tempfile::tempdir().unwrap());
    let path = games.file("").display().to_string();
    fs::write(home.path().join("boardwire.toml"), format!("games = '{path}'\nwatch = true\n")).unwrap();
    let servers = [
        Server::in_folder(home, &["--config", "boardwire.toml"]),
        Server::launched_by(&["env", &format!("BOARDWIRE_GAMES={path}"), "BOARDWIRE_WATCH=on"], "--rate-limits off"),
    ];
    games.save("nim.js", NIM);
    servers.iter().for_each(|server| server.wait_for_game("nim", Some("Nim")));
}

#[cfg(unix)]
#[test]
fn watching_follows_every_way_of_saving() {
    let (folder, elsewhere) = (GameFolder::with(&[("nim.js", NIM)]), GameFolder::with(&[("real.js", &nim_of(8))]));
    let server = Server::with_line(&format!("{} --watch", folder.flags()));
    let becomes = |matches: u32| server.wait_for_game("nim", Some(&format!("Nim {matches}")));

    folder.save("nim.js", &nim_of(6));
    becomes(6);
    folder.save("nim.js", &nim_of(7)[..200]);
    wait_until(|| server.log().contains("so its last version stays: nim.js:"));
    assert_eq!(server.game("nim")["name"], "Nim 6");
    folder.save("nim.js.tmp", &nim_of(7));
    fs::rename(folder.file("nim.js.tmp"), folder.file("nim.js")).unwrap();
    becomes(7);

    std::os::unix::fs::symlink(elsewhere.file("real.js"), folder.file("link")).unwrap();
    fs::rename(folder.file("link"), folder.file("nim.js")).unwrap();
    becomes(8);
    // The same length and time, as `cp -p` could leave it.
    let modified = elsewhere.file("real.js").metadata().unwrap().modified().unwrap();
    elsewhere.save("real.js", &nim_of(9));
    fs::File::open(elsewhere.file("real.js")).unwrap().set_modified(modified).unwrap();
    becomes(9);
    elsewhere.remove("real.js");
    wait_until(|| server.log().contains("nim.js: the file cannot be read"));
    assert_eq!(server.game("nim")["name"], "Nim 9");

    folder.remove("nim.js");
    server.wait_for_game("nim", None);
}

#[cfg(unix)]
#[test]
fn sighup_reads_the_folder_again_and_games_in_play_keep_their_version() {
    let folder = GameFolder::with(&[("nim.js", NIM)]);
    let mut server = Server::with_line(&folder.flags());
    let mut old = Table::invite(&server, json!({"game": "nim"}));
    old.choose(0, "1");

    folder.save("nim.js", &nim_of(9));
    folder.save("high-card.js", HIGH_CARD);
    server.hang_up();
    server.wait_for_game("nim", Some("Nim 9"));
    server.wait_for_game("high-card", Some("High card"));
    assert_includes!(Table::invite(&server, json!({"game": "nim"})).state, {"view": {"left": 9}});
    assert_includes!(old.choose(1, "1"), {"view": {"left": 3}});

    folder.remove("nim.js");
    server.restart();
    assert_eq!(file_ids(&server), ["high-card"]);
    let seats = old.seats.each_ref().map(|seat| server.resume(&seat.token()));
    let mut old = Table::once_playing(seats, json!({"type": "state", "view": {"left": 3}}));
    old.choose(0, "3");
    assert_includes!(old.both_take(json!({"type": "ended"})), {"result": {"winner": 0, "reason": "rules"}});
}

#[cfg(unix)]
#[test]
fn a_folder_that_cannot_be_read_keeps_its_games() {
    let folder = GameFolder::with(&[("nim.js", NIM)]);
    let server = Server::with_line(&folder.flags());
    fs::remove_dir_all(folder.file("")).unwrap();
    server.hang_up();
    wait_until(|| server.log().contains("cannot read the folder of games"));
    assert_eq!(file_ids(&server), ["nim"]);
}

#[test]
fn a_removed_game_loses_its_tickets_and_keeps_its_past() {
    let folder = GameFolder::with(&[("nim.js", NIM)]);
    let server = Server::with_line(&format!("{} --watch", folder.flags()));
    let mut table = Table::queue([server.account("Ada"), server.account("Bo")], json!({"game": "nim", "rated": true}));
    table.choose(0, "2");
    table.choose(1, "3");
    assert_includes!(table.both_take(json!({"type": "ended"})), {"ratings": [{"before": 1500}, {"before": 1500}]});
    let mut waiting = server.guest("Waiting");
    assert_includes!(waiting.ask(json!({"type": "queue", "game": "nim"})), {"type": "queued"});
    assert_includes!(server.get("/api/rooms?game=nim"), {"queues": [{"game": "nim", "waiting": 1}]});

    folder.remove("nim.js");
    waiting.take(json!({"type": "unqueued", "game": "nim"}));
    server.wait_for_game("nim", None);
    for request in ["queue", "create"] {
        assert_eq!(waiting.refusal(json!({"type": request, "game": "nim"})), "unknown_game");
    }
    assert_includes!(server.get("/api/rooms?game=nim"), {"queues": []});
    assert_includes!(server.resume(&table.seats[0].token()).welcome, {"last_room": table.room});
    for path in ["/api/records", "/api/records?game=nim", "/api/records?player=Ada"] {
        assert_includes!(server.get(path), {"records": [{"room": table.room, "game": "nim"}]});
    }
    assert_includes!(server.get(&format!("/api/records/{}", table.room)), {"view": {"left": 0}});
    assert_includes!(server.get("/api/rankings/nim"), {"rankings": [{}, {}]});
    assert_includes!(server.get("/api/players/Ada"), {"games": [{"game": "nim"}]});
    assert_includes!(server.get("/api/players/Ada/ratings/nim"), {"points": [{}]});
    assert_eq!(server.http("GET", "/api/rankings/never-here", None, None).status, 404);
}
