//! A process and all that it starts, which end together.

use std::io;
use std::path::Path;
use std::process::{Child, Command, Stdio};

const SHELL_SYNTAX: &str = "\"'\\$`|&;<>(){}*?[~#=%\n";

pub(super) struct Family {
    pub leader: Child,
    #[cfg(target_os = "linux")]
    _strays: super::strays::Guard,
}

impl Family {
    pub(super) fn start(command_line: &str) -> io::Result<Family> {
        let mut command = command(command_line);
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

/// A shell is used only when one is needed, so that a mistyped program is an error at once and not a lost game.
fn command(line: &str) -> Command {
    if line.contains(std::path::is_separator) && Path::new(line).is_file() {
        return Command::new(line);
    }
    if line.contains(|c| SHELL_SYNTAX.contains(c)) {
        return system::shell(line);
    }
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words);
    command
}

#[cfg(unix)]
mod system {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid};

    pub(super) fn shell(line: &str) -> Command {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", line]);
        command
    }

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
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    pub(super) fn shell(line: &str) -> Command {
        let mut command = Command::new("cmd");
        command.raw_arg(format!("/S /C \"{line}\""));
        command
    }

    pub(super) fn keep_together(_: &mut Command) {}

    pub(super) fn kill_all(leader: &Child) {
        let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &leader.id().to_string()]).output();
    }

    pub(super) fn reap_all(_: &Child) {}
}
