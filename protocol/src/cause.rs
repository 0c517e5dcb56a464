use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Why a game was decided off the board. Anyone may see it, so it says nothing of a bot's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// A hosted bot used too much CPU time.
    Cpu,
    /// A hosted bot slept or waited too long.
    Sleep,
    /// A hosted bot used too much memory.
    Memory,
    /// A hosted bot printed too much.
    Output,
    /// A bot crashed.
    Crash,
    /// A hosted bot's answer was not a legal move.
    Answer,
    /// The server could not run a hosted bot.
    CannotRun,
    /// A hosted bot was deleted.
    Deleted,
    /// An entrant left the tournament.
    Withdrew,
    /// An entrant did not come.
    NoShow,
    /// An entrant was in another game.
    Busy,
    /// The tournament was cancelled.
    Cancelled,
    /// The server could not resume the game, as after a restart.
    Lost,
    /// The game file threw, broke a limit or returned a wrong shape.
    GameFault,
    /// The player for whom a seat was reserved turned it down.
    Declined,
    /// A cause from a newer release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

impl Cause {
    /// The cause in English, as it appears in `forfeit_cause`.
    pub fn text(self) -> String {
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
            Cause::GameFault => "the game file failed",
            Cause::Declined => "the invitation was declined",
            Cause::Unknown => "a cause that this release does not know",
        })
    }
}
