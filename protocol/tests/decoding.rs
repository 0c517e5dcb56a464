use boardwire_games::{Cell, Reason};
use boardwire_protocol::request::{MakeMove, Queue};
use boardwire_protocol::{ErrorCode, Message, Received, Request};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn a_request_survives_encoding() {
    let request = Request::Move(MakeMove::new("k3x9qm2d7t".into(), 4, Cell::new(7, -1).into()));
    let received = Received::decode(&request.encode(Some(-3)));
    assert_eq!((received.id, received.room.as_deref(), received.request), (Some(-3), Some("k3x9qm2d7t"), Ok(request)));
}

#[test]
fn unknown_fields_and_nulls_are_ignored() {
    let received = Received::decode(r#" {"game":"gomoku","clock":null,"id":null,"room":[{}],"type":"queue"}"#);
    assert_eq!((received.id, received.request), (None, Ok(Request::Queue(Queue::new("gomoku".into())))));
}

#[test]
fn a_bad_request_keeps_its_id_and_names_the_field() {
    for (fields, named) in [
        (r#""type":7"#, "type"),
        (r#""game":"gomoku""#, "type"),
        (r#""type":"queue""#, "game"),
        (r#""type":"queue","game":"gomoku","rated":"yes""#, "rated"),
        (r#""type":"queue","game":"gomoku","clock":{"per_move_ms":99}"#, "per_move_ms"),
        (r#""type":"move","room":"x","turn":-1,"move":"up""#, "turn"),
        (r#""type":"move","room":"x","turn":0,"move":{"row":1.5,"col":0}"#, "move.row"),
        (r#""type":"move","room":"x","turn":0,"move":[7,7]"#, "move"),
    ] {
        let received = Received::decode(&format!(r#"{{"id":5,{fields}}}"#));
        let error = received.request.unwrap_err();
        assert_eq!((received.id, error.code), (Some(5), ErrorCode::BadMessage), "{fields}");
        assert!(error.message.contains(named), "{}", error.message);
    }
}

#[test]
fn what_is_not_an_object_with_a_usable_id_is_a_bad_message() {
    for text in
        ["", "{", r#"["ping"]"#, "null", r#"{"type":"ping","id":"1"}"#, r#"{"type":"ping","id":9007199254740992}"#]
    {
        let received = Received::decode(text);
        assert_eq!((received.id, received.request.unwrap_err().code), (None, ErrorCode::BadMessage), "{text}");
    }
}

#[test]
fn an_answer_never_repeats_long_input() {
    let long = "é".repeat(10_000);
    for text in
        [format!(r#"{{"type":"{long}"}}"#), format!(r#"{{"type":"move","room":"{long}","turn":0,"move":"{long}"}}"#)]
    {
        let received = Received::decode(&text);
        assert!(received.request.unwrap_err().message.len() + received.room.unwrap_or_default().len() < 1_000);
    }
}

#[test]
fn a_client_tolerates_what_a_newer_server_sends() {
    assert_eq!(Message::decode(r#"{"type":"confetti","re":2,"colour":"red"}"#).unwrap(), (Some(2), Message::Unknown));
    let ended =
        r#"{"type":"ended","room":"k3x9qm2d7t","result":{"winner":1,"reason":"meteor"},"clocks":[0,0],"more":1}"#;
    assert!(matches!(Message::decode(ended), Ok((None, Message::Ended(it))) if it.result.reason == Reason::Unknown));
    let error = r#"{"type":"error","code":"teapot","message":"short and stout"}"#;
    assert!(matches!(Message::decode(error), Ok((None, Message::Error(it))) if it.code == ErrorCode::Unknown));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_request_is_understood_or_explained(place in 0..70usize, cut in 0..4usize, junk in "\\PC{0,3}") {
        let mut text = String::from(r#"{"type":"move","id":1,"room":"k3x9qm2d7t","turn":0,"move":{"row":7,"col":7}}"#);
        text.replace_range(place..place + cut, &junk);
        match Received::decode(&text).request {
            Ok(request) => prop_assert_eq!(Received::decode(&request.encode(None)).request, Ok(request)),
            Err(error) => prop_assert!([ErrorCode::BadMessage, ErrorCode::UnknownType].contains(&error.code)),
        }
    }
}
