//! A child as its parent sees it: it runs only during an exchange, and is watched throughout.

use std::process::ExitStatus;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout};

use crate::ipc::{Engine, Report};
use crate::limits::{REPORT_BYTES, START_UP};
use crate::log::Log;
use crate::meter::Meter;
use crate::{Fault, FaultKind, spawner};

/// What Rust prints before it aborts for want of memory.
const ALLOCATION_FAILED: &str = "memory allocation of ";

#[derive(Debug)]
pub(crate) struct Process {
    child: Child,
    input: ChildStdin,
    reports: BufReader<ChildStdout>,
    log: Log,
    meter: Meter,
}

enum Ending {
    Report(Report),
    Exit(Option<ExitStatus>),
    Fault(Fault),
}

impl Process {
    /// A child that is confined and has been given no code.
    pub(crate) async fn start(engine: Engine) -> Result<Process, Fault> {
        let failed = |why: String| Fault::unavailable(format!("the sandbox could not start: {why}"));
        let mut child = spawner::spawn(engine).await.map_err(|error| failed(error.to_string()))?;
        let (Some(pid), Some(input), Some(reports), Some(log)) =
            (child.id(), child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("a new child has an id and its pipes")
        };
        let mut process =
            Process { child, input, reports: BufReader::new(reports), log: Log::new(log), meter: Meter::new(pid) };
        match process.exchange(&[], START_UP).await.0 {
            Ok(Report::Confined) => {
                process.take_log();
                Ok(process)
            }
            Ok(Report::Fault(fault)) => Err(Fault::unavailable(fault)),
            Ok(_) => Err(failed("it spoke out of turn".into())),
            Err(fault) => Err(failed(format!("{fault} {}", process.log.last_line()))),
        }
    }

    /// Sends `input`, and gives the next report and the CPU that it took. After a fault the process must be dropped.
    pub(crate) async fn exchange(&mut self, input: &[u8], budget: Duration) -> (Result<Report, Fault>, Duration) {
        self.meter.begin(budget);
        self.set_running(true);
        let talk = async {
            // A child that has stopped reading has a report or an exit status to say why.
            let _ = self.input.write_all(input).await;
            let _ = self.input.flush().await;
            let mut line = Vec::new();
            let _ = (&mut self.reports).take(REPORT_BYTES as u64).read_until(b'\n', &mut line).await;
            match serde_json::from_slice(&line) {
                Ok(report) => Ending::Report(report),
                Err(_) if line.is_empty() => Ending::Exit(self.child.wait().await.ok()),
                Err(_) => Ending::Fault(Fault::new(FaultKind::Answer, "it wrote nonsense where its answers go")),
            }
        };
        let ending = tokio::select! {
            biased;
            ending = talk => ending,
            () = self.log.overflow() => Ending::Fault(Fault::output()),
            fault = self.meter.overrun() => Ending::Fault(fault),
        };
        self.set_running(false);
        // A process that has been waited for has no clock, and its id may be another's.
        let in_time = if self.child.id().is_some() { self.meter.sample() } else { Ok(()) };
        self.log.catch_up().await;
        let report = match ending {
            Ending::Fault(fault) => Err(fault),
            _ if self.log.is_over_limit() => Err(Fault::output()),
            Ending::Exit(status) => Err(self.explain(status)),
            Ending::Report(report @ Report::Fault(_)) => Ok(report),
            Ending::Report(report) => in_time.map(|()| report),
        };
        (report, self.meter.used())
    }

    /// In the last exchange.
    pub(crate) fn slept(&self) -> Duration {
        self.meter.slept()
    }

    pub(crate) fn take_log(&mut self) -> String {
        self.log.take()
    }

    fn explain(&self, status: Option<ExitStatus>) -> Fault {
        let message = match status {
            Some(status) if is_from_outside(status) => {
                return Fault::unavailable(format!("something else on the machine stopped it ({status})"));
            }
            _ if self.log.contains(ALLOCATION_FAILED) => return Fault::memory(),
            Some(status) if is_segfault(status) => "it crashed, most likely because its recursion went too deep".into(),
            Some(status) => format!("it ended without answering ({status})"),
            None => "it ended without answering".into(),
        };
        Fault::new(FaultKind::Error, message)
    }

    #[cfg(unix)]
    fn set_running(&self, running: bool) {
        use rustix::process::{Pid, Signal, kill_process};

        if let Some(pid) = self.child.id().and_then(|id| Pid::from_raw(id.cast_signed())) {
            // It fails only if the child has ended, which its pipe shows.
            let _ = kill_process(pid, if running { Signal::CONT } else { Signal::STOP });
        }
    }

    #[cfg(not(unix))]
    fn set_running(&self, _: bool) {}
}

/// As by a service manager, an operator or the out-of-memory killer. A bot cannot send a signal, even to itself.
#[cfg(unix)]
fn is_from_outside(status: ExitStatus) -> bool {
    use rustix::process::Signal;

    let signal = std::os::unix::process::ExitStatusExt::signal(&status);
    [Signal::HUP, Signal::INT, Signal::KILL, Signal::TERM].iter().any(|sent| signal == Some(sent.as_raw()))
}

#[cfg(not(unix))]
fn is_from_outside(_: ExitStatus) -> bool {
    false
}

#[cfg(unix)]
fn is_segfault(status: ExitStatus) -> bool {
    std::os::unix::process::ExitStatusExt::signal(&status) == Some(rustix::process::Signal::SEGV.as_raw())
}

#[cfg(not(unix))]
fn is_segfault(_: ExitStatus) -> bool {
    false
}
