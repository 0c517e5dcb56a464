//! `boardwire load`: bots that play each other through a server, check all that it says, and time it.
//!
//! Everything runs on one thread. That leaves the other cores to a server on the same machine, and lets the bots share
//! one clock, one [`stats::Stats`] and each game's [`game_log::GameLog`] without locks.

mod accounts;
mod active_game;
mod audit;
mod bot;
mod checker;
mod choice;
mod connector;
mod follower;
mod game_end;
mod game_log;
mod games;
mod http;
mod limits;
mod player;
mod progress;
mod queue_state;
mod run;
mod servers;
mod spectator;
mod stats;
mod summary;
#[cfg(test)]
mod tests;
mod timeline;
mod watchdog;

use std::rc::Rc;

use anyhow::{Result, ensure};
use boardwire_protocol::api::Session;
use tokio::task::LocalSet;

use crate::args::{LoadArgs, Options, Setup};
use crate::plain::{print_line, warn};
use crate::stop::Stop;
use http::Http;
use run::Run;
use summary::Summary;

pub(crate) fn run(args: LoadArgs, options: &Options) -> Result<()> {
    Setup::new(args.game, args.clock).check()?;
    let thinks_in_time = args.tick().is_none_or(|tick| args.think() < tick);
    ensure!(thinks_in_time, "--think-ms must be less than the tick, or no snake would ever be steered");
    limits::raise_open_files(args.connections())?;

    let run = Rc::new(Run::new(args, options.servers())?);
    let http = Http::new(options.servers());
    let accounts = accounts::register(&run, &http)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let was_interrupted = LocalSet::new().block_on(&runtime, timeline::run_phases(&run, &accounts));
    if !run.has_failed() {
        http.note_reached();
        // The audit can be long, and by now Ctrl-C no longer ends the process by itself.
        std::thread::spawn(move || runtime.block_on(tokio::signal::ctrl_c()).map(|()| std::process::exit(130)));
        audit(&run, &accounts, &http).unwrap_or_else(|fault| run.fail(fault));
    }
    report(&run)?;
    if was_interrupted { Err(Stop::INTERRUPT.into()) } else { Ok(()) }
}

fn audit(run: &Run, accounts: &[Session], http: &Http) -> Result<()> {
    let (games, mut stats) = (run.games.borrow(), run.stats.borrow_mut());
    if run.args.verify_records {
        audit::check_records(games.played(), http, &mut stats)?;
    }
    if run.args.rated {
        audit::check_ratings(accounts, run.args.game, games.played(), http, &mut stats)?;
    }
    Ok(())
}

fn report(run: &Run) -> Result<()> {
    let (stats, fault) = (run.stats.borrow(), run.take_fault());
    let printed = if fault.is_none() || stats.has_connected {
        let summary = Summary::new(&run.args, &stats);
        print_line(&if run.args.json { serde_json::to_string(&summary)? } else { summary.to_string() })
    } else {
        Ok(())
    };
    if fault.is_none() && stats.errors.contains_key("rate_limited") {
        warn(limits::RATE_LIMITED);
    }
    // A failed run must not pass because nobody read its summary.
    fault.map_or_else(|| stats.verdict(), Err).and(printed)
}
