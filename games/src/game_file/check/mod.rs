//! Finds the mistakes in a game file by playing it, for `boardwire game check`.

mod bot_support;
mod cells;
mod members;
mod outside_data;
mod paths;
mod watchdog;

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha20Rng;

use super::GameFile;
use super::engine::{Engine, restart_time_limit};
use super::fault::GameFault;
use super::instance::Member;
use super::limits::TURN_TIME;
use super::simulator::Simulator;
use super::turn::FileGame;
use crate::catalogue::GameKind;
use crate::moves::Turn;
use crate::position::Position;
use crate::seat::Seat;
use crate::seed::Seed;
use cells::CellUse;
pub use paths::count_paths;
pub use watchdog::{Progress, with_watchdog};

/// A fault, and a way to reach it.
#[derive(Debug)]
pub struct Failure {
    /// What went wrong, and on which line.
    pub fault: GameFault,
    /// From the start of the game, up to and including the turn at fault.
    pub turns: Vec<Turn>,
}

/// Plays `kind` at random from `seed`, and gives each finished game to `wants_more` until that says no. The games are
/// played exactly as in a room. Returns warnings about what is allowed but is probably not meant.
///
/// # Panics
///
/// If `kind` is built in.
pub fn play_random_games(
    kind: GameKind,
    seed: u64,
    progress: &Progress,
    mut wants_more: impl FnMut(&Position) -> bool,
) -> Result<Vec<GameFault>, Failure> {
    with_simulator(kind, seed, |file, simulator| {
        let of_members = members::warnings(file, &simulator.instance.game);
        let random = ChaCha20Rng::seed_from_u64(seed);
        let mut checker = Checker { kind, simulator, random, cells: CellUse::default(), mutators: BTreeSet::new() };
        for number in 0.. {
            match checker.play_game(seed.wrapping_add(number).into(), progress) {
                Ok(position) if wants_more(&position) => {}
                Ok(_) => break,
                Err(fault) => return Err(Failure { fault, turns: progress.turns() }),
            }
        }
        let mutations = checker.mutators.iter().map(|&member| {
            fault(
                file,
                member,
                "changes the state, which only play may do: a room drops the change, and it misleads bots",
            )
        });
        Ok(of_members.into_iter().chain(mutations).chain(checker.cells.warning(file)).collect())
    })
}

struct Checker<'js> {
    kind: GameKind,
    /// Its instance of the module lasts through all the games, unlike a room's.
    simulator: Simulator<'js>,
    random: ChaCha20Rng,
    cells: CellUse,
    /// The functions that changed a state that they were only to read.
    mutators: BTreeSet<Member>,
}

impl Checker<'_> {
    fn play_game(&mut self, seed: Seed, progress: &Progress) -> Result<Position, GameFault> {
        progress.change(Vec::clear);
        let mut position = start(self.kind, seed);
        outside_data::compare(&self.simulator.instance, None, &position)?;
        while position.outcome().is_none() {
            restart_time_limit();
            self.mutators.extend(bot_support::check(&mut self.simulator, &position)?);
            self.cells.note(&position);
            let turn = Seat::BOTH.map(|seat| position.legal_moves(seat).choose(&mut self.random).copied());
            progress.change(|turns| turns.push(turn));
            let before = file_game(&position).clone();
            position.play(turn).expect("the moves are legal");
            outside_data::compare(&self.simulator.instance, Some((&before, &turn)), &position)?;
        }
        Ok(position)
    }
}

fn with_simulator<T>(
    kind: GameKind,
    seed: u64,
    work: impl FnOnce(&'static GameFile, Simulator<'_>) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let file = kind.file().expect("only a game file is checked");
    Engine::silent().run(TURN_TIME, |ctx| {
        work(file, Simulator::new(&ctx, file, seed.into()).map_err(|fault| Failure { fault, turns: Vec::new() })?)
    })
}

fn start(kind: GameKind, seed: Seed) -> Position {
    let start = kind.layout(None, 0).and_then(|layout| Position::with_seed(kind, layout, seed));
    start.expect("a game file starts on its own layout")
}

fn file_game(position: &Position) -> &FileGame {
    position.game().expect("only a game file is checked")
}

/// Blames `member`, at its first line.
fn fault(file: &GameFile, member: Member, rule: &str) -> GameFault {
    GameFault::new(&file.source.name, file.line_of(member), format!("{} {rule}", member.name()))
}
