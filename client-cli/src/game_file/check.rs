//! `boardwire game check`: random games, and then move paths.

use std::fmt;

use anyhow::{Error, Result, anyhow};
use boardwire_games::game_file::check::{Failure, count_paths, play_random_games};
use boardwire_games::game_file::show_console;
use boardwire_games::{GameKind, Level, Position};
use boardwire_protocol::printable;

use super::moves_that_lead_there;
use crate::args::CheckArgs;
use crate::plain::{print_line, print_log};
use crate::progress;

/// Without `--games`, it plays at least this many games and this many turns. So a short game is tried more often, and
/// the check takes a few seconds for most.
const LEAST_GAMES: u64 = 20;
const LEAST_TURNS: u64 = 4_000;

pub(super) fn run(args: &CheckArgs) -> Result<()> {
    show_console(|text| text.lines().for_each(|line| print_log("console", &printable(line))));
    let kind = GameKind::from_file(&args.file)?;
    let mut tally = Tally::default();
    let bar = args.games.map_or_else(|| progress::bar(LEAST_TURNS, "turns"), |games| progress::bar(games, "games"));
    let checked = play_random_games(kind, args.seed, |finished| {
        tally.add(finished);
        bar.set_position(if args.games.is_some() { tally.games } else { tally.turns });
        args.games.map_or(tally.games < LEAST_GAMES || tally.turns < LEAST_TURNS, |games| tally.games < games)
    });
    drop(bar);
    let warnings = checked.map_err(|failure| {
        anyhow!("{}\nThat was random game {} of seed {}.", explain(failure), tally.games + 1, args.seed)
    })?;
    print_line(&format!("{}: {tally}", printable(kind.name())))?;
    if kind.levels() == [Level::Easy] {
        print_line("It has a view and no guess, so the only built-in bot is easy.")?;
    }
    for warning in warnings {
        print_line(&format!("Warning: {warning}"))?;
    }
    if let Some(depth) = args.depth {
        let counts = count_paths(kind, args.seed, depth.into()).map_err(explain)?;
        let show = |&count: &u128| if count == u128::MAX { "too many".into() } else { count.to_string() };
        print_line(&format!("Move paths by depth: {}", counts.iter().map(show).collect::<Vec<_>>().join(", ")))?;
    }
    print_line("No fault was found.")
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
