//! `boardwire arena`: a match between two players, with no server.
//!
//! Pairs here are by side (A, then B) or by seat, as each says. Each game asks one player at a time, even in snake,
//! so a job needs one core.

mod elo;
mod openings;
mod referee;
mod schedule;
mod summary;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use boardwire_games::{Family, IllegalMove, Rows, Seat};
use futures::{StreamExt, stream};

use crate::args::ArenaArgs;
use crate::listing::print_json;
use crate::plain::{print_line, print_log, warn};
use crate::player::{Cause, Info, PlayerSpec, delegation_notice};
use crate::progress;
use crate::record::{AnyRecord, FileRecord, Record};
use crate::stop::Stop;
use referee::Played;
use schedule::Schedule;
use summary::Summary;

const SIDES: [&str; 2] = ["A", "B"];

struct Entrant {
    player_spec: PlayerSpec,
    move_time: Duration,
}

pub(crate) async fn run(args: ArenaArgs, rows: Rows) -> Result<()> {
    let entrants = [
        entrant(&args, &args.a, &args.info_a, args.move_time_a)?,
        entrant(&args, &args.b, &args.info_b, args.move_time_b)?,
    ];
    let schedule = Schedule::new(&args, rows)?;
    for entrant in &entrants {
        entrant.player_spec.check_loads().await?;
    }
    let folder = make_folder(args.save.as_deref())?;
    let mut summary = Summary::new(&args, &entrants, folder);
    let outcome = Stop::unless_signalled(play_all(&args, &entrants, &schedule, &mut summary)).await;
    // An interrupted match still says what its finished games showed.
    if let Some(report) = summary.report() {
        if args.json { print_json(&report) } else { print_line(&report.to_string()) }?;
    } else if args.save.is_none() {
        fs::remove_dir(summary.folder())?;
    }
    outcome
}

fn entrant(args: &ArenaArgs, player_spec: &PlayerSpec, info: &[Info], move_time: Option<Duration>) -> Result<Entrant> {
    player_spec.check_plays(args.game.game_id(), Some(args.game))?;
    Ok(Entrant { player_spec: player_spec.clone().with_info(info)?, move_time: move_time.unwrap_or(args.move_time) })
}

fn make_folder(given: Option<&Path>) -> Result<PathBuf> {
    let Some(folder) = given else {
        let folder = tempfile::Builder::new().prefix("boardwire-arena-").tempdir();
        return Ok(folder.context("cannot make a folder for the games; name one with --save")?.keep());
    };
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {folder:?}"))?;
    Ok(folder.into())
}

async fn play_all(args: &ArenaArgs, entrants: &[Entrant; 2], schedule: &Schedule, summary: &mut Summary) -> Result<()> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let bar = progress::bar(schedule.length().into(), "games");
    let play = |index| async move { referee::play(schedule.pairing(index)?, entrants, args.margin).await };
    let jobs = args.jobs.map_or(cores, |jobs| jobs as usize);
    let mut games = stream::iter(0..schedule.length()).map(play).buffer_unordered(jobs);
    let mut told_of_delegation = [false; 2];
    while let Some(played) = games.next().await.transpose()? {
        for side in Seat::BOTH.into_iter().filter(|&seat| played.delegated[seat]).map(|seat| played.pairing.sides[seat])
        {
            if let Some(rule) = args.opening_rule
                && !std::mem::replace(&mut told_of_delegation[side], true)
            {
                let name = &entrants[side].player_spec;
                bar.suspend(|| warn(&format!("{} ({name}) {}", SIDES[side], delegation_notice(rule))));
            }
        }
        for (side, turn, log) in &played.printed {
            bar.suspend(|| print_log(&format!("game {}, turn {turn}, {}", played.pairing.number, SIDES[*side]), log));
        }
        for (side, fault) in &played.faults {
            let (number, name) = (played.pairing.number, &entrants[*side].player_spec);
            bar.suspend(|| warn(&format!("in game {number}, {} ({name}) {fault}", SIDES[*side])));
        }
        let digits = schedule.length().to_string().len();
        let file = summary.folder().join(format!("game-{:0digits$}.json", played.pairing.number));
        record(&played, entrants)?.save(&file)?;
        summary.add(played, &file);
        bar.set_message(summary.tally().to_string());
        bar.inc(1);
    }
    Ok(())
}

fn record(played: &Played, entrants: &[Entrant; 2]) -> Result<AnyRecord> {
    let names = played.pairing.sides.map(|side| format!("{}: {}", SIDES[side], entrants[side].player_spec));
    if played.position.kind().family() == Family::File {
        return FileRecord::played(&played.pairing.start, &played.position, names, played.result.clone())
            .map(Into::into);
    }
    let refused = played.faults.iter().find_map(|(_, fault)| match fault.cause {
        Cause::Illegal { why: IllegalMove::Forbidden(cell, _), .. } => Some(cell),
        _ => None,
    });
    Ok(Record::new(played.position.clone(), names, Some(played.result.clone())).then_foul(refused).into())
}
