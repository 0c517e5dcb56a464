use std::sync::Arc;

use boardwire_protocol::{Error, Message, Player};

use super::Connection;
use crate::support::errors::unavailable;

/// The handle for answering one request. Dropping it unanswered, as a panic would, answers `unavailable`.
pub(crate) struct Reply {
    connection: Arc<Connection>,
    id: Option<i64>,
    room: Option<String>,
    /// The number by which a relay knows the request.
    call: u64,
    answered: bool,
    is_set_aside: bool,
}

impl Reply {
    pub(crate) fn new(connection: &Arc<Connection>, id: Option<i64>, room: Option<String>) -> Reply {
        connection.shared.lock().unanswered += 1;
        Reply { connection: connection.clone(), id, room, call: 0, answered: false, is_set_aside: false }
    }

    pub(crate) fn for_call(mut self, call: u64) -> Reply {
        self.call = call;
        self
    }

    /// For a request that has taken effect but whose answer will be slow. Later requests no longer wait for it, so the
    /// caller must bound how many it keeps.
    pub(crate) fn set_aside(&mut self) {
        if !std::mem::replace(&mut self.is_set_aside, true) {
            if let Some(relay) = self.connection.relay() {
                relay.set_aside(self.call);
            }
            self.connection.note_answered();
        }
    }

    /// The request's id, and its room as the client named it.
    pub(crate) fn id_and_room(&self) -> (Option<i64>, Option<String>) {
        (self.id, self.room.clone())
    }

    /// Answers with another node's encoded reply. The caller must flush.
    pub(crate) fn pass_on(mut self, text: Option<&str>) {
        self.answered = true;
        if let Some(text) = text {
            self.connection.stage(text);
        }
    }

    pub(crate) fn connection(&self) -> &Arc<Connection> {
        &self.connection
    }

    /// Who asked. Only requests that come after `hello` leave the socket's task.
    pub(crate) fn player(&self) -> &Player {
        &self.connection.identity().expect("the request came after hello").player
    }

    pub(crate) fn answer(mut self, message: &Message) {
        self.send(message);
    }

    pub(crate) fn refuse(mut self, error: Error) {
        self.send_error(error);
    }

    /// Answers `ok` or the error.
    pub(crate) fn finish(self, result: Result<(), Error>) {
        match result {
            Ok(()) => self.answer(&Message::Ok),
            Err(error) => self.refuse(error),
        }
    }

    fn send_error(&mut self, mut error: Error) {
        error.room = self.room.take();
        self.send(&Message::Error(error));
    }

    /// An `ok` is left out if the request had no id.
    fn send(&mut self, message: &Message) {
        self.answered = true;
        let is_wanted = self.id.is_some() || !matches!(message, Message::Ok);
        let text = is_wanted.then(|| message.encode(self.id));
        let text = text.as_deref().and_then(|text| self.connection.without_blocked_chat(message, self.id, text));
        match (self.connection.relay(), text) {
            (Some(relay), text) => relay.answer(self.call, text.as_deref()),
            (None, Some(text)) => {
                self.connection.stage(&text);
                self.connection.flush();
            }
            (None, None) => {}
        }
    }
}

impl Drop for Reply {
    fn drop(&mut self) {
        if !self.answered {
            self.send_error(unavailable());
        }
        if !self.is_set_aside {
            self.connection.note_answered();
        }
    }
}
