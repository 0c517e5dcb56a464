//! How rooms come back from the store: all live ones at start-up, a finished one on demand, and any after a panic.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use boardwire_games::Seat;
use boardwire_protocol::{Error, RoomId, Status};
use futures::FutureExt;
use tokio::task::JoinSet;

use super::Hub;
use super::actor::Driver;
use super::journal::{room_of_log, room_of_record};
use super::limits::full;
use super::registry::Mailbox;
use super::request::Mail;
use crate::domain::room::{Fact, Origin, Room};
use crate::net::connection::Notice;
use crate::support::errors::{no_such_room, unavailable};

/// A room that panics this often is left in the store until the next start.
const MAX_PANICS: u32 = 3;
/// Room for finished games that someone is looking at, beyond the cap on live ones.
const FINISHED_ROOMS: usize = 20_000;

impl Hub {
    /// Brings back waiting and live rooms from their logs, and says how many.
    pub(crate) async fn restore_rooms(self: &Arc<Hub>, logs: Vec<(RoomId, Vec<Fact>)>) -> usize {
        let mut rooms = Vec::new();
        for (id, facts) in logs {
            rooms.extend(room_of_log(&*self.journal, id, facts).await.ok());
        }
        let restored = rooms.len();
        for room in rooms {
            if let Some(mailbox) = self.directory.register(room.id()) {
                self.resume(room, mailbox);
            }
        }
        restored
    }

    fn resume(self: &Arc<Hub>, room: Room, mailbox: Mailbox) {
        let counted = self.census.enter(Seat::BOTH.into_iter().any(|seat| room.built_in_level(seat).is_some()));
        let driver = Driver::new(self.clone(), room, mailbox, Some(counted));
        for (seat, player) in driver.room.claimed_seats() {
            let mut roster = self.roster.lock();
            roster.claim(player, driver.seating(seat));
            if driver.room.is_run_here(seat) && driver.room.settings().origin == Origin::Queue {
                roster.note_match(player, driver.room.id());
            }
        }
        driver.spawn();
    }

    /// For a room that a cluster has just given to this hub.
    pub(crate) fn load(self: &Arc<Hub>, room: RoomId) {
        if let Some(mailbox) = self.directory.register(room) {
            self.load_into(mailbox);
        }
    }

    /// Delivers a request to a room, loading the room first if it is not in memory.
    pub(crate) fn post(self: &Arc<Hub>, room: RoomId, mail: Mail) {
        let Some(mailbox) = self.directory.post(room, mail) else { return };
        if self.directory.len() > self.caps.rooms.saturating_add(FINISHED_ROOMS) {
            return self.turn_away(mailbox, &full("max_rooms", "rooms"));
        }
        self.load_into(mailbox);
    }

    fn load_into(self: &Arc<Hub>, mailbox: Mailbox) {
        let hub = self.clone();
        self.spawn(async move {
            match hub.read_back(mailbox.room).await {
                Ok(room) if room.status() == Status::Finished => Driver::new(hub, room, mailbox, None).spawn(),
                Ok(room) => hub.resume(room, mailbox),
                Err(error) => hub.turn_away(mailbox, &error),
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

    async fn load_finished(&self, id: RoomId) -> Result<Option<Room>, Error> {
        let Some(record) = self.journal.record(id).await? else { return Ok(None) };
        room_of_record(&*self.journal, record).await.map(Some)
    }

    /// Closes the mailbox of a room that will not run, and answers what is in it.
    pub(super) fn turn_away(&self, mut mailbox: Mailbox, error: &Error) {
        self.directory.unregister(&mailbox);
        while let Ok(mail) = mailbox.mail.try_recv() {
            mail.reply.refuse(error.clone());
        }
    }
}

impl Driver {
    pub(super) fn spawn(mut self: Box<Driver>) {
        self.hub.clone().spawn(async move {
            for _ in 0..MAX_PANICS {
                if AssertUnwindSafe(self.run()).catch_unwind().await.is_ok() {
                    return;
                }
                tracing::error!(room = %self.mailbox.room, "a room panicked; reloading it from the store");
                if Box::pin(self.reload()).await.is_err() {
                    break;
                }
            }
            self.release_players();
            self.hub.environment.note_failure(self.mailbox.room);
            self.hub.turn_away(self.mailbox, &unavailable());
        });
    }

    async fn reload(&mut self) -> Result<(), Error> {
        let (hub, id) = (&self.hub, self.mailbox.room);
        self.room = match hub.load_finished(id).await? {
            Some(finished) => finished,
            None => room_of_log(&*hub.journal, id, hub.journal.live_log(id).await?).await?,
        };
        if self.room.status() == Status::Finished {
            self.release_players();
        }
        self.thinking = JoinSet::new();
        self.send_everyone_the_state();
        self.mailbox.doorbell.ring(Notice::Attendance);
        Ok(())
    }

    fn release_players(&mut self) {
        self.free_the_hosted_bots();
        self.room.remote_seats().for_each(|(_, player)| self.hub.roster.lock().release(player, self.mailbox.room));
    }
}
