use serde::{Deserialize, Serialize};

/// Why a game was decided off the board. Anyone may see it, so it says nothing of a bot's code. Its JSON is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cause {
    Cpu,
    Sleep,
    Memory,
    Output,
    Crash,
    Answer,
    CannotRun,
    Deleted,
    Withdrew,
    NoShow,
    Busy,
    Cancelled,
    /// Its room could not be loaded again.
    Lost,
}

impl Cause {
    pub(crate) fn text(self) -> String {
        String::from(match self {
            Cause::Cpu => "the bot used too much CPU time",
            Cause::Sleep => "the bot slept or waited too long",
            Cause::Memory => "the bot used too much memory",
            Cause::Output => "the bot printed too much",
            Cause::Crash => "the bot crashed",
            Cause::Answer => "the bot's answer was not a legal move",
            Cause::CannotRun => "the server could not run the bot",
            Cause::Deleted => "the bot was deleted",
            Cause::Withdrew => "the entrant left the tournament",
            Cause::NoShow => "the entrant did not come",
            Cause::Busy => "the entrant was in another game",
            Cause::Cancelled => "the tournament was cancelled",
            Cause::Lost => "the server could not resume the game",
        })
    }
}
