use std::sync::Arc;

use boardwire_protocol::{Error, Message, Player};

use super::Connection;
use crate::refusal::unavailable;

/// The duty to answer one request. Dropping it unanswered, as a panic would, answers `unavailable`.
pub(crate) struct Reply {
    connection: Arc<Connection>,
    id: Option<i64>,
    room: Option<String>,
    answered: bool,
}

impl Reply {
    pub(crate) fn new(connection: &Arc<Connection>, id: Option<i64>, room: Option<String>) -> Reply {
        connection.shared.lock().unanswered += 1;
        Reply { connection: connection.clone(), id, room, answered: false }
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

    fn send(&mut self, message: &Message) {
        self.answered = true;
        if self.id.is_some() || !matches!(message, Message::Ok) {
            self.connection.outbox.stage(&message.encode(self.id));
            self.connection.outbox.flush();
        }
    }
}

impl Drop for Reply {
    fn drop(&mut self) {
        if !self.answered {
            self.send_error(unavailable());
        }
        self.connection.note_answered();
    }
}
