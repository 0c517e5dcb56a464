//! `boardwire arena`: a match between one player and each of its opponents, with no server.
//!
//! A side is a player's place on the command line: 0 for A, 1 for B and so on. Each game asks one player at a time,
//! even in snake, so a job needs one core.

mod elo;
mod entrant;
mod folder;
mod game_result;
mod move_times;
mod openings;
mod referee;
mod schedule;
mod series;
mod settings;
mod sprt;
mod standing;
mod summary;
mod tally;
mod timekeeper;

use std::collections::HashSet;

use anyhow::{Context, Result};
use boardwire_games::{Family, IllegalMove, Rows, Seat};
use futures::StreamExt;
use futures::stream::FuturesUnordered;

use crate::args::ArenaArgs;
use crate::listing::print_json;
use crate::plain::{print_line, print_log, warn};
use crate::player::{Cause, delegation_notice};
use crate::record::{AnyRecord, FileRecord, Record};
use crate::stop::Stop;
use crate::{files, progress};
use entrant::Entrant;
use folder::{Folder, GameWriter};
use game_result::GameResult;
use referee::Played;
use schedule::Schedule;
use series::Series;
use settings::Settings;
use summary::Summary;

/// Where there is no terminal for the progress bar, an SPRT prints a line after this many games.
const GAMES_PER_PROGRESS_LINE: u64 = 50;

struct Match<'a> {
    args: &'a ArenaArgs,
    entrants: &'a [Entrant],
    schedule: &'a Schedule,
    /// One for each opponent.
    series: Vec<Series>,
    /// How many games have been played.
    finished: u64,
    /// The sides that are known not to play the opening rule themselves.
    delegating: HashSet<usize>,
}

pub(crate) async fn run(args: ArenaArgs, rows: Rows) -> Result<()> {
    let entrants = Entrant::all(&args)?;
    let schedule = Schedule::new(&args, rows)?;
    for entrant in &entrants {
        entrant.player_spec.check_loads().await?;
    }
    let (folder, settings) = open_folder(&args, Settings::new(&args, &entrants, &schedule)?)?;
    let schedule = schedule.limited(settings.games, settings.sprt.is_some());
    let (mut writer, earlier_games) = folder.begin(&settings, schedule.length())?;
    let series = args.opponents.iter().map(|_| Series::new(&schedule, settings.sprt)).collect();
    let mut playing = Match {
        args: &args,
        entrants: &entrants,
        schedule: &schedule,
        series,
        finished: 0,
        delegating: HashSet::new(),
    };
    let (within, beyond): (Vec<_>, _) = earlier_games.into_iter().partition(|game| game.number <= schedule.length());
    within.into_iter().for_each(|game| playing.add(game));
    if let Some(last) = beyond.iter().map(|game| game.number).max() {
        let games = last.div_ceil(playing.series.len() as u32);
        warn(&format!("the summary leaves out {} of the saved games. --games {games} includes them.", beyond.len()));
    }
    let outcome = Stop::unless_signalled(playing.play_all(&mut writer)).await;
    drop(writer);
    // An interrupted match still says what its finished games showed.
    if let Some(summary) = Summary::new(&args, &entrants, &playing.series, folder.games_file().display().to_string()) {
        if args.json { print_json(&summary) } else { print_line(&summary.to_string()) }?;
        summary.warnings().iter().for_each(|warning| warn(warning));
    } else if args.save.is_none() {
        folder.remove()?;
    }
    outcome
}

fn open_folder(args: &ArenaArgs, settings: Settings) -> Result<(Folder, Settings)> {
    let Some(path) = &args.save else { return Ok((Folder::temporary()?, settings)) };
    if !args.resume {
        return Ok((Folder::for_new_match(path)?, settings));
    }
    let refusal = || format!("cannot resume in {}", files::name(path));
    let (folder, saved) = Folder::for_resuming(path).with_context(refusal)?;
    let Some(saved) = saved else {
        warn(&format!("{} has no games to resume, so the match starts now.", files::name(path)));
        return Ok((folder, settings));
    };
    let settings = settings.resuming(&saved).with_context(refusal)?;
    if settings.sprt != saved.sprt {
        warn(
            "the saved games were not played under this --sprt. Its error rates hold only if their results did not guide it.",
        );
    }
    Ok((folder, settings))
}

impl Match<'_> {
    fn add(&mut self, game: GameResult) {
        let (opponent, place) = self.schedule.locate(game.number - 1);
        self.series[opponent].add(place, game);
        self.finished += 1;
    }

    async fn play_all(&mut self, writer: &mut GameWriter) -> Result<()> {
        let Match { args, entrants, schedule, .. } = *self;
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let jobs = args.jobs.map_or(cores, |jobs| jobs as usize);
        let bar = progress::bar(schedule.length().into(), "games").with_position(self.finished);
        bar.reset_eta();
        let (mut waiting, mut running) = (0..schedule.length(), FuturesUnordered::new());
        while !self.series.iter().all(Series::is_stopped) {
            let is_needed = |&index: &u32| {
                let (opponent, place) = schedule.locate(index);
                self.series[opponent].needs(place)
            };
            for index in waiting.by_ref().filter(is_needed).take(jobs - running.len()) {
                running.push(async move { referee::play(schedule.pairing(index)?, entrants, args.margin).await });
            }
            let Some(played) = running.next().await.transpose()? else { break };
            bar.suspend(|| self.report_incidents(&played));
            let record = record(&played, entrants)?.to_json()?;
            self.add(writer.save(GameResult::new(played, entrants), &record)?);
            bar.set_message(self.progress());
            bar.inc(1);
            if bar.is_hidden()
                && self.series[0].sprt().is_some()
                && self.finished.is_multiple_of(GAMES_PER_PROGRESS_LINE)
            {
                warn(&format!("after {} games: {}", self.finished, self.progress()));
            }
        }
        Ok(())
    }

    fn report_incidents(&mut self, played: &Played) {
        let (number, entrants) = (played.pairing.number, self.entrants);
        for side in Seat::BOTH.into_iter().filter(|&seat| played.delegated[seat]).map(|seat| played.pairing.sides[seat])
        {
            if let Some(rule) = self.args.opening_rule
                && self.delegating.insert(side)
            {
                warn(&format!("{} {}", entrants[side], delegation_notice(rule)));
            }
        }
        for (side, turn, log) in &played.printed {
            print_log(&format!("game {number}, turn {turn}, {}", entrants[*side].letter), log);
        }
        for (side, fault) in &played.faults {
            warn(&format!("in game {number}, {} {fault}", entrants[*side]));
        }
    }

    fn progress(&self) -> String {
        let describe = |(series, opponent): (&Series, &Entrant)| {
            let (sample, label) = (series.sample(), format!("against {} ", opponent.letter));
            let label = if self.series.len() > 1 { label.as_str() } else { "" };
            let elo = Some(sample.elo().difference).filter(|elo| elo.is_finite());
            let elo = elo.map(|elo| format!(", Elo {elo:+.0}")).unwrap_or_default();
            let llr = series.sprt().map(|sprt| format!(", LLR {:.2}", sprt.llr)).unwrap_or_default();
            format!("{label}{} distinct games{elo}{llr}", sample.distinct_games)
        };
        self.series.iter().zip(&self.entrants[1..]).map(describe).collect::<Vec<_>>().join("; ")
    }
}

fn record(played: &Played, entrants: &[Entrant]) -> Result<AnyRecord> {
    let names = played.pairing.sides.map(|side| format!("{}: {}", entrants[side].letter, entrants[side].name));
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
