//! A process's CPU time and context switches, as Linux counts them.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::time::Duration;

use anyhow::{Context, Result};

/// `/proc` counts CPU time in hundredths of a second on every Linux port in use.
const CLOCK_TICK: Duration = Duration::from_millis(10);

struct Usage {
    parent: u32,
    /// User and system time of all its threads.
    own: Duration,
    of_ended_children: Duration,
}

impl Usage {
    fn of(pid: u32) -> Result<Usage> {
        let stat = fs::read_to_string(format!("/proc/{pid}/stat")).context("the benchmark needs Linux's /proc")?;
        let fields: Vec<_> = stat.rsplit(')').next().unwrap_or_default().split_whitespace().collect();
        let field =
            |index: usize| fields.get(index).and_then(|it| it.parse().ok()).context("unexpected /proc/PID/stat");
        Ok(Usage {
            parent: field(1)?,
            own: CLOCK_TICK * (field(11)? + field(12)?),
            of_ended_children: CLOCK_TICK * (field(13)? + field(14)?),
        })
    }
}

/// Of a process and all its children, living and ended.
pub(crate) fn process_tree_cpu_time(pid: u32) -> Result<Duration> {
    loop {
        let before = Usage::of(pid)?;
        let everyone = fs::read_dir("/proc")?.flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        let children = everyone.filter_map(|other| Usage::of(other).ok()).filter(|usage| usage.parent == pid);
        let living: Duration = children.map(|child| child.own).sum();
        // A child that ended meanwhile may have been missed.
        if Usage::of(pid)?.of_ended_children == before.of_ended_children {
            return Ok(before.own + before.of_ended_children + living);
        }
    }
}

/// User and system time of all its threads, ended ones too. The process's clock counts nanoseconds, unlike `/proc`.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "the standard library cannot read another process's clock")]
pub(crate) fn cpu_time(pid: u32) -> Result<Duration> {
    let (pid, mut clock, mut time) = (pid.try_into()?, 0, libc::timespec::default());
    // SAFETY: each call only writes to the variable that it is lent.
    let read = unsafe { libc::clock_getcpuclockid(pid, &mut clock) == 0 && libc::clock_gettime(clock, &mut time) == 0 };
    anyhow::ensure!(read, "cannot read the CPU clock of process {pid}");
    Ok(Duration::new(time.tv_sec.try_into()?, time.tv_nsec.try_into()?))
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn cpu_time(_: u32) -> Result<Duration> {
    anyhow::bail!("the benchmark needs Linux")
}

/// Voluntary or not, by thread.
pub(crate) struct ContextSwitches(HashMap<OsString, u64>);

impl ContextSwitches {
    pub(crate) fn of(pid: u32) -> Result<ContextSwitches> {
        let mut threads = HashMap::new();
        for thread in fs::read_dir(format!("/proc/{pid}/task"))?.flatten() {
            // It may have ended since it was listed.
            let Ok(status) = fs::read_to_string(thread.path().join("status")) else { continue };
            let counts = status.lines().filter_map(|line| line.split_once("voluntary_ctxt_switches:"));
            let total = counts.map(|(_, count)| count.trim().parse::<u64>()).sum::<Result<_, _>>()?;
            threads.insert(thread.file_name(), total);
        }
        Ok(ContextSwitches(threads))
    }

    /// Leaves out threads that have ended, whose counts Linux no longer shows.
    pub(crate) fn since(&self, earlier: &ContextSwitches) -> u64 {
        self.0.iter().map(|(thread, count)| count.saturating_sub(*earlier.0.get(thread).unwrap_or(&0))).sum()
    }
}
