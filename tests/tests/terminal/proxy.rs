//! Stands in for a node of a cluster on a bad day: it passes messages on to a real server, as a test's rule decides.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

const POLL: Duration = Duration::from_millis(2);

type Failure = Box<dyn std::error::Error>;
type Rule = Arc<Mutex<dyn FnMut(&mut Value) -> Treatment + Send>>;

/// What becomes of a message.
#[derive(Clone, Copy)]
pub(crate) enum Treatment {
    Pass,
    /// The request is answered with this code, and a `retry_after_ms` of 50.
    Refuse(&'static str),
    /// The request is answered `unavailable`, but takes effect.
    RefuseAndPass,
    /// The request reaches the server twice.
    Repeat,
    /// The message is lost and the connection closed with this code.
    Close(u16),
    /// From this message on, the connection stays open and passes nothing.
    Freeze,
}

pub(crate) struct Proxy {
    pub address: SocketAddr,
}

impl Proxy {
    /// The rule sees, and may change, the messages of both sides and the JSON bodies of HTTP answers.
    pub(crate) fn to(server: &str, rule: impl FnMut(&mut Value) -> Treatment + Send + 'static) -> Proxy {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (address, server) = (listener.local_addr().unwrap(), server.to_owned());
        let rule: Rule = Arc::new(Mutex::new(rule));
        thread::spawn(move || {
            for near in listener.incoming().map_while(Result::ok) {
                let (server, rule) = (server.clone(), rule.clone());
                // Either side hanging up is an error here, and is passed on by dropping both sockets.
                thread::spawn(move || serve(near, &server, &rule).is_ok());
            }
        });
        Proxy { address }
    }
}

fn serve(near: TcpStream, server: &str, rule: &Rule) -> Result<(), Failure> {
    let far = TcpStream::connect(server)?;
    let mut start = [0; 7];
    while (1..start.len()).contains(&near.peek(&mut start)?) {}
    if &start != b"GET /ws" {
        return pass_http(near, far, rule);
    }
    let mut far = tungstenite::client(format!("ws://{server}/ws"), far)?.0;
    let mut near = tungstenite::accept(near)?;
    for socket in [&near, &far] {
        socket.get_ref().set_nonblocking(true)?;
        socket.get_ref().set_nodelay(true)?;
    }
    while pass_waiting(&mut near, &mut far, true, rule)? && pass_waiting(&mut far, &mut near, false, rule)? {
        thread::sleep(POLL);
    }
    near.get_ref().set_nonblocking(false)?;
    Ok(io::copy(near.get_mut(), &mut io::sink()).map(drop)?)
}

/// False once nothing more is to be passed.
fn pass_waiting(
    from: &mut WebSocket<TcpStream>,
    to: &mut WebSocket<TcpStream>,
    is_from_client: bool,
    rule: &Rule,
) -> Result<bool, Failure> {
    loop {
        let mut message: Value = match from.read() {
            Ok(Message::Text(text)) => serde_json::from_str(&text)?,
            Ok(Message::Close(frame)) if !is_from_client => {
                to.close(frame)?;
                return Ok(false);
            }
            Ok(_) => continue,
            Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => return Ok(true),
            Err(error) => return Err(error.into()),
        };
        let treatment = rule.lock().unwrap()(&mut message);
        let (refusal, copies) = match treatment {
            Treatment::Pass => (None, 1),
            Treatment::Refuse(code) => (Some(code), 0),
            Treatment::RefuseAndPass => (Some("unavailable"), 1),
            Treatment::Repeat => (None, 2),
            Treatment::Close(code) => {
                let client = if is_from_client { from } else { to };
                client.close(Some(CloseFrame { code: code.into(), reason: "".into() }))?;
                return Ok(false);
            }
            Treatment::Freeze => return Ok(false),
        };
        if let Some(code) = refusal {
            let id = message.as_object_mut().and_then(|fields| fields.remove("id"));
            let error = json!({"type": "error", "re": id, "room": message["room"], "code": code,
                "message": format!("refused as {code}"), "retry_after_ms": 50});
            from.send(Message::text(error.to_string()))?;
        }
        for _ in 0..copies {
            to.send(Message::text(message.to_string()))?;
        }
    }
}

/// Passes one request on, and its answer back.
fn pass_http(mut near: TcpStream, mut far: TcpStream, rule: &Rule) -> Result<(), Failure> {
    let (head, body) = read_http(&mut near)?;
    far.write_all(&[head.as_bytes(), &body].concat())?;
    let (head, body) = read_http(&mut far)?;
    let mut body: Value = serde_json::from_slice(&body)?;
    let mut status = head.lines().next().unwrap_or_default();
    let treatment = rule.lock().unwrap()(&mut body);
    if !matches!(treatment, Treatment::Pass) {
        (status, body) = ("HTTP/1.1 503 Service Unavailable", json!({"code": "unavailable", "message": "try again"}));
    }
    let body = body.to_string();
    Ok(write!(near, "{status}\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{body}", body.len())?)
}

fn read_http(stream: &mut TcpStream) -> Result<(String, Vec<u8>), Failure> {
    let (mut head, mut byte) = (String::new(), [0]);
    while !head.ends_with("\r\n\r\n") {
        stream.read_exact(&mut byte)?;
        head.push(byte[0].into());
    }
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")).unwrap_or("0");
    let mut body = vec![0; length.parse()?];
    stream.read_exact(&mut body)?;
    Ok((head, body))
}
