use boardwire_tests::{Server, Table, X_WINS, assert_includes, cell};
use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

#[test]
fn the_log_says_how_to_let_other_machines_in() {
    assert!(Server::start().log().contains("--listen 0.0.0.0:"));
}

#[test]
fn hello_comes_first_and_once() {
    let server = Server::start();
    let mut client = server.connect();
    assert_includes!(client.ask(json!({"type": "ping"})), {"type": "pong"});
    assert_eq!(client.refusal(json!({"type": "watch", "room": "?"})), "hello_required");
    assert_eq!(client.refusal(json!({"type": "hello"})), "bad_message");
    assert_eq!(client.refusal(json!({"type": "hello", "name": "Ada", "protocol": 2})), "unsupported_protocol");
    assert_eq!(client.refusal(json!({"type": "hello", "name": "Ada", "token": "stale"})), "bad_token");
    let mut client = client.hello(json!({"name": " Zoe\u{308} ", "bot": true, "token": null}));
    assert_includes!(client.welcome, {"protocol": 1, "player": {"name": "Zoë", "guest": true, "bot": true}, "rooms": []});
    assert_eq!(client.refusal(json!({"type": "hello", "name": "Grace"})), "bad_message");

    let again = server.connect().hello(json!({"token": client.token(), "name": "Someone else"}));
    assert_includes!(again.welcome, {"token": client.token(), "player": client.welcome["player"]});
}

#[test]
fn errors_name_the_room_and_only_ok_needs_an_id() {
    let server = Server::start();
    let mut table = Table::invite(&server, json!({"game": "tictactoe"}));
    for request in [table.a_move(0, "up"), table.a_move(0, cell(1 << 40, 0)), table.a_move(0, cell(0, 0))] {
        table.seats[0].send(request);
    }
    table.seats[0].send(json!({"type": "resign", "room": "Nowhere"}));
    assert_includes!(json!(table.seats[0].drain()), [
        {"code": "bad_message", "room": table.room},
        {"code": "off_board", "room": table.room},
        {"type": "moved"},
        {"code": "no_such_room", "room": "Nowhere"},
    ]);
}

#[test]
fn requests_take_effect_in_the_order_sent() {
    let server = Server::start();
    let mut table = Table::invite(&server, json!({"game": "tictactoe"}));
    table.play(&X_WINS[..4]);
    let winning = table.a_move(4, cell(0, 2));
    table.seats[0].send(winning);
    table.seats[0].send(json!({"type": "queue", "game": "gomoku"}));
    assert_includes!(json!(table.seats[0].drain()), [{"type": "moved"}, {"type": "ended"}, {"type": "queued"}]);
}

#[test]
fn a_player_is_absent_only_when_the_last_tab_closes() {
    let server = Server::start();
    let Table { seats: [first_tab, mut opponent], room, .. } = Table::invite(&server, json!({"game": "gomoku"}));
    let mut second_tab = server.resume(&first_tab.token());
    assert_includes!(second_tab.welcome, {"rooms": [room]});
    second_tab.take(json!({"type": "state", "seat": 0}));
    drop(first_tab);
    second_tab.act(json!({"type": "move", "room": room, "turn": 0, "move": cell(7, 7)}));
    assert_includes!(opponent.take(json!({})), {"type": "moved"});
    assert!(opponent.drain().is_empty());

    let token = second_tab.token();
    drop(second_tab);
    assert_includes!(opponent.take(json!({"type": "presence"})), {"seat": 0, "connected": false, "forfeit_in_ms": 60_000});
    opponent.act(json!({"type": "resign", "room": room}));
    let mut back = server.resume(&token);
    assert_includes!(back.welcome, {"rooms": [], "last_room": room});
    assert_includes!(back.ask(json!({"type": "watch", "room": room})), {"seat": 0, "result": {"reason": "aborted"}});
}

#[test]
fn a_message_that_is_too_big_closes_with_1009() {
    let server = Server::start();
    let mut client = server.guest("Ada");
    client.send_frame(Message::text("x".repeat(200_000))).unwrap();
    assert_eq!(client.close_code(), 1009);
}

#[test]
fn a_flood_of_requests_is_answered_in_full() {
    let server = Server::start();
    let mut client = server.guest("Ada");
    (0..3_000).for_each(|_| client.send(json!({"type": "ping"})));
    assert_eq!(client.drain().len(), 3_000);
}

#[test]
fn a_connection_that_arrives_as_its_game_ends_learns_how() {
    let server = Server::start();
    for _ in 0..20 {
        let mut table = Table::invite(&server, json!({"game": "gomoku"}));
        let (mut tab, resign) = (server.connect(), table.request("resign"));
        tab.send(json!({"type": "hello", "token": table.seats[0].token()}));
        table.seats[1].send(resign);
        let welcome = tab.take(json!({"type": "welcome"}));
        if welcome["last_room"] != table.room {
            assert_includes!(welcome, {"rooms": [table.room]});
            // In a cluster the game may end between the `welcome` and the `state`.
            let state = tab.take(json!({"type": "state"}));
            let ending = if state["status"] == "playing" { tab.take(json!({"type": "ended"})) } else { state };
            assert_includes!(ending, {"room": table.room, "result": {"reason": "aborted"}});
        }
    }
}

#[test]
fn a_client_that_stops_reading_is_closed_with_4008_and_can_resume() {
    let server = Server::start();
    let mut table = Table::invite(&server, json!({"game": "gomoku"}));
    let remark = json!({"type": "chat", "room": table.room, "text": "𝄞".repeat(200)});
    (0..20).for_each(|_| table.seats[1].act(remark.clone()));
    // Each answer holds all that chat, so together they overflow the kernel's buffers and then the server's.
    let watch = table.request("watch");
    (0..1_000).for_each(|_| table.seats[0].send(watch.clone()));
    table.seats[1].take(json!({"type": "presence", "seat": 0, "connected": false}));
    assert_eq!(table.seats[0].close_code(), 4008);

    table.seats[0] = server.resume(&table.seats[0].token());
    table.play(&[(7, 7), (8, 8)]);
}

#[test]
fn a_websocket_ping_is_answered() {
    let server = Server::start();
    let (mut socket, _) = tokio_tungstenite::tungstenite::connect(format!("ws://{}/ws", server.address())).unwrap();
    socket.send(Message::Ping("there?".into())).unwrap();
    assert_eq!(socket.read().unwrap(), Message::Pong("there?".into()));
}
