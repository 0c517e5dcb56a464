//! Bringing a stored room back. A built-in game is replayed at once. A game file's turns take JavaScript, so they are
//! kept until the room's owner has run a [`Replay`] on another thread.

use boardwire_games::{GameKind, Position, Turn};
use boardwire_protocol::RoomId;

use super::event::{Event, Fact};
use super::settings::{Settings, Setup};
use super::{Inconsistent, Room};
use crate::support::time::Timestamp;

/// The turns of a game file that have been stored, and are yet to be played in this process.
pub(crate) struct Replay {
    game: GameKind,
    settings: Settings,
    turns: Vec<Turn>,
    has_started: bool,
}

impl Replay {
    /// It stops at a fault. So does a file that depends on more than its state, and now plays differently.
    pub(crate) fn run(self) -> Setup {
        let mut setup = self.settings.set_up(self.game, self.has_started).unwrap_or_else(|_| Setup::stopped(self.game));
        for turn in self.turns {
            if setup.position.fault().is_none() && setup.position.play(turn).is_err() {
                setup.position = Position::stopped(self.game, "the stored turns do not play as they did before");
            }
        }
        setup
    }
}

impl Room {
    /// The room as its stored facts left it, with every timer started afresh and the clocks waiting for the players.
    /// `game` is the version that its settings name.
    pub(crate) fn restore(id: RoomId, game: GameKind, facts: Vec<Fact>, now: Timestamp) -> Result<Room, Inconsistent> {
        let mut facts = facts.into_iter();
        let Some(Fact::Opened(settings)) = facts.next() else {
            return Err(Inconsistent::no_settings());
        };
        let setup = if settings.is_of_a_file() { Ok(Setup::stopped(game)) } else { settings.set_up(game, true) };
        let mut room = Room::open(id, *settings, setup.map_err(|error| Inconsistent(error.message))?, now);
        room.unreplayed = room.settings.is_of_a_file().then(Vec::new);
        for fact in facts {
            if let Fact::Stepped { choice, cells, clocks } = &fact {
                let step = room.steps_taken();
                let applied = room.apply_step(*choice, cells, *clocks, now);
                applied.map_err(|illegal| Inconsistent(format!("step {step}: {illegal}")))?;
                continue;
            }
            let Fact::Played { moves, clocks } = fact else {
                room.apply(&Event::Fact(fact), now);
                continue;
            };
            let turn = room.turn();
            match &mut room.unreplayed {
                Some(turns) => turns.push(moves),
                None => room.position.play(moves).map_err(|illegal| Inconsistent(format!("turn {turn}: {illegal}")))?,
            }
            room.note_turn(moves, clocks, now);
        }
        room.apply(&Event::Restored, now);
        Ok(room)
    }

    /// What a restored room needs done before anything else. Give the result to [`Room::finish_replay`].
    pub(crate) fn replay(&self) -> Option<Replay> {
        let (game, has_started) = (self.position.kind(), self.started_at.is_some());
        self.unreplayed.clone().map(|turns| Replay { game, settings: self.settings.clone(), turns, has_started })
    }

    /// The first `turns` of a game file in play, which has no other way to take a move back.
    pub(crate) fn replay_up_to(&self, turns: u32) -> Replay {
        let turns = self.turns().take(turns as usize).collect();
        Replay { game: self.position.kind(), settings: self.settings.clone(), turns, has_started: true }
    }

    /// If the replay failed, a game in play is aborted at the next deadline, and a finished one has its moves but no
    /// view.
    pub(crate) fn finish_replay(&mut self, Setup { position, preview }: Setup, now: Timestamp) {
        self.unreplayed.take_if(|turns| turns.len() == position.turn() as usize);
        (self.position, self.preview) = (position, preview);
        self.apply(&Event::Restored, now);
    }
}
