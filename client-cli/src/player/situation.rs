//! What a player is told of the game that it is to move in.

use boardwire_games::{GameKind, IllegalMove, Move, Position, Seat};
use boardwire_protocol::{BotLine, State};

#[derive(Clone)]
pub(crate) enum Situation {
    Position(Position),
    /// A game file on a server, which keeps the state and the seed. `rules` are those of a copy of the file, if any.
    Sent {
        state: Box<State>,
        rules: Option<GameKind>,
    },
}

impl Situation {
    pub(crate) fn position(&self) -> Option<&Position> {
        if let Situation::Position(position) = self { Some(position) } else { None }
    }

    pub(crate) fn turn(&self) -> u32 {
        match self {
            Situation::Position(position) => position.turn(),
            Situation::Sent { state, .. } => state.turn,
        }
    }

    pub(super) fn legal_moves(&self, seat: Seat) -> Vec<Move> {
        match self {
            Situation::Position(position) => position.legal_moves(seat),
            Situation::Sent { state, .. } => state.legal_moves.clone().unwrap_or_default(),
        }
    }

    pub(super) fn check(&self, seat: Seat, chosen: Move) -> Result<(), IllegalMove> {
        match self {
            Situation::Position(position) => position.check(seat, chosen),
            Situation::Sent { .. } if self.legal_moves(seat).contains(&chosen) => Ok(()),
            Situation::Sent { .. } => {
                Err(chosen.action().map_or(IllegalMove::ActionExpected, |_| IllegalMove::NotLegal))
            }
        }
    }

    pub(super) fn line(&self, seat: Seat, time_ms: u32) -> BotLine {
        match self {
            Situation::Position(position) => BotLine::new(position, seat, time_ms),
            Situation::Sent { state, .. } => BotLine::from_state(state, seat, time_ms),
        }
    }
}
