//! Running the operator's commands.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use boardwire_tests::{Server, binary};

/// The arguments are separated by spaces.
pub(crate) fn run_in(folder: &Path, arguments: &str, input: &[u8]) -> Output {
    let mut command = Command::new(binary("boardwire-server"));
    command.args(arguments.split(' ')).current_dir(folder);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).ok();
    child.wait_with_output().unwrap()
}

/// In the server's folder, on its database.
pub(crate) fn run(server: &Server, arguments: &str, input: &[u8]) -> Output {
    run_in(server.folder(), &format!("{arguments} --database {}", server.database_argument()), input)
}

/// What a command that must succeed prints.
#[track_caller]
pub(crate) fn operate(server: &Server, arguments: &str) -> String {
    let output = run(server, arguments, b"");
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
pub(crate) fn assert_fails(output: Output, complaint: &str) {
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && error.contains(complaint), "expected {complaint:?} in {error:?}");
}
