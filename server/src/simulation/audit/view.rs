//! A room as one connection knows it. Each event must follow from the `state` and the events before it.

use anyhow::{Result, ensure};
use boardwire_games::Seat;
use boardwire_protocol::{Message, OpenOffer, State, Status};

use crate::support::time::Timestamp;

pub(crate) struct View {
    pub seat: Option<Seat>,
    pub status: Status,
    pub turn: u32,
    pub steps: usize,
    pub takebacks: Option<u32>,
    pub to_move: Vec<Seat>,
    /// When this seat's move is due, or else its opponent's time to come back runs out.
    pub deadline: Option<Timestamp>,
    pub heard_at: Timestamp,
    /// `false` once the room has unsubscribed the connection. Events may then come only after another `state`.
    pub is_followed: bool,
    pub offers: Vec<OpenOffer>,
    connected: [bool; 2],
}

impl View {
    pub(super) fn new(state: State) -> View {
        let State { seat, status, turn, takebacks, to_move, offers, connected, .. } = state;
        let (deadline, heard_at, steps) = (None, Timestamp::now(), state.opening_steps.map_or(0, |steps| steps.len()));
        let mut view = View {
            seat,
            status,
            turn,
            steps,
            takebacks,
            to_move,
            deadline,
            heard_at,
            is_followed: true,
            offers,
            connected,
        };
        view.note_deadline(state.running.then_some(state.clocks), state.first_move_in_ms);
        view
    }

    fn note_deadline(&mut self, running_clocks: Option<[u32; 2]>, otherwise_ms: Option<u32>) {
        let left_ms = running_clocks.zip(self.seat).map(|(clocks, seat)| clocks[seat]).or(otherwise_ms);
        self.deadline = left_ms.map(|ms| Timestamp::now() + ms);
    }

    pub(super) fn follow(&mut self, event: &Message) -> Result<()> {
        ensure!(self.is_followed, "an event comes without a state");
        let is_at = |turn| (self.status, self.turn) == (Status::Playing, turn);
        match event {
            Message::Moved(moved) => {
                ensure!(is_at(moved.turn), "a turn is skipped or repeated");
                (self.turn, self.to_move) = (moved.turn + 1, moved.to_move.clone());
                self.note_deadline(moved.running.then_some(moved.clocks), moved.first_move_in_ms);
            }
            Message::Committed(committed) => {
                ensure!(is_at(committed.turn) && self.to_move.contains(&committed.seat), "that seat was not awaited");
                self.to_move.retain(|&seat| seat != committed.seat);
            }
            Message::Ended(_) => {
                ensure!(self.status != Status::Finished, "the game ends twice");
                (self.status, self.to_move, self.offers) = (Status::Finished, Vec::new(), Vec::new());
            }
            Message::Offered(news) => {
                let offer = OpenOffer::new(news.seat, news.offer);
                ensure!(!self.offers.contains(&offer), "that offer already stands");
                self.offers.push(offer);
            }
            Message::Declined(news) => {
                let offer = OpenOffer::new(news.seat, news.offer);
                ensure!(self.offers.contains(&offer), "that offer does not stand");
                self.offers.retain(|&other| other != offer);
            }
            Message::Rematched(_) => self.offers.clear(),
            Message::Presence(presence) => {
                ensure!(self.connected[presence.seat] != presence.connected, "that presence is no news");
                self.connected[presence.seat] = presence.connected;
                self.deadline = self.deadline.or(presence.forfeit_in_ms.map(|ms| Timestamp::now() + ms));
            }
            _ => {}
        }
        Ok(())
    }
}
