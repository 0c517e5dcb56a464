//! How far a ban reaches, and a restore that would go wrong.

use boardwire_tests::{Server, wait_until};
use serde_json::json;

use crate::operator::{assert_fails, operate, run};

#[test]
fn a_banned_hosts_room_is_not_listed() {
    let server = Server::one_process("--rate-limits off");
    let mut hosts = ["Troll", "Ada"].map(|name| server.account(name));
    let rooms = hosts.each_mut().map(|host| host.ask(json!({"type": "create", "game": "gomoku", "public": true})));
    let listed = || server.get("/api/rooms")["rooms"].as_array().unwrap().clone();
    wait_until(|| listed().len() == 2);
    operate(&server, "admin ban Troll");
    wait_until(|| listed().len() == 1);
    assert_eq!(listed()[0]["room"], rooms[1]["room"]);
}

#[test]
fn a_banned_address_loses_the_routes_that_need_no_token() {
    let server = Server::one_process("--trusted-proxies 127.0.0.1");
    let status = |method, path| server.raw_http(method, path, &[("x-forwarded-for", "192.0.2.1")], "").status;
    operate(&server, "admin ban-address 192.0.2.1");
    wait_until(|| status("GET", "/api/records") == 403);
    assert_eq!(["/api/imports", "/api/reviews"].map(|path| status("POST", path)), [403; 2]);
    assert_eq!(["/start", "/move?row=0&col=0", "/healthz"].map(|path| status("GET", path)), [403, 403, 200]);
    server.get("/api/records");
}

#[test]
fn a_backup_copied_over_a_crashed_database_is_refused_until_its_log_is_gone() {
    let mut server = Server::one_process("--rate-limits off");
    let token = server.register("Ada");
    operate(&server, "backup copy.db");
    server.register("Grace");
    server.kill();
    let beside = |name| server.database().with_file_name(name);
    std::fs::copy(beside("copy.db"), server.database()).unwrap();
    for command in ["admin list", "--listen no-port"] {
        assert_fails(run(&server, command, b""), "test.db-wal belongs to the database that this backup replaced");
    }
    ["test.db-wal", "test.db-shm"].into_iter().for_each(|name| std::fs::remove_file(beside(name)).unwrap());
    server.restart();
    server.resume(&token);
    server.register("Grace");
}
