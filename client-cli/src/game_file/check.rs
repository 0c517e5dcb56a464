//! `boardwire game check`: random games, and then move paths.

use std::fmt;
use std::time::Duration;

use anyhow::{Error, Result, anyhow};
use boardwire_games::game_file::check::{Failure, Progress, count_paths, play_random_games, with_watchdog};
use boardwire_games::game_file::show_console;
use boardwire_games::{GameKind, Level, Position};
use boardwire_protocol::printable;

use super::moves_that_lead_there;
use crate::args::CheckArgs;
use crate::plain::{print_line, print_log};
use crate::{files, progress};

/// Without `--games`, it plays at least this many games and this many turns. So a short game is tried more often, and
/// the check takes a few seconds for most.
const LEAST_GAMES: u64 = 20;
const LEAST_TURNS: u64 = 4_000;
/// A check plays each turn twice and tries the bots' functions too, and each of those may take a second of CPU time.
const PATIENCE: Duration = Duration::from_secs(10);

pub(super) fn run(args: &CheckArgs) -> Result<()> {
    show_console(|text| text.lines().for_each(|line| print_log("console", &printable(line))));
    let (file, games, seed) = (args.file.clone(), args.games, args.seed);
    let kind = watched(args, move |_| GameKind::from_file(&file))??;
    let bar = games.map_or_else(|| progress::bar(LEAST_TURNS, "turns"), |games| progress::bar(games, "games"));
    let shown = bar.clone();
    let played = watched(args, move |progress| {
        let mut tally = Tally::default();
        let checked = play_random_games(kind, seed, progress, |finished| {
            tally.add(finished);
            shown.set_position(if games.is_some() { tally.games } else { tally.turns });
            games.map_or(tally.games < LEAST_GAMES || tally.turns < LEAST_TURNS, |games| tally.games < games)
        });
        (checked, tally)
    });
    bar.finish_and_clear();
    let (checked, tally) = played?;
    let warnings = checked.map_err(|failure| {
        anyhow!("{}\nThat was random game {} of seed {}.", explain(failure), tally.games + 1, args.seed)
    })?;
    print_line(&format!("{}: {tally}", printable(kind.name())))?;
    if kind.levels() == [Level::Easy] {
        print_line("It has a view and no guess, so the only built-in bot is easy.")?;
    }
    for warning in &warnings {
        print_line(&format!("Warning: {warning}"))?;
    }
    if let Some(depth) = args.depth {
        let counts =
            watched(args, move |progress| count_paths(kind, seed, depth.into(), progress))?.map_err(explain)?;
        let show = |&count: &u128| if count == u128::MAX { "too many".into() } else { count.to_string() };
        print_line(&format!("Move paths by depth: {}", counts.iter().map(show).collect::<Vec<_>>().join(", ")))?;
    }
    print_line(if warnings.is_empty() { "No fault was found." } else { "It runs, but see the warnings above." })
}

fn watched<T: Send + 'static>(args: &CheckArgs, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Result<T> {
    with_watchdog(PATIENCE, work).map_err(|turns| {
        anyhow!(
            "{}: the game's code has not returned after {} s. Look for a loop around a slow call, such as sort.\n{}",
            files::name(&args.file),
            PATIENCE.as_secs(),
            moves_that_lead_there(&turns)
        )
    })
}

fn explain(Failure { fault, turns }: Failure) -> Error {
    anyhow!("{fault}\n{}", moves_that_lead_there(&turns))
}

#[derive(Default)]
struct Tally {
    games: u64,
    turns: u64,
    longest: u32,
    wins: [u64; 2],
}

impl Tally {
    fn add(&mut self, finished: &Position) {
        self.games += 1;
        // A game that is over at once must still bring the check nearer to its end.
        self.turns += u64::from(finished.turn().max(1));
        self.longest = self.longest.max(finished.turn());
        if let Some(winner) = finished.outcome().and_then(|outcome| outcome.winner) {
            self.wins[winner] += 1;
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Tally { games, longest, wins: [first, second], .. } = self;
        let count = |number: u64, noun| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
        write!(f, "{} of up to {}. ", count(games, "random game"), count(longest.into(), "turn"))?;
        write!(f, "Seat 0 won {first}, seat 1 won {second}, and {} ended in a draw.", games - first - second)
    }
}
