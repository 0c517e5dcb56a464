//! Someone else's program, spoken to in lines. Nothing here keeps time for it.

mod command_line;
#[cfg(target_os = "linux")]
mod orphans;
mod output;
mod process_group;

use std::io;
use std::process::{Command, ExitStatus};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use futures::FutureExt;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::{ChildStderr, ChildStdin, ChildStdout};
use tokio::task::yield_now;
use tokio::time::{sleep, timeout};

use super::Cause;
use super::fault::quote;
use output::{Lines, Log};
use process_group::ProcessGroup;

const CHUNK: usize = 8 << 10;
/// A child that shares the pipe keeps it open, so the end of the output cannot be relied on to show an exit.
const EXIT_CHECK_INTERVAL: Duration = Duration::from_millis(100);
const EXIT_TIMEOUT: Duration = Duration::from_secs(2);
const SHUTDOWN_TIMEOUT: Duration = Duration::from_millis(200);
const MOMENT: Duration = Duration::from_millis(2);

pub(super) struct Program {
    group: ProcessGroup,
    input: Option<ChildStdin>,
    output: ChildStdout,
    lines: Lines,
    log: Arc<Mutex<Log>>,
}

impl Program {
    pub(super) fn start(command_line: &str) -> Result<Program> {
        let started = command_line::interpret(command_line).and_then(Program::spawn);
        started.with_context(|| format!("cannot run {}", quote(command_line)))
    }

    pub(super) fn spawn(command: Command) -> Result<Program> {
        let mut group = ProcessGroup::start(command)?;
        let leader = &mut group.leader;
        let pipes = leader.stdin.take().zip(leader.stdout.take()).zip(leader.stderr.take());
        let ((input, output), errors) = pipes.context("the program has no pipes")?;
        let log = Arc::default();
        tokio::spawn(keep_log(ChildStderr::from_std(errors)?, Arc::clone(&log)));
        let (input, output) = (Some(ChildStdin::from_std(input)?), ChildStdout::from_std(output)?);
        Ok(Program { group, input, output, lines: Lines::default(), log })
    }

    /// One line for one line. Anything printed before the question cannot be its answer.
    pub(super) async fn ask(&mut self, line: &str) -> Result<String, Cause> {
        if let Some(early) = self.waiting_line().await? {
            return Err(Cause::Unasked(early));
        }
        self.send(&format!("{line}\n")).await;
        self.line().await
    }

    pub(super) async fn send(&mut self, text: &str) {
        self.lines.note_question();
        if let Some(input) = &mut self.input {
            // If it is not reading, then its answer or its exit will say more than this error does.
            let _ = input.write_all(text.as_bytes()).await;
        }
    }

    /// The next line that is not blank. Cancelling it loses nothing.
    pub(super) async fn line(&mut self) -> Result<String, Cause> {
        let mut exit = None;
        loop {
            if let Some(line) = self.lines.pop() {
                return Ok(line);
            }
            match (timeout(EXIT_CHECK_INTERVAL, self.read()).await, exit) {
                (Ok(Ok(true)), _) => {}
                (Ok(Err(cause)), _) => return Err(cause),
                (Ok(Ok(false)), _) | (Err(_), Some(_)) => return self.last_line().await,
                (Err(_), None) => exit = self.exit_status(),
            }
        }
    }

    /// A line that has already been printed, if there is one.
    pub(super) async fn waiting_line(&mut self) -> Result<Option<String>, Cause> {
        loop {
            if let Some(line) = self.lines.pop() {
                return Ok(Some(line));
            }
            // The runtime looks at the pipe only when it has control.
            yield_now().await;
            if self.read().now_or_never().transpose()? != Some(true) {
                return Ok(None);
            }
        }
    }

    /// Adds to what will be reported as its standard error.
    pub(super) fn log(&self, line: &str) {
        lock(&self.log).push(format!("{line}\n").as_bytes());
    }

    pub(super) fn take_log(&self) -> Vec<String> {
        lock(&self.log).take()
    }

    /// Sends `last_line`, closes its input and waits a little for it to exit.
    pub(super) async fn shut_down(&mut self, last_line: &str) {
        let leaving = async {
            self.send(last_line).await;
            self.input = None;
            self.exit().await
        };
        let _ = timeout(SHUTDOWN_TIMEOUT, leaving).await;
    }

    /// False at the end of the output.
    async fn read(&mut self) -> Result<bool, Cause> {
        let mut chunk = [0; CHUNK];
        let length = self.output.read(&mut chunk).await.unwrap_or(0);
        self.lines.push(&chunk[..length]).map(|()| length > 0)
    }

    /// The end of the output also ends a line.
    async fn last_line(&mut self) -> Result<String, Cause> {
        self.lines.end_line();
        match self.lines.pop() {
            Some(line) => Ok(line),
            None => Err(timeout(EXIT_TIMEOUT, self.exit()).await.map_or(Cause::ClosedOutput, Cause::Exited)),
        }
    }

    async fn exit(&mut self) -> ExitStatus {
        loop {
            match self.exit_status() {
                Some(status) => return status,
                None => sleep(MOMENT).await,
            }
        }
    }

    fn exit_status(&mut self) -> Option<ExitStatus> {
        self.group.leader.try_wait().ok().flatten()
    }
}

/// Always reading, so that a talkative program is never held up by a full pipe.
async fn keep_log(mut errors: ChildStderr, log: Arc<Mutex<Log>>) -> io::Result<()> {
    let mut chunk = vec![0; CHUNK];
    while let length @ 1.. = errors.read(&mut chunk).await? {
        lock(&log).push(&chunk[..length]);
    }
    Ok(())
}

fn lock(log: &Mutex<Log>) -> MutexGuard<'_, Log> {
    log.lock().unwrap_or_else(PoisonError::into_inner)
}
