//! A tournament as logic without I/O: who may enter, who meets whom, what is to be done next, and who leads.

mod estimate;
mod news;
mod pairing;
mod rules;
mod standings;
mod steps;
#[cfg(test)]
mod tests;
mod view;
mod waits;

use boardwire_games::{Move, Outcome, Reason, Seat};
use boardwire_protocol::{Error, ErrorCode, Player, RoomId};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

pub(crate) use pairing::Pairing;
pub(crate) use rules::Rules;
pub(crate) use steps::Step;
pub(crate) use waits::{Attendance, Delay, Waits};

use super::room::Cause;
use crate::support::errors::{limit_reached, not_allowed};
use crate::support::time::UnixMs;

#[derive(Clone, Debug)]
pub(crate) struct TournamentState {
    pub header: Header,
    /// In order of entry. Everything else names an entrant by its index here.
    pub entrants: Vec<Entrant>,
    pub rounds: Vec<Round>,
    pub games: Vec<Game>,
    /// The accounts whose entry the organiser removed before the start.
    pub removed: Vec<Player>,
    /// The games that were waiting for an entrant when this was last stored. Some may have begun since.
    pub delays: Vec<Delay>,
}

/// What a list shows of a tournament.
#[derive(Clone, Debug)]
pub(crate) struct Header {
    pub id: RoomId,
    pub organiser: Player,
    pub rules: Rules,
    pub stage: Stage,
    /// How often the stage, the entrants or the delays have changed.
    pub edits: u32,
    pub created_at: UnixMs,
    pub started_at: Option<UnixMs>,
    pub ended_at: Option<UnixMs>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Stage {
    Open,
    Running,
    Finished,
    Cancelled,
}

#[derive(Clone, Debug)]
pub(crate) struct Entrant {
    pub player: Player,
    pub withdrawn: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Round {
    pub bye: Option<usize>,
    pub opening: Vec<Move>,
}

#[derive(Clone, Debug)]
pub(crate) struct Game {
    /// An index into the rounds.
    pub round: usize,
    pub seats: [usize; 2],
    pub room: Option<RoomId>,
    pub verdict: Option<Verdict>,
}

/// How a game came out, played or not, by the seats that its pairing gave. Its JSON is stored.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Verdict {
    pub winner: Option<Seat>,
    pub reason: Reason,
    pub cause: Option<Cause>,
}

impl Verdict {
    pub(crate) fn new(outcome: &Outcome, cause: Option<Cause>) -> Verdict {
        Verdict { winner: outcome.winner, reason: outcome.reason, cause }
    }

    /// By seat, or `None` for a game that was called off. If both failed to play, neither scores. A game that the
    /// server could not resume, or that its file's fault ended, counts as drawn.
    fn half_points(self) -> Option<[u32; 2]> {
        match self.winner {
            _ if self.cause == Some(Cause::Cancelled) => None,
            _ if matches!(self.cause, Some(Cause::Lost | Cause::GameFault)) => Some([1; 2]),
            Some(winner) => Some(Seat::BOTH.map(|seat| if seat == winner { 2 } else { 0 })),
            None if matches!(self.reason, Reason::Forfeit | Reason::Aborted) => Some([0; 2]),
            None => Some([1; 2]),
        }
    }
}

impl Game {
    pub(crate) fn live_room(&self) -> Option<RoomId> {
        self.room.filter(|_| self.verdict.is_none())
    }
}

impl TournamentState {
    pub(crate) fn rules(&self) -> &Rules {
        &self.header.rules
    }

    /// Grows with every change. It is computed from what is stored, so it keeps growing across restarts.
    pub(crate) fn revision(&self) -> u32 {
        let progress = |game: &Game| 1 + u32::from(game.room.is_some()) + u32::from(game.verdict.is_some());
        self.header.edits + self.games.iter().map(progress).sum::<u32>()
    }

    pub(crate) fn entrant(&self, player: Uuid) -> Result<&Entrant, Error> {
        let found = self.entrants.iter().find(|entrant| entrant.player.id == player);
        found.ok_or_else(|| Error::new(ErrorCode::NotFound, "that player has not entered this tournament"))
    }

    /// Whether the tournament is not running and has no game in play, and so needs no director.
    pub(crate) fn needs_no_director(&self) -> bool {
        self.header.stage != Stage::Running && self.games.iter().all(|game| game.live_room().is_none())
    }

    pub(crate) fn check_entry(&self, player: &Player) -> Result<(), Error> {
        self.require_stage(&[Stage::Open])?;
        if self.entrant(player.id).is_ok() {
            return Ok(());
        }
        let (rules, owner) = (self.rules(), |player: &Player| player.owner.unwrap_or(player.id));
        if self.removed.iter().any(|account| account.id == owner(player)) {
            return Err(not_allowed(
                "the organiser removed you from this tournament, and only they can let you in again",
            ));
        }
        let entries = self.entrants.iter().filter(|other| owner(&other.player) == owner(player)).count();
        if entries >= rules.entries_per_owner as usize {
            return Err(limit_reached(format!("you have all the entries that this tournament allows: {entries}")));
        }
        if self.entrants.len() >= rules.max_entrants() {
            return Err(limit_reached(format!("the tournament is full, with {} entrants", self.entrants.len())));
        }
        Ok(())
    }

    /// Returns whether it is the organiser's removal of someone else's entry.
    pub(crate) fn check_withdrawal(&self, caller: Uuid, player: Uuid) -> Result<bool, Error> {
        let is_removal = caller != player && self.entrant(player)?.player.owner != Some(caller);
        if is_removal {
            self.require_organiser(caller, "remove other people's entries")?;
        }
        let entrant = self.entrant(player)?;
        self.require_stage(&[Stage::Open, Stage::Running])?;
        Ok(is_removal && !entrant.withdrawn)
    }

    pub(crate) fn check_readmission(&self, caller: Uuid) -> Result<(), Error> {
        self.require_organiser(caller, "let someone enter again")?;
        self.require_stage(&[Stage::Open])
    }

    pub(crate) fn check_start(&self, caller: Uuid, hosts_bots: bool) -> Result<(), Error> {
        self.require_organiser(caller, "start the tournament")?;
        self.require_stage(&[Stage::Open])?;
        if !hosts_bots && self.entrants.iter().any(|entrant| entrant.player.owner.is_some()) {
            return Err(not_allowed("this server no longer hosts bots: remove those that have entered"));
        }
        let too_few = Error::new(ErrorCode::WrongStage, "a tournament needs at least two entrants");
        if self.entrants.len() < 2 { Err(too_few) } else { Ok(()) }
    }

    pub(crate) fn check_cancellation(&self, caller: Uuid) -> Result<(), Error> {
        self.require_organiser(caller, "cancel the tournament")?;
        self.require_stage(&[Stage::Open, Stage::Running])
    }

    /// The version of this entrant that the caller may read.
    pub(crate) fn shared_version(&self, caller: Uuid, player: Uuid) -> Result<u32, Error> {
        self.require_organiser(caller, "read the entrants' code")?;
        if !self.rules().share_source {
            return Err(not_allowed("the entrants of this tournament do not share their code"));
        }
        let version = self.entrant(player)?.player.version;
        version.ok_or_else(|| Error::new(ErrorCode::NotFound, "that entrant has no code in this tournament"))
    }

    fn require_organiser(&self, caller: Uuid, action: &str) -> Result<(), Error> {
        let is_organiser = caller == self.header.organiser.id;
        if is_organiser { Ok(()) } else { Err(not_allowed(format!("only the organiser may {action}"))) }
    }

    fn require_stage(&self, wanted: &[Stage]) -> Result<(), Error> {
        let message = match self.header.stage {
            stage if wanted.contains(&stage) => return Ok(()),
            Stage::Open => "the tournament has not started",
            Stage::Running => "the tournament has already started",
            Stage::Finished => "the tournament is over",
            Stage::Cancelled => "the tournament was cancelled",
        };
        Err(Error::new(ErrorCode::WrongStage, message))
    }
}
