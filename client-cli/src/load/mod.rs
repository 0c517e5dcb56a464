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
mod followed_game;
mod follower;
mod game_end;
mod game_log;
mod games;
mod http;
mod limits;
mod player;
mod progress;
mod queue_state;
mod report;
mod run;
mod series;
mod servers;
mod spectator;
mod spread;
mod stats;
mod summary;
#[cfg(test)]
mod tests;
mod thresholds;
mod timeline;
mod watchdog;

use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use boardwire_protocol::api::{GameInfo, Session};
use tokio::task::LocalSet;

use crate::args::{LoadArgs, Options, Setup};
use crate::plain::{print_line, warn};
use crate::stop::Stop;
use crate::{catalogue, files};
use http::Http;
use run::Run;
use summary::{Measurements, Summary};

pub(crate) fn run(args: LoadArgs, options: &Options) -> Result<()> {
    Setup::new(args.game.clone(), args.clock).check()?;
    let thinks_in_time = args.tick().is_none_or(|tick| args.think() < tick);
    ensure!(thinks_in_time, "--think-ms must be less than the tick, or no snake would ever be steered");
    limits::raise_open_files(args.connections())?;

    let game = find_game(&args, options)?;
    let run = Rc::new(Run::new(args, game, options.servers())?);
    thresholds::check_fields(&run.args.thresholds, &serde_json::to_value(Measurements::new(&run))?)?;
    if let Some(file) = &run.args.report {
        // This finds a bad path now, and leaves no earlier report to pass for that of a run that is killed.
        files::write(file, "").context("--report")?;
    }
    let was_interrupted = play(&run, &Http::new(options.servers())).unwrap_or_else(|fault| {
        run.fail(fault);
        false
    });
    conclude(&run, was_interrupted)
}

/// Any one server will do, since the nodes of a cluster all offer the same games.
fn find_game(args: &LoadArgs, options: &Options) -> Result<GameInfo> {
    let first = catalogue::find(&options.server(None), args.game.id);
    options.servers()[1..].iter().fold(first, |found, other| found.or_else(|_| catalogue::find(other, args.game.id)))
}

/// Returns whether Ctrl-C cut the run short.
fn play(run: &Rc<Run>, http: &Http) -> Result<bool> {
    let accounts = accounts::register(run, http)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let was_interrupted = LocalSet::new().block_on(&runtime, timeline::run_phases(run, &accounts));
    if !run.has_failed() {
        http.note_reached();
        // The audit can be long, and by now Ctrl-C no longer ends the process by itself.
        std::thread::spawn(move || runtime.block_on(tokio::signal::ctrl_c()).map(|()| std::process::exit(130)));
        audit(run, &accounts, http).unwrap_or_else(|fault| run.fail(fault));
    }
    Ok(was_interrupted)
}

fn audit(run: &Run, accounts: &[Session], http: &Http) -> Result<()> {
    let (games, mut stats) = (run.games.borrow(), run.stats.borrow_mut());
    if run.args.verify_records {
        audit::check_records(games.played(), http, &mut stats)?;
    }
    if run.args.rated {
        audit::check_ratings(accounts, run.args.game.id, games.played(), http, &mut stats)?;
    }
    Ok(())
}

fn conclude(run: &Run, was_interrupted: bool) -> Result<()> {
    let (stats, had_fault) = (run.stats.borrow(), run.has_failed());
    let summary = Summary::new(run, was_interrupted)?;
    let printed = if !had_fault || stats.has_connected {
        print_line(&if run.args.json { serde_json::to_string(&summary)? } else { summary.to_string() })
    } else {
        Ok(())
    };
    if !had_fault && stats.errors.contains_key("rate_limited") {
        warn(limits::RATE_LIMITED);
    }
    let written = run.args.report.as_ref().map_or(Ok(()), |file| files::write(file, report::page(&summary)));
    let mut complaints = summary.failures;
    complaints.extend(written.err().map(|error| format!("{error:#}")));
    // A failed run must not pass because nobody read its summary.
    ensure!(complaints.is_empty(), "{}", complaints.join("\n  "));
    printed?;
    if was_interrupted { Err(Stop::INTERRUPT.into()) } else { Ok(()) }
}
