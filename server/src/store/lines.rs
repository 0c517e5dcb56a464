//! The text of the journal: a line for each fact, with the room's id, a space, and the fact as JSON.

use std::collections::HashMap;

use boardwire_protocol::RoomId;

use super::Result;
use super::error::corrupt;
use crate::domain::room::Fact;

/// By room. One that cannot be read does not take the others with it.
pub(super) type Logs = HashMap<RoomId, Result<Vec<Fact>>>;

/// Facts on their way into one row of the journal. Compact JSON never holds a line break or a NUL.
#[derive(Default)]
pub(super) struct Lines(Vec<u8>);

impl Lines {
    pub(super) fn of(room: RoomId, facts: &[Fact]) -> String {
        let mut lines = Lines::default();
        lines.push(room, facts);
        lines.into_text()
    }

    pub(super) fn push(&mut self, room: RoomId, facts: &[Fact]) {
        for fact in facts {
            self.0.extend(room.as_str().as_bytes());
            self.0.push(b' ');
            serde_json::to_writer(&mut self.0, fact).expect("facts have only string keys");
            self.0.push(b'\n');
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.len()
    }

    pub(super) fn into_text(self) -> String {
        String::from_utf8(self.0).expect("ids and JSON are UTF-8")
    }
}

/// Adds the facts in one row of the journal to the logs of the rooms that are wanted.
pub(super) fn read_into(logs: &mut Logs, lines: &str, wanted: impl Fn(RoomId) -> bool) {
    for (room, fact) in lines.lines().filter_map(split_line).filter(|&(room, _)| wanted(room)) {
        let log = logs.entry(room).or_insert(Ok(Vec::new()));
        match (log.as_mut(), serde_json::from_str(fact)) {
            (Ok(facts), Ok(fact)) => facts.push(fact),
            (_, Err(error)) => *log = Err(corrupt(error)),
            (Err(_), _) => {}
        }
    }
}

pub(super) fn split_line(line: &str) -> Option<(RoomId, &str)> {
    let (room, fact) = line.split_at(line.bytes().position(|byte| byte == b' ')?);
    Some((room.parse().ok()?, &fact[1..]))
}
