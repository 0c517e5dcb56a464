//! A child in a process group of its own, so that dropping it also kills all that it started.

use std::io;
use std::process::{Child, Command, Stdio};

pub(super) struct ProcessGroup {
    pub leader: Child,
    #[cfg(target_os = "linux")]
    _orphans: super::orphans::Guard,
}

impl ProcessGroup {
    pub(super) fn start(mut command: Command) -> io::Result<ProcessGroup> {
        // Python would otherwise hold back what it prints to a pipe.
        command.env("PYTHONUNBUFFERED", "1").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        system::start_new_group(&mut command);
        Ok(ProcessGroup {
            #[cfg(target_os = "linux")]
            _orphans: super::orphans::Guard::new(),
            leader: command.spawn()?,
        })
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // These fail only when there is nothing left to end.
        system::kill_all(&self.leader);
        let _ = self.leader.kill();
        let _ = self.leader.wait();
        system::reap_all(&self.leader);
    }
}

#[cfg(unix)]
mod system {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid};

    pub(super) fn start_new_group(command: &mut Command) {
        command.process_group(0);
    }

    pub(super) fn kill_all(leader: &Child) {
        let _ = kill_process_group(Pid::from_child(leader), Signal::KILL);
    }

    pub(super) fn reap_all(leader: &Child) {
        while waitpgid(Pid::from_child(leader), WaitOptions::empty()).is_ok() {}
    }
}

#[cfg(windows)]
mod system {
    use std::process::{Child, Command};

    pub(super) fn start_new_group(_: &mut Command) {}

    pub(super) fn kill_all(leader: &Child) {
        let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &leader.id().to_string()]).output();
    }

    pub(super) fn reap_all(_: &Child) {}
}
