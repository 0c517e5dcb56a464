//! CPU time, from Linux's `/proc`.

use std::fs;
use std::time::Duration;

use anyhow::{Context, Result};

/// `/proc` counts CPU time in hundredths of a second on every Linux port in use.
const CLOCK_TICK: Duration = Duration::from_millis(10);

pub(crate) struct Usage {
    parent: u32,
    /// User and system time of all its threads.
    pub own: Duration,
    of_ended_children: Duration,
}

impl Usage {
    pub(crate) fn of(pid: u32) -> Result<Usage> {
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
