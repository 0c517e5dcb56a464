//! Crowds that come and go all at once.

use boardwire_tests::{Database, Table, X_WINS, wait_until};
use serde_json::json;

use crate::harness::start_node;
use crate::services::Services;

/// Each write about who is connected then holds its connection for nearly as long as a statement may.
const SLOW_PRESENCE: &str = "
    CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM pg_sleep(2); RETURN NULL; END $$;
    CREATE TRIGGER slow BEFORE INSERT OR DELETE ON presence EXECUTE FUNCTION slow()";
const SLEEPING: &str = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'";

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn a_crowd_that_leaves_or_arrives_takes_no_connection_that_a_game_needs() {
    let services = Services::start();
    let database = Database::create(services.url("postgres"));
    let node = start_node(&database.url(), services.url("nats"));
    let mut table = Table::invite(&node, json!({"game": "tictactoe", "clock": {"per_move_ms": 120_000}}));
    let leaving = Vec::from_iter((0..100).map(|_| node.guest("Leaving")));
    let mut arriving = Vec::from_iter((0..100).map(|_| node.connect()));
    database.query(SLOW_PRESENCE);

    drop(leaving);
    wait_until(|| {
        assert!(database.query(SLEEPING)[0] <= 1);
        database.query("SELECT count(*) FROM presence") == [2]
    });

    arriving.iter_mut().for_each(|guest| guest.send(json!({"type": "hello", "name": "Arriving"})));
    wait_until(|| database.query(SLEEPING)[0] >= 9);
    table.act(1, |table| json!({"type": "chat", "room": table.room, "text": "good luck"}));
    table.play(&X_WINS);
    table.both_take(json!({"type": "ended"}));
    wait_until(|| node.limited("database_connections") > 0.0);
    assert!(!node.log().contains("cannot write to the database"));
}
