//! A line on the terminal that shows how the run is going.

use std::convert::Infallible;
use std::future::pending;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use crossterm::execute;
use crossterm::style::Print;
use crossterm::terminal::{Clear, ClearType};
use tokio::time::{Instant, sleep};

use super::run::Run;

/// Keeps the line current until it is cancelled, and then wipes it.
pub(super) async fn show(run: &Run) -> Infallible {
    if !io::stderr().is_terminal() {
        return pending().await;
    }
    let line = Line;
    let (mut moves_before, mut rate) = (0, 0.0);
    loop {
        line.replace(&describe(run, rate));
        let since = Instant::now();
        sleep(Duration::from_secs(1)).await;
        let moves = run.stats.borrow().moves_in_all;
        (rate, moves_before) = ((moves - moves_before) as f64 / since.elapsed().as_secs_f64(), moves);
    }
}

fn describe(run: &Run, rate: f64) -> String {
    let (stats, all) = (run.stats.borrow(), run.args.connections());
    let stage = match stats.measured() {
        Some(time) => format!("{:.0} of {} s", time.as_secs_f64(), run.args.duration.as_secs_f64()),
        None => format!("{} of {all} connected", all - *run.absent.borrow()),
    };
    format!("{stage}: {rate:.0} moves/s, {} games, {} errors", stats.games, stats.errors.values().sum::<u64>())
}

struct Line;

impl Line {
    fn replace(&self, text: &str) {
        let mut terminal = io::stderr();
        // A run is worth finishing even if its terminal has gone.
        let _ = write!(terminal, "\r").and_then(|()| execute!(terminal, Print(text), Clear(ClearType::UntilNewLine)));
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        self.replace("");
    }
}
