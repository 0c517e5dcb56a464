//! The `key` that makes `create` safe to repeat.

use boardwire_tests::{Client, Server, assert_includes, wait_until};
use serde_json::{Value, json};

fn create(key: &str) -> Value {
    json!({"type": "create", "game": "tictactoe", "seat": 0, "opponent": {"level": "easy"}, "key": key})
}

/// Asks again while the answer is `unavailable`, as a client should.
fn room_of(client: &mut Client, request: &Value) -> String {
    let mut answer = Value::Null;
    wait_until(|| {
        answer = client.ask(request.clone());
        answer["code"] != "unavailable"
    });
    assert_includes!(answer, {"type": "state", "seat": 0});
    answer["room"].as_str().unwrap().to_owned()
}

#[test]
fn a_repeated_create_gives_the_same_room_on_any_connection_and_after_a_kill() {
    let mut server = Server::start();
    // A bot may have many rooms, so only the key can keep it to one.
    let tokens = [false, true].map(|bot| server.connect().hello(json!({"name": "Ada", "bot": bot})).token());
    let rooms = tokens.each_ref().map(|token| {
        let tabs = [(); 4].map(|()| server.resume(token));
        let rooms = std::thread::scope(|scope| {
            tabs.map(|mut tab| scope.spawn(move || room_of(&mut tab, &create("k")))).map(|tab| tab.join().unwrap())
        });
        assert!(rooms.iter().all(|room| *room == rooms[0]), "{rooms:?}");
        rooms[0].clone()
    });
    assert_ne!(rooms[0], rooms[1]);

    server.restart();
    for (token, room) in tokens.iter().zip(rooms) {
        let mut client = server.resume(token);
        assert_eq!(client.welcome["rooms"], json!([room]));
        assert_eq!(room_of(&mut client, &create("k")), room);
        client.act(json!({"type": "resign", "room": room}));
        assert_includes!(client.ask(create("k")), {"room": room, "status": "finished"});
        assert_ne!(room_of(&mut client, &create("another")), room);
    }
}

#[test]
fn a_refused_create_does_not_use_up_its_key() {
    let server = Server::start();
    let mut ada = server.guest("Ada");
    for key in ["", "a\0b", &"k".repeat(65)] {
        assert_eq!(ada.refusal(create(key)), "bad_message");
    }
    let room = room_of(&mut ada, &create("first"));
    assert_eq!(ada.refusal(create("second")), "already_playing");
    ada.act(json!({"type": "resign", "room": room}));
    assert_ne!(room_of(&mut ada, &create("second")), room);
}
