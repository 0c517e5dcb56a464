use boardwire_tests::{Server, Table, X_WINS, assert_includes, cell};
use serde_json::{Value, json};

fn rooms(page: &Value) -> Vec<String> {
    page["records"].as_array().unwrap().iter().map(|record| record["room"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_rated_game_shows_in_the_record_the_ranking_and_the_profile() {
    let server = Server::start();
    let rated = json!({"game": "tictactoe", "rated": true});
    let mut table = Table::queue([server.account("Ada"), server.account("小明")], rated.clone());
    table.play(&X_WINS);
    let ratings = json!([{"before": 1500, "after": 1662}, {"before": 1500, "after": 1338}]);
    table.both_take(json!({"type": "ended", "ratings": ratings}));

    let mut aborted = Table::invite_between(table.seats, rated);
    assert!(aborted.state["players"].to_string().contains(r#""rating":1662"#));
    aborted.act(0, |table| table.request("resign"));
    assert_includes!(aborted.both_take(json!({"type": "ended"})), {"ratings": null});

    let listed = server.get("/api/records?player=%E5%B0%8F%E6%98%8E&game=&limit=&before=");
    assert_includes!(listed, {"records": [{"room": table.room, "rated": true, "turn": 5, "ratings": ratings}], "next": null});
    assert!(listed["records"][0]["started_at"].as_str() <= listed["records"][0]["ended_at"].as_str());
    assert_includes!(server.get("/api/rankings/tictactoe"), {"rankings": [
        {"player": {"name": "Ada"}, "rating": 1662, "deviation": 290, "provisional": true, "games": 1},
        {"player": {"name": "小明"}, "rating": 1338},
    ]});
    assert_includes!(server.get("/api/players/ADA"), {
        "games": [{"game": "tictactoe", "wins": 1, "draws": 0, "losses": 0, "rated": {"rating": 1662}}],
    });
    assert_includes!(server.get("/api/players/Ada/ratings/tictactoe"), {"points": [{"rating": 1662}]});
}

#[test]
fn pages_follow_each_other_without_gap_or_repeat_as_games_are_added() {
    let server = Server::start();
    let finish = |game: &str| {
        let mut table = Table::invite(&server, json!({"game": game, "public": true}));
        table.act(0, |table| table.request("resign"));
        table.room
    };
    let mut played: Vec<_> = ["gomoku", "snake", "snake", "tictactoe", "gomoku", "snake", "gomoku"].map(finish).into();
    played.reverse();
    let (mut seen, mut before) = (Vec::new(), Some(String::new()));
    while let Some(cursor) = before {
        let page = server.get(&format!("/api/records?limit=3&before={cursor}"));
        seen.extend(rooms(&page));
        before = page["next"].as_str().map(String::from);
        finish("tictactoe");
    }
    assert_eq!(seen, played);
    assert_eq!(rooms(&server.get("/api/records?game=gomoku")), [0, 2, 6].map(|index| played[index].clone()));
}

#[test]
fn a_private_game_is_listed_only_to_its_players_but_open_by_id() {
    let server = Server::start();
    let mut table =
        Table::invite_between([server.account("Ada"), server.guest("Guest")], json!({"game": "gomoku", "seat": 0}));
    table.play(&[(7, 7), (8, 9)]);
    table.act(1, |table| table.request("resign"));
    let (stranger, guest) = (server.register("Stranger"), table.seats[1].token());
    let listed =
        |query: &str, token| rooms(&server.http("GET", &format!("/api/records?{query}"), token, None).json()).len();
    for query in ["", "player=Ada", &format!("player={}", table.state["players"][1]["id"].as_str().unwrap())] {
        assert_eq!([None, Some(&*stranger), Some(&*guest)].map(|token| listed(query, token)), [0, 0, 1], "{query}");
    }
    assert_eq!(listed("player=Stranger", Some(&guest)), 0);

    let path = format!("/api/records/{}", table.room.to_uppercase());
    assert_includes!(server.get(&path), {"status": "finished", "history": [[cell(7, 7), null], [null, cell(8, 9)]]});
    let export = |format| server.http("GET", &format!("{path}?format={format}"), None, None);
    assert!(export("sgf").text.ends_with("PB[Ada]PW[Guest]RE[B+R]\n;B[hh];W[ji])\n"));
    assert!(export("psq").text.contains("\r\n8,8,0\r\n10,9,0\r\n"));
    assert_eq!(export("pgn").status, 400);
}
