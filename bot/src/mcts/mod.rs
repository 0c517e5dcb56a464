//! Monte Carlo tree search, which plays any game file.
//!
//! A node of the tree stands for the moves that lead to it, not for a state. Each simulation starts from a state that
//! fits the seat's view and draws its own chance, so a node averages over what the seat cannot know: this is
//! information-set MCTS. Each seat chooses by its own statistics, which covers simultaneous turns and a seat that moves
//! twice. Where the state is certain, the search also proves wins, draws and losses.

mod search;
#[cfg(test)]
mod tests;
mod tree;

use std::time::{Duration, Instant};

use boardwire_games::game_file::simulate;
use boardwire_games::{Action, GameKind, Level, Move, Seat, View};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use crate::limit::Limit;
use search::Search;

const MEDIUM_SIMULATIONS: u64 = 150;
/// Ends a search that was given no deadline, even if the file loops.
const LONGEST_SEARCH: Duration = Duration::from_secs(60);

/// It takes no `Position`, so it cannot see a secret or the game's seed.
pub(crate) fn choose(
    kind: GameKind,
    view: &View,
    legal_moves: &[Move],
    seat: Seat,
    level: Level,
    mut limit: Limit,
    random: &mut StdRng,
) -> Option<Move> {
    let any_move = legal_moves.choose(random).copied();
    if level == Level::Easy || !kind.levels().contains(&level) || legal_moves.len() < 2 {
        return any_move;
    }
    if level == Level::Medium {
        limit = limit.split_off(4).at_most(MEDIUM_SIMULATIONS);
    }
    let actions: Vec<Action> = legal_moves.iter().filter_map(|chosen| chosen.action()).collect();
    let deadline = Instant::now() + limit.time_left().map_or(LONGEST_SEARCH, |left| left.min(LONGEST_SEARCH));
    let searched = simulate(kind, random.random::<u64>().into(), deadline, |simulator| {
        let mut search = Search::new(simulator, view, &actions, seat, !kind.has_secrets(), deadline, random);
        while !search.is_finished() && limit.spend_node().is_ok() {
            search.simulate();
        }
        search.best_move()
    });
    searched.flatten().map(Move::Action).or(any_move)
}
