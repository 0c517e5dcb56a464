use boardwire_tests::{Server, assert_includes, cell};
use serde_json::json;

#[test]
fn every_level_of_every_game_starts_at_once_and_moves() {
    let server = Server::start();
    let mut client = server.guest("Ada");
    for game in ["tictactoe", "gomoku", "gomoku-standard", "snake", "snake-wide"] {
        for level in ["easy", "medium", "hard"] {
            let (opponent, clock) = (json!({"level": level}), json!({"per_move_ms": 200}));
            let state =
                client.ask(json!({"type": "create", "game": game, "seat": 1, "opponent": opponent, "clock": clock}));
            assert_includes!(state, {"status": "playing", "players": [{"bot": true}, {"bot": false}], "connected": [true, true]});
            client.take(
                json!({"type": if game.starts_with("snake") { "committed" } else { "moved" }, "room": state["room"]}),
            );
            client.act(json!({"type": "resign", "room": state["room"]}));
        }
    }
}

#[test]
fn a_built_in_bot_declines_draws_and_accepts_rematches() {
    let server = Server::start();
    let mut client = server.guest("Ada");
    let room =
        client.ask(json!({"type": "create", "game": "tictactoe", "seat": 0, "opponent": {"level": "easy"}}))["room"]
            .take();
    client.act(json!({"type": "move", "room": room, "turn": 0, "move": cell(1, 1)}));
    client.act(json!({"type": "offer", "room": room, "offer": "draw"}));
    client.take(json!({"type": "declined", "seat": 0, "offer": "draw"}));
    client.act(json!({"type": "resign", "room": room}));
    client.act(json!({"type": "offer", "room": room, "offer": "rematch"}));
    let next = client.take(json!({"type": "state", "seat": 1}));
    client.take(json!({"type": "moved", "room": next["room"], "turn": 0}));
}
