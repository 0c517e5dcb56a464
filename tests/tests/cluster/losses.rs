//! Single messages that go missing.

use boardwire_tests::{Table, X_WINS, assert_includes, cell};
use serde_json::json;

use crate::games::{expect_the_win, retry_while_unavailable, skip_to, win, winning_move};
use crate::harness::{Cluster, start_node};
use crate::lossy_proxy::LossyProxy;

fn behind_lossy_nats(proxy: &LossyProxy) -> Cluster {
    Cluster::with_nodes(|postgres, nats| [(); 3].map(|()| start_node(postgres, &proxy.before_nats(nats))))
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn a_lost_event_is_made_up_for_by_a_state_even_if_none_follows_it() {
    let proxy = LossyProxy::default();
    let cluster = behind_lossy_nats(&proxy);
    let mut table = cluster.table_on(0, [0, 0], json!({"game": "tictactoe"}));
    let mut spectator = cluster.spectator(1, &table);
    proxy.lose_next_with("moved");
    table.play(&X_WINS[..3]);
    proxy.wait_for_the_loss();
    let mut turn = spectator.take(json!({"room": table.room}));
    assert_includes!(turn, {"type": "state"});
    for next in turn["turn"].take().as_u64().unwrap()..3 {
        assert_includes!(spectator.take(json!({"room": table.room})), {"type": "moved", "turn": next});
    }

    proxy.lose_next_with("moved");
    table.play(&X_WINS[3..4]);
    proxy.wait_for_the_loss();
    assert_includes!(spectator.take(json!({"room": table.room})), {"type": "state", "turn": 4});

    proxy.lose_next_with("ended");
    table.play(&X_WINS[4..]);
    proxy.wait_for_the_loss();
    assert_includes!(spectator.take(json!({"type": "state"})), {"status": "finished", "result": {"reason": "line"}});
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn a_lost_request_answer_or_logout_is_not_lost_in_silence() {
    let proxy = LossyProxy::default();
    let cluster = behind_lossy_nats(&proxy);
    let mut table = cluster.table_on(0, [1, 0], json!({"game": "tictactoe"}));
    for (turn, lost) in [(0, table.room.clone()), (2, "moved".into())] {
        let request = table.a_move(turn, cell(0, turn as i64 / 2));
        proxy.lose_next_with(&lost);
        assert_includes!(retry_while_unavailable(&mut table.seats[0], &request), {"type": "ok"});
        proxy.wait_for_the_loss();
        table.seats[0].take(json!({"type": "state"}));
        table.act(1, |table| table.a_move(turn + 1, cell(1, turn as i64 / 2)));
    }
    win(&mut table);
    assert_includes!(cluster.record(2, &table), {"turn": 5});

    let token = cluster.nodes[0].register("Ada");
    let mut tabs = cluster.nodes.each_ref().map(|node| node.resume(&token));
    proxy.lose_next_with("revoked");
    assert_eq!(cluster.nodes[0].http("DELETE", "/api/sessions/current", Some(&token), None).status, 204);
    proxy.wait_for_the_loss();
    assert_eq!(tabs.each_mut().map(|tab| tab.close_code()), [4001; 3]);
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn a_commit_whose_answer_is_lost_counts_once() {
    let proxy = LossyProxy::default();
    let cluster =
        Cluster::with_nodes(|postgres, nats| [(); 3].map(|()| start_node(&proxy.before_postgres(postgres), nats)));
    let accounts = [cluster.nodes[0].account("Ada"), cluster.nodes[1].account("Grace")];
    let mut table = Table::queue(accounts, json!({"game": "tictactoe", "rated": true}));
    table.play(&X_WINS[..2]);

    proxy.lose_next_with(&table.room);
    assert_eq!(table.refusal(0, |table| table.a_move(2, cell(0, 1))), "unavailable");
    proxy.wait_for_the_loss();
    for seat in &mut table.seats {
        assert_includes!(skip_to(seat, json!({"type": "state", "running": true})), {"turn": 3});
    }
    table.act(0, |table| table.a_move(2, cell(0, 1)));
    table.turn = 3;
    table.play(&X_WINS[3..4]);

    proxy.lose_next_with(&table.room);
    assert_eq!(table.refusal(0, winning_move), "unavailable");
    proxy.wait_for_the_loss();
    table.seats.iter_mut().for_each(expect_the_win);
    cluster.wait_until_ready();
    assert_includes!(cluster.record(2, &table), {"turn": 5, "ratings": [{"after": 1662}, {"after": 1338}]});
    assert_includes!(cluster.nodes[2].get("/api/rankings/tictactoe"), {"rankings": [
        {"rating": 1662, "games": 1}, {"rating": 1338, "games": 1},
    ]});
    Table::queue(table.seats, json!({"game": "gomoku"}));
}
