//! Progress on standard error, drawn only if that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// It is wiped when it is dropped.
pub(crate) fn bar(length: u64, unit: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {prefix}, {eta} left  {msg}");
    let bar = ProgressBar::new(length).with_style(style.expect("the template is valid")).with_prefix(unit);
    bar.tick();
    bar.with_finish(ProgressFinish::AndClear)
}

/// For a wait of unknown length. It shows nothing until it has a message, and is wiped when it is dropped.
pub(crate) fn spinner() -> ProgressBar {
    ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear)
}
