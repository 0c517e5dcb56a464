//! Which names may be registered, and what becomes of a guest who registers.

use boardwire_tests::{Account, FIRST_MOVER, PASSWORD, Response, Server, Table, X_WINS, assert_includes};
use serde_json::json;

use crate::operator::operate;

fn register(server: &Server, name: &str, token: Option<&str>) -> Response {
    server.http("POST", "/api/accounts", token, Some(json!({"name": name, "password": PASSWORD})))
}

#[test]
fn a_look_alike_of_a_name_is_refused_until_its_account_is_deleted() {
    let server = Server::start();
    let cora = Account::new(&server, "Cora");
    let posers =
        ["\u{421}ora", "\u{421}\u{41E}R\u{410}", "H\u{430}rd bot", "An\u{43E}nymous", "C\u{43E}ra/x", "Cora\u{2215}x"];
    for name in posers {
        assert_includes!(register(&server, name, None).json(), {"code": "name_taken"});
    }
    assert_includes!(register(&server, "C\u{43E}ra", None).json(), {"message": "that name looks too much like Cora"});
    assert_eq!(["Кора", "Coral", "Coraノート"].map(|name| register(&server, name, None).status), [201; 3]);
    cora.call(&server, "DELETE /api/accounts/current", json!({"password": PASSWORD}));
    assert_eq!(register(&server, "\u{421}ora", None).status, 201);
}

#[test]
fn of_look_alikes_that_register_together_one_succeeds() {
    let server = &Server::start();
    let mut statuses = std::thread::scope(|scope| {
        let names = ["Cora", "\u{421}ora", "C\u{43E}ra", "Cor\u{430}"];
        names.map(|name| scope.spawn(move || register(server, name, None).status)).map(|it| it.join().unwrap())
    });
    statuses.sort();
    assert_eq!(statuses, [201, 409, 409, 409]);
}

#[test]
fn an_owners_bots_cannot_look_alike() {
    let server = Server::start();
    let ada = Account::new(&server, "Ada");
    let [ace, other] = ["Ace", "Other"].map(|title| ada.bot(&server, "gomoku", title, FIRST_MOVER));
    let new = json!({"game": "gomoku", "title": "\u{410}ce", "language": "javascript", "code": FIRST_MOVER});
    assert_eq!(ada.refusal(&server, "POST /api/bots", new), "409 name_taken");
    let retitle = |bot, title| ada.send(&server, &format!("PATCH /api/bots/{bot}"), json!({"title": title})).0;
    assert_eq!([retitle(&other, "\u{410}ce"), retitle(&other, "a\u{2571}b"), retitle(&ace, "ACE")], [409, 400, 200]);
}

#[test]
fn a_guest_who_registers_keeps_their_games_and_their_seat() {
    let server = Server::start();
    let mut first = Table::invite(&server, json!({"game": "tictactoe"}));
    first.play(&X_WINS);
    let (token, id) = (first.seats[0].token(), first.state["players"][0]["id"].clone());
    let mut table = Table::invite_between(first.seats, json!({"game": "tictactoe", "seat": 0}));
    table.play(&X_WINS[..2]);

    assert_eq!(register(&server, "Hard bot", Some(&token)).status, 409);
    let player = json!({"id": id, "name": "Cora", "guest": false});
    assert_includes!(register(&server, "Cora", Some(&token)).json(), {"player": player, "token": token});
    assert_eq!(table.seats[0].close_code(), 1012);
    table.seats[0] = server.connect();
    assert_includes!(table.seats[0].ask(json!({"type": "hello", "token": token})), {"player": player, "rooms": [table.room]});
    table.seats[0].take(json!({"type": "state", "turn": 2}));
    table.play(&X_WINS[2..]);

    let session =
        server.http("POST", "/api/sessions", None, Some(json!({"name": "cora", "password": PASSWORD}))).json();
    let records = server.http("GET", "/api/records?player=Cora", session["token"].as_str(), None).json();
    assert_includes!(records, {"records": [{"players": [player, {}]}, {"players": [player, {}]}]});
    assert_includes!(server.get("/api/players/Cora"), {"games": [{"wins": 2}]});
}

#[test]
fn any_other_token_makes_a_new_account_and_a_banned_guest_none() {
    let server = Server::start();
    let ada = server.register("Ada");
    for (name, token) in [("Bob", ada.as_str()), ("Cora", "expired")] {
        let session = register(&server, name, Some(token)).json();
        assert!(session["player"]["name"] == name && session["token"] != token, "{session}");
    }
    assert_includes!(server.get("/api/players/Ada"), {"player": {"name": "Ada"}});

    let welcome = server.connect().ask(json!({"type": "hello", "name": "Eve"}));
    operate(&server, &format!("admin ban {}", welcome["player"]["id"].as_str().unwrap()));
    assert_includes!(register(&server, "Eve", welcome["token"].as_str()).json(), {"code": "banned"});
}
