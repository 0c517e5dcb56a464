//! A player's place in the queue, which an outage can leave in doubt.

use boardwire_protocol::Request;
use boardwire_protocol::request::Queue;

use crate::args::LoadArgs;

#[derive(Default)]
pub(super) struct QueueState {
    ticket: Ticket,
    /// How many times `queue` was sent without a game coming of it yet. A repeat may rightly bring a game of its own.
    unmatched: u32,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Ticket {
    #[default]
    None,
    Asked,
    Held,
    /// A request about it was refused, and may have worked all the same.
    InDoubt,
    /// `unqueue` is answered only if there was a ticket, so a `ping` has to follow it.
    Unqueued,
    Withdrawing,
}

impl QueueState {
    pub(super) fn next_request(&mut self, args: &LoadArgs, is_stopping: bool) -> Option<Request> {
        let (ticket, request) = match (self.ticket, is_stopping) {
            (Ticket::None | Ticket::InDoubt, false) => {
                self.unmatched += 1;
                let mut queue = Queue::new(args.game.to_string());
                (queue.clock, queue.rated) = (args.clock, args.rated.then_some(true));
                (Ticket::Asked, Request::Queue(queue))
            }
            // Just closing could leave behind a game that was already on its way.
            (Ticket::Asked | Ticket::Held | Ticket::InDoubt, true) => (Ticket::Unqueued, Request::Unqueue),
            (Ticket::Unqueued, _) => (Ticket::Withdrawing, Request::Ping),
            _ => return None,
        };
        self.ticket = ticket;
        Some(request)
    }

    /// A new connection has been told whether there is a ticket, or a game that came of it.
    pub(super) fn resumed(&mut self, is_held: bool) {
        self.ticket = if is_held { Ticket::Held } else { Ticket::None };
    }

    pub(super) fn queued(&mut self) {
        if matches!(self.ticket, Ticket::Asked | Ticket::InDoubt) {
            self.ticket = Ticket::Held;
        }
    }

    pub(super) fn unqueued(&mut self) {
        self.ticket = Ticket::None;
    }

    pub(super) fn mark_in_doubt(&mut self) {
        if self.expects_news() {
            self.ticket = Ticket::InDoubt;
        }
    }

    /// A game has come. Returns whether it was asked for.
    pub(super) fn matched(&mut self) -> bool {
        let was_asked_for = self.unmatched > 0;
        (self.ticket, self.unmatched) = (Ticket::None, self.unmatched.saturating_sub(1));
        was_asked_for
    }

    pub(super) fn expects_news(&self) -> bool {
        matches!(self.ticket, Ticket::Asked | Ticket::Withdrawing)
    }

    pub(super) fn is_idle(&self) -> bool {
        self.ticket == Ticket::None
    }
}
