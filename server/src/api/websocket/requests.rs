//! One connection's requests: kept in order, and handed to whatever answers them.

use boardwire_protocol::{Error, ErrorCode, Message, Offer, Received, Request, RoomId};
use tokio_tungstenite::tungstenite::Utf8Bytes;

use super::message_rate::{Cost, MessageBudget};
use super::{OpenSocket, Sockets};
use crate::domain::room::ChatKey;
use crate::net::connection::Reply;
use crate::net::limits::check_depth;
use crate::rooms::{Envelope, RoomRequest};
use crate::sessions::Session;
use crate::support::errors::{bad_message, no_such_room, one_line};
use crate::support::metrics::count_limited;
use crate::support::time::Timestamp;

/// With this many requests unanswered, the next one waits.
const MAX_UNANSWERED: usize = 32;

pub(super) struct RequestHandler<'a> {
    pub session: Session<'a>,
    pub budget: MessageBudget,
    /// What the unanswered requests have in common.
    ordering: OrderingKey,
}

/// Requests take effect in the order sent, so each normally waits for the previous answer. It need not if all go to one
/// room, whose actor keeps their order, or if all are moves or steps. A slow commit then makes no move late.
#[derive(Clone, Copy, Default)]
struct OrderingKey {
    one_room: Option<RoomId>,
    only_moves: bool,
}

impl OrderingKey {
    fn shared_with(self, other: OrderingKey) -> Option<OrderingKey> {
        let one_room = self.one_room.filter(|&room| other.one_room == Some(room));
        let only_moves = self.only_moves && other.only_moves;
        (one_room.is_some() || only_moves).then_some(OrderingKey { one_room, only_moves })
    }
}

/// A request, by who answers it.
enum Routed {
    Room(RoomId, RoomRequest),
    Other(Box<Request>),
}

impl RequestHandler<'_> {
    pub(super) fn new(open: &OpenSocket) -> RequestHandler<'_> {
        let (Sockets { services, limits, .. }, connection) = (&*open.sockets, &open.connection);
        let session = Session { services, limits, connection, address: open.slot.holder(), player: None };
        RequestHandler { session, budget: MessageBudget::default(), ordering: OrderingKey::default() }
    }

    pub(super) async fn receive(&mut self, text: Utf8Bytes, at: Timestamp) {
        let Some((id, room, routed)) = self.read(text, at) else { return };
        if let Routed::Room(to, RoomRequest::Chat(line)) = &routed
            && let Some(key) = line.key
            && let Some(answer) = Box::pin(self.screen_keyed_line(*to, key)).await
        {
            return Reply::new(self.session.connection, id, room).finish(answer);
        }
        self.wait_for_earlier(match &routed {
            Routed::Room(room, request) => {
                let only_moves = matches!(request, RoomRequest::Move { .. } | RoomRequest::Step(_));
                OrderingKey { one_room: Some(*room), only_moves }
            }
            Routed::Other(_) => OrderingKey::default(),
        })
        .await;

        let reply = Reply::new(self.session.connection, id, room);
        match routed {
            Routed::Room(room, request) => {
                self.session.services.coordinator.post(room, Envelope { request, at, reply }).await
            }
            Routed::Other(request) => Box::pin(self.handle(*request, reply, at)).await,
        }
    }

    /// The answer to a line that is not to reach its room. A repeat is `ok` and costs nothing, whatever has changed since.
    async fn screen_keyed_line(&self, room: RoomId, key: ChatKey) -> Option<Result<(), Error>> {
        let Session { services, limits, connection, .. } = &self.session;
        // The first copy may be among the earlier requests.
        connection.wait_until_unanswered_below(1).await;
        let player = &connection.identity()?.player;
        match services.store.has_said(player.id, room, key).await {
            Ok(true) => Some(Ok(())),
            Ok(false) => limits.admit_chat(player).err().map(Err),
            Err(error) => Some(Err(error.into())),
        }
    }

    /// Answers a ping or a bad request here, so that it does not hold up a move behind it, and returns any other.
    fn read(&mut self, text: Utf8Bytes, at: Timestamp) -> Option<(Option<i64>, Option<String>, Routed)> {
        let Received { id, room, request, .. } = Received::decode(&text);
        let request = check_depth(text.as_bytes(), self.session.limits.settings.max_json_depth).and(request);
        let request = self.spend(request.as_ref().ok(), at).and(request);
        let answer = match request {
            Ok(Request::Ping) => Message::Pong,
            request => match request.map_or_else(|error| self.route_error(error, room.as_deref()), |it| self.route(it))
            {
                Ok(routed) => return Some((id, room, routed)),
                Err(mut error) => {
                    error.room = room;
                    Message::Error(error)
                }
            },
        };
        self.session.connection.answer_in_turn(&answer, id);
        None
    }

    pub(super) fn refuse_binary(&mut self, at: Timestamp) {
        let error = self.spend(None, at).err();
        let error = error.unwrap_or_else(|| bad_message("send JSON in text messages, not binary ones"));
        self.session.connection.answer_in_turn(&Message::Error(error), None);
    }

    /// A control frame cannot be refused, but a flood of them still makes reading pause.
    pub(super) fn note_control_frame(&mut self, at: Timestamp) {
        self.spend(None, at).ok();
    }

    /// `None` for a message that is not a request.
    fn spend(&mut self, request: Option<&Request>, at: Timestamp) -> Result<(), Error> {
        let Some(rate) = self.session.limits.messages else { return Ok(()) };
        self.budget.note_mistakes(self.session.connection.outbox().take_mistakes(), rate, at);
        self.budget.spend(request.map_or(Cost::Full, Cost::of), rate, at)
    }

    /// Charges for creating a room. Earlier requests have their answers by now, so a refused move cannot pay for it.
    pub(super) fn spend_on_a_room(&mut self, at: Timestamp) -> Result<(), Error> {
        let Some(rate) = self.session.limits.messages else { return Ok(()) };
        self.budget.note_mistakes(self.session.connection.outbox().take_mistakes(), rate, at);
        if self.budget.paid_by_moves { Ok(()) } else { self.session.limits.rooms.take(self.session.address) }
    }

    async fn wait_for_earlier(&mut self, ordering: OrderingKey) {
        let shared = self.ordering.shared_with(ordering).filter(|_| self.session.connection.unanswered() > 0);
        self.session.connection.wait_until_unanswered_below(if shared.is_some() { MAX_UNANSWERED } else { 1 }).await;
        self.ordering = shared.unwrap_or(ordering);
    }

    /// An action that no game could allow is an illegal move only in a game file's room, so the room answers it.
    fn route_error(&self, error: Error, room: Option<&str>) -> Result<Routed, Error> {
        if error.code != ErrorCode::IllegalMove {
            return Err(error);
        }
        match (self.session.connection.identity(), room.and_then(|room| room.parse().ok())) {
            (Some(_), Some(room)) => Ok(Routed::Room(room, RoomRequest::ImpossibleAction)),
            _ => Err(bad_message(error.message)),
        }
    }

    fn route(&self, request: Request) -> Result<Routed, Error> {
        match (self.session.connection.identity(), &request) {
            (Some(identity), Request::Chat(chat)) => {
                match &chat.key {
                    Some(key) => ChatKey::check(key)?,
                    None => self.session.limits.admit_chat(&identity.player)?,
                }
                // Only counted here. The room refuses the line, since its other errors take precedence.
                if one_line("text", &chat.text, self.session.limits.settings.max_chat_length).is_err() {
                    count_limited("max_chat_length");
                }
            }
            (Some(_), _) | (None, Request::Hello(_)) => {}
            (None, _) => {
                return Err(Error::new(ErrorCode::HelloRequired, r#"say hello first: {"type":"hello","name":"Ada"}"#));
            }
        }
        if matches!(&request, Request::Offer(about) | Request::Decline(about) if about.offer == Offer::Unknown) {
            return Err(bad_message("offer: expected draw, rematch or takeback"));
        }
        Ok(match RoomRequest::split(request) {
            Ok((room, request)) => Routed::Room(room.parse().map_err(|_| no_such_room())?, request),
            Err(other) => Routed::Other(other),
        })
    }

    async fn handle(&mut self, request: Request, reply: Reply, at: Timestamp) {
        match request {
            Request::Hello(hello) => self.session.hello(hello, reply).await,
            Request::Queue(queue) => self.session.services.queue(&queue, reply, at).await,
            Request::Unqueue => self.session.services.unqueue(reply, at).await,
            Request::Create(create) => self.create(create, reply, at).await,
            _ => reply.refuse(Error::new(ErrorCode::UnknownType, "this server does not take that request")),
        }
    }
}
