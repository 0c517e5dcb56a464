//! A game as far as one bot has heard it.

use anyhow::{Context, Result, ensure};
use boardwire_games::{Move, Position, Seat, Turn};
use rand::seq::IndexedRandom;

use super::choice::choose;

#[derive(Clone)]
pub(super) enum FollowedGame {
    /// The bot has the rules, and so can check every turn.
    BuiltIn(Position),
    File(FileGame),
}

/// The rules and the seed stay on the server, so a bot knows only what it is told.
#[derive(Clone, Default)]
pub(super) struct FileGame {
    pub has_secrets: bool,
    /// The moves that were really played, as far as the run knows them.
    pub turns: Vec<Turn>,
    /// `None` in a turn that was heard of only afterwards.
    pub to_move: Option<Vec<Seat>>,
    pub legal_moves: Vec<Move>,
}

impl FollowedGame {
    pub(super) fn turn(&self) -> u32 {
        match self {
            FollowedGame::BuiltIn(position) => position.turn(),
            FollowedGame::File(game) => game.turns.len() as u32,
        }
    }

    pub(super) fn turns(&self) -> Box<dyn Iterator<Item = Turn> + '_> {
        match self {
            FollowedGame::BuiltIn(position) => Box::new(position.turns()),
            FollowedGame::File(game) => Box::new(game.turns.iter().copied()),
        }
    }

    /// It is quick for the last turn.
    pub(super) fn moves_of(&self, turn: u32) -> Option<Turn> {
        match self {
            FollowedGame::BuiltIn(position) if turn + 1 == position.turn() => position.last_turn(),
            _ => self.turns().nth(turn as usize),
        }
    }

    pub(super) fn awaits(&self, seat: Seat) -> bool {
        match self {
            FollowedGame::BuiltIn(position) => position.awaits(seat),
            FollowedGame::File(game) => game.to_move.as_ref().is_some_and(|seats| seats.contains(&seat)),
        }
    }

    /// Whether `viewer` is told something else in place of `mover`'s moves.
    pub(super) fn hides(&self, mover: Seat, viewer: Option<Seat>) -> bool {
        matches!(self, FollowedGame::File(game) if game.has_secrets && viewer != Some(mover))
    }

    pub(super) fn choose(&self, seat: Seat) -> Option<Move> {
        match self {
            FollowedGame::BuiltIn(position) => choose(position, seat),
            FollowedGame::File(game) => game.legal_moves.choose(&mut rand::rng()).copied(),
        }
    }

    pub(super) fn play(&mut self, moves: Turn) -> Result<()> {
        match self {
            FollowedGame::BuiltIn(position) => position.play(moves).context("the rules refuse an announced turn"),
            FollowedGame::File(game) => {
                ensure!(moves != [None; 2], "a turn with no move was announced");
                let awaited = game.to_move.take().unwrap_or_default();
                ensure!(awaited.into_iter().all(|seat| moves[seat].is_some()), "a turn lacks an awaited seat's move");
                game.turns.push(moves);
                Ok(())
            }
        }
    }
}
