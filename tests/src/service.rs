use serde_json::{Value, json};

use crate::{Account, Client, Server};

pub const SERVICE_KEY: &str = "0123456789abcdef0123456789abcdef";

/// A site's back end, for a server that was given [`SERVICE_KEY`].
pub struct BackEnd(pub Account);

/// One of the site's users.
pub struct SiteUser {
    pub id: String,
    pub token: String,
}

impl Default for BackEnd {
    fn default() -> BackEnd {
        BackEnd(Account { token: SERVICE_KEY.into() })
    }
}

impl BackEnd {
    /// The external id is `user-NAME`.
    #[track_caller]
    pub fn sign_in(&self, server: &Server, name: &str) -> SiteUser {
        let user = json!({"external_id": format!("user-{name}"), "name": name});
        let session = self.0.call(server, "POST /api/service/players", user);
        let [id, token] = [&session["player"]["id"], &session["token"]].map(|it| it.as_str().unwrap().to_owned());
        SiteUser { id, token }
    }

    /// Arranges tic-tac-toe with these further fields, and returns the room.
    #[track_caller]
    pub fn arrange(&self, server: &Server, players: [&SiteUser; 2], mut order: Value) -> String {
        (order["game"], order["players"]) = ("tictactoe".into(), json!(players.map(|user| &user.id)));
        let (status, answer) = self.0.send(server, "POST /api/service/rooms", order);
        assert_eq!(status, 201, "{answer}");
        answer["room"].as_str().unwrap().to_owned()
    }

    #[track_caller]
    pub fn results(&self, server: &Server, query: &str) -> Value {
        self.0.call(server, &format!("GET /api/service/results?{query}"), Value::Null)
    }
}

impl SiteUser {
    pub fn connect(&self, server: &Server) -> Client {
        server.resume(&self.token)
    }
}
