use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::PATIENCE;

trait Stream: Read + Write + Send + Sync {}

impl<T: Read + Write + Send + Sync> Stream for T {}

/// A blocking connection that keeps every message until a test takes it.
pub struct Client {
    socket: WebSocket<Box<dyn Stream>>,
    inbox: Vec<Value>,
    last_id: i64,
    /// The answer to `hello`.
    pub welcome: Value,
}

/// Whether `actual` has every field of `wanted`, at any depth, and perhaps others.
pub fn includes(actual: &Value, wanted: &Value) -> bool {
    match (actual, wanted) {
        (Value::Object(_), Value::Object(fields)) => fields.iter().all(|(key, field)| includes(&actual[key], field)),
        (Value::Array(items), Value::Array(wanted)) => {
            items.len() == wanted.len() && items.iter().zip(wanted).all(|(item, wanted)| includes(item, wanted))
        }
        _ => actual == wanted,
    }
}

/// Asserts that a JSON value has these fields.
#[macro_export]
macro_rules! assert_includes {
    ($actual:expr, $($wanted:tt)+) => {{
        let (actual, wanted) = (&$actual, serde_json::json!($($wanted)+));
        assert!($crate::includes(actual, &wanted), "expected {wanted}\n      in {actual}");
    }};
}

impl Client {
    pub fn connect(address: &str) -> Client {
        Client::connect_for(address, None)
    }

    /// As a proxy would, if there is someone to forward for.
    pub fn connect_for(address: &str, forwarded_for: Option<&str>) -> Client {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        Client::over(stream, address, forwarded_for)
    }

    pub fn over(stream: impl Read + Write + Send + Sync + 'static, host: &str, forwarded_for: Option<&str>) -> Client {
        let mut request = format!("ws://{host}/ws").into_client_request().unwrap();
        if let Some(client) = forwarded_for {
            request.headers_mut().insert("x-forwarded-for", client.parse().unwrap());
        }
        let (socket, _) = tungstenite::client(request, Box::new(stream) as Box<dyn Stream>).unwrap();
        Client { socket, inbox: Vec::new(), last_id: 0, welcome: Value::Null }
    }

    #[track_caller]
    pub fn hello(mut self, mut fields: Value) -> Client {
        fields["type"] = "hello".into();
        self.welcome = self.ask(fields);
        assert_includes!(self.welcome, {"type": "welcome"});
        self
    }

    pub fn token(&self) -> String {
        self.welcome["token"].as_str().unwrap().to_owned()
    }

    pub fn send(&mut self, request: Value) {
        self.try_send(request).expect("the connection is open");
    }

    pub fn try_send(&mut self, request: Value) -> Option<()> {
        self.send_frame(Message::text(request.to_string())).ok()
    }

    pub fn send_frame(&mut self, frame: Message) -> tungstenite::Result<()> {
        self.socket.send(frame)
    }

    /// The next frame of any kind, past the inbox.
    pub fn read_frame(&mut self) -> Message {
        self.socket.read().unwrap()
    }

    /// Sends the request with an id, and returns its answer.
    #[track_caller]
    pub fn ask(&mut self, mut request: Value) -> Value {
        self.last_id += 1;
        request["id"] = self.last_id.into();
        self.send(request);
        self.take(json!({"re": self.last_id}))
    }

    /// Asks, and expects `ok`.
    #[track_caller]
    pub fn act(&mut self, request: Value) {
        assert_includes!(self.ask(request), {"type": "ok"});
    }

    /// Asks, expects an error, and returns its code.
    #[track_caller]
    pub fn refusal(&mut self, request: Value) -> String {
        let answer = self.ask(request);
        assert_includes!(answer, {"type": "error"});
        answer["code"].as_str().unwrap().to_owned()
    }

    /// Removes the oldest message that has these fields, waiting for it if need be.
    #[track_caller]
    pub fn take(&mut self, wanted: Value) -> Value {
        let found = self.try_take(wanted.clone());
        found.unwrap_or_else(|| panic!("no {wanted} among {}", Value::from(self.inbox.clone())))
    }

    /// `None` if the connection ends or `PATIENCE` runs out first.
    pub fn try_take(&mut self, wanted: Value) -> Option<Value> {
        let (began, mut searched) = (std::time::Instant::now(), 0);
        // The server's pings would keep a read from ever timing out.
        while began.elapsed() < PATIENCE {
            if let Some(offset) = self.inbox[searched..].iter().position(|message| includes(message, &wanted)) {
                return Some(self.inbox.remove(searched + offset));
            }
            searched = self.inbox.len();
            let message = self.read().ok()?;
            self.inbox.extend(message);
        }
        None
    }

    /// Removes everything that the server had sent by the time that it answered a ping. In a cluster, what another
    /// connection has just caused may come later.
    pub fn drain(&mut self) -> Vec<Value> {
        self.ask(json!({"type": "ping"}));
        std::mem::take(&mut self.inbox)
    }

    /// Reads on until the server closes the connection.
    #[track_caller]
    pub fn close_code(&mut self) -> u16 {
        let began = std::time::Instant::now();
        loop {
            match self.read() {
                Ok(_) => assert!(began.elapsed() < PATIENCE, "the connection stayed open"),
                Err(Stopped::Closed(code)) => return code,
                Err(Stopped::Failed(error)) => panic!("no close code: {error}"),
            }
        }
    }

    fn read(&mut self) -> Result<Option<Value>, Stopped> {
        match self.socket.read().map_err(Stopped::Failed)? {
            Message::Text(text) => Ok(Some(serde_json::from_str(&text).unwrap())),
            Message::Close(frame) => Err(Stopped::Closed(frame.map_or(1005, |frame| frame.code.into()))),
            _ => Ok(None),
        }
    }
}

enum Stopped {
    Closed(u16),
    Failed(tungstenite::Error),
}
