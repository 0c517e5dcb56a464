//! `boardwire-server backup`, and restoring from it.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering};

use boardwire_tests::{PASSWORD, Server, Table, X_WINS, assert_includes};
use serde_json::json;

use crate::operator::{assert_fails, operate, run};

fn play_a_game(server: &Server) -> String {
    let mut table = Table::invite(server, json!({"game": "tictactoe"}));
    table.play(&X_WINS);
    table.both_take(json!({"type": "ended"}));
    table.room
}

#[test]
fn a_backup_taken_during_play_restores_accounts_records_and_live_games() {
    let server = Server::one_process("--rate-limits off");
    let create = json!({"game": "tictactoe", "clock": {"per_move_ms": 600_000}});
    let mut live = Table::invite_between([server.account("Ada"), server.guest("Guest")], create);
    live.play(&X_WINS[..2]);
    let (finished, done) = (play_a_game(&server), AtomicBool::new(false));
    let backed_up = std::thread::scope(|scope| {
        scope.spawn(|| {
            while !done.load(Ordering::Relaxed) {
                play_a_game(&server);
            }
        });
        let output = run(&server, "backup copy.db", b"");
        done.store(true, Ordering::Relaxed);
        output
    });
    assert!(backed_up.status.success(), "{backed_up:?}");
    live.play(&X_WINS[2..3]);

    let (copy, folder) = (server.database().with_file_name("copy.db"), tempfile::tempdir().unwrap());
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::PermissionsExt::mode(&copy.metadata().unwrap().permissions()) & 0o777, 0o600);
    fs::copy(copy, folder.path().join("test.db")).unwrap();
    let restored = Server::in_folder(folder, &[]);
    let path = format!("/api/records/{finished}");
    assert_eq!(restored.get(&path), server.get(&path));
    assert!(
        restored.http("POST", "/api/sessions", None, Some(json!({"name": "Ada", "password": PASSWORD}))).status < 300
    );
    let seats = live.seats.each_ref().map(|seat| restored.resume(&seat.token()));
    let mut resumed = Table::once_playing(seats, json!({"room": live.room, "turn": 2}));
    resumed.play(&X_WINS[2..]);
    assert_includes!(resumed.both_take(json!({"type": "ended"})), {"result": {"winner": 0}});
}

#[test]
fn a_backup_replaces_only_what_it_is_told_to_and_leaves_no_draft() {
    let mut server = Server::one_process("--rate-limits off");
    let folder = server.folder().to_owned();
    let files = || {
        let mut names: Vec<_> = fs::read_dir(&folder).unwrap().map(|file| file.unwrap().file_name()).collect();
        names.sort();
        names
    };
    fs::write(folder.join("old.db"), "precious").unwrap();
    let before = files();
    for (arguments, complaint) in [
        ("old.db", "pass --force"),
        ("--force ./test.db", "the database itself"),
        ("--force test.db-wal", "the database itself"),
        ("--force .", "it is a folder"),
        ("missing/copy.db", "cannot open the folder"),
    ] {
        assert_fails(run(&server, &format!("backup {arguments}"), b""), complaint);
    }
    assert_eq!(fs::read(folder.join("old.db")).unwrap(), b"precious");

    // What a killed server had committed is still only in its log.
    server.register("Ada");
    server.kill();
    assert!(operate(&server, "backup --force old.db").contains("Accounts: 1,"));
    assert!(files().iter().all(|name| before.contains(name)), "{:?}", files());

    let (mut damaged, before) = (fs::read(server.database()).unwrap(), files());
    damaged[3 * 4_096..].fill(7);
    fs::write(server.database(), damaged).unwrap();
    assert_fails(run(&server, "backup new.db", b""), "malformed");
    assert_eq!(files(), before);
}
