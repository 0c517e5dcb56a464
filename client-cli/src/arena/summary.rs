//! What a match showed, for people and as JSON.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use boardwire_games::{GameKind, OpeningRule, Outcome, Seat};
use boardwire_protocol::printable;
use serde::Serialize;

use super::elo::{Elo, Score};
use super::referee::Played;
use super::{Entrant, SIDES};
use crate::args::ArenaArgs;

#[derive(Serialize)]
pub(super) struct Summary {
    game: GameKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    opening_rule: Option<OpeningRule>,
    seed: u32,
    /// A, then B.
    players: [PlayerSummary; 2],
    #[serde(flatten)]
    tally: Score,
    #[serde(skip)]
    folder: PathBuf,
    games: Vec<GameSummary>,
}

#[derive(Serialize)]
pub(super) struct Report<'a> {
    score: f64,
    elo: Elo,
    #[serde(flatten)]
    summary: &'a Summary,
}

#[derive(Default, Serialize)]
struct PlayerSummary {
    name: String,
    move_time_ms: u64,
    moves: u32,
    #[serde(skip)]
    thinking: Duration,
    mean_move_ms: u64,
    longest_move_ms: u64,
    faults: u32,
}

#[derive(Serialize)]
struct GameSummary {
    number: u32,
    a_seat: Seat,
    /// Under an opening rule: the side that took the first step.
    #[serde(skip_serializing_if = "Option::is_none")]
    opener: Option<&'static str>,
    opening: Option<String>,
    turn: u32,
    result: Outcome,
    faults: Vec<FaultSummary>,
    file: String,
}

#[derive(Serialize)]
struct FaultSummary {
    player: &'static str,
    turn: u32,
    cause: String,
    stderr: String,
}

impl Summary {
    pub(super) fn new(args: &ArenaArgs, entrants: &[Entrant; 2], folder: PathBuf) -> Summary {
        let players = entrants.each_ref().map(|Entrant { player_spec, move_time }| PlayerSummary {
            name: player_spec.to_string(),
            move_time_ms: move_time.as_millis() as u64,
            ..PlayerSummary::default()
        });
        let &ArenaArgs { game, opening_rule, seed, .. } = args;
        Summary { game, opening_rule, seed, players, tally: Score::default(), folder, games: Vec::new() }
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(super) fn tally(&self) -> Score {
        self.tally
    }

    pub(super) fn add(&mut self, Played { pairing, position, result, faults, times, .. }: Played, file: &Path) {
        match result.winner.map(|winner| pairing.sides[winner]) {
            Some(0) => self.tally.wins += 1,
            Some(_) => self.tally.losses += 1,
            None => self.tally.draws += 1,
        }
        for seat in Seat::BOTH {
            times[seat].iter().for_each(|&time| self.players[pairing.sides[seat]].add_move(time));
        }
        let faults = faults.into_iter().map(|(side, fault)| {
            self.players[side].faults += 1;
            let (cause, stderr) = (fault.cause.to_string(), fault.log.join("\n"));
            FaultSummary { player: SIDES[side], turn: fault.turn, cause, stderr }
        });
        let game = GameSummary {
            number: pairing.number,
            a_seat: Seat::BOTH[pairing.sides[Seat::First]],
            opener: self.opening_rule.map(|_| SIDES[pairing.sides[position.opener()]]),
            opening: pairing.opening,
            turn: position.turn(),
            result,
            faults: faults.collect(),
            file: file.display().to_string(),
        };
        self.games.insert(self.games.partition_point(|earlier| earlier.number < game.number), game);
    }

    /// `None` until a game has finished.
    pub(super) fn report(&self) -> Option<Report<'_>> {
        (!self.games.is_empty()).then(|| Report { score: self.tally.score(), elo: self.tally.elo(), summary: self })
    }
}

impl PlayerSummary {
    fn add_move(&mut self, time: Duration) {
        self.moves += 1;
        self.thinking += time;
        self.mean_move_ms = (self.thinking / self.moves).as_millis() as u64;
        self.longest_move_ms = self.longest_move_ms.max(time.as_millis() as u64);
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Summary { game, opening_rule, seed, players, tally, games, .. } = self.summary;
        let rule = opening_rule.map(|rule| format!(" with {}", rule.name())).unwrap_or_default();
        writeln!(f, "{}{rule}, seed {seed}", game.name())?;
        for (side, player) in SIDES.iter().zip(players) {
            let PlayerSummary { name, move_time_ms, mean_move_ms, longest_move_ms, faults, .. } = player;
            writeln!(f, "{side} is {name}")?;
            write!(
                f,
                "  given {move_time_ms} ms a move, took {mean_move_ms} on average and {longest_move_ms} at most"
            )?;
            if *faults > 0 { writeln!(f, ", and failed in {faults} of the games") } else { writeln!(f) }?;
        }
        writeln!(f, "A's score: {} of {}, or {:.1}% ({tally})", tally.points(), tally.games(), self.score * 100.0)?;
        if opening_rule.is_some() {
            let as_black = games.iter().filter(|game| game.a_seat == Seat::First).count();
            let black_wins = games.iter().filter(|game| game.result.winner == Some(Seat::First)).count();
            writeln!(f, "A had black in {as_black} of the games, and black won {black_wins}")?;
        }
        write!(f, "Elo difference: {}", self.elo)?;
        games
            .first()
            .map_or(Ok(()), |first| write!(f, "\nEach game is saved: boardwire replay {}", printable(&first.file)))
    }
}
