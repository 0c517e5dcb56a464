//! One simulation: down the tree in the file's own code, a value for where it ends, and back up.

use std::collections::HashMap;
use std::time::Instant;

use boardwire_games::game_file::Simulator;
use boardwire_games::{Action, GameFault, Seat, View};
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::tree::{MoveId, NodeId, Options, ROOT, Tree, TurnId, WIN, alone, sole_mover};

/// A playout that is this long counts as a draw, so that a game that need not end still gets many.
const PLAYOUT_TURNS: usize = 400;
/// Keeps the best `evaluate` below a real win.
const EVALUATION_WEIGHT: f64 = 0.9;
/// The nodes, their lists of moves and the moves' texts stop growing at about this size.
const MOST_BYTES: usize = 48 << 20;
const BYTES_PER_NODE: usize = 500;
/// A file that has failed this often will not be searched any better by trying on.
const MOST_FAULTS: u32 = 1_000;

pub(super) struct Search<'a, 'js> {
    simulator: Simulator<'js>,
    view: &'a View,
    seat: Seat,
    /// What the seat may really play, whatever a guessed state allows.
    root_moves: Vec<MoveId>,
    deadline: Instant,
    random: &'a mut StdRng,
    tree: Tree,
    /// By [`MoveId`].
    actions: Vec<Action>,
    ids: HashMap<Action, MoveId>,
    listed_moves: usize,
    faults: u32,
}

impl<'a, 'js> Search<'a, 'js> {
    pub(super) fn new(
        simulator: Simulator<'js>,
        view: &'a View,
        legal_moves: &[Action],
        seat: Seat,
        is_certain: bool,
        deadline: Instant,
        random: &'a mut StdRng,
    ) -> Self {
        let tree = Tree::new(seat, is_certain);
        let (root_moves, actions, ids) = Default::default();
        let mut search = Search {
            simulator,
            view,
            seat,
            root_moves,
            deadline,
            random,
            tree,
            actions,
            ids,
            listed_moves: 0,
            faults: 0,
        };
        search.root_moves = search.identify(legal_moves);
        search.root_moves.shuffle(search.random);
        search
    }

    pub(super) fn is_finished(&self) -> bool {
        let bytes = self.tree.nodes.len() * BYTES_PER_NODE
            + self.listed_moves * size_of::<MoveId>()
            + self.actions.len() * 4 * size_of::<Action>();
        self.tree.nodes[ROOT].proven.is_some() || bytes > MOST_BYTES || self.faults >= MOST_FAULTS || self.is_late()
    }

    pub(super) fn best_move(&self) -> Option<Action> {
        self.tree.best(&self.root_moves).map(|id| self.actions[id as usize])
    }

    pub(super) fn simulate(&mut self) {
        let (mut path, mut leaf) = (Vec::new(), ROOT);
        // A fault aborts a real game, which no one wins.
        let value = self.descend(&mut path, &mut leaf).unwrap_or_else(|_| {
            self.faults += 1;
            0.0
        });
        // One that the deadline cut short shows nothing.
        if !self.is_late() {
            self.tree.back_up(&path, leaf, value);
        }
    }

    fn is_late(&self) -> bool {
        Instant::now() >= self.deadline
    }

    /// Plays on from the root until it reaches a new node or the end of the game, and gives the value there.
    fn descend(&mut self, path: &mut Vec<(NodeId, TurnId)>, node: &mut NodeId) -> Result<f64, GameFault> {
        self.simulator.load_view(self.view, self.seat)?;
        while !self.is_late() {
            let options = self.options(*node)?;
            if let Some(value) = self.tree.nodes[*node].proven {
                return Ok(value);
            }
            let turn = Seat::BOTH.map(|seat| self.tree.select(*node, seat, &options[seat], self.random));
            let played = self.play(turn);
            path.push((*node, turn));
            *node = self.tree.child(*node, turn, played != Ok(false));
            played?;
            let (is_new, is_certain) = (self.tree.is_unvisited(*node), self.tree.nodes[*node].is_certain);
            if (is_new || !is_certain)
                && let Some(value) = self.result()?
            {
                self.tree.nodes[*node].proven = is_certain.then_some(value);
                return Ok(value);
            }
            if let Some(value) = self.tree.nodes[*node].proven {
                return Ok(value);
            }
            if is_new {
                return self.estimate();
            }
        }
        Ok(0.0)
    }

    /// The moves in the simulator's state, which is at `node`.
    fn options(&mut self, node: NodeId) -> Result<Options, GameFault> {
        if let Some(options) = &self.tree.nodes[node].options {
            return Ok(options.clone());
        }
        let mut options = self.simulator.legal_moves()?.map(|moves| self.identify(&moves));
        if node == ROOT {
            options[self.seat].retain(|id| self.root_moves.contains(id));
        }
        if self.tree.nodes[node].is_certain {
            self.listed_moves += options.iter().map(Vec::len).sum::<usize>();
            self.tree.nodes[node].options = Some(options.clone());
            if let Some((seat, moves)) = sole_mover(&options) {
                self.find_endings(node, seat, moves)?;
            }
        }
        Ok(options)
    }

    /// Proves the moves that end the game at once. That costs less than a playout, and without it a search of few
    /// simulations overlooks a win in one.
    fn find_endings(&mut self, node: NodeId, seat: Seat, moves: &[MoveId]) -> Result<(), GameFault> {
        let state = self.simulator.save()?;
        for &id in moves {
            if self.is_late() {
                break;
            }
            if self.play(alone(seat, id)) == Ok(false)
                && let Ok(Some(value)) = self.result()
            {
                let child = self.tree.child(node, alone(seat, id), false);
                self.tree.nodes[child].proven = Some(value);
            }
            self.simulator.load(&state)?;
        }
        self.tree.try_to_prove(node);
        Ok(())
    }

    /// The value of a game in play: the file's opinion, or without one the result of playing on at random.
    fn estimate(&mut self) -> Result<f64, GameFault> {
        if let Ok(Some(evaluation)) = self.simulator.evaluate(self.seat) {
            return Ok(evaluation * EVALUATION_WEIGHT);
        }
        for _ in 0..PLAYOUT_TURNS {
            if self.is_late() {
                break;
            }
            self.simulator.play_at_random()?;
            if let Some(value) = self.result()? {
                return Ok(value);
            }
        }
        Ok(0.0)
    }

    fn play(&mut self, turn: TurnId) -> Result<bool, GameFault> {
        self.simulator.play(turn.map(|id| id.map(|id| self.actions[id as usize])))
    }

    fn result(&self) -> Result<Option<f64>, GameFault> {
        let value = |winner| if winner == self.seat { WIN } else { -WIN };
        Ok(self.simulator.result()?.map(|outcome| outcome.winner.map_or(0.0, value)))
    }

    fn identify(&mut self, moves: &[Action]) -> Vec<MoveId> {
        let id = |&action| {
            *self.ids.entry(action).or_insert_with(|| {
                self.actions.push(action);
                self.actions.len() as MoveId - 1
            })
        };
        moves.iter().map(id).collect()
    }
}
