//! Without Linux, a bot is held only by its engine, which gives it no way to reach the system.

use std::thread;

use crate::Fault;
use crate::ipc::PythonPaths;
use crate::limits::STACK_BYTES;

pub(super) fn run_confined(parent: u32, _: usize, engine: fn() -> Fault) -> Fault {
    serve(parent);
    // The main thread's stack may be much smaller.
    match thread::Builder::new().stack_size(STACK_BYTES).spawn(engine) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => Fault::unavailable(error),
    }
}

pub(super) fn exec_python(_: u32, _: &PythonPaths) -> Fault {
    Fault::unavailable("only Linux can confine it")
}

/// Lowers this process's priority, and exits when the parent does.
#[cfg(unix)]
fn serve(parent: u32) {
    let _ = rustix::process::nice(crate::limits::NICENESS);
    thread::spawn(move || {
        while std::os::unix::process::parent_id() == parent {
            thread::sleep(std::time::Duration::from_millis(200));
        }
        super::exit_without_parent()
    });
}

#[cfg(not(unix))]
fn serve(_: u32) {}
