//! Starts that must fail, each with one line that names the cause.

use std::net::TcpListener;
use std::process::Command;

fn refusal(arguments: &[&str], prepare: impl FnOnce(&std::path::Path)) -> String {
    let folder = tempfile::tempdir().unwrap();
    prepare(folder.path());
    let output =
        Command::new(env!("CARGO_BIN_EXE_boardwire-server")).args(arguments).current_dir(&folder).output().unwrap();
    assert!(!output.status.success() && output.stdout.is_empty());
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(message.lines().count(), 1, "{message}");
    message
}

#[test]
fn a_busy_port() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let message = refusal(&["--listen", &address], |_| ());
    assert!(message.starts_with(&format!("error: cannot listen on {address}: ")), "{message}");
}

#[test]
fn an_address_without_a_host() {
    assert!(refusal(&["--listen", "8080"], |_| ()).contains("expected HOST:PORT"));
}

#[test]
fn a_database_in_a_missing_folder() {
    let message = refusal(&["--listen", "127.0.0.1:0", "--database", "missing/games.db"], |_| ());
    assert!(message.starts_with("error: cannot open the database missing/games.db: "), "{message}");
}

#[test]
fn a_file_that_is_not_a_database() {
    let write_notes =
        |folder: &std::path::Path| std::fs::write(folder.join("notes"), "shopping list\n".repeat(99)).unwrap();
    assert!(refusal(&["--listen", "127.0.0.1:0", "--database", "notes"], write_notes).contains("not a database"));
}
