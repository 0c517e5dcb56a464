//! What is kept of a game besides its moves: all that the summary needs.

use std::hash::{DefaultHasher, Hash, Hasher};

use boardwire_games::{Outcome, Seat};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::entrant::Entrant;
use super::move_times::MoveTimes;
use super::referee::Played;

#[derive(Serialize, Deserialize)]
pub(super) struct GameResult {
    /// From 1.
    pub number: u32,
    opponent: char,
    pub a_seat: Seat,
    /// Under an opening rule: the player that took the first step.
    #[serde(skip_serializing_if = "Option::is_none")]
    opener: Option<char>,
    pub opening: Option<String>,
    turn: u32,
    pub result: Outcome,
    pub faults: Vec<FaultSummary>,
    /// A's, then its opponent's. They vary between runs, so the summary's list of games leaves them out.
    #[serde(skip)]
    pub times: [MoveTimes; 2],
    #[serde(skip_deserializing, skip_serializing_if = "String::is_empty")]
    pub file: String,
    /// Equal for games in which the same players made the same moves from the same start.
    #[serde(skip)]
    pub fingerprint: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct FaultSummary {
    pub player: char,
    turn: u32,
    cause: String,
    stderr: String,
}

impl GameResult {
    pub(super) fn new(played: Played, entrants: &[Entrant]) -> GameResult {
        let Played { pairing, position, result, faults, times, .. } = played;
        let a_seat = if pairing.sides[Seat::First] == 0 { Seat::First } else { Seat::Second };
        let letter = |seat: Seat| entrants[pairing.sides[seat]].letter;
        let faults = faults.into_iter().map(|(side, fault)| FaultSummary {
            player: entrants[side].letter,
            turn: fault.turn,
            cause: fault.cause.to_string(),
            stderr: fault.log.join("\n"),
        });
        GameResult {
            number: pairing.number,
            opponent: letter(a_seat.other()),
            a_seat,
            opener: position.opening_rule().map(|_| letter(position.opener())),
            opening: pairing.opening,
            turn: position.turn(),
            result,
            faults: faults.collect(),
            times: [times[a_seat], times[a_seat.other()]],
            file: String::new(),
            fingerprint: 0,
        }
    }

    /// Adds what is saved beside it.
    pub(super) fn completed(self, file: String, times: [MoveTimes; 2], record: &Value) -> GameResult {
        let mut hasher = DefaultHasher::new();
        record.hash(&mut hasher);
        GameResult { file, times, fingerprint: hasher.finish(), ..self }
    }

    /// A's.
    pub(super) fn half_points(&self) -> u32 {
        self.result.winner.map_or(1, |winner| if winner == self.a_seat { 2 } else { 0 })
    }
}
