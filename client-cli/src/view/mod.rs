//! What a game's backend gives its controls to show.

mod board;
mod legality;
mod notification;
mod offers;
mod online;
mod opening;

use anyhow::{Context, Result, ensure};
use boardwire_client::Room;
use boardwire_games::{Cell, Family, GameKind, Layout, Move, NotationError, Rows, Seat};
use boardwire_protocol::api::GameInfo;
use boardwire_protocol::{State, Status, printable};

pub(crate) use notification::Notification;
pub(crate) use online::{Countdown, Online};

pub(crate) enum View {
    /// There is no room yet, and this says why.
    Waiting(String),
    Game(Box<Game>),
}

impl View {
    pub(crate) fn game(&self) -> Option<&Game> {
        if let View::Game(game) = self { Some(game) } else { None }
    }

    pub(crate) fn with_rows(self, rows: Rows) -> View {
        if let View::Game(game) = self { View::Game(Box::new(game.with_rows(rows))) } else { self }
    }
}

#[derive(Clone)]
pub(crate) struct Game {
    pub room: Room,
    /// `None` for a game file, which is shown only from what its state holds.
    pub built_in: Option<GameKind>,
    /// Safe to print, as are the rules.
    pub name: String,
    pub rules: String,
    pub layout: Layout,
    /// Where row 1 is in every cell's name that is shown or typed.
    pub rows: Rows,
    /// The seats that these controls play.
    pub mine: [bool; 2],
    /// Their moves for this turn that are not yet on the board.
    pub chosen: [Option<Move>; 2],
    pub timed: bool,
    /// `None` for a local game or a replay.
    pub online: Option<Online>,
    /// In a replay, the number of turns in the whole game.
    pub replay_length: Option<u32>,
    /// In a game file, the seat whose view this is. `None` is a spectator's.
    pub viewer: Option<Seat>,
    /// In a replay, whose views there are to choose from.
    pub viewers: Vec<Option<Seat>>,
    /// The awaited seat's view is held back until its player has the shared keyboard to themselves.
    pub is_covered: bool,
}

impl Game {
    pub(crate) fn new(room: Room) -> Result<Game> {
        let state = room.state();
        let unknown = || format!("this release of boardwire cannot show the game \"{}\"", printable(&state.game));
        let built_in: Option<GameKind> = state.game.parse().ok();
        ensure!(built_in.is_some() || state.board.cells.is_empty(), unknown());
        let layout = state.board.layout().ok().with_context(unknown)?;
        let mine = Seat::BOTH.map(|seat| state.seat == Some(seat));
        let chosen = mine.map(|is_mine| state.pending.filter(|_| is_mine));
        Ok(Game {
            built_in,
            name: printable(built_in.map_or(&state.game, |kind| kind.name())),
            rules: built_in.map_or("", GameKind::rules).into(),
            layout,
            rows: Rows::Top,
            mine,
            chosen,
            timed: true,
            online: None,
            replay_length: None,
            viewer: state.seat,
            viewers: Vec::new(),
            is_covered: false,
            room,
        })
    }

    /// Gives a game file its name and rules, which are not in its state.
    pub(crate) fn described(self, info: Option<&GameInfo>) -> Game {
        let Some(info) = info else { return self };
        let rules = info.rules.trim().lines().map(printable).collect::<Vec<_>>().join("\n");
        Game { name: printable(&info.name), rules, ..self }
    }

    /// Only gomoku and renju turn over.
    pub(crate) fn with_rows(self, rows: Rows) -> Game {
        if self.family() == Family::Gomoku { Game { rows, ..self } } else { self }
    }

    /// The cell that displays as `cell`'s name.
    pub(crate) fn cell_name(&self, cell: Cell) -> Cell {
        self.rows.renumber(cell, self.layout.rows())
    }

    pub(crate) fn move_name(&self, played: Move) -> Move {
        played.cell().map_or(played, |cell| self.cell_name(cell).into())
    }

    /// Reads a move of a built-in game.
    pub(crate) fn parse_move(&self, typed: &str) -> Result<Move, NotationError> {
        // Renumbering is its own inverse.
        Ok(self.move_name(self.built_in.ok_or(NotationError::ActionExpected)?.parse_move(typed)?))
    }

    pub(crate) fn family(&self) -> Family {
        self.built_in.map_or(Family::File, GameKind::family)
    }

    pub(crate) fn is_file(&self) -> bool {
        self.built_in.is_none()
    }

    /// In a game file, the moves that these controls may make now.
    pub(crate) fn legal_moves(&self) -> &[Move] {
        self.state().legal_moves.as_deref().filter(|_| self.awaited().is_some()).unwrap_or_default()
    }

    pub(crate) fn state(&self) -> &State {
        self.room.state()
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.state().status == Status::Playing
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.state().status == Status::Finished
    }

    pub(crate) fn my_seats(&self) -> impl Iterator<Item = Seat> + use<> {
        let mine = self.mine;
        Seat::BOTH.into_iter().filter(move |&seat| mine[seat])
    }

    /// The seat that "you" means: none for a spectator, or for two people at one keyboard.
    pub(crate) fn you(&self) -> Option<Seat> {
        self.my_seats().find(|seat| !self.mine[seat.other()])
    }

    pub(crate) fn is_spectator(&self) -> bool {
        self.mine == [false; 2]
    }

    /// The first of my seats whose move the game is waiting for.
    pub(crate) fn awaited(&self) -> Option<Seat> {
        self.my_seats().find(|&seat| self.awaits(seat))
    }

    pub(crate) fn awaits(&self, seat: Seat) -> bool {
        let has_sent_step =
            self.is_in_opening() && self.state().seat == Some(seat) && self.room.awaited_seat().is_none();
        self.is_playing() && self.state().to_move.contains(&seat) && self.chosen[seat].is_none() && !has_sent_step
    }

    /// The last move has arrived and the result is about to.
    pub(crate) fn is_ending(&self) -> bool {
        self.is_playing() && self.state().to_move.is_empty()
    }
}
