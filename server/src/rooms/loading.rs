//! How rooms come back from the store: all live ones at start-up, and any other when it is asked for.

use std::sync::Arc;

use boardwire_games::Seat;
use boardwire_protocol::{Error, RoomId, Status};

use super::RoomManager;
use super::actor::RoomActor;
use super::journal::{room_of_log, room_of_record};
use super::limits::full;
use super::mailbox::Mailbox;
use super::request::Envelope;
use crate::domain::room::{Fact, Origin, Room};
use crate::support::errors::no_such_room;

/// Room for finished games that someone is looking at, beyond the cap on live ones.
const FINISHED_ROOMS: usize = 20_000;

impl RoomManager {
    /// Brings back waiting and live rooms from their logs, and says how many.
    pub(crate) async fn restore_rooms(self: &Arc<RoomManager>, logs: Vec<(RoomId, Vec<Fact>)>) -> usize {
        let mut rooms = Vec::new();
        for (id, facts) in logs {
            rooms.extend(room_of_log(&*self.journal, &self.games, id, facts).await.ok());
        }
        let restored = rooms.len();
        for room in rooms {
            if let Some(mailbox) = self.registry.register(room.id()) {
                self.resume(room, mailbox);
            }
        }
        restored
    }

    fn resume(self: &Arc<RoomManager>, room: Room, mailbox: Mailbox) {
        let counted = self.room_counter.enter(Seat::BOTH.into_iter().any(|seat| room.built_in_level(seat).is_some()));
        let actor = RoomActor::new(self.clone(), room, mailbox, Some(counted));
        for (seat, player) in actor.room.claimed_seats() {
            let mut roster = self.roster.lock();
            roster.claim(player, actor.seating(seat));
            if actor.room.is_server_bot(seat) && actor.room.settings().origin == Origin::Queue {
                roster.note_match(player, actor.room.id());
            }
        }
        actor.spawn();
    }

    /// For a room that this node has just taken over from another.
    pub(crate) fn load(self: &Arc<RoomManager>, room: RoomId) {
        if let Some(mailbox) = self.registry.register(room) {
            self.load_into(mailbox);
        }
    }

    /// Delivers a request to a room, loading the room first if it is not in memory.
    pub(crate) fn post(self: &Arc<RoomManager>, room: RoomId, envelope: Envelope) {
        let Some(mailbox) = self.registry.post(room, envelope) else { return };
        if self.registry.len() > self.caps.rooms.saturating_add(FINISHED_ROOMS) {
            return self.refuse_all(mailbox, &full("max_rooms", "rooms"));
        }
        self.load_into(mailbox);
    }

    fn load_into(self: &Arc<RoomManager>, mailbox: Mailbox) {
        let manager = self.clone();
        self.spawn(async move {
            match manager.read_back(mailbox.room).await {
                Ok(room) if room.status() == Status::Finished => RoomActor::new(manager, room, mailbox, None).spawn(),
                Ok(room) => manager.resume(room, mailbox),
                Err(error) => manager.refuse_all(mailbox, &error),
            }
        });
    }

    async fn read_back(&self, id: RoomId) -> Result<Room, Error> {
        let _permit = self.loading.acquire().await;
        match self.environment.take_over(id).await? {
            Some(unfinished) => Ok(unfinished),
            None => self.load_finished(id).await?.ok_or_else(no_such_room),
        }
    }

    pub(super) async fn load_finished(&self, id: RoomId) -> Result<Option<Room>, Error> {
        // A room that was called off is gone, even if it left a record for a back end.
        let record = self.journal.record(id).await?.filter(|record| record.called_off_by.is_none());
        let Some(record) = record else { return Ok(None) };
        room_of_record(&*self.journal, &self.games, record).await.map(Some)
    }

    /// Closes the mailbox of a room that will not run, and answers what is in it.
    pub(super) fn refuse_all(&self, mailbox: Mailbox, error: &Error) {
        self.registry.unregister(&mailbox);
        while let Some(envelope) = mailbox.try_receive() {
            envelope.reply.refuse(error.clone());
        }
    }
}
