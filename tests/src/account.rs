use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::{PATIENCE, Server};

/// A JavaScript bot that plays the first legal move, and so wins tic-tac-toe against itself from the first seat.
pub const FIRST_MOVER: &str =
    "function move(state) { console.log('budget', state.time_ms); return state.legal_moves[0] }";

/// A registered account, for the HTTP API.
pub struct Account {
    pub token: String,
}

impl Account {
    pub fn new(server: &Server, name: &str) -> Account {
        Account { token: server.register(name) }
    }

    /// Sends a request such as `"GET /api/bots"` that must succeed. A `null` body is left out.
    #[track_caller]
    pub fn call(&self, server: &Server, request: &str, body: Value) -> Value {
        let (status, answer) = self.send(server, request, body);
        assert!(status < 300, "{request}: {answer}");
        answer
    }

    /// The status and code of a request that must fail, such as `"404 not_found"`.
    #[track_caller]
    pub fn refusal(&self, server: &Server, request: &str, body: Value) -> String {
        let (status, answer) = self.send(server, request, body);
        format!("{status} {}", answer["code"].as_str().unwrap_or_else(|| panic!("{request}: {answer}")))
    }

    pub fn send(&self, server: &Server, request: &str, body: Value) -> (u16, Value) {
        let (method, path) = request.split_once(' ').unwrap();
        let response = server.http(method, path, Some(&self.token), Some(body).filter(|body| !body.is_null()));
        (response.status, if response.text.is_empty() { Value::Null } else { response.json() })
    }

    /// Makes a JavaScript bot and returns its id.
    #[track_caller]
    pub fn bot(&self, server: &Server, game: &str, title: &str, code: &str) -> String {
        let new = json!({"game": game, "title": title, "language": "javascript", "code": code});
        self.call(server, "POST /api/bots", new)["player"]["id"].as_str().unwrap().to_owned()
    }

    /// Makes a tournament and returns its path.
    #[track_caller]
    pub fn tournament(&self, server: &Server, mut rules: Value) -> String {
        rules["title"] = "Cup".into();
        format!("/api/tournaments/{}", self.call(server, "POST /api/tournaments", rules)["id"].as_str().unwrap())
    }

    /// Gets the path until its answer is as wanted. It times out only while the answer stays the same.
    #[track_caller]
    pub fn until(&self, server: &Server, path: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        let (mut last, mut since) = (Value::Null, Instant::now());
        loop {
            let answer = self.call(server, &format!("GET {path}"), Value::Null);
            if wanted(&answer) {
                return answer;
            } else if answer != last {
                (last, since) = (answer, Instant::now());
            }
            assert!(since.elapsed() < PATIENCE, "{path} stays at {last}");
            std::thread::sleep(Duration::from_millis(25));
        }
    }
}
