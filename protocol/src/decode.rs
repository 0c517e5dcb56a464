//! Reads requests. Even a bad one yields its `id` and `room` where it can, so that the error can repeat them.

use std::borrow::Cow;

use boardwire_games::Action;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::error::{Error, ErrorCode};
use crate::request::Request;
use boardwire_games::text::shortened;

const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;
const MAX_QUOTED_CHARS: usize = 64;
const MAX_MESSAGE_CHARS: usize = 240;

/// A client's text as the server understood it.
///
/// ```
/// use boardwire_protocol::{ErrorCode, Received, Request};
///
/// assert_eq!(Received::decode(r#"{"type":"ping"}"#).request, Ok(Request::Ping));
/// let bad = Received::decode(r#"{"type":"dance","id":4}"#);
/// assert_eq!((bad.id, bad.request.unwrap_err().code), (Some(4), ErrorCode::UnknownType));
/// ```
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Received {
    /// The request's `id`, if it had a valid one, for the answer's `re`.
    pub id: Option<i64>,
    /// The room that it named, for an error to repeat.
    pub room: Option<String>,
    /// The request, or the error to answer with.
    pub request: Result<Request, Error>,
}

/// The fields read first, left raw so that one of the wrong type does not hide the others.
#[derive(Deserialize)]
struct CommonFields<'a> {
    #[serde(rename = "type", borrow)]
    kind: Option<&'a RawValue>,
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    #[serde(borrow)]
    room: Option<&'a RawValue>,
}

impl Received {
    /// Reads one text message from a client.
    pub fn decode(text: &str) -> Received {
        let common = match read_common_fields(text) {
            Ok(common) => common,
            Err(error) => return Received { id: None, room: None, request: Err(error) },
        };
        let room = read_string(common.room).map(|room| shortened(&room, MAX_QUOTED_CHARS));
        match common.id.map(read_id).transpose() {
            Ok(id) => Received { id, room, request: read_request(common.kind, text) },
            Err(error) => Received { id: None, room, request: Err(error) },
        }
    }
}

fn read_common_fields(text: &str) -> Result<CommonFields<'_>, Error> {
    // serde would also fill a struct from an array.
    if !text.trim_start().starts_with('{') {
        return Err(bad_message(r#"a message is one JSON object, such as {"type":"ping"}"#));
    }
    serde_json::from_str(text).map_err(|error| bad_message(&format!("not valid JSON: {error}")))
}

fn read_string(raw: Option<&RawValue>) -> Option<Cow<'_, str>> {
    #[derive(Deserialize)]
    struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

    serde_json::from_str(raw?.get()).ok().map(|Text(text)| text)
}

fn read_id(raw: &RawValue) -> Result<i64, Error> {
    let id = raw.get().parse::<i64>().ok().filter(|id| id.unsigned_abs() <= MAX_SAFE_INTEGER);
    id.ok_or_else(|| bad_message("id: expected an integer below 2^53"))
}

fn read_request(kind: Option<&RawValue>, text: &str) -> Result<Request, Error> {
    let kind = read_string(kind).ok_or_else(|| bad_message("type: expected a string naming the request"))?;
    match &*kind {
        "move" => read_fields(text).map(Request::Move).map_err(|error| impossible_action(text).unwrap_or(error)),
        "hello" => read_fields(text).map(Request::Hello),
        "ping" => Ok(Request::Ping),
        "queue" => read_fields(text).map(Request::Queue),
        "unqueue" => Ok(Request::Unqueue),
        "create" => read_fields(text).map(Request::Create),
        "join" => read_fields(text).map(Request::Join),
        "watch" => read_fields(text).map(Request::Watch),
        "leave" => read_fields(text).map(Request::Leave),
        "resign" => read_fields(text).map(Request::Resign),
        "offer" => read_fields(text).map(Request::Offer),
        "decline" => read_fields(text).map(Request::Decline),
        "step" => read_fields(text).map(Request::Step),
        "chat" => read_fields(text).map(Request::Chat),
        other => {
            let message = format!("there is no request of type {:?}", shortened(other, MAX_QUOTED_CHARS));
            Err(Error::new(ErrorCode::UnknownType, message))
        }
    }
}

fn read_fields<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    // Tracking the path costs time, so it is done only once something is known to be wrong.
    serde_json::from_str(text).or_else(|_| {
        serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text))
            .map_err(|error| bad_message(&error.to_string()))
    })
}

/// An action that no game could allow is an illegal move like any other, and not a malformed message.
fn impossible_action(text: &str) -> Option<Error> {
    #[derive(Deserialize)]
    struct Fields {
        #[serde(rename = "move")]
        chosen: ActionText,
    }
    #[derive(Deserialize)]
    struct ActionText {
        action: String,
    }
    let bad = serde_json::from_str::<Fields>(text).ok()?.chosen.action.parse::<Action>().err()?;
    Some(Error::new(ErrorCode::IllegalMove, bad.to_string()))
}

fn bad_message(message: &str) -> Error {
    Error::new(ErrorCode::BadMessage, shortened(message, MAX_MESSAGE_CHARS))
}
