//! Unix signals, and Ctrl-C elsewhere.

use std::io;

#[cfg(unix)]
use tokio::signal::unix::{SignalKind, signal};

/// Completes at the first Ctrl-C or SIGTERM after this call, even if that comes before the first poll.
#[cfg(unix)]
pub(crate) fn stop() -> io::Result<impl Future<Output = ()>> {
    // Handled, so that a file-size limit fails a write as a full disk does instead of killing the process.
    drop(signal(SignalKind::from_raw(libc::SIGXFSZ))?);
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
pub(crate) fn stop() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

/// From now on SIGHUP calls `act` instead of ending the process.
#[cfg(unix)]
pub(crate) fn on_hang_up(act: impl Fn() + Send + 'static) -> io::Result<()> {
    let mut hang_ups = signal(SignalKind::hangup())?;
    tokio::spawn(async move {
        while hang_ups.recv().await.is_some() {
            act();
        }
    });
    Ok(())
}

#[cfg(not(unix))]
pub(crate) fn on_hang_up(_: impl Fn() + Send + 'static) -> io::Result<()> {
    Ok(())
}
