//! Lag, as the server measures it through a real delay.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::thread::sleep;
use std::time::Duration;

use boardwire_tests::{Client, Server, Table, assert_includes, cell};
use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

const LAG: Duration = Duration::from_millis(1_500);

/// All that it sends takes `LAG` to arrive.
struct DelayedStream(TcpStream);

impl Read for DelayedStream {
    fn read(&mut self, bytes: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(bytes)
    }
}

impl Write for DelayedStream {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        sleep(LAG);
        self.0.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.0.flush()
    }
}

/// A game at a second a move, in which the clock of the distant first seat has just started.
fn distant_game(server: &Server) -> Table {
    let socket = DelayedStream(TcpStream::connect(server.address()).unwrap());
    let mut distant = Client::over(socket, server.address(), None).hello(json!({"name": "Far"}));
    while !matches!(distant.read_frame(), Message::Ping(_)) {}
    let create = json!({"game": "tictactoe", "seat": 0, "clock": {"per_move_ms": 1_000}});
    let mut table = Table::invite_between([distant, server.guest("Near")], create);
    table.play(&[(0, 0), (1, 0)]);
    table
}

#[test]
fn a_distant_player_is_not_flagged_for_distance() {
    let server = Server::with_flags(&["--max-lag-credit", "3s"]);
    assert_includes!(distant_game(&server).play(&[(0, 1)]), {"turn": 2, "to_move": [1]});
}

#[test]
fn no_more_than_the_cap_is_given_back_whatever_the_client_claims() {
    let server = Server::with_flags(&["--max-lag-credit", "100ms"]);
    let mut table = distant_game(&server);
    let mut late = table.a_move(2, cell(0, 1));
    late["lag_ms"] = 5_000.into();
    assert_eq!(table.seats[0].refusal(late), "game_over");
    assert_includes!(table.both_take(json!({"type": "ended"})), {"result": {"winner": 1, "reason": "timeout"}});
}
