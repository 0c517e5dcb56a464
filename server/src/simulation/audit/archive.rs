//! What is on the simulated disk, and what may be written to it.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context, Result, bail, ensure};
use boardwire_games::{Outcome, Position, Reason, Seat};
use boardwire_protocol::RoomId;
use uuid::Uuid;

use super::SECRET_GAME;
use super::takebacks::Takebacks;
use crate::domain::room::{ChatEntry, Fact, Occupant, Origin, Record, Settings};
use crate::simulation::coverage::{Coverage, Situation};

const ROOMS_PER_BOT: usize = 16;

pub(crate) enum Write {
    Open { facts: Vec<Fact>, previous: Option<RoomId> },
    Append(Vec<Fact>),
    Finish(Box<Record>),
    Discard,
    Chat(ChatEntry),
}

#[derive(Default)]
pub(crate) struct Archive(pub BTreeMap<RoomId, Stored>);

pub(crate) struct Stored {
    pub log: Vec<Fact>,
    pub record: Option<Record>,
    pub chat: Vec<ChatEntry>,
    pub seats: [Option<Uuid>; 2],
    pub position: Position,
    /// The record's, or an abort for a discarded room.
    pub outcome: Option<Outcome>,
    pub is_real_time: bool,
    pub takebacks: Takebacks,
    /// The most turns that any client has been told of. Only a takeback may show them fewer.
    pub turns_told: u32,
    pub outcome_is_told: bool,
}

impl Write {
    /// The players whose tickets this write turns into a game.
    pub(super) fn matched_players(&self) -> Vec<Uuid> {
        let Write::Open { facts, previous: None } = self else { return Vec::new() };
        let is_match = matches!(facts.first(), Some(Fact::Opened(settings)) if settings.origin == Origin::Queue);
        let player = |fact: &Fact| if let Fact::Seated { occupant, .. } = fact { Some(occupant.id) } else { None };
        facts.iter().filter(|_| is_match).filter_map(player).collect()
    }
}

/// Leaves out wall-clock times, which differ from run to run.
impl fmt::Display for Write {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Write::Open { facts, .. } | Write::Append(facts) => facts.iter().try_for_each(|fact| match fact {
                Fact::Opened(settings) => write!(f, "[opened by {:?}]", settings.origin),
                Fact::Seated { seat, occupant } => write!(f, "[{} sits {seat:?}]", occupant.name),
                Fact::Started { .. } => f.write_str("[started]"),
                other => write!(f, "[{other:?}]"),
            }),
            Write::Finish(record) => write!(f, "its record: {} turns, {:?}", record.history.len(), record.outcome),
            Write::Discard => f.write_str("that it is discarded"),
            Write::Chat(_) => f.write_str("a line of chat"),
        }
    }
}

impl Archive {
    pub(crate) fn live(&self) -> impl Iterator<Item = (RoomId, &Stored)> {
        self.0.iter().filter(|(_, stored)| stored.outcome.is_none()).map(|(&room, stored)| (room, stored))
    }

    pub(super) fn rooms_of(&self, player: Uuid) -> impl Iterator<Item = RoomId> {
        self.live().filter(move |(_, stored)| stored.seats.contains(&Some(player))).map(|(room, _)| room)
    }

    pub(super) fn room(&mut self, room: RoomId) -> Result<&mut Stored> {
        self.0.get_mut(&room).with_context(|| format!("{room} is not stored"))
    }

    fn live_room(&mut self, room: RoomId) -> Result<&mut Stored> {
        let stored = self.room(room)?;
        ensure!(stored.outcome.is_none(), "{room} goes on after its result");
        Ok(stored)
    }

    pub(super) fn store(&mut self, room: RoomId, write: Write, coverage: &mut Coverage) -> Result<()> {
        match write {
            Write::Open { facts, previous } => {
                let Some(Fact::Opened(settings)) = facts.first() else { bail!("{room} opens without settings") };
                ensure!(self.0.insert(room, Stored::new(settings)?).is_none(), "{room} is opened twice");
                if let Some(previous) = previous {
                    let record = self.room(previous)?.record.as_mut().context("a rematch comes before the result")?;
                    ensure!(record.next_room.replace(room).is_none(), "{previous} has two rematches");
                    coverage.note(Situation::Rematch);
                }
                facts.into_iter().try_for_each(|fact| self.append(room, fact, coverage))?;
            }
            Write::Append(facts) => facts.into_iter().try_for_each(|fact| self.append(room, fact, coverage))?,
            Write::Finish(record) => {
                coverage.note(Situation::Ending(record.outcome.reason));
                coverage.note_if(record.fault.is_some(), Situation::GameFault);
                ensure!(record.fault.is_none() || (!record.counts() && record.ratings.is_none()), "a fault counts");
                coverage.note_if(record.ratings.is_some(), Situation::RatedResult);
                self.live_room(room)?.finish(*record)?;
            }
            Write::Discard => {
                let stored = self.live_room(room)?;
                ensure!(!stored.has_started(), "{room} is discarded in play");
                stored.outcome = Some(Outcome::new(None, Reason::Aborted));
                coverage.note(Situation::DiscardedRoom);
            }
            Write::Chat(entry) => self.room(room)?.chat.push(entry),
        }
        Ok(())
    }

    fn append(&mut self, room: RoomId, fact: Fact, coverage: &mut Coverage) -> Result<()> {
        if let Fact::Seated { occupant, .. } = &fact {
            self.check_may_sit(occupant, room)?;
        }
        let stored = self.live_room(room)?;
        match fact {
            Fact::Seated { seat, ref occupant } => {
                ensure!(stored.seats[seat].replace(occupant.id).is_none(), "two players share a seat in {room}");
            }
            Fact::Unseated { seat } => stored.seats[seat] = None,
            Fact::Played { moves, clocks } => {
                stored.position.play(moves).context("an illegal turn is stored")?;
                coverage.note(if stored.is_real_time { Situation::Tick } else { Situation::Turn });
                stored.takebacks.clocks_at.insert(stored.position.turn(), clocks);
            }
            Fact::TookBack { turn, clocks } => {
                stored.take_back(turn, clocks)?;
                coverage.note(Situation::Takeback);
            }
            Fact::Stepped { choice, ref cells, mut clocks } => {
                if stored.position.exchanges_seats(choice) {
                    stored.seats.reverse();
                    clocks.reverse();
                    coverage.note(Situation::ExchangeOfSeats);
                }
                stored.position.play_step(choice, cells).context("an illegal step is stored")?;
                stored.takebacks.clocks_at.insert(stored.position.turn(), clocks);
                coverage.note(Situation::Step);
            }
            _ => {}
        }
        stored.log.push(fact);
        Ok(())
    }

    fn check_may_sit(&self, player: &Occupant, room: RoomId) -> Result<()> {
        let rooms: Vec<_> = self.rooms_of(player.id).collect();
        let is_free = rooms.len() < if player.bot { ROOMS_PER_BOT } else { 1 } && !rooms.contains(&room);
        ensure!(is_free, "{} takes a seat in {room}, and has one in {rooms:?}", player.name);
        Ok(())
    }
}

impl Stored {
    fn new(settings: &Settings) -> Result<Stored> {
        let mut position = settings.empty_position(settings.game.built_in().unwrap_or(*SECRET_GAME))?;
        if let Some(rule) = settings.opening_rule {
            position = position.with_opening_rule(rule)?;
        }
        settings.opening.iter().try_for_each(|&chosen| position.play_next(chosen))?;
        Ok(Stored {
            log: Vec::new(),
            record: None,
            chat: Vec::new(),
            seats: [None; 2],
            position,
            outcome: None,
            is_real_time: settings.clock.is_real_time(),
            takebacks: Takebacks::default(),
            turns_told: 0,
            outcome_is_told: false,
        })
    }

    pub(super) fn has_started(&self) -> bool {
        self.log.iter().any(|fact| matches!(fact, Fact::Started { .. }))
    }

    pub(super) fn seat_of(&self, player: Uuid) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.seats[seat] == Some(player))
    }

    fn finish(&mut self, record: Record) -> Result<()> {
        let last_turns = record.history.strip_prefix(self.position.history()).context("a record loses a turn")?;
        last_turns.iter().try_for_each(|&turn| self.position.play(turn)).context("a record has an illegal turn")?;
        let is_by_the_rules = matches!(
            record.outcome.reason,
            Reason::Line | Reason::BoardFull | Reason::Collision | Reason::Rules | Reason::Passes
        );
        ensure!(self.position.outcome() == is_by_the_rules.then_some(&record.outcome), "a record defies the rules");
        ensure!(record.seats.each_ref().map(|it| Some(it.id)) == self.seats, "a record has other players");
        ensure!(record.opening_steps == self.position.opening_steps(), "a record has other steps");
        self.outcome = Some(record.outcome.clone());
        self.record = Some(record);
        Ok(())
    }
}
