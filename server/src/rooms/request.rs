use boardwire_games::{Cell, Direction, Move};
use boardwire_protocol::request::{MakeMove, Say};
use boardwire_protocol::{Offer, Request};
use serde::{Deserialize, Serialize};

use crate::domain::room::{ChatKey, StepRequest};
use crate::net::connection::Reply;
use crate::support::time::Timestamp;

/// More than any step takes, and few enough to fit in a packet between nodes.
const TOO_MANY_CELLS: usize = 256;

/// A request on its way to a room.
pub(crate) struct Envelope {
    pub request: RoomRequest,
    /// When it was read from the socket, which is the time that clocks go by.
    pub at: Timestamp,
    pub reply: Reply,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RoomRequest {
    Join,
    Watch,
    Leave,
    Move {
        turn: u64,
        chosen: SmallMove,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        takebacks: Option<u32>,
    },
    Step(Box<StepRequest>),
    /// A move whose action no game could allow. How it is refused depends on the room's game.
    ImpossibleAction,
    Resign,
    Offer(Offer),
    OfferTakeback(Option<u32>),
    Decline(Offer),
    Chat(Box<ChatRequest>),
    /// An `unqueue` whose ticket had already led to this room.
    LateUnqueue,
    /// From the node of a connection that followed the room, or should, and may have missed something.
    Resume,
}

/// Between nodes it is only its text, as release 0.1.0 expects, and the key travels beside it.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct ChatRequest {
    pub text: String,
    #[serde(skip)]
    pub key: Option<ChatKey>,
}

/// A [`Move`] without the room that it keeps for an action, of which every mailbox would otherwise hold dozens.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "Move", into = "Move")]
pub(crate) enum SmallMove {
    Place(Cell),
    Go(Direction),
    Boxed(Box<Move>),
}

impl SmallMove {
    pub(crate) fn get(&self) -> Move {
        match self {
            &SmallMove::Place(cell) => cell.into(),
            &SmallMove::Go(direction) => direction.into(),
            SmallMove::Boxed(chosen) => **chosen,
        }
    }
}

impl From<Move> for SmallMove {
    fn from(chosen: Move) -> SmallMove {
        match chosen {
            Move::Place(cell) => SmallMove::Place(cell),
            Move::Go(direction) => SmallMove::Go(direction),
            other => SmallMove::Boxed(Box::new(other)),
        }
    }
}

impl From<SmallMove> for Move {
    fn from(chosen: SmallMove) -> Move {
        chosen.get()
    }
}

impl RoomRequest {
    /// The room's code and what is asked of that room. A request that is not for a room is given back.
    pub(crate) fn split(request: Request) -> Result<(String, RoomRequest), Box<Request>> {
        Ok(match request {
            Request::Move(MakeMove { room, turn, chosen, takebacks, .. }) => {
                (room, RoomRequest::Move { turn, chosen: chosen.into(), takebacks })
            }
            Request::Step(request) => {
                let mut cells = request.cells.unwrap_or_default();
                cells.truncate(TOO_MANY_CELLS);
                let step = StepRequest { number: request.step, choice: request.choice, cells };
                (request.room, RoomRequest::Step(Box::new(step)))
            }
            Request::Join(request) => (request.room, RoomRequest::Join),
            Request::Watch(request) => (request.room, RoomRequest::Watch),
            Request::Leave(request) => (request.room, RoomRequest::Leave),
            Request::Resign(request) => (request.room, RoomRequest::Resign),
            Request::Offer(request) if request.offer == Offer::Takeback => {
                (request.room, RoomRequest::OfferTakeback(request.takebacks))
            }
            Request::Offer(request) => (request.room, RoomRequest::Offer(request.offer)),
            Request::Decline(request) => (request.room, RoomRequest::Decline(request.offer)),
            Request::Chat(Say { room, text, key, .. }) => {
                (room, RoomRequest::Chat(Box::new(ChatRequest { text, key: key.as_deref().map(ChatKey::of) })))
            }
            other => return Err(Box::new(other)),
        })
    }
}
