//! `boardwire-server admin`, beside a running server. A command waits for the server, but a busy machine can outlast
//! that, so each test first awaits some sign of its effect.

use boardwire_tests::{Account, FIRST_MOVER, PASSWORD, Response, Server, Table, X_WINS, assert_includes, wait_until};
use serde_json::Value::Null;
use serde_json::json;

use crate::operator::{assert_fails, operate, run, run_in};

fn log_in(server: &Server, name: &str, password: &str) -> Response {
    server.http("POST", "/api/sessions", None, Some(json!({"name": name, "password": password})))
}

#[test]
fn a_banned_account_is_shut_out_and_unranked_until_the_ban_is_lifted() {
    let mut server = Server::start();
    let mut table =
        Table::queue([server.account("Ada"), server.account("Bob")], json!({"game": "tictactoe", "rated": true}));
    table.play(&X_WINS);
    table.both_take(json!({"type": "ended"}));
    let [name, other] = [0, 1].map(|seat| table.state["players"][seat]["name"].as_str().unwrap().to_owned());
    let winner = Account { token: table.seats[0].token() };
    let bot = winner.bot(&server, "tictactoe", "One", FIRST_MOVER);
    winner.call(&server, &format!("PUT /api/bots/{bot}/queue"), Null);

    operate(&server, &format!("admin ban {} --for 7d --reason spam", name.to_uppercase()));
    assert_eq!(table.seats[0].close_code(), 4003);
    wait_until(|| server.get("/api/rooms")["queues"] == json!([]));
    assert_includes!(table.seats[1].ask(json!({"type": "ping"})), {"type": "pong"});
    server.restart();
    let mut again = server.connect();
    assert_eq!(again.refusal(json!({"type": "hello", "token": winner.token})), "banned");
    assert_eq!(again.close_code(), 4003);
    assert_eq!(winner.refusal(&server, "GET /api/bots", Null), "403 banned");
    let refusal = log_in(&server, &name, PASSWORD).json();
    assert!(refusal["code"] == "banned" && refusal["message"].as_str().unwrap().ends_with("Z: spam"), "{refusal}");
    assert_eq!(log_in(&server, &name, "a wrong guess").status, 401);
    let top = || server.get("/api/rankings/tictactoe?limit=1");
    assert_includes!(top(), {"rankings": [{"player": {"name": other}}], "next": null});
    assert!(operate(&server, "admin list").contains(&format!("banned  \"{name}\"")));

    operate(&server, &format!("admin unban {name}"));
    wait_until(|| top()["rankings"][0]["player"]["name"] == name);
    server.resume(&winner.token);
    assert_eq!(operate(&server, "admin list"), "");
}

#[test]
fn a_guest_is_found_by_name_and_muted_by_id_in_mid_game() {
    let server = Server::with_line("--chat-rate 1000/1s");
    let mut table = Table::invite(&server, json!({"game": "tictactoe"}));
    let found = operate(&server, "admin find hos");
    let id = found.split(' ').next().unwrap();
    assert!(table.state["players"][0]["id"] == id && found.lines().count() == 1, "{found}");
    assert!(server.log().lines().any(|line| line.contains(id) && line.contains("address=127.0.0.1")));

    let chat = json!({"type": "chat", "room": table.room, "text": "hi"});
    operate(&server, &format!("admin mute {id}"));
    wait_until(|| table.seats[0].ask(chat.clone())["message"] == "you are muted on this server");
    assert_eq!(table.seats[0].refusal(chat.clone()), "not_allowed");
    table.seats[1].act(chat.clone());
    table.play(&X_WINS);
    operate(&server, &format!("admin mute {id} --for 1s"));
    wait_until(|| table.seats[0].ask(chat.clone())["type"] == "ok");
}

#[test]
fn a_banned_range_is_judged_by_the_address_behind_the_proxy() {
    let server = Server::with_line("--trusted-proxies 127.0.0.1");
    let hello = json!({"type": "hello", "name": "Guest"});
    let [mut inside, mut outside] =
        ["203.0.113.7", "203.0.114.7"].map(|at| server.connect_from(at).hello(hello.clone()));
    let bearer = format!("Bearer {}", server.register("Ada"));
    operate(&server, "admin ban-address 203.0.113.99/24");
    assert_eq!(inside.close_code(), 4003);
    assert_includes!(outside.ask(json!({"type": "ping"})), {"type": "pong"});
    assert_eq!(server.connect_from("203.0.113.8").refusal(hello.clone()), "banned");
    let headers = [("x-forwarded-for", "203.0.113.9"), ("authorization", &bearer)];
    let credentials = json!({"name": "Ada", "password": PASSWORD}).to_string();
    for (method, path, body) in
        [("POST", "/api/accounts", &*credentials), ("POST", "/api/sessions", &credentials), ("GET", "/api/bots", "")]
    {
        let response = server.raw_http(method, path, &headers, body);
        assert_eq!((response.status, &response.json()["code"]), (403, &json!("banned")), "{path}");
    }

    assert_fails(run(&server, "admin unban-address 203.0.113.7", b""), "as part of 203.0.113.0/24");
    operate(&server, "admin unban-address 203.0.113.0/24");
    wait_until(|| server.connect_from("203.0.113.7").ask(hello.clone())["type"] == "welcome");
}

#[test]
fn a_reset_password_ends_every_session() {
    let mut server = Server::start();
    let mut ada = server.account("Ada");
    let password = operate(&server, "admin reset-password ada");
    assert_eq!(ada.close_code(), 4001);
    assert_eq!(server.connect().refusal(json!({"type": "hello", "token": ada.token()})), "bad_token");
    assert_eq!(log_in(&server, "Ada", PASSWORD).status, 401);
    assert!(log_in(&server, "Ada", password.trim_end()).status < 300);

    server.kill();
    let from_input = |input: &[u8]| run(&server, "admin reset-password Ada --password-stdin", input);
    assert_fails(from_input(b"short\n"), "8 to 256 characters");
    assert_fails(from_input(b"caf\xe9 au lait\n"), "not UTF-8");
    assert!(from_input("\u{FEFF} cafe\u{301} au lait\r\nignored\r\n".as_bytes()).status.success());
    server.restart();
    assert!(log_in(&server, "Ada", " café au lait").status < 300);
}

#[test]
fn a_removed_bot_leaves_the_queue_and_its_game() {
    let server = Server::start();
    let ada = Account::new(&server, "Ada");
    let [_, playing] = [("gomoku", "Waiting"), ("tictactoe", "Playing")].map(|(game, title)| {
        let bot = ada.bot(&server, game, title, FIRST_MOVER);
        ada.call(&server, &format!("PUT /api/bots/{bot}/queue"), json!({"rated": false}));
        bot
    });
    let mut person = server.guest("Guest");
    person.ask(json!({"type": "queue", "game": "tictactoe"}));
    person.take(json!({"type": "state", "status": "playing"}));

    assert_fails(run(&server, "admin ban Ada/Playing", b""), "use remove-bot");
    operate(&server, "admin remove-bot ada/waiting");
    operate(&server, &format!("admin remove-bot {playing}"));
    assert_ne!(person.take(json!({"type": "ended"}))["result"]["reason"], "timeout");
    wait_until(|| server.get("/api/rooms")["queues"] == json!([]));
    assert_includes!(ada.call(&server, "GET /api/bots", Null), {"bots": []});
}

#[test]
fn mistakes_are_named_and_create_nothing() {
    let server = Server::one_process("");
    server.register("Ada");
    for (command, complaint) in [
        ("ban Nobody\x1b[2J", r#"no account is called "Nobody\u{1b}[2J""#),
        ("ban b0a2d000-0000-4000-8000-000000000001", "the server's own bots"),
        ("ban Ada --for 7", "with its unit"),
        ("unmute Ada", "is not muted"),
        ("remove-bot Ada", "is not a hosted bot"),
        ("ban-address Ada", "expected an address or a range"),
        ("find zzz", "no player's name contains"),
    ] {
        assert_fails(run(&server, &format!("admin {command}"), b""), complaint);
    }

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.toml"), format!("database = '{}'", server.database().display())).unwrap();
    assert!(run_in(folder.path(), "--config a.toml admin find Ada", b"").status.success());
    for command in ["admin list", "backup copy.db", "migrate --to none"] {
        assert_fails(run_in(folder.path(), command, b""), "boardwire.db: there is no such file");
        assert_fails(run_in(folder.path(), &format!("--database a.toml {command}"), b""), "not a database");
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn guests_records_expire_only_where_that_is_asked_for() {
    let servers = [Server::start(), Server::with_line("--keep-guest-records 1s")];
    let rooms = servers.each_ref().map(|server| {
        [server.account("Ada"), server.guest("Host")].map(|host| {
            let mut table = Table::invite_between([host, server.guest("Guest")], json!({"game": "tictactoe"}));
            table.play(&X_WINS);
            table.both_take(json!({"type": "ended"}));
            format!("/api/records/{}", table.room)
        })
    });
    let statuses =
        |index: usize| rooms[index].each_ref().map(|path| servers[index].http("GET", path, None, None).status);
    wait_until(|| statuses(1) == [200, 404]);
    assert_eq!(statuses(0), [200, 200]);
}
