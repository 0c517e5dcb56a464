//! The games in play, so that both players and the spectators find the same ledger.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::{Context, Result, ensure};
use boardwire_games::{Position, Seat};
use boardwire_protocol::{RoomId, State};
use tokio::time::Instant;
use uuid::Uuid;

use super::audit::Played;
use super::ledger::{Ledger, SharedLedger};
use super::run::Run;
use super::tally::Tally;

pub(super) struct Games {
    open: HashMap<RoomId, OpenGame>,
    newest: Option<SharedLedger>,
    featured: Option<SharedLedger>,
    /// The games that have ended, if they are to be audited.
    played: Option<Vec<Played>>,
}

struct OpenGame {
    ledger: SharedLedger,
    /// This run's bots that have yet to leave it, counting any that has yet to hear of it.
    listeners: usize,
    players: [Option<Uuid>; 2],
}

impl Games {
    pub(super) fn new(keeps_played: bool) -> Games {
        Games { open: HashMap::new(), newest: None, featured: None, played: keeps_played.then(Vec::new) }
    }

    pub(super) fn played(&self) -> &[Played] {
        self.played.as_deref().unwrap_or_default()
    }

    /// The ledger of the game that a player has just been given.
    pub(super) fn join(&mut self, state: &State, run: &Run, now: Instant) -> Result<SharedLedger> {
        // A game stays open if one player was cut off for all of it.
        let is_plausible = self.open.len() <= 4 * run.args.games as usize + run.tally.borrow().upsets;
        ensure!(is_plausible, "the server keeps starting games of which it tells only one player");
        let game = match self.open.entry(state.room) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let game = new.insert(OpenGame::new(state, run, now)?);
                self.newest = Some(game.ledger.clone());
                game
            }
        };
        Ok(game.ledger.clone())
    }

    pub(super) fn leave(&mut self, room: RoomId, tally: &mut Tally, now: Instant) {
        let Entry::Occupied(mut game) = self.open.entry(room) else { return };
        game.get_mut().listeners -= 1;
        if game.get().listeners == 0 {
            let game = game.remove();
            self.close(&game, tally, now);
        }
    }

    /// Closes the games that the server did not let the players finish.
    pub(super) fn give_up(&mut self, tally: &mut Tally, now: Instant) {
        std::mem::take(&mut self.open).values().for_each(|game| self.close(game, tally, now));
    }

    fn close(&mut self, game: &OpenGame, tally: &mut Tally, now: Instant) {
        let ledger = game.ledger.borrow();
        ledger.close(tally, now);
        if let (Some(played), Some(finish)) = (&mut self.played, &ledger.finish) {
            played.push(Played { room: ledger.room, players: game.players, finish: finish.clone() });
        }
    }

    /// The game for spectators. When it ends, the newest takes over, since that has the longest to go.
    pub(super) fn featured(&mut self) -> Option<SharedLedger> {
        let is_live = |ledger: &&SharedLedger| !ledger.borrow().has_ended();
        self.featured = self.featured.iter().chain(&self.newest).find(is_live).cloned();
        self.featured.clone()
    }
}

impl OpenGame {
    fn new(state: &State, run: &Run, now: Instant) -> Result<OpenGame> {
        let args = &run.args;
        let start = state.board.layout().and_then(|layout| Position::new(args.game, layout));
        let start = start.with_context(|| format!("room {} is not a game of {}", state.room, args.game))?;
        let has_our_name =
            |seat: Seat| state.players[seat].as_ref().is_some_and(|player| player.name.starts_with(run.name.as_str()));
        let ours = Seat::BOTH.map(|seat| state.seat == Some(seat) || has_our_name(seat));
        let ledger = Ledger::new(state.room, start, ours, (args.think(), args.tick()), now);
        Ok(OpenGame {
            ledger: SharedLedger::new(ledger.into()),
            listeners: if ours == [true; 2] { 2 } else { 1 },
            players: state.players.each_ref().map(|player| player.as_ref().map(|player| player.id)),
        })
    }
}
