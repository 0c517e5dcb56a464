//! What a match showed, for people and as JSON.

use std::collections::HashSet;
use std::{fmt, slice};

use boardwire_games::{Clock, Family, GameKind, OpeningRule, Seat};
use boardwire_protocol::printable;
use serde::Serialize;

use super::entrant::Entrant;
use super::game_result::GameResult;
use super::move_times::MoveTimes;
use super::series::Series;
use super::standing::Standing;
use crate::args::ArenaArgs;
use crate::clock_text;

#[derive(Serialize)]
pub(super) struct Summary<'a> {
    game: GameKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    opening_rule: Option<OpeningRule>,
    seed: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<Clock>,
    players: Vec<PlayerSummary<'a>>,
    #[serde(flatten)]
    overall: Standing,
    opponents: Vec<Opponent>,
    warnings: Vec<String>,
    games_file: String,
    games: Vec<&'a GameResult>,
}

#[derive(Serialize)]
struct PlayerSummary<'a> {
    player: char,
    name: &'a str,
    /// As the command line gave it.
    spec: String,
    move_time_ms: Option<u64>,
    moves: u32,
    thinking_ms: f64,
    mean_move_ms: u64,
    longest_move_ms: u64,
    faults: usize,
}

#[derive(Serialize)]
struct Opponent {
    player: char,
    #[serde(flatten)]
    standing: Standing,
}

impl<'a> Summary<'a> {
    /// `all` has a series for each opponent. `None` until a game has finished.
    pub(super) fn new(
        args: &ArenaArgs,
        entrants: &'a [Entrant],
        all: &'a [Series],
        games_file: String,
    ) -> Option<Self> {
        let mut games: Vec<_> = all.iter().flat_map(Series::games).collect();
        games.sort_by_key(|game| game.number);
        let mut players = vec![PlayerSummary::new(&entrants[0], games.iter().copied(), 0)];
        let (mut opponents, mut warnings) = (Vec::new(), Vec::new());
        for (entrant, series) in entrants[1..].iter().zip(all) {
            players.push(PlayerSummary::new(entrant, series.games(), 1));
            let standing = Standing::new(slice::from_ref(series));
            warnings.extend(
                repetition_warning(args, entrant, series, &standing).or_else(|| reuse_warning(entrant, series)),
            );
            opponents.push(Opponent { player: entrant.letter, standing });
        }
        let &ArenaArgs { game, opening_rule, seed, clock, .. } = args;
        let overall = Standing::new(all);
        (!games.is_empty()).then_some(Summary {
            game,
            opening_rule,
            seed,
            clock,
            players,
            overall,
            opponents,
            warnings,
            games_file,
            games,
        })
    }

    pub(super) fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

fn repetition_warning(args: &ArenaArgs, opponent: &Entrant, series: &Series, standing: &Standing) -> Option<String> {
    let (distinct, games) = (standing.distinct_games, standing.games());
    let remedy = match args.game.family() {
        _ if series.games().all(|game| !game.faults.is_empty()) => "A player failed in every game",
        _ if !args.openings.is_empty() => "Give --openings more positions",
        _ if args.random_stones.is_some() => "Vary the games with more --random-stones, or with --openings FILE",
        _ if args.opening_rule.is_some() => {
            "Vary the games with --openings FILE or --random-stones N in place of the rule"
        }
        Family::Gomoku => "Vary the games with --openings FILE or --random-stones N",
        family if family == Family::File || args.game.is_simultaneous() => "Let a player vary its moves",
        _ => "Vary the games with --openings FILE",
    };
    let verb = if distinct == 1 { "is" } else { "are" };
    let stalled = if series.has_stalled() { ", so the SPRT was given up" } else { "" };
    (distinct < games).then(|| {
        format!(
            "only {distinct} of the {games} games against {opponent} {verb} distinct. \
             Repeats add no confidence{stalled}. {remedy}."
        )
    })
}

fn reuse_warning(opponent: &Entrant, series: &Series) -> Option<String> {
    let openings = series.games().filter_map(|game| game.opening.as_ref()).collect::<HashSet<_>>().len();
    let first_round = openings * series.sample().games_per_trial as usize;
    (openings > 0 && series.games().count() > first_round).then(|| {
        format!(
            "the openings ran out after {first_round} games against {opponent} and were used again, \
             so the figures speak only for those. Give --openings more positions."
        )
    })
}

impl<'a> PlayerSummary<'a> {
    /// `side` is 0 for A, and 1 for any opponent.
    fn new(entrant: &'a Entrant, games: impl Iterator<Item = &'a GameResult>, side: usize) -> Self {
        let (mut times, mut faults) = (MoveTimes::default(), 0);
        for game in games {
            times = times.plus(game.times[side]);
            faults += game.faults.iter().filter(|fault| fault.player == entrant.letter).count();
        }
        PlayerSummary {
            player: entrant.letter,
            name: &entrant.name,
            spec: entrant.player_spec.to_string(),
            move_time_ms: entrant.move_time.map(|time| time.as_millis() as u64),
            moves: times.moves,
            thinking_ms: times.total_us as f64 / 1000.0,
            mean_move_ms: times.total_us / u64::from(times.moves.max(1)) / 1000,
            longest_move_ms: times.longest_us / 1000,
            faults,
        }
    }
}

impl fmt::Display for PlayerSummary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let PlayerSummary { player, name, spec, longest_move_ms, faults, .. } = self;
        if name == spec { writeln!(f, "{player} is {name}") } else { writeln!(f, "{player} is {name} ({spec})") }?;
        let mean = self.thinking_ms / f64::from(self.moves.max(1));
        match self.move_time_ms {
            Some(given) => write!(f, "  given {given} ms a move, took {mean:.1} on average"),
            None => write!(f, "  took {mean:.1} ms a move on average"),
        }?;
        write!(f, " and {longest_move_ms} at most")?;
        if *faults > 0 { writeln!(f, ", and failed in {faults} of the games") } else { writeln!(f) }
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Summary { game, opening_rule, seed, clock, players, overall, opponents, games, .. } = self;
        let rule = opening_rule.map(|rule| format!(" with {}", rule.name())).unwrap_or_default();
        let clock = clock.map(|clock| format!(", clock {}", clock_text::describe(clock))).unwrap_or_default();
        writeln!(f, "{}{rule}{clock}, seed {seed}", game.name())?;
        players.iter().try_for_each(|player| player.fmt(f))?;
        if opponents.len() > 1 {
            for (Opponent { player, standing }, PlayerSummary { name, .. }) in opponents.iter().zip(&players[1..]) {
                write!(f, "\nAgainst {player} ({name})\n{standing}")?;
            }
            writeln!(f, "\nAgainst all of them")?;
        }
        overall.fmt(f)?;
        if opening_rule.is_some() {
            let as_black = games.iter().filter(|game| game.a_seat == Seat::First).count();
            let black_wins = games.iter().filter(|game| game.result.winner == Some(Seat::First)).count();
            writeln!(f, "A had black in {as_black} of the games, and black won {black_wins}")?;
        }
        if let Some(first) = games.first() {
            writeln!(f, "Each game is saved: boardwire replay {}", printable(&first.file))?;
        }
        write!(f, "All of them are in {}", printable(&self.games_file))
    }
}
