//! A process and all that it starts, which end together.

use std::io;
use std::process::{Child, Command, Stdio};

pub(super) struct Family {
    pub leader: Child,
    #[cfg(target_os = "linux")]
    _strays: super::strays::Guard,
}

impl Family {
    pub(super) fn start(mut command: Command) -> io::Result<Family> {
        // Python would otherwise hold back what it prints to a pipe.
        command.env("PYTHONUNBUFFERED", "1").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        system::keep_together(&mut command);
        Ok(Family {
            #[cfg(target_os = "linux")]
            _strays: super::strays::Guard::new(),
            leader: command.spawn()?,
        })
    }
}

impl Drop for Family {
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

    pub(super) fn keep_together(command: &mut Command) {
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

    pub(super) fn keep_together(_: &mut Command) {}

    pub(super) fn kill_all(leader: &Child) {
        let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &leader.id().to_string()]).output();
    }

    pub(super) fn reap_all(_: &Child) {}
}
