//! What each viewer may see of a room. Every message about a room is made here.

use boardwire_games::{Move, Picture, Position, Seat, Turn, View};
use boardwire_protocol::api::TurnView;
use boardwire_protocol::message::{Chat, Committed, Ended, Moved, OfferNews, Presence, Rematched};
use boardwire_protocol::{Message, OpenOffer, Player, State, Status};

use super::deadline::ABSENCE_MS;
use super::event::{Event, Fact};
use super::occupant::Occupant;
use super::{Cause, Room};
use crate::support::time::Timestamp;

/// Who is told of an event, and with which message.
#[derive(Debug, PartialEq)]
pub(crate) enum Announcement {
    Nothing,
    ToEveryone(Message),
    ToSpectators(Message),
    /// Each viewer gets its own [`Room::moved`].
    MovedToEachViewer,
    /// Everyone gets the message, and then a new `state`, which shows the moves that were secret.
    WithNewState(Message),
    /// No message describes it, so everyone gets a new `state`.
    NewState,
}

impl Room {
    /// `viewer` is `None` for a spectator.
    pub(crate) fn state(&self, viewer: Option<Seat>, now: Timestamp) -> State {
        let (settings, status) = (&self.settings, self.status());
        let mut state = State::new(self.id, settings.game.to_string(), settings.clock, status, self.position.board());
        state.rated = settings.rated;
        state.players = self.players();
        state.reserved = self.reserved_players();
        state.seat = viewer.filter(|&seat| self.seats[seat].is_some());
        state.turn = self.turn();
        state.to_move = self.to_move();
        state.history = self.history_seen_by(state.seat);
        (state.view, state.picture, state.legal_moves) = self.sight(state.seat);
        state.clocks = self.remaining(now);
        state.running = self.clocks_are_running();
        state.first_move_in_ms = self.first_move_in_ms(now);
        state.pending = viewer.filter(|_| status == Status::Playing).and_then(|seat| self.pending[seat]);
        state.connected = Seat::BOTH.map(|seat| self.seats[seat].is_some() && self.absent_since[seat].is_none());
        state.forfeit_in_ms = Seat::BOTH.map(|seat| self.forfeit_in_ms(seat, now));
        state.offers = self.offers.active.iter().map(|open| OpenOffer::new(open.seat, open.offer)).collect();
        state.takebacks = self.check_allows_takebacks().is_ok().then(|| self.takebacks());
        state.chat = self.chat.lines(viewer.is_none() || status != Status::Playing);
        state.result = self.outcome.clone();
        state.forfeit_cause = self.forfeit_text();
        state.forfeit_code = self.forfeit_cause;
        state.tournament = settings.tournament().map(|(id, _)| id);
        state.ratings = self.ratings;
        state.next_room = self.next_room;
        state.bot_wait = self.bot_wait;
        state.opening_rule = settings.opening_rule;
        state.opening_steps = settings.opening_rule.map(|_| self.position.opening_steps().to_vec());
        state.opening_options =
            (status == Status::Playing && self.position.is_in_opening()).then(|| self.position.step_options());
        state
    }

    pub(crate) fn players(&self) -> [Option<Player>; 2] {
        Seat::BOTH.map(|seat| self.occupant(seat).map(Occupant::player))
    }

    /// `event` must be the one that was applied last.
    pub(crate) fn announce(&self, event: &Event, now: Timestamp) -> Announcement {
        let room = self.id;
        Announcement::ToEveryone(match *event {
            Event::Fact(Fact::Played { .. }) => self.moved(None, now),
            Event::Computed { .. } => return Announcement::MovedToEachViewer,
            Event::Fact(_)
            | Event::Rewound { .. }
            | Event::Restored
            | Event::Interrupted
            | Event::Resumed
            | Event::Stalled
            | Event::BotWait(_) => {
                return Announcement::NewState;
            }
            Event::Ended(ref ending) => {
                let mut ended = Ended::new(room, ending.outcome.clone(), ending.clocks);
                ended.forfeit_cause = self.forfeit_text();
                ended.forfeit_code = ending.forfeit_cause;
                ended.ratings = ending.ratings;
                if self.position.kind().has_secrets() && !self.is_cancelled() {
                    return Announcement::WithNewState(Message::Ended(ended));
                }
                Message::Ended(ended)
            }
            Event::Said(ref entry) => {
                let chat = Message::Chat(Chat::new(room, entry.from.clone(), entry.text.clone()));
                if entry.aside {
                    return Announcement::ToSpectators(chat);
                }
                chat
            }
            Event::Forgot(_)
            | Event::Lag(_)
            | Event::WalkedAway(_)
            | Event::TurnReady { .. }
            | Event::LeftToTheEngine { .. } => {
                return Announcement::Nothing;
            }
            Event::Chose { .. } if self.settings.clock.is_real_time() => return Announcement::Nothing,
            Event::Chose { seat, .. } => Message::Committed(Committed::new(room, self.position.turn(), seat)),
            Event::Offered { seat, offer } => Message::Offered(OfferNews::new(room, seat, offer)),
            Event::Refused { seat, offer } | Event::Withdrawn { seat, offer } => {
                Message::Declined(OfferNews::new(room, seat, offer))
            }
            Event::Rematched(next_room) => Message::Rematched(Rematched::new(room, next_room)),
            Event::Presence { seat, connected } => {
                Message::Presence(Presence::new(room, seat, connected, self.forfeit_in_ms(seat, now)))
            }
        })
    }

    /// Tells of the last turn.
    pub(crate) fn moved(&self, viewer: Option<Seat>, now: Timestamp) -> Message {
        let (turn, moves) = (self.turn() - 1, self.position.last_turn_seen_by(viewer).unwrap_or_default());
        let mut moved =
            Moved::new(self.id, turn, moves, self.to_move(), self.remaining(now), self.clocks_are_running());
        moved.first_move_in_ms = self.first_move_in_ms(now);
        moved.grew = self.position.grew();
        moved.forbidden = self.position.forbidden();
        (moved.view, moved.picture, moved.legal_moves) = self.sight(viewer);
        Message::Moved(moved)
    }

    /// A game file's view, picture and legal moves.
    fn sight(&self, viewer: Option<Seat>) -> (Option<View>, Option<Picture>, Option<Vec<Move>>) {
        if !self.settings.is_of_a_file() {
            return (None, None, None);
        }
        let awaited = viewer.filter(|&seat| self.lacks_move_from(seat));
        let legal_moves = awaited.map(|seat| self.position.legal_moves(seat)).unwrap_or_default();
        let (shown, viewer) = match self.started_at {
            Some(_) => (self.unreplayed.is_none().then_some(&self.position), viewer),
            None => (self.preview.as_deref(), None),
        };
        let (view, picture) = shown.map(|shown| (shown.view(viewer), shown.picture(viewer))).unwrap_or_default();
        (view.cloned(), picture.cloned(), Some(legal_moves))
    }

    fn history_seen_by(&self, viewer: Option<Seat>) -> Vec<Turn> {
        if self.status() == Status::Finished || !self.position.kind().has_secrets() {
            self.turns().collect()
        } else if self.position.outcome().is_none() {
            self.position.turns_seen_by(viewer).collect()
        } else {
            // The replay failed, so what is public of each move is not known, and the abort is not stored yet.
            self.turns().map(|_| [None; 2]).collect()
        }
    }

    fn forfeit_text(&self) -> Option<String> {
        self.fault.clone().or_else(|| self.forfeit_cause.map(Cause::text))
    }

    /// In real time a choice can be changed until the tick, so both seats stay listed.
    fn to_move(&self) -> Vec<Seat> {
        let open_to_both = self.settings.clock.is_real_time() && self.status() == Status::Playing;
        let listed = |&seat: &Seat| if open_to_both { self.position.awaits(seat) } else { self.lacks_move_from(seat) };
        Seat::BOTH.into_iter().filter(listed).collect()
    }

    fn first_move_in_ms(&self, now: Timestamp) -> Option<u32> {
        let untouched = self.settings.first_move_limit_ms();
        self.awaits_a_first_move().then(|| self.first_move_due_at().map_or(untouched, |due| due.ms_since(now)))
    }

    fn forfeit_in_ms(&self, seat: Seat, now: Timestamp) -> Option<u32> {
        if self.is_waiting_for_its_host() && self.settings.host() == Some(seat) {
            return Some(self.stops_waiting_at().ms_since(now));
        }
        self.forfeits_at(seat).map(|at| if self.is_stalled() { ABSENCE_MS } else { at.ms_since(now) })
    }
}

/// `None` in a built-in game.
pub(crate) fn turn_view(position: &Position, viewer: Option<Seat>) -> Option<TurnView> {
    let to_move = Seat::BOTH.into_iter().filter(|&seat| position.awaits(seat)).collect();
    Some(TurnView::new(position.turn(), position.view(viewer)?.clone(), position.picture(viewer).cloned(), to_move))
}

/// The fault of a game's file, in words that anyone may read.
pub(crate) fn public_fault(position: &Position) -> Option<String> {
    // An error's own words may quote the state, which never leaves the server in a game with secrets.
    position.fault().map(|fault| if position.kind().has_secrets() { fault.redacted() } else { fault.to_string() })
}
