//! From a command as it was typed to a process to start.

use std::env;
use std::path::{Path, is_separator};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::player::fault::quote;

const SHELL_SYNTAX: &str = "\"'\\$`|&;<>(){}*?[~#=%\n";

/// A shell is used only when one is needed, so that a mistyped program is an error at once and not a lost game.
pub(super) fn interpret(line: &str) -> Result<Command> {
    if line.contains(is_separator) && Path::new(line).is_file() {
        return Ok(Command::new(line));
    }
    let mut words = line.split_whitespace();
    let program = words.next().unwrap_or_default();
    let mended = quote(&format!("./{line}"));
    ensure!(!is_only_in_this_folder(program), "a program in this folder is run by its path, so write {mended}");
    if line.contains(|c| SHELL_SYNTAX.contains(c)) {
        return Ok(shell(line));
    }
    let mut command = Command::new(program);
    command.args(words);
    Ok(command)
}

/// Unix looks for a bare name on the `PATH` and nowhere else.
fn is_only_in_this_folder(program: &str) -> bool {
    let path = env::var_os("PATH").unwrap_or_default();
    let is_here = cfg!(unix) && !program.contains(is_separator) && Path::new(program).is_file();
    is_here && !env::split_paths(&path).any(|folder| folder.join(program).is_file())
}

#[cfg(unix)]
fn shell(line: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", line]);
    command
}

#[cfg(windows)]
fn shell(line: &str) -> Command {
    use std::os::windows::process::CommandExt;

    let mut command = Command::new("cmd");
    command.raw_arg(format!("/S /C \"{line}\""));
    command
}
