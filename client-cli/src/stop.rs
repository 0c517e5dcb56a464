use std::io;
use std::process::ExitCode;

use tokio::sync::mpsc;

/// A reason to end the program that needs no error message.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Stop {
    /// Ctrl-C or the signal of this number. A game in play is left standing, to be returned to.
    #[error("interrupted")]
    Signal(u8),
    /// Nobody is reading the output any more, as after `| head`.
    #[error("standard output is closed")]
    OutputClosed,
}

impl Stop {
    pub(crate) const HANGUP: Stop = Stop::Signal(1);
    pub(crate) const INTERRUPT: Stop = Stop::Signal(2);

    /// Catches the signals that would end the program, so that it can tidy up first.
    pub(crate) fn listen() -> io::Result<mpsc::Receiver<Stop>> {
        let (sender, receiver) = mpsc::channel(1);
        #[cfg(unix)]
        {
            use tokio::signal::unix::{SignalKind, signal};
            let hangup = (!ignores_hangups()).then(SignalKind::hangup);
            for kind in [SignalKind::interrupt(), SignalKind::quit(), SignalKind::terminate()].into_iter().chain(hangup)
            {
                let (mut signal, sender) = (signal(kind)?, sender.clone());
                tokio::spawn(async move {
                    signal.recv().await;
                    sender.send(Stop::Signal(kind.as_raw_value() as u8)).await
                });
            }
        }
        #[cfg(not(unix))]
        tokio::spawn(async move { tokio::signal::ctrl_c().await.map(|()| sender.try_send(Stop::INTERRUPT)) });
        Ok(receiver)
    }

    /// Runs `work`, or on a signal drops it, and with it any programs that it started.
    pub(crate) async fn unless_signalled<T>(work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
        let mut signals = Stop::listen()?;
        tokio::select! {
            Some(stop) = signals.recv() => Err(stop.into()),
            outcome = work => outcome,
        }
    }

    pub(crate) fn exit_code(self) -> ExitCode {
        match self {
            Stop::Signal(number) => ExitCode::from(128 + number),
            Stop::OutputClosed => ExitCode::SUCCESS,
        }
    }
}

/// As under `nohup`, which catching the signal would undo. Only Linux says.
#[cfg(unix)]
fn ignores_hangups() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_some_and(|ignored| ignored & 1 == 1)
}
