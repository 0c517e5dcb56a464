use boardwire_tests::{Server, Table, X_WINS, assert_includes, wait_until};
use serde_json::json;

#[test]
fn every_refusal_is_json_with_a_code_and_a_fitting_status() {
    let server = Server::start();
    let huge = format!(r#"{{"name":"{}"}}"#, "x".repeat(20_000));
    for (method, path, body, status, names) in [
        ("GET", "/api/nothing", "", 404, "nothing at this address"),
        ("PUT", "/api/games", "", 405, "PUT"),
        ("POST", "/api/accounts", "name=Ada", 400, "JSON"),
        ("POST", "/api/accounts", r#"{"name":"Ada"}"#, 400, "password"),
        ("POST", "/api/accounts", r#"{"name":7,"password":"long enough"}"#, 400, "name"),
        ("POST", "/api/accounts", &huge, 413, "limit"),
        ("DELETE", "/api/sessions/current", "", 401, "Authorization"),
        ("GET", "/api/records?limit=0", "", 400, "limit"),
        ("GET", "/api/records?before=yesterday", "", 400, "before"),
        ("GET", "/api/records?game=chess", "", 400, "gomoku"),
        ("GET", "/api/records/k3x9qm2d7t", "", 404, "no finished game"),
        ("GET", "/api/rankings/chess", "", 404, "gomoku"),
        ("GET", "/api/players/%FF", "", 400, "UTF-8"),
        ("GET", "/api/players/Nobody", "", 404, "no such player"),
    ] {
        let response = server.raw_http(method, path, &[], body);
        let error = response.json();
        assert_eq!(response.status, status, "{path}: {error}");
        assert!(error["code"].is_string() && error["message"].as_str().unwrap().contains(names), "{path}: {error}");
    }
}

#[test]
fn a_page_on_another_origin_may_call_the_api() {
    let server = Server::start();
    let asking = [
        ("origin", "https://example.org"),
        ("access-control-request-method", "DELETE"),
        ("access-control-request-headers", "authorization"),
    ];
    let allowed = server.raw_http("OPTIONS", "/api/sessions/current", &asking, "").headers;
    let allows =
        ["origin", "methods", "headers"].map(|what| allowed[format!("access-control-allow-{what}")].to_str().unwrap());
    assert_eq!(allows, ["*", "DELETE", "authorization"]);
    assert_eq!(server.raw_http("GET", "/api/nothing", &asking[..1], "").headers["access-control-allow-origin"], "*");
}

#[test]
fn the_description_has_the_routes_and_every_reference_resolves() {
    let server = Server::start();
    for document in [server.get("/api/openapi.json"), server.get("/api/protocol.schema.json")] {
        let text = document.to_string();
        let references: Vec<_> =
            text.split(r##""$ref":"#"##).skip(1).filter_map(|rest| rest.split('"').next()).collect();
        assert!(references.len() > 20);
        references.iter().for_each(|target| assert!(document.pointer(target).is_some(), "{target}"));
    }
    let paths = server.get("/api/openapi.json")["paths"].take();
    assert_includes!(paths["/api/rooms"]["get"], {"parameters": [{"name": "game"}, {"name": "limit"}, {"name": "before"}]});
}

#[test]
fn public_rooms_and_queues_are_listed_while_they_last() {
    let server = Server::start();
    let mut host = server.guest("Host");
    let open = host.ask(json!({"type": "create", "game": "snake", "public": true, "seat": 0}))["room"].take();
    let mut live = Table::queue([server.guest("A"), server.guest("B")], json!({"game": "tictactoe"}));
    let _private = Table::invite(&server, json!({"game": "gomoku"}));
    let mut waiting = server.guest("Waiting");
    waiting.ask(json!({"type": "queue", "game": "gomoku"}));

    let first = server.get("/api/rooms?limit=1");
    assert_includes!(first, {
        "rooms": [{"room": open, "status": "waiting", "players": [{"name": "Host"}, null]}],
        "queues": [{"game": "gomoku", "rated": false, "waiting": 1}],
    });
    let second = server.get(&format!("/api/rooms?limit=1&before={}", first["next"].as_str().unwrap()));
    assert_includes!(second, {"rooms": [{"room": live.room, "status": "playing"}], "next": null});

    live.play(&X_WINS);
    waiting.ask(json!({"type": "join", "room": open}));
    assert_includes!(server.get("/api/rooms"), {"rooms": [{"room": open, "status": "playing"}], "queues": []});
}

#[test]
fn the_gauges_return_to_zero() {
    let server = Server::start();
    Table::invite(&server, json!({"game": "tictactoe"})).play(&X_WINS);
    let series = ["connections", "rooms", "turns_total", "games_total"];
    wait_until(|| series.map(|name| server.metric(name)) == [0.0, 0.0, 5.0, 1.0]);
    let metrics = server.http("GET", "/metrics", None, None).text;
    assert!(metrics.contains("\nboardwire_connections 0\n") && metrics.contains("\nboardwire_rooms 0\n"), "{metrics}");
}
