//! A played game, whether it came from a server, a file or the arena.

mod collection;
mod export;
mod game_file;
mod json;
mod source;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use boardwire_games::{Cell, IllegalMove, Outcome, Position, Rows, Seat};
use boardwire_protocol::{Player, RoomId, State, Status, printable};
use uuid::Uuid;

use crate::view::Game;
use crate::{files, wording};
pub(crate) use export::run as export;
pub(crate) use game_file::FileRecord;

const LONGEST_NAME: usize = 100;

pub(crate) enum AnyRecord {
    BuiltIn(Box<Record>),
    File(Box<FileRecord>),
}

/// Of a built-in game.
pub(crate) struct Record {
    /// At the end of the game.
    pub position: Position,
    /// The move by which black then lost a renju game.
    pub forbidden_move: Option<Cell>,
    /// Which seats were played by programs. Both, where nothing says.
    computers: [bool; 2],
    /// The game as a server would show it.
    state: State,
    /// Whether the clock in `state` is the one that the game had.
    timed: bool,
    /// What the reader had to assume or leave out, in sentences.
    assumptions: Vec<String>,
    /// For a position string: where its row 1 was taken to be.
    pub rows_read: Option<Rows>,
}

impl AnyRecord {
    pub(crate) fn length(&self) -> u32 {
        match self {
            AnyRecord::BuiltIn(record) => record.position.turn(),
            AnyRecord::File(record) => record.length(),
        }
    }

    /// `viewer` matters only in a game file.
    pub(crate) fn after(&self, turn: u32, viewer: Option<Seat>) -> Result<Game> {
        match self {
            AnyRecord::BuiltIn(record) => record.after(turn),
            AnyRecord::File(record) => record.after(turn, viewer),
        }
    }

    /// One line, with its line break.
    pub(crate) fn to_json(&self) -> Result<String> {
        let json = match self {
            AnyRecord::BuiltIn(record) => record.to_json(),
            AnyRecord::File(record) => serde_json::to_string(record),
        };
        Ok(json? + "\n")
    }

    pub(crate) fn save(&self, file: &Path) -> Result<()> {
        files::write(file, self.to_json()?)
    }
}

impl From<Record> for AnyRecord {
    fn from(record: Record) -> AnyRecord {
        AnyRecord::BuiltIn(Box::new(record))
    }
}

impl From<FileRecord> for AnyRecord {
    fn from(record: FileRecord) -> AnyRecord {
        AnyRecord::File(Box::new(record))
    }
}

impl Record {
    pub(crate) fn new(position: Position, names: [String; 2], result: Option<Outcome>) -> Record {
        let (kind, room) = (position.kind(), RoomId::from_bits(0));
        let mut state = State::new(room, kind.id().into(), kind.default_clock(), Status::Finished, position.board());
        state.players = names.map(|name| Some(Player::new(Uuid::nil(), name, false, false)));
        (state.history, state.result) = (position.history().into(), result);
        state.opening_rule = position.opening_rule();
        state.opening_steps = state.opening_rule.map(|_| position.opening_steps().into());
        Record::assemble(position, state, false)
    }

    fn of_room(state: State) -> Result<Record> {
        ensure!(state.status == Status::Finished, "that game is still in progress");
        let game = Game::new(state.clone().into())?;
        let position = game.room.position().context("the record does not follow the rules that this release knows")?;
        let computers = state.players.each_ref().map(|player| player.as_ref().is_some_and(|player| player.bot));
        Ok(Record { computers, ..Record::assemble(position, state, true) })
    }

    fn assemble(position: Position, mut state: State, timed: bool) -> Record {
        for player in state.players.iter_mut().flatten() {
            player.name = printable(&player.name).chars().take(LONGEST_NAME).collect();
        }
        state.result = position.outcome().cloned().or(state.result);
        (state.seat, state.connected) = (None, [true; 2]);
        Record {
            position,
            forbidden_move: None,
            computers: [true; 2],
            state,
            timed,
            assumptions: Vec::new(),
            rows_read: None,
        }
    }

    /// Ends the game with this move, if it is one that black may not play.
    pub(crate) fn then_foul(mut self, played: Option<Cell>) -> Record {
        let is_foul =
            |&cell: &Cell| matches!(self.position.check(Seat::First, cell.into()), Err(IllegalMove::Forbidden(..)));
        self.forbidden_move = played.filter(is_foul);
        self
    }

    /// What to tell whoever opens the record, in sentences.
    pub(crate) fn notes(&self, rows: Rows) -> Vec<String> {
        let foul = self.forbidden_move.map(|cell| rows.renumber(cell, self.position.layout().rows()));
        let foul = foul.map(|cell| format!("Black lost by then playing {cell}, which is forbidden."));
        let rows_read = self.rows_read.map(|rows| wording::rows_read(rows).into());
        self.assumptions.iter().cloned().chain(rows_read).chain(foul).collect()
    }

    pub(crate) fn names(&self) -> [&str; 2] {
        self.state.players.each_ref().map(|player| player.as_ref().map_or("", |player| &player.name))
    }

    pub(crate) fn result(&self) -> Option<&Outcome> {
        self.state.result.as_ref()
    }

    /// The game as a spectator saw it after `turn` turns.
    pub(crate) fn after(&self, turn: u32) -> Result<Game> {
        let mut state = self.state.clone();
        let position = self.position.rewound(turn).context("the record cannot be played again")?;
        state.history.truncate(turn as usize);
        (state.turn, state.board) = (position.turn(), position.board());
        if turn < self.position.turn() {
            (state.status, state.result, state.ratings) = (Status::Playing, None, None);
            state.to_move = Seat::BOTH.into_iter().filter(|&seat| position.awaits(seat)).collect();
        }
        Ok(Game { replay_length: Some(self.position.turn()), timed: self.timed, ..Game::new(state.into())? })
    }
}
