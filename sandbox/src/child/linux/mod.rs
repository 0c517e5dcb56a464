//! Confinement on Linux. None of it needs privileges, and none of it can be undone.

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod calls;
mod files;

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod calls {
    pub(super) enum Filter {}

    impl Filter {
        pub(super) fn new(_: Option<[u64; 2]>) -> super::Result<Filter> {
            Err("the filter is written only for x86-64 and AArch64".into())
        }

        pub(super) fn apply(&self) -> super::Result<()> {
            match *self {}
        }
    }
}

use std::convert::Infallible;
use std::ffi::CString;
use std::os::unix::ffi::OsStrExt;

use rustix::process::{Resource, Rlimit, Signal, getrlimit, nice, set_parent_process_death_signal, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities, set_no_new_privs};

use crate::ipc::PythonPaths;
use crate::limits::{MEMORY_BYTES, MIB, NICENESS, STACK_BYTES};
use crate::{Fault, sys};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const DRIVER: &str = include_str!("../driver.py");
/// The address space that Python takes before a bot asks for any.
const PYTHON_SPACE: usize = 24 * MIB;
const DESCRIPTORS: usize = 32;

pub(super) fn run_confined(parent: u32, space: usize, engine: fn() -> Fault) -> Fault {
    let confine = || -> Result<()> {
        drop_privileges(parent)?;
        limit(Resource::As, space_in_use()? + space)?;
        // These engines give a bot no way to make a system call, so they run even on a kernel that lacks the second
        // line of defence.
        let _ = files::restrict(None);
        let _ = calls::Filter::new(None).and_then(|filter| filter.apply());
        Ok(())
    };
    match confine() {
        Ok(()) => engine(),
        Err(error) => Fault::unavailable(format!("the sandbox could not limit itself: {error}")),
    }
}

pub(super) fn exec_python(parent: u32, python: &PythonPaths) -> Fault {
    let exec = || -> Result<Infallible> {
        let program = CString::new(python.executable.as_os_str().as_bytes())?;
        let arguments = ["-I", "-S", "-B", "-u", "-X", "utf8", "-c", DRIVER].map(CString::new);
        let arguments = arguments.into_iter().collect::<std::result::Result<Vec<_>, _>>()?;
        // The key is lost with this program's memory at `execve`, so nothing can be executed afterwards.
        let key = rand::random();
        drop_privileges(parent)?;
        files::restrict(Some(python)).map_err(|why| format!("Landlock cannot confine it: {why}"))?;
        limit(Resource::Nofile, DESCRIPTORS)?;
        let filter = calls::Filter::new(Some(key));
        // Last, since this program may already be larger than that, and could then allocate nothing.
        limit(Resource::As, MEMORY_BYTES + PYTHON_SPACE)?;
        filter.and_then(|filter| filter.apply()).map_err(|why| format!("seccomp cannot confine it: {why}"))?;
        Err(format!("it does not start when confined: {}", sys::exec(&program, &arguments, key)).into())
    };
    let Err(error) = exec();
    Fault::unavailable(error)
}

fn drop_privileges(parent: u32) -> Result<()> {
    sys::close_inherited()?;
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    set_no_new_privs(true)?;
    set_parent_process_death_signal(Some(Signal::KILL))?;
    if std::os::unix::process::parent_id() != parent {
        super::exit_without_parent();
    }
    nice(NICENESS)?;
    // If the machine runs out of memory, a bot should be the first to go. A container may forbid saying so.
    let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
    limit(Resource::Core, 0)?;
    limit(Resource::Stack, STACK_BYTES)
}

fn limit(resource: Resource, most: usize) -> Result<()> {
    let most = Some(getrlimit(resource).maximum.unwrap_or(u64::MAX).min(most as u64));
    Ok(setrlimit(resource, Rlimit { current: most, maximum: most })?)
}

fn space_in_use() -> Result<usize> {
    let pages: usize = std::fs::read_to_string("/proc/self/statm")?.split(' ').next().unwrap_or_default().parse()?;
    Ok(pages * rustix::param::page_size())
}
