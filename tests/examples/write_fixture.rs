//! Fills a database through a real server, and keeps it in `fixtures`, whose README says how to run this.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::process::Command;

use boardwire_tests::{
    Account, BackEnd, Database, FIRST_MOVER, GameFolder, HIGH_CARD, PASSWORD, SERVICE_KEY, Server, Table, X_WINS,
    binary, output_of,
};
use serde_json::Value::Null;
use serde_json::json;

fn main() {
    let name = std::env::args().nth(1).expect("give the fixture's name, such as format-4");
    let postgres = std::env::var("BOARDWIRE_TEST_POSTGRES").ok().map(|server| Database::create(&server));
    let database = postgres.as_ref().map_or("test.db".into(), Database::url);
    let games =
        GameFolder::with(&[("high-card.js", HIGH_CARD), ("faulty.js", &HIGH_CARD.replace("...state", "...nothing"))]);
    let mut server =
        Server::one_process(&format!("{} --database {database} --service-key {SERVICE_KEY}", games.flags()));
    let [ada, ming, grace, host, troll, absent, gone] =
        ["Ada", "小明", "Grace", "Host", "Troll", "Absent", "Gone"].map(|name| Account::new(&server, name));
    let mut paths = Vec::from(["/api/records", "/api/rankings/tictactoe", "/api/bots"].map(String::from));
    paths.extend(["Ada", "Ada/ratings/tictactoe", "Grace"].map(|rest| format!("/api/players/{rest}")));

    let rated = json!({"game": "tictactoe", "rated": true, "public": true});
    for pair in [[&ada, &grace], [&grace, &gone], [&troll, &ada]] {
        Table::invite_between(pair.map(|account| server.resume(&account.token)), rated.clone()).play(&X_WINS);
    }
    gone.call(&server, "DELETE /api/accounts/current", json!({"password": PASSWORD}));
    paths.extend(play_as_guests(&server));
    let (game_file_paths, _live_game_file) = play_game_files(&server);
    paths.extend(game_file_paths);
    let (club_record, _live_swap2) = play_as_a_club(&server);
    paths.push(club_record);
    paths.extend(play_on_a_ladder(&server));

    let first = ada.bot(&server, "tictactoe", "First", "function move() { throw new Error('not yet') }");
    ada.call(
        &server,
        &format!("POST /api/bots/{first}/versions"),
        json!({"language": "javascript", "code": FIRST_MOVER}),
    );
    let second = ming.bot(&server, "tictactoe", "Second", FIRST_MOVER);
    let broken = grace.bot(&server, "tictactoe", "Broken", "function move() { throw new Error('oops') }");
    let cup = |rules, entrants: &[(&Account, Option<&String>)]| {
        let cup = ada.tournament(&server, rules);
        for (account, bot) in entrants {
            account.call(&server, &format!("POST {cup}/entrants"), json!({"bot": bot}));
        }
        cup
    };
    let rules =
        json!({"game": "tictactoe", "format": "round_robin", "rated": true, "share_source": true, "cpu_ms": 900});
    let finished = cup(rules, &[(&ada, Some(&first)), (&ming, Some(&second)), (&grace, Some(&broken))]);
    ada.call(&server, &format!("POST {finished}/start"), Null);
    ada.until(&server, &finished, |cup| cup["status"] == "finished");
    grace.call(&server, &format!("DELETE /api/bots/{broken}"), Null);
    ada.call(&server, &format!("PUT /api/bots/{first}/queue"), json!({"rated": true}));
    let open = cup(json!({"game": "renju", "format": "swiss", "public": false}), &[(&ming, None), (&troll, None)]);
    let removed = ada.call(&server, "GET /api/players/Troll", Null)["player"]["id"].take();
    ada.call(&server, &format!("DELETE {open}/entrants/{}", removed.as_str().unwrap()), Null);
    paths.extend(["logs", "versions/1", "versions/2"].map(|rest| format!("/api/bots/{first}/{rest}")));
    let logs = ada.call(&server, &format!("GET /api/bots/{first}/logs"), Null);
    paths.push(format!("/api/bots/{first}/logs/{}", logs["games"][0]["room"].as_str().unwrap()));
    paths.extend([format!("{finished}/entrants/{second}/code"), finished, open]);
    let records = server.get("/api/records");
    paths.extend(
        records["records"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| format!("/api/records/{}", it["room"].as_str().unwrap())),
    );

    let clock = json!({"per_move_ms": 120_000});
    let create = json!({"game": "gomoku", "rated": true, "clock": clock});
    let mut live = Table::invite_between([&ada, &ming].map(|account| server.resume(&account.token)), create);
    live.play(&[(7, 7), (8, 8)]);
    live.act(1, |table| json!({"type": "chat", "room": table.room, "text": "to be continued"}));
    let [mut waiting, mut entrant] = [&host, &grace].map(|account| server.resume(&account.token));
    waiting.ask(json!({"type": "create", "game": "snake-wide", "public": true}));
    let rules = json!({"game": "tictactoe", "format": "round_robin", "clock": clock, "cpu_ms": 900});
    let running = cup(rules, &[(&ada, Some(&first)), (&grace, None)]);
    ada.call(&server, &format!("POST {running}/start"), Null);
    entrant.take(json!({"type": "moved", "turn": 0}));
    let delayed = cup(json!({"game": "gomoku", "format": "round_robin"}), &[(&ming, None), (&absent, None)]);
    ada.call(&server, &format!("POST {delayed}/start"), Null);
    ada.until(&server, &delayed, |cup| !cup["games"][0]["delay"].is_null());
    paths.push("/api/tournaments".into());
    for order in ["ban Troll --reason spam", "mute 小明", "ban-address 203.0.113.0/24"] {
        operate(&server, &format!("admin {order} --database {database}"));
    }

    let answer = |path| format!("{path:?}: {}", ada.call(&server, &format!("GET {path}"), Null));
    let answers = Vec::from_iter(paths.iter().map(answer)).join(",\n");
    server.kill();
    if postgres.is_some() {
        keep(&format!("{name}.sql"), dump(&database).as_bytes());
    } else {
        operate(&server, "backup copy.db --database test.db");
        keep(&format!("{name}.db"), &std::fs::read(server.folder().join("copy.db")).unwrap());
    }
    keep(&format!("{name}.json"), format!("{{\n{answers}\n}}\n").as_bytes());
}

fn operate(server: &Server, arguments: &str) {
    output_of(Command::new(binary("boardwire-server")).args(arguments.split(' ')).current_dir(server.folder()));
}

/// Returns the paths of the records, which are private.
fn play_as_guests(server: &Server) -> [String; 2] {
    let mut snake = Table::invite(server, json!({"game": "snake", "seed": 0}));
    snake.act(0, |table| json!({"type": "chat", "room": table.room, "text": "it's a \\ \"test\" 🐍"}));
    ["right", "left"].into_iter().enumerate().for_each(|(seat, way)| snake.act(seat, |table| table.a_move(0, way)));
    snake.act(1, |table| table.request("resign"));
    let mut renju = Table::invite(server, json!({"game": "renju"}));
    renju.play(&[(7, 7), (7, 8), (8, 8)]);
    renju.act(0, |table| table.offer("offer", "draw"));
    renju.act(1, |table| table.offer("offer", "draw"));
    [snake, renju].map(|table| format!("/api/records/{}", table.room))
}

/// Returns paths that show what was played, and a game that is still on.
fn play_game_files(server: &Server) -> ([String; 4], Table) {
    let accounts = ["Dealer", "Caller"].map(|name| Account::new(server, name));
    let invite = |game| {
        let create = json!({"game": game, "rated": true, "public": true});
        Table::invite_between(accounts.each_ref().map(|account| server.resume(&account.token)), create)
    };
    let mut finished = invite("high-card");
    for (turn, action) in ["a/b c", "\"}]", "\\", "好"].into_iter().enumerate() {
        finished.choose(turn % 2, action);
    }
    finished.both_take(json!({"type": "ended"}));
    let mut aborted = invite("faulty");
    let first_move = aborted.a_move(0, json!({"action": "好"}));
    aborted.seats[0].send(first_move);
    aborted.both_take(json!({"type": "ended", "forfeit_code": "game_fault"}));
    let mut live = invite("high-card");
    live.choose(0, "a/b c");
    let views = |seat| format!("/api/records/{}/views?seat={seat}", finished.room);
    ([views(0), views(1), "/api/rankings/high-card".into(), "/api/players/Dealer".into()], live)
}

/// Users of the service API, who play under opening rules and fall out. Returns a record's path, and a game that is still on.
fn play_as_a_club(server: &Server) -> (String, Table) {
    let site = BackEnd::default();
    let users = ["Opener", "Chooser", "Invited"].map(|name| site.sign_in(server, name));
    let [opener, chooser, invited] = &users;
    let declined = site.arrange(server, [opener, invited], json!({"reference": "declined"}));
    invited.connect(server).act(json!({"type": "leave", "room": declined}));
    site.arrange(server, [chooser, invited], json!({"reference": "final"}));

    let invite = |game, rule| {
        let hello = |token| server.connect().hello(json!({"token": token, "supports": [rule]}));
        let create =
            json!({"game": game, "opening_rule": rule, "seat": 0, "key": rule, "clock": {"per_move_ms": 120_000}});
        Table::invite_between([hello(&opener.token), hello(&chooser.token)], create)
    };
    let mut renju = invite("renju", "taraguchi10");
    for (number, stone) in [(7, 7), (6, 7), (8, 9), (4, 5), (5, 5), (0, 0)].into_iter().enumerate() {
        renju.act(number % 2, |table| table.step(number, "place", &[stone]));
    }
    (6..8).for_each(|turn| renju.act(turn % 2, |table| table.a_move(turn, json!({"action": "pass"}))));
    renju.both_take(json!({"type": "ended"}));

    let mut live = invite("gomoku", "swap2");
    live.act(0, |table| table.step(0, "place", &[(7, 7), (6, 7), (3, 3)]));
    live.act(1, |table| table.step(1, "take_black", &[]));
    live.seats.reverse();
    live.turn = 3;
    live.play(&[(0, 0), (1, 1)]);
    (0..2).for_each(|seat| live.act(seat, |table| table.offer("offer", "takeback")));
    live.act(1, |table| json!({"type": "chat", "room": table.room, "text": "you play badly", "key": "once"}));
    let victim = Account { token: chooser.token.clone() };
    victim.call(server, "POST /api/reports", json!({"player": opener.id, "room": live.room, "reason": "rude"}));
    victim.call(server, &format!("PUT /api/blocks/{}", opener.id), Null);
    (format!("/api/records/{}", renju.room), live)
}

/// Returns paths that show the results. The bot is withdrawn, so that they stay as they are.
fn play_on_a_ladder(server: &Server) -> [String; 2] {
    let (climber, ladder) = (Account::new(server, "Climber"), "/api/ladders/tictactoe");
    let bot = climber.ladder_bot(server, "tictactoe", "Slips", "function move() { throw new Error('slipped') }");
    climber.until(server, ladder, |ladder| ladder["status"] == "settled");
    let lost = server.get(&format!("{ladder}/bots/{bot}/games"))["games"][0]["id"].take();
    climber.call(server, &format!("DELETE /api/bots/{bot}/ladder"), Null);
    [
        format!("{ladder}/games/{lost}"),
        format!("{ladder}/bots/{}/games", server.get(ladder)["entries"][0]["bot"].as_str().unwrap()),
    ]
}

fn dump(url: &str) -> String {
    let dump = output_of(Command::new("pg_dump").args(["--no-owner", "--no-privileges", url]));
    // Older releases of psql do not know these two commands.
    let is_portable = |line: &&str| !line.starts_with("\\restrict") && !line.starts_with("\\unrestrict");
    Vec::from_iter(dump.lines().filter(is_portable)).join("\n").trim_end().to_owned() + "\n"
}

fn keep(name: &str, bytes: &[u8]) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name);
    File::create_new(path).expect("a fixture is never changed").write_all(bytes).unwrap();
}
