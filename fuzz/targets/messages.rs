//! Text from a socket, in either direction, and a bot program's answer.

#![no_main]

use boardwire_protocol::{BotLine, Message, Name, Received, Request, RoomId, printable};

/// An error quotes only the start of what it refuses.
const LONGEST_ERROR_CHARS: usize = 1_024;

libfuzzer_sys::fuzz_target!(|text: &str| {
    as_a_request(text);
    if let Ok((re, message)) = Message::decode(text) {
        assert_eq!(Message::decode(&message.encode(re)).unwrap(), (re, message));
    }
    if let Some(cell) = BotLine::decode_answer(text).ok().and_then(|chosen| chosen.cell()) {
        let plain = format!(r#"{{"row":{},"col":{}}}"#, cell.row, cell.col);
        assert_eq!(BotLine::decode_answer(&plain).unwrap(), cell.into());
    }
});

fn as_a_request(text: &str) {
    let Received { id, room, request, .. } = Received::decode(text);
    assert!(id.is_none_or(|id| id.unsigned_abs() < 1 << 53));
    if let Some(room) = room.and_then(|room| room.parse::<RoomId>().ok()) {
        assert_eq!(room.as_str().parse(), Ok(room));
    }
    match request {
        Ok(request) => {
            let again = Received::decode(&request.encode(id));
            assert_eq!((again.id, again.request.as_ref()), (id, Ok(&request)));
            if let Request::Hello(hello) = request {
                hello.name.and_then(|name| name.parse().ok()).inspect(check_name);
            }
        }
        Err(error) => {
            assert!((1..=LONGEST_ERROR_CHARS).contains(&error.message.chars().count()));
            let answer = Message::Error(error);
            assert_eq!(Message::decode(&answer.encode(id)).unwrap(), (id, answer));
        }
    }
}

fn check_name(name: &Name) {
    assert_eq!(printable(name.as_str()), name.as_str());
    assert_eq!(name.as_str().parse().as_ref(), Ok(name));
}
