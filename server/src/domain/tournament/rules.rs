//! What an organiser chose. Rules never change, and are checked once, here. Their JSON is stored.

use boardwire_games::{Clock, Family, GameId, GameKind, OpeningRule};
use boardwire_protocol::Error;
use boardwire_protocol::api::{NewTournament, TournamentFormat};
use serde::{Deserialize, Serialize};

use crate::domain::hosted_bot::{BOTS_PER_ACCOUNT, CPU_MS_RANGE};
use crate::domain::room::{check_clock, check_opening_rule};
use crate::support::errors::{bad_message, one_line, within};

const TITLE_CHARS: usize = 80;
const DEFAULT_CPU_MS: u32 = 100;
const MAX_SWISS_ROUNDS: u32 = 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Rules {
    pub title: String,
    pub game: GameId,
    pub clock: Clock,
    pub format: Format,
    pub public: bool,
    pub rated: bool,
    pub entries_per_owner: u32,
    pub cpu_ms: u32,
    pub share_source: bool,
    pub openings: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening_rule: Option<OpeningRule>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Format {
    RoundRobin { cycles: usize },
    Swiss { rounds: Option<usize> },
}

impl Rules {
    pub(crate) fn new(game: GameKind, request: &NewTournament) -> Result<Rules, Error> {
        let title = one_line("title", &request.title, TITLE_CHARS)?;
        if title.is_empty() {
            return Err(bad_message("title: a tournament needs one"));
        }
        let rounds = request.rounds.map(|rounds| within("rounds", rounds, 1..=MAX_SWISS_ROUNDS)).transpose()?;
        let format = match (request.format, rounds) {
            (TournamentFormat::Swiss, _) => Format::Swiss { rounds: rounds.map(|rounds| rounds as usize) },
            (TournamentFormat::RoundRobin, None) => Format::RoundRobin { cycles: 1 },
            (TournamentFormat::DoubleRoundRobin, None) => Format::RoundRobin { cycles: 2 },
            (_, Some(_)) => return Err(bad_message("rounds: only a Swiss has a chosen number of rounds")),
            (_, None) => return Err(bad_message("format: expected round_robin, double_round_robin or swiss")),
        };
        let openings = request.openings.unwrap_or(false);
        if openings && game.family() != Family::Gomoku {
            return Err(bad_message(format!("openings: {game} has none; they are for the gomoku family")));
        }
        let opening_rule = check_opening_rule(game, request.opening_rule)?;
        if openings && opening_rule.is_some() {
            return Err(bad_message("openings cannot be chosen with opening_rule"));
        }
        let entries = request.entries_per_owner.unwrap_or(1);
        Ok(Rules {
            title,
            game: game.game_id(),
            clock: check_clock(game, request.clock)?,
            format,
            public: request.public.unwrap_or(true),
            rated: request.rated.unwrap_or(false),
            entries_per_owner: within("entries_per_owner", entries, 1..=BOTS_PER_ACCOUNT + 1)?,
            cpu_ms: within("cpu_ms", request.cpu_ms.unwrap_or(DEFAULT_CPU_MS), CPU_MS_RANGE)?,
            share_source: request.share_source.unwrap_or(false),
            openings,
            opening_rule,
        })
    }

    pub(crate) fn max_entrants(&self) -> usize {
        if self.is_swiss() { 128 } else { 64 }
    }

    pub(super) fn is_swiss(&self) -> bool {
        matches!(self.format, Format::Swiss { .. })
    }

    pub(super) fn games_per_meeting(&self) -> usize {
        if self.openings { 2 } else { 1 }
    }

    pub(super) fn rounds(&self, entrants: usize) -> usize {
        let all_play_all = if entrants < 2 { 0 } else { entrants.next_multiple_of(2) - 1 };
        match self.format {
            Format::RoundRobin { cycles } => cycles * all_play_all,
            Format::Swiss { rounds } => {
                rounds.unwrap_or(entrants.next_power_of_two().ilog2() as usize).min(all_play_all)
            }
        }
    }
}
