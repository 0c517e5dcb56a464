use std::process::ExitCode;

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

    pub(crate) fn exit_code(self) -> ExitCode {
        match self {
            Stop::Signal(number) => ExitCode::from(128 + number),
            Stop::OutputClosed => ExitCode::SUCCESS,
        }
    }
}
