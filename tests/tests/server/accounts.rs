use std::io::{Read, Write};

use boardwire_tests::{Account, FIRST_MOVER, PASSWORD, Response, Server, Table, X_WINS, assert_includes};
use serde_json::json;

use crate::limits::{having_sent, until_closed};
use crate::operator::operate;

fn refusal(response: Response) -> (u16, String) {
    (response.status, response.json()["code"].as_str().unwrap().to_owned())
}

fn log_in(server: &Server, name: &str, password: &str) -> Response {
    server.http("POST", "/api/sessions", None, Some(json!({"name": name, "password": password})))
}

fn new_token(server: &Server, name: &str) -> String {
    log_in(server, name, PASSWORD).json()["token"].as_str().unwrap().to_owned()
}

#[test]
fn registering_checks_the_name_and_the_password() {
    let server = Server::start();
    server.register("Straße");
    let register = |name: &str, password: &str| {
        server.http("POST", "/api/accounts", None, Some(json!({"name": name, "password": password, "bot": true})))
    };
    assert_eq!(refusal(register(" STRASSE", PASSWORD)), (409, "name_taken".into()));
    assert_eq!(refusal(register("hard BOT", PASSWORD)), (409, "name_taken".into()));
    assert_eq!(refusal(register("a\u{202E}b", PASSWORD)), (400, "bad_name".into()));
    assert_eq!(refusal(register("Ada", "1234567")), (400, "bad_password".into()));
    assert_eq!(refusal(register("Ada", &"密".repeat(257))), (400, "bad_password".into()));
    assert_includes!(register("Ada", &"é".repeat(256)).json(), {"player": {"name": "Ada", "guest": false, "bot": true}});
    assert_includes!(log_in(&server, "ADA ", &"e\u{301}".repeat(256)).json(), {"player": {"name": "Ada"}});
    assert_eq!(refusal(log_in(&server, "Ada", PASSWORD)), (401, "wrong_password".into()));
    assert_eq!(refusal(log_in(&server, "Hard bot", "")), (401, "wrong_password".into()));
}

#[test]
fn secrets_are_stored_hashed() {
    let mut server = Server::one_process("--rate-limits off");
    let (token, guest_token) = (server.register("Ada"), server.guest("Grace").token());
    server.kill();
    let files = std::fs::read_dir(server.folder()).unwrap();
    let stored: Vec<u8> = files.flat_map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
    let stored = String::from_utf8_lossy(&stored);
    assert!(stored.contains("$argon2id$"));
    assert!([PASSWORD, &token, &guest_token].iter().all(|secret| !stored.contains(secret)));
}

#[test]
fn logging_out_closes_that_tokens_sockets_only() {
    let server = Server::start();
    let [mut here, mut elsewhere] =
        [server.register("Ada"), new_token(&server, "Ada")].map(|token| server.resume(&token));
    assert_eq!(server.http("DELETE", "/api/sessions/current", Some(&here.token()), None).status, 204);
    assert_eq!(here.close_code(), 4001);
    assert_eq!(
        refusal(server.http("GET", "/api/accounts/current", Some(&here.token()), None)),
        (401, "bad_token".into())
    );
    assert_includes!(elsewhere.ask(json!({"type": "ping"})), {"type": "pong"});

    assert_eq!(server.http("DELETE", "/api/sessions", Some(&new_token(&server, "Ada")), None).status, 204);
    assert_eq!(elsewhere.close_code(), 4001);
}

#[test]
fn a_new_password_needs_the_old_one_and_revokes_the_other_tokens() {
    let server = Server::start();
    let (token, mut elsewhere) = (server.register("Ada"), server.resume(&new_token(&server, "Ada")));
    let change = |token: &str, password: &str| {
        let body = json!({"password": password, "new_password": "something else"});
        server.http("PUT", "/api/accounts/current/password", Some(token), Some(body))
    };
    assert_eq!(refusal(change(&server.guest("Ada").token(), PASSWORD)), (403, "account_required".into()));
    assert_eq!(refusal(change(&token, "a wild guess")), (401, "wrong_password".into()));
    assert_eq!(change(&token, PASSWORD).status, 204);
    assert_eq!(elsewhere.close_code(), 4001);
    assert_eq!(server.connect().refusal(json!({"type": "hello", "token": elsewhere.token()})), "bad_token");
    server.resume(&token);
    assert_eq!([PASSWORD, "something else"].map(|password| log_in(&server, "Ada", password).status), [401, 200]);
}

#[test]
fn a_deleted_account_leaves_anonymous_records_and_a_free_name() {
    let server = Server::start();
    let mut table =
        Table::queue([server.account("Ada"), server.account("Grace")], json!({"game": "tictactoe", "rated": true}));
    let (token, id) = (table.seats[0].token(), table.state["players"][0]["id"].to_string());
    let delete = || server.http("DELETE", "/api/accounts/current", Some(&token), Some(json!({"password": PASSWORD})));
    assert_eq!(refusal(delete()), (409, "already_playing".into()));
    table.act(0, |table| json!({"type": "chat", "room": table.room, "text": "I am Ada"}));
    table.play(&X_WINS);
    assert_eq!(delete().status, 204);
    assert_eq!(table.seats[0].close_code(), 4001);

    let record = server.get(&format!("/api/records/{}", table.room));
    assert_includes!(record, {"players": [{"name": "Anonymous"}, {"name": "Grace"}], "turn": 5, "chat": []});
    assert!(!record.to_string().contains(&id));
    assert_includes!(server.guest("Watcher").ask(table.request("watch")), {"players": record["players"], "chat": []});
    assert_includes!(server.get("/api/rankings/tictactoe"), {"rankings": [{"player": {"name": "Grace"}}]});
    server.register("Ada");
    assert_includes!(server.get("/api/records?player=Ada"), {"records": []});
    assert_includes!(server.get("/api/records?player=Grace"), {"records": [{"room": table.room}]});
}

#[test]
fn a_write_begun_before_a_logout_or_a_ban_is_not_made_after_it() {
    let server = Server::start();
    let bot = json!({"game": "gomoku", "title": "Late", "language": "javascript", "code": FIRST_MOVER});
    let writes = [
        ("POST /api/bots", bot),
        ("POST /api/tournaments", json!({"title": "Late", "game": "gomoku", "format": "swiss"})),
        ("PUT /api/accounts/current/password", json!({"password": PASSWORD, "new_password": "something else"})),
        ("DELETE /api/accounts/current", json!({"password": PASSWORD})),
    ];
    for (name, code) in [("Leaver", "bad_token"), ("Pest", "banned")] {
        let token = server.register(name);
        let begun = writes.each_ref().map(|(request, body)| {
            let (body, mut go_on) = (body.to_string(), [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]);
            let headers = format!("Authorization: Bearer {token}\r\nExpect: 100-continue\r\nConnection: close");
            let head = format!("{request} HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n", body.len());
            let mut stream = having_sent(&server, &head);
            stream.read_exact(&mut go_on).unwrap();
            (stream, body)
        });
        if code == "banned" {
            operate(&server, "admin ban Pest");
        } else {
            server.http("DELETE", "/api/sessions/current", Some(&token), None);
        }
        for (mut stream, body) in begun {
            stream.write_all(body.as_bytes()).unwrap();
            let answer = until_closed(stream);
            assert!(answer.contains(&format!(r#""code":"{code}""#)), "{answer}");
        }
    }
    let leaver = Account { token: new_token(&server, "Leaver") };
    assert_includes!(leaver.call(&server, "GET /api/bots", json!(null)), {"bots": []});
}
