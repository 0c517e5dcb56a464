//! Spectators' requests wait in a queue of their own, which the room serves only when it has nothing else to do. However
//! many there are, a move or a tick waits for at most one of them, and never for its write.

use std::collections::VecDeque;

use boardwire_protocol::{Error, Status};
use tokio::sync::oneshot;

use super::RoomActor;
use crate::domain::room::{ChatEntry, Event};
use crate::net::connection::Reply;
use crate::net::limits::Bucket;
use crate::rooms::mailbox::MAILBOX_LENGTH;
use crate::rooms::request::{Envelope, RoomRequest};
use crate::support::errors::{too_often, unavailable};
use crate::support::time::Timestamp;

#[derive(Default)]
pub(super) struct SpectatorQueue {
    waiting: VecDeque<Envelope>,
    /// The chat line that is being stored. The requests behind it wait, which keeps them in order.
    storing: Option<Box<StoringLine>>,
    /// Shared by all of the room's spectators, since each line is sent to all of them.
    chat_rate: Bucket,
}

struct StoringLine {
    remark: ChatEntry,
    reply: Reply,
    stored: oneshot::Receiver<Result<bool, Error>>,
}

pub(super) enum SpectatorWork {
    Request(Envelope),
    /// With whether it was new.
    LineStored(ChatEntry, Reply, Result<bool, Error>),
}

impl SpectatorQueue {
    pub(super) fn is_idle(&self) -> bool {
        self.waiting.is_empty() && self.storing.is_none()
    }

    /// Dropping a request answers it `unavailable`. That writes to a socket, so the room leaves it to another task.
    pub(super) fn drop_the_excess(&mut self) {
        if self.waiting.len() > MAILBOX_LENGTH {
            let excess = self.waiting.split_off(MAILBOX_LENGTH);
            tokio::spawn(async move {
                for envelope in excess {
                    drop(envelope);
                    tokio::task::yield_now().await;
                }
            });
        }
    }

    /// `None` if it is idle. Cancelling it loses nothing.
    pub(super) async fn next(&mut self) -> Option<SpectatorWork> {
        if let Some(line) = &mut self.storing {
            let result = (&mut line.stored).await.unwrap_or_else(|_| Err(unavailable()));
            return self.storing.take().map(|line| SpectatorWork::LineStored(line.remark, line.reply, result));
        }
        // Other rooms, and the sockets that have this room's moves, get a turn between any two requests.
        tokio::task::yield_now().await;
        self.waiting.pop_front().map(SpectatorWork::Request)
    }
}

impl RoomActor {
    /// Gives the request back unless it is a spectator's. A waiting room has none, since anyone may be about to sit.
    pub(super) fn queue_if_spectators(&mut self, envelope: Envelope) -> Option<Envelope> {
        if self.room.status() == Status::Waiting || self.room.seat_of(envelope.reply.player().id).is_some() {
            return Some(envelope);
        }
        self.spectators.waiting.push_back(envelope);
        None
    }

    /// Queues spectators' requests, from `first` on, until it comes to a player's or the mailbox is empty.
    pub(super) fn next_request_from_a_player(&mut self, first: Envelope) -> Option<Envelope> {
        let mut envelope = first;
        for _ in 0..MAILBOX_LENGTH {
            if let Some(players) = self.queue_if_spectators(envelope) {
                return Some(players);
            }
            envelope = self.mailbox.try_receive()?;
        }
        self.queue_if_spectators(envelope)
    }

    pub(super) async fn serve_spectator(&mut self, work: SpectatorWork) {
        match work {
            SpectatorWork::Request(Envelope { request: RoomRequest::Chat(line), reply, .. }) => {
                match self.remark(None, &reply, &line) {
                    Ok(remark) => self.begin_storing(remark, reply),
                    Err(error) => reply.refuse(error),
                }
            }
            SpectatorWork::Request(envelope) => self.answer(envelope).await,
            SpectatorWork::LineStored(remark, reply, result) => {
                if result == Ok(true) {
                    self.apply_and_tell(&[Event::Said(remark)]);
                }
                reply.finish(result.map(drop));
            }
        }
    }

    pub(super) fn charge_for_spectators_line(&mut self) -> Result<(), Error> {
        let Some(rate) = self.manager.caps.spectator_chat_rate else { return Ok(()) };
        let (bucket, now) = (&mut self.spectators.chat_rate, Timestamp::now());
        let refusal = |wait_ms| too_often("spectator_chat_rate", "chat lines from this room's spectators", wait_ms);
        bucket.check(rate, now).map(|()| bucket.charge(1, rate, now)).map_err(refusal)
    }

    fn begin_storing(&mut self, remark: ChatEntry, reply: Reply) {
        let (journal, room, copy) = (self.manager.journal.clone(), self.room.id(), remark.clone());
        let (done, stored) = oneshot::channel();
        self.manager.spawn(async move { drop(done.send(journal.add_chat(room, &copy).await)) });
        self.spectators.storing = Some(Box::new(StoringLine { remark, reply, stored }));
    }
}
