use boardwire_games::Rows;
use boardwire_protocol::RoomId;

use super::Game;

/// News that is not part of the board, already safe to print.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Notification {
    Notice(String),
    /// A notice in both numberings of the rows, since the player may turn them over while it is on the screen.
    NamingCells {
        top: String,
        bottom: String,
    },
    Invitation {
        room: RoomId,
        text: String,
    },
    /// Why the last action did nothing, as a clause in lower case.
    Refusal(String),
    /// A chat line that the server would not take, and why.
    ChatRefused {
        text: String,
        cause: String,
    },
    Chat {
        from: String,
        is_guest: bool,
        text: String,
    },
}

impl Notification {
    pub(crate) fn naming_cells(game: &Game, word: impl Fn(&Game) -> String) -> Notification {
        let [top, bottom] = [Rows::Top, Rows::Bottom].map(|rows| word(&game.clone().with_rows(rows)));
        Notification::NamingCells { top, bottom }
    }

    /// As it reads with row 1 at that edge.
    pub(crate) fn with_rows(&self, rows: Rows) -> Notification {
        match self {
            Notification::NamingCells { top, bottom } => {
                Notification::Notice(if rows == Rows::Top { top } else { bottom }.clone())
            }
            other => other.clone(),
        }
    }
}
