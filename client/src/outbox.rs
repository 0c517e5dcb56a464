//! Requests from when they are made until they are answered.

use boardwire_protocol::Request;
use tokio::time::Instant;

use crate::error::Error;

pub(crate) const CAPACITY: usize = 256;

#[derive(Default)]
pub(crate) struct Outbox {
    entries: Vec<Entry>,
    last_id: i64,
}

struct Entry {
    id: i64,
    request: Request,
    progress: Progress,
}

#[derive(Clone, Copy)]
enum Progress {
    Unsent,
    HeldUntil(Instant),
    Sent,
}

impl Outbox {
    pub(crate) fn push(&mut self, request: Request) -> Result<(), Error> {
        if self.entries.len() >= CAPACITY {
            return Err(Error::Backlog);
        }
        self.last_id += 1;
        self.entries.push(Entry { id: self.last_id, request, progress: Progress::Unsent });
        Ok(())
    }

    /// The text of the oldest request that is due, which then counts as sent.
    pub(crate) fn take_due(&mut self, now: Instant) -> Option<String> {
        let entry = self.entries.iter_mut().find(|entry| match entry.progress {
            Progress::Unsent => true,
            Progress::HeldUntil(time) => time <= now,
            Progress::Sent => false,
        })?;
        entry.progress = Progress::Sent;
        Some(entry.request.encode(Some(entry.id)))
    }

    /// When the next held request comes due.
    pub(crate) fn next_due_after(&self, now: Instant) -> Option<Instant> {
        let held = |entry: &Entry| if let Progress::HeldUntil(time) = entry.progress { Some(time) } else { None };
        self.entries.iter().filter_map(held).filter(|&time| time > now).min()
    }

    /// Removes the request that was answered.
    pub(crate) fn settle(&mut self, id: i64) -> Option<Request> {
        let index = self.entries.iter().position(|entry| entry.id == id)?;
        Some(self.entries.remove(index).request)
    }

    /// Puts a settled request back, to be sent again at `time`.
    pub(crate) fn hold(&mut self, id: i64, request: Request, time: Instant) {
        let index = self.entries.partition_point(|entry| entry.id < id);
        self.entries.insert(index, Entry { id, request, progress: Progress::HeldUntil(time) });
    }

    pub(crate) fn send_all_again(&mut self) {
        self.entries.iter_mut().for_each(|entry| entry.progress = Progress::Unsent);
    }

    pub(crate) fn discard(&mut self, unwanted: impl Fn(&Request) -> bool) {
        self.entries.retain(|entry| !unwanted(&entry.request));
    }

    pub(crate) fn requests(&self) -> impl Iterator<Item = &Request> {
        self.entries.iter().map(|entry| &entry.request)
    }
}
