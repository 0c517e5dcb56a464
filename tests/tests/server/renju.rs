use boardwire_tests::{Server, Table, assert_includes, cell};
use serde_json::json;

#[test]
fn a_forbidden_point_is_announced_refused_and_kept_in_the_record() {
    let server = Server::start();
    let mut table = Table::invite(&server, json!({"game": "renju"}));
    assert_includes!(table.state, {"board": {"forbidden": []}});
    let black_moved = table.play(&[(7, 5), (0, 0), (7, 6), (2, 0), (5, 7), (4, 0), (6, 7)]);
    assert_eq!(black_moved.get("forbidden"), None);
    let crossing = json!([cell(7, 7)]);
    assert_includes!(table.play(&[(6, 0)]), {"forbidden": crossing});
    assert_includes!(server.guest("Onlooker").ask(table.request("watch")), {"board": {"forbidden": crossing}});

    assert_eq!(table.refusal(0, |table| table.a_move(8, cell(7, 7))), "forbidden_move");
    table.play(&[(14, 14), (7, 7)]);
    table.act(0, |table| table.request("resign"));
    let record = server.get(&format!("/api/records/{}", table.room));
    assert_eq!(record["forbidden_by_turn"], json!([[], [], [], [], [], [], [], [], crossing, [], []]));
}
