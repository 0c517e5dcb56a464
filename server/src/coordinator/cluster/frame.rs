//! What nodes say to each other. Two releases meet during a rolling restart, so frames may only gain.

use boardwire_games::GameId;
use boardwire_protocol::message::Ticket;
use boardwire_protocol::request::Create;
use boardwire_protocol::{Player, RoomId};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::domain::blocks::BlockList;
use crate::domain::room::{ChatKey, Occupant, Settings};
use crate::domain::supports::Supports;
use crate::net::connection::Signal;
use crate::rooms::RoomRequest;
use crate::sessions::Broadcast;
use crate::support::time::Uptime;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Frame {
    /// From the node that has a socket to a node that has rooms for it.
    ToRooms(ToRooms),
    /// From a node that has rooms to the node that has the socket.
    ToSockets(ToSockets),
    #[serde(rename = "errand")]
    Rpc {
        call: u64,
        #[serde(rename = "errand")]
        rpc: Box<Rpc>,
    },
    /// Ends a client's request with the text to send it, or an RPC with its result as JSON.
    Answer {
        call: u64,
        text: Option<String>,
    },
    /// The answer to a client's request will be slow, and its later requests need not wait for it.
    SetAside {
        call: u64,
    },
    /// Ends a request or an RPC that the sender does not understand.
    Refuse {
        call: u64,
    },
    /// Stands for a request or an RPC from a later release.
    #[serde(skip)]
    Unknown {
        call: u64,
    },
    #[serde(rename = "ring")]
    Signal {
        room: RoomId,
        #[serde(rename = "notice")]
        signal: Signal,
    },
    TicketsChanged(GameId),
    /// The player's ticket was set or withdrawn on another node.
    Ticket {
        player: Uuid,
        ticket: Ticket,
        queued: bool,
    },
    #[serde(rename = "bulletin")]
    Broadcast(Broadcast),
    /// The sender has handed its rooms over.
    Leaving,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum ToRooms {
    Attach {
        connection: u64,
        player: Box<Player>,
        lag_ms: u32,
        #[serde(default, skip_serializing_if = "Supports::is_empty")]
        supports: Supports,
        #[serde(default, skip_serializing_if = "BlockList::is_empty")]
        blocked: BlockList,
    },
    /// Replaces the list that the connection was attached with.
    Blocks {
        connection: u64,
        blocked: BlockList,
    },
    Detach {
        connection: u64,
        /// Whether its player has other connections on the sender.
        has_others: bool,
    },
    Request(Request),
    Queued {
        player: Uuid,
    },
    /// The player has taken a seat on another node.
    MovedOn {
        player: Uuid,
    },
}

#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    pub call: u64,
    pub connection: u64,
    pub id: Option<i64>,
    /// The room's code, as the client wrote it.
    pub named: Option<String>,
    /// On the sender's clock.
    pub read_at: Uptime,
    pub lag_ms: u32,
    #[serde(rename = "wish")]
    pub forwarded: Forwarded,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chat_key: Option<ChatKey>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Forwarded {
    Room(RoomId, RoomRequest),
    Create(Box<Create>),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum ToSockets {
    /// One copy of a message serves all of a node's connections.
    Say {
        to: Vec<u64>,
        text: String,
    },
    Following {
        connection: u64,
        room: RoomId,
        following: bool,
    },
    /// No room on the sender has any use for this connection.
    Idle {
        connection: u64,
    },
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Rpc {
    /// A barrier: every request that the other node read before this has arrived by the time of its answer.
    Echo,
    /// Attach the player's connections, since they have a seat here. The seat cost them the ticket `withdrawn`.
    #[serde(rename = "summon")]
    AttachPlayer {
        player: Uuid,
        room: RoomId,
        withdrawn: Option<Ticket>,
    },
    Open {
        settings: Box<Settings>,
        seats: [Occupant; 2],
    },
    OpenReserved {
        settings: Box<Settings>,
        players: [Occupant; 2],
    },
    Listings {
        game: Option<GameId>,
        before: Option<u64>,
        limit: usize,
    },
}

#[test]
fn released_frames_keep_their_json() {
    for line in include_str!("released_frames.jsonl").lines() {
        let frame: Frame = serde_json::from_str(line).expect(line);
        assert_eq!(serde_json::to_string(&frame).unwrap(), line);
    }
}
