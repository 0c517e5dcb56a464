//! What a bot cannot reach. Each attempt is also made outside the sandbox, to show that it would otherwise work.

use std::net::TcpListener;
use std::os::unix::net::UnixListener;
use std::process::{Command, Stdio};
use std::{fs, thread};

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
use tempfile::TempDir;

use crate::{BotFolder, FIRST_JS, FIRST_PY, assert_has, bot_that, refusal};

const IMPORTS: &str = "import fcntl, os, resource, socket, sys, _thread";

#[track_caller]
fn assert_refused(attempt: &str) {
    let played = bot_that("py", &format!("{IMPORTS}\n{attempt}")).play("");
    assert!(played.cause().starts_with("line 3: "), "{attempt}: {}", played.cause());
    let refusals = ["PermissionError", "can't start new thread", "not allowed to raise"];
    assert!(refusals.iter().any(|words| played.cause().contains(words)), "{attempt}: {}", played.cause());
}

#[track_caller]
fn assert_works_unconfined(attempt: &str) {
    let output = Command::new("python3").args(["-c", &format!("{IMPORTS}\n{attempt}")]).output().unwrap();
    assert!(output.status.success(), "{attempt}: {}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn files_cannot_be_read_listed_or_changed() {
    let folder = TempDir::new().unwrap();
    let secret = folder.path().join("secret");
    fs::write(&secret, "kept").unwrap();
    let attempts = [
        format!("open({secret:?}).read()"),
        format!("os.listdir({:?})", folder.path()),
        format!("open({:?}, 'w')", folder.path().join("new")),
        format!("os.open({secret:?}, os.O_RDONLY | os.O_TRUNC)"),
        format!("os.chmod({secret:?}, 0o600)"),
        format!("os.remove({secret:?})"),
    ];
    attempts.iter().for_each(|attempt| assert_refused(attempt));
    assert_eq!((fs::read_to_string(&secret).unwrap(), fs::read_dir(&folder).unwrap().count()), ("kept".into(), 1));
    attempts.iter().for_each(|attempt| assert_works_unconfined(attempt));
}

#[test]
fn the_machines_name_is_hidden_and_uuid_works_without_it() {
    for attempt in ["import posix; posix.uname()", "socket.gethostname()", "open('/proc/sys/kernel/hostname')"] {
        assert_refused(attempt);
        assert_works_unconfined(attempt);
    }
    let body = "import platform, uuid; print(platform.system(), platform.node(), uuid.uuid4().version)";
    assert_has(&bot_that("py", body).play("").log(), "| Linux localhost 4\n");
}

#[test]
fn listeners_cannot_be_reached() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("socket");
    let (tcp, unix) = (TcpListener::bind("127.0.0.1:0").unwrap(), UnixListener::bind(&path).unwrap());
    tcp.set_nonblocking(true).and(unix.set_nonblocking(true)).unwrap();
    let attempts = [
        format!("socket.socket().connect(('127.0.0.1', {}))", tcp.local_addr().unwrap().port()),
        format!("socket.socket(socket.AF_UNIX).connect({path:?})"),
    ];
    attempts.iter().for_each(|attempt| assert_refused(attempt));
    assert!(tcp.accept().is_err() && unix.accept().is_err());
    attempts.iter().for_each(|attempt| assert_works_unconfined(attempt));
    assert!(tcp.accept().is_ok() && unix.accept().is_ok());
}

#[test]
fn no_process_thread_or_program_can_be_started() {
    for attempt in [
        "os.fork() or os._exit(0)",
        "os.posix_spawn(sys.executable, [sys.executable, '-c', ''], {})",
        "os.execv(sys.executable, [sys.executable, '-c', ''])",
        "_thread.start_new_thread(int, ())",
    ] {
        assert_refused(attempt);
        assert_works_unconfined(attempt);
    }
}

#[test]
fn another_process_cannot_be_signalled_limited_or_read() {
    // It ends when its input is dropped.
    let mut other = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let pid = other.id();
    let attempts = [
        format!("open('/proc/{pid}/cmdline').read()"),
        format!("resource.prlimit({pid}, resource.RLIMIT_NOFILE, (9, 9))"),
        format!("os.setpriority(os.PRIO_PROCESS, {pid}, 19)"),
        format!("fcntl.fcntl(2, fcntl.F_SETOWN, {pid})"),
        "fcntl.fcntl(2, fcntl.F_SETFL, os.O_ASYNC)".into(),
        format!("os.kill({pid}, 9)"),
    ];
    attempts.iter().for_each(|attempt| assert_refused(attempt));
    assert_eq!(other.try_wait().unwrap(), None);
    attempts.iter().for_each(|attempt| assert_works_unconfined(attempt));
    assert!(!other.wait().unwrap().success());
}

#[test]
fn a_bot_cannot_change_its_own_limits() {
    let attempt = "resource.setrlimit(resource.RLIMIT_AS, resource.getrlimit(resource.RLIMIT_AS))";
    assert_refused(attempt);
    assert_works_unconfined(attempt);
}

#[test]
fn javascript_has_no_way_to_the_host() {
    let bot_folder =
        bot_that("js", "console.log(['std', 'os', 'process', 'fetch', 'Math'].filter((n) => n in globalThis))");
    assert_has(&bot_folder.play("").log(), r#"A | ["Math"]"#);
}

#[test]
fn python_is_offered_only_where_it_is_installed_and_confined() {
    let bot_folder = BotFolder::new("py", FIRST_PY);
    let mut without_python = bot_folder.arena("tictactoe", "easy", "");
    without_python.env("PATH", bot_folder.folder.path());
    assert_has(&refusal(without_python), "Python is not offered on this machine: python3 is not installed");

    for (call, why) in [(libc::SYS_landlock_create_ruleset, "Landlock cannot"), (libc::SYS_seccomp, "seccomp cannot")] {
        // To this thread and its children, the kernel seems to lack the call.
        let on_an_old_kernel = move || {
            let (calls, missing) = ([(call, Vec::new())].into(), SeccompAction::Errno(libc::ENOSYS as u32));
            let filter = SeccompFilter::new(calls, SeccompAction::Allow, missing, std::env::consts::ARCH.try_into()?)?;
            seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?;
            BotFolder::new("js", FIRST_JS).play("").log();
            anyhow::Ok(BotFolder::new("py", FIRST_PY).refusal())
        };
        let complaint = thread::spawn(on_an_old_kernel).join().unwrap().unwrap();
        assert_has(&complaint, &format!("Python is not offered on this machine: {why} confine it"));
    }
}
