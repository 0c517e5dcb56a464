//! Counts move paths, as chess programmers' perft does, to compare a file's rules with another program's.

use std::collections::HashMap;

use super::{Failure, Progress, file_game, start, with_simulator};
use crate::action::Action;
use crate::catalogue::GameKind;
use crate::game_file::engine::restart_time_limit;
use crate::game_file::fault::GameFault;
use crate::game_file::simulator::Simulator;
use crate::moves::Move;
use crate::seed::Seed;
use crate::view::View;

/// Roughly the most memory that is spent on remembering counts.
const MEMO_BYTES: usize = 256 << 20;
const BYTES_PER_ENTRY: usize = 128;

/// How many ways there are to play 1 turn, 2 turns and so on up to `depth`. A count stops at `u128::MAX`. Chance is not
/// counted: it falls as in a game with this `seed`.
///
/// # Panics
///
/// If `kind` is built in.
pub fn count_paths(kind: GameKind, seed: u64, depth: usize, progress: &Progress) -> Result<Vec<u128>, Failure> {
    let position = start(kind, seed.into());
    if let Some(fault) = position.fault() {
        return Err(Failure { fault: fault.clone(), turns: Vec::new() });
    }
    let Some(first) = file_game(&position).now.as_ref().filter(|_| depth > 0) else { return Ok(Vec::new()) };
    with_simulator(kind, seed, |_, simulator| {
        let mut counter =
            Counter { simulator, seed: seed.into(), depth, turn: 0, progress, memo: HashMap::new(), memo_bytes: 0 };
        let counts = counter.simulator.load(&first.state).and_then(|()| counter.count(&first.state));
        counts.map_err(|fault| Failure { fault, turns: progress.turns() })
    })
}

struct Counter<'js, 'a> {
    simulator: Simulator<'js>,
    seed: Seed,
    depth: usize,
    /// How many turns lead to the state that is being counted.
    turn: usize,
    progress: &'a Progress,
    /// By turn and state, since many paths lead to the same one.
    memo: HashMap<(usize, Box<str>), Vec<u128>>,
    memo_bytes: usize,
}

impl Counter<'_, '_> {
    /// The paths from `state`, which the simulator holds, by their length.
    fn count(&mut self, state: &View) -> Result<Vec<u128>, GameFault> {
        let key = (self.turn, Box::from(state.as_json()));
        if let Some(counts) = self.memo.get(&key) {
            return Ok(counts.clone());
        }
        let mut counts = vec![0u128; self.depth - self.turn];
        restart_time_limit();
        if self.simulator.result()?.is_none() {
            let [first, second] = self.simulator.legal_moves()?.map(choices);
            counts[0] = (first.len() * second.len()) as u128;
            if counts.len() > 1 {
                for turn in first.iter().flat_map(|&one| second.iter().map(move |&other| [one, other])) {
                    for (total, count) in counts[1..].iter_mut().zip(self.count_after(state, turn)?) {
                        *total = total.saturating_add(count);
                    }
                }
            }
        }
        if self.memo_bytes < MEMO_BYTES {
            self.memo_bytes += key.1.len() + size_of_val(&counts[..]) + BYTES_PER_ENTRY;
            self.memo.insert(key, counts.clone());
        }
        Ok(counts)
    }

    fn count_after(&mut self, state: &View, turn: [Option<Action>; 2]) -> Result<Vec<u128>, GameFault> {
        self.progress.change(|turns| turns.push(turn.map(|chosen| chosen.map(Move::Action))));
        self.turn += 1;
        restart_time_limit();
        self.simulator.draw_from(self.seed.stream(self.turn as u32));
        self.simulator.load(state)?;
        self.simulator.play(turn)?;
        let counts = self.count(&self.simulator.save()?)?;
        self.turn -= 1;
        self.progress.change(|turns| turns.truncate(self.turn));
        Ok(counts)
    }
}

/// A seat that is not awaited has the one choice of no move.
fn choices(moves: Vec<Action>) -> Vec<Option<Action>> {
    if moves.is_empty() { vec![None] } else { moves.into_iter().map(Some).collect() }
}
