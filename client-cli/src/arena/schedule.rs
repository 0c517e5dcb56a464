//! Which position each game starts from, and who sits where. It depends on nothing but the options.

use anyhow::{Context, Result, ensure};
use boardwire_games::{Cell, Family, GameKind, OpeningRule, Position, Rows, Seat};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::openings::{self, Opening};
use crate::args::ArenaArgs;

const DEFAULT_GAMES: u32 = 20;
/// Enough for most tests whose bounds are 10 Elo apart, even with no draws.
const DEFAULT_SPRT_GAMES: u32 = 20_000;
/// Random stones fall at most this far from the centre.
const MAX_OFFSET: i32 = 3;

pub(super) struct Schedule {
    game: GameKind,
    size: Option<u32>,
    seed: u32,
    openings: Vec<Opening>,
    random_stones: u32,
    opening_rule: Option<OpeningRule>,
    /// How many games in a row share a start.
    repeats: u32,
    opponents: u32,
    games_per_opponent: u32,
}

pub(super) struct Pairing {
    /// From 1.
    pub number: u32,
    pub start: Position,
    /// Which opening it starts from.
    pub opening: Option<String>,
    /// By seat: 0 for A, 1 for B and so on. Players who exchange colours exchange seats.
    pub sides: [usize; 2],
    /// By seat.
    pub seeds: [u64; 2],
}

impl Schedule {
    pub(super) fn new(args: &ArenaArgs, rows: Rows) -> Result<Schedule> {
        let &ArenaArgs { game, size, seed, opening_rule, .. } = args;
        opening_rule.map_or(Ok(()), |rule| rule.check_suits(game)).context("--opening-rule")?;
        let empty = Position::new(game, game.layout(size, 0).context("--size")?)?;
        ensure!(args.openings.is_empty() || !game.is_simultaneous(), "{game} has no openings; --seed varies its maps");
        ensure!(args.openings.is_empty() || game.family() != Family::File, "a game file has no openings");
        let random_stones = args.random_stones.unwrap_or(0);
        ensure!(random_stones == 0 || game.family() == Family::Gomoku, "--random-stones is for gomoku and renju");
        let mut openings = Vec::new();
        for file in &args.openings {
            openings.extend(openings::read(file, &empty, rows)?);
        }
        let repeats = if args.a_to_move { 1 } else { 2 };
        let every_opening = (!openings.is_empty()).then(|| openings.len() as u32 * repeats);
        let (opponents, games_per_opponent) = (args.opponents.len() as u32, every_opening.unwrap_or(DEFAULT_GAMES));
        Ok(Schedule { game, size, seed, openings, random_stones, opening_rule, repeats, opponents, games_per_opponent })
    }

    /// With `games` against each opponent, if that is given.
    pub(super) fn limited(self, games: Option<u32>, has_sprt: bool) -> Schedule {
        let default = if has_sprt { DEFAULT_SPRT_GAMES } else { self.games_per_opponent };
        Schedule { games_per_opponent: games.unwrap_or(default), ..self }
    }

    pub(super) fn length(&self) -> u32 {
        self.games_per_opponent * self.opponents
    }

    pub(super) fn openings(&self) -> &[Opening] {
        &self.openings
    }

    /// A trial is a pair of games, unless the match has none.
    pub(super) fn games_per_trial(&self) -> u32 {
        self.repeats.min(self.games_per_opponent)
    }

    /// A game's opponent, from 0, and its place among the games against that one. The opponents take turns, so a
    /// longer match begins with the games of a shorter one.
    pub(super) fn locate(&self, index: u32) -> (usize, u32) {
        ((index % self.opponents) as usize, index / self.opponents)
    }

    pub(super) fn pairing(&self, index: u32) -> Result<Pairing> {
        let (opponent, place) = self.locate(index);
        let (round, is_return) = (place / self.repeats, place % self.repeats == 1);
        let mut random = ChaCha8Rng::seed_from_u64(u64::from(self.seed) << 32 | u64::from(round));
        let opening = (round as usize).checked_rem(self.openings.len()).map(|index| &self.openings[index]);
        let start = match opening {
            Some(opening) => opening.position.clone(),
            None => self.fresh_start(&mut random)?,
        };
        let a_is_first = start.awaits(Seat::First) != is_return;
        let seeds: [[u64; 2]; 2] = random.random();
        Ok(Pairing {
            number: index + 1,
            start,
            opening: opening.map(|opening| opening.source.clone()),
            sides: if a_is_first { [0, opponent + 1] } else { [opponent + 1, 0] },
            seeds: seeds[usize::from(is_return)],
        })
    }

    fn fresh_start(&self, random: &mut ChaCha8Rng) -> Result<Position> {
        let seed: u64 = random.random();
        let mut position = Position::with_seed(self.game, self.game.layout(self.size, seed)?, seed.into())?;
        if let Some(rule) = self.opening_rule {
            return Ok(position.with_opening_rule(rule)?);
        }
        let centre = position.layout().rows() / 2;
        let is_central = |cell: Cell| (cell.row - centre).abs().max((cell.col - centre).abs()) <= MAX_OFFSET;
        for _ in 0..self.random_stones {
            let mut moves = Seat::BOTH.map(|seat| position.legal_moves(seat)).concat();
            moves.retain(|chosen| chosen.cell().is_some_and(is_central));
            position.play_next(*moves.choose(random).context("there is no room for the random stones")?)?;
        }
        Ok(position)
    }
}
