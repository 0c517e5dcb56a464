//! Moves are taken back only by agreement, gain no one time, and are never played again by a resend.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use boardwire_games::{Seat, Turn};
use boardwire_protocol::request::MakeMove;
use boardwire_protocol::{Offer, Request, RoomId};
use uuid::Uuid;

use super::archive::{Stored, Write};
use super::{Audit, SECRET_GAME};
use crate::domain::room::Fact;
use crate::simulation::coverage::Situation;

/// What a room's log says of its takebacks.
#[derive(Default)]
pub(crate) struct Takebacks {
    pub count: u32,
    /// Each turn that was taken back, with its number.
    undone: Vec<(u64, Turn)>,
    /// The clocks that each turn last began with, but for the first.
    pub(super) clocks_at: BTreeMap<u32, [u32; 2]>,
}

impl Takebacks {
    pub(crate) fn has_undone(&self, sent: &MakeMove) -> bool {
        self.undone.iter().any(|(turn, moves)| *turn == sent.turn && moves.contains(&Some(sent.chosen)))
    }
}

impl Stored {
    pub(super) fn take_back(&mut self, turn: u32, clocks: [u32; 2]) -> Result<()> {
        let Some(Fact::Opened(settings)) = self.log.first() else { unreachable!("a log begins with its settings") };
        let game = self.position.kind();
        ensure!(!settings.rated && !game.is_simultaneous() && game != *SECRET_GAME, "this game has no takebacks");
        ensure!(matches!(self.position.turn().checked_sub(turn), Some(1 | 2)), "that is not a move and its reply");
        ensure!(turn as usize >= settings.opening.len() + self.position.opening_stones(), "the opening is taken back");
        let before = self.takebacks.clocks_at.insert(turn, clocks).unwrap_or([settings.clock.starting_ms(); 2]);
        ensure!(Seat::BOTH.into_iter().all(|seat| clocks[seat] <= before[seat]), "a takeback gains time");

        self.takebacks.count += 1;
        self.takebacks.undone.extend((0..).zip(self.position.turns()).skip(turn as usize));
        self.position = self.position.rewound(turn).context("the game cannot be rewound")?;
        self.turns_told = self.turns_told.min(turn);
        Ok(())
    }
}

impl Audit {
    pub(crate) fn requests_of(&self, player: Uuid, room: RoomId) -> impl Iterator<Item = &Request> {
        self.room_requests.get(&(player, room)).into_iter().flatten()
    }

    /// Checks that the players have asked for the write since the last takeback. Call it before the write is stored.
    pub(super) fn check_is_asked_for(&mut self, room: RoomId, write: &Write) -> Result<()> {
        let Some(stored) = self.archive.0.get(&room) else { return Ok(()) };
        let (takebacks, turn) = (&stored.takebacks, u64::from(stored.position.turn()));
        let sent_by = |seat: Seat| self.requests_of(stored.seats[seat].unwrap_or_default(), room);
        let played = match write {
            Write::Append(facts) => match facts[..] {
                [Fact::Played { moves, .. }] => Some(moves),
                [Fact::TookBack { .. }] => {
                    let agrees = |request: &Request| {
                        matches!(request, Request::Offer(about)
                            if about.offer == Offer::Takeback && about.takebacks.is_none_or(|it| it == takebacks.count))
                    };
                    ensure!(Seat::BOTH.into_iter().all(|seat| sent_by(seat).any(agrees)), "a seat has not agreed");
                    None
                }
                _ => None,
            },
            Write::Finish(record) => {
                ensure!(record.takebacks == takebacks.count, "the record miscounts the takebacks");
                record.history.get(turn as usize).copied()
            }
            _ => None,
        };
        let Some(moves) = played.filter(|_| takebacks.count > 0) else { return Ok(()) };
        let is_fresh = |seat: Seat, request: &Request| {
            matches!(request, Request::Move(sent) if (sent.turn, Some(sent.chosen)) == (turn, moves[seat])
                && sent.takebacks.map_or(!takebacks.has_undone(sent), |seen| seen == takebacks.count))
        };
        let is_asked_for = Seat::BOTH.into_iter().any(|seat| sent_by(seat).any(|request| is_fresh(seat, request)));
        ensure!(is_asked_for, "a move from before a takeback is played");
        let is_chosen_again = takebacks.undone.contains(&(turn, moves));
        self.coverage.note_if(is_chosen_again, Situation::MoveChosenAgain);
        Ok(())
    }
}
