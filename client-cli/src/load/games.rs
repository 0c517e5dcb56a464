//! The games in play, so that both players and the spectators share one [`GameLog`].

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::{Context, Result, ensure};
use boardwire_games::{Position, Seat};
use boardwire_protocol::api::GameInfo;
use boardwire_protocol::{Name, RoomId, State};
use tokio::time::Instant;
use uuid::Uuid;

use super::audit::FinishedGame;
use super::followed_game::{FileGame, FollowedGame};
use super::game_log::{GameLog, SharedGameLog};
use super::stats::Stats;
use crate::args::LoadArgs;

pub(super) struct Games {
    open: HashMap<RoomId, OpenGame>,
    newest: Option<SharedGameLog>,
    featured: Option<SharedGameLog>,
    /// The games that have ended, if they are to be audited.
    played: Option<Vec<FinishedGame>>,
}

struct OpenGame {
    log: SharedGameLog,
    /// This run's bots that have yet to leave it, counting any that has yet to hear of it.
    listeners: usize,
    players: [Option<Uuid>; 2],
}

impl Games {
    pub(super) fn new(keeps_played: bool) -> Games {
        Games { open: HashMap::new(), newest: None, featured: None, played: keeps_played.then(Vec::new) }
    }

    pub(super) fn played(&self) -> &[FinishedGame] {
        self.played.as_deref().unwrap_or_default()
    }

    /// The log of a game that a player has just been matched into. `bot_name` begins the name of each of this run's
    /// bots.
    pub(super) fn join(
        &mut self,
        state: &State,
        args: &LoadArgs,
        info: &GameInfo,
        bot_name: &Name,
        stats: &Stats,
        now: Instant,
    ) -> Result<SharedGameLog> {
        // A game stays open if one player was cut off for all of it.
        let is_plausible = self.open.len() <= 4 * args.games as usize + stats.disruptions;
        ensure!(is_plausible, "the server keeps starting games of which it tells only one player");
        let game = match self.open.entry(state.room) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let game = new.insert(OpenGame::new(state, args, info, bot_name, now)?);
                self.newest = Some(game.log.clone());
                game
            }
        };
        Ok(game.log.clone())
    }

    pub(super) fn leave(&mut self, room: RoomId, stats: &mut Stats, now: Instant) {
        let Entry::Occupied(mut game) = self.open.entry(room) else { return };
        game.get_mut().listeners -= 1;
        if game.get().listeners == 0 {
            let game = game.remove();
            self.close(&game, stats, now);
        }
    }

    /// Closes the games that the server did not let the players finish.
    pub(super) fn give_up(&mut self, stats: &mut Stats, now: Instant) {
        std::mem::take(&mut self.open).values().for_each(|game| self.close(game, stats, now));
    }

    fn close(&mut self, game: &OpenGame, stats: &mut Stats, now: Instant) {
        let log = game.log.borrow();
        log.close(stats, now);
        if let (Some(played), Some(finish)) = (&mut self.played, &log.finish) {
            played.push(FinishedGame { room: log.room, players: game.players, finish: finish.clone() });
        }
    }

    /// The game for spectators. When it ends, the newest takes over, since that has the longest to go.
    pub(super) fn featured(&mut self) -> Option<SharedGameLog> {
        let is_live = |log: &&SharedGameLog| !log.borrow().has_ended();
        self.featured = self.featured.iter().chain(&self.newest).find(is_live).cloned();
        self.featured.clone()
    }
}

impl OpenGame {
    fn new(state: &State, args: &LoadArgs, info: &GameInfo, bot_name: &Name, now: Instant) -> Result<OpenGame> {
        let start = match args.game.id.built_in() {
            Some(kind) => {
                state.board.layout().and_then(|layout| Position::new(kind, layout)).ok().map(FollowedGame::BuiltIn)
            }
            None => (state.game == info.game).then(|| {
                FollowedGame::File(FileGame { has_secrets: info.secrets == Some(true), ..FileGame::default() })
            }),
        };
        let start = start.with_context(|| format!("room {} is not a game of {}", state.room, args.game))?;
        let has_our_name =
            |seat: Seat| state.players[seat].as_ref().is_some_and(|player| player.name.starts_with(bot_name.as_str()));
        let ours = Seat::BOTH.map(|seat| state.seat == Some(seat) || has_our_name(seat));
        let log = GameLog::new(state.room, start, ours, (args.think(), args.tick()), now);
        Ok(OpenGame {
            log: SharedGameLog::new(log.into()),
            listeners: if ours == [true; 2] { 2 } else { 1 },
            players: state.players.each_ref().map(|player| player.as_ref().map(|player| player.id)),
        })
    }
}
