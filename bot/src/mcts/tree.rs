//! What a search has learnt, and which move it tries next.

use std::collections::HashMap;

use boardwire_games::Seat;
use rand::RngExt;
use rand::rngs::StdRng;

/// A move's number in one search.
pub(super) type MoveId = u32;
pub(super) type NodeId = usize;
/// By seat, and `None` for one that is not awaited.
pub(super) type TurnId = [Option<MoveId>; 2];
/// By seat, and empty for one that is not awaited.
pub(super) type Options = [Vec<MoveId>; 2];

pub(super) const ROOT: NodeId = 0;
/// Values are for the searching seat, from `-WIN` to `WIN`.
pub(super) const WIN: f64 = 1.0;

/// How much a move's few tries count in its favour, against how well it has done.
const EXPLORATION: f64 = 3.0;
/// How many tries the value that is expected of an untried move counts as.
const PRIOR_VISITS: f64 = 1.0;
/// How many tries it takes for half of a move's record elsewhere in the tree to be believed.
const HISTORY_DOUBT: f64 = 5.0;
/// Keeps a search exploring when all that it has seen has the same value.
const LEAST_SPREAD: f64 = 0.05;

#[derive(Clone, Copy, Default)]
struct Tally {
    count: f64,
    total: f64,
}

impl Tally {
    fn add(&mut self, value: f64) {
        (self.count, self.total) = (self.count + 1.0, self.total + value);
    }

    /// As if `prior` had also been seen, `weight` times.
    fn mean_with(self, prior: f64, weight: f64) -> f64 {
        (self.total + prior * weight) / (self.count + weight)
    }

    fn mean(self) -> f64 {
        self.total / self.count.max(1.0)
    }
}

#[derive(Default)]
pub(super) struct Node {
    /// Whether only one state can be here, because there are no secrets and no chance on the way.
    pub is_certain: bool,
    /// The moves of a certain node, once they have been asked for.
    pub options: Option<Options>,
    /// The value of a certain node with best play, once that is known.
    pub proven: Option<f64>,
    values: Tally,
    moves: HashMap<(Seat, MoveId), Tally>,
    children: HashMap<TurnId, NodeId>,
}

pub(super) struct Tree {
    pub nodes: Vec<Node>,
    searcher: Seat,
    /// How much better than its node each move has done, anywhere in the tree. It guides the first tries of a move.
    history: HashMap<(Seat, MoveId), Tally>,
    squared_values: Tally,
}

impl Tree {
    pub(super) fn new(searcher: Seat, is_certain: bool) -> Tree {
        let nodes = vec![Node { is_certain, ..Node::default() }];
        Tree { nodes, searcher, history: HashMap::new(), squared_values: Tally::default() }
    }

    /// The node after `turn`, which is added if it is new.
    pub(super) fn child(&mut self, parent: NodeId, turn: TurnId, had_chance: bool) -> NodeId {
        let (next, is_certain) = (self.nodes.len(), self.nodes[parent].is_certain && !had_chance);
        let child = *self.nodes[parent].children.entry(turn).or_insert(next);
        if child == next {
            self.nodes.push(Node { is_certain, ..Node::default() });
        }
        child
    }

    pub(super) fn is_unvisited(&self, node: NodeId) -> bool {
        self.nodes[node].values.count == 0.0
    }

    /// The move to try next, by the PUCT rule with equal priors. Unlike UCB1 it need not try every move before it
    /// repeats one, which matters when a slow file allows few simulations. `None` if there are no `moves`.
    pub(super) fn select(&self, node: NodeId, seat: Seat, moves: &[MoveId], random: &mut StdRng) -> Option<MoveId> {
        // Which moves are legal can differ between visits, so only the tries of these count.
        let tries: f64 = moves.iter().map(|&id| self.tally(node, seat, id).count).sum();
        let exploration = EXPLORATION * self.spread() * (tries + 1.0).sqrt() / moves.len() as f64;
        let mut urgency = |id| {
            if self.proven_for(node, seat, id) == Some(-WIN) {
                return f64::MIN;
            }
            let tie_break = random.random::<f64>() * 1e-6;
            self.expected(node, seat, id) + exploration / (self.tally(node, seat, id).count + 1.0) + tie_break
        };
        moves.iter().map(|&id| (urgency(id), id)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
    }

    /// Credits the value of a simulation to the turns that it played and to the node where it left the tree.
    pub(super) fn back_up(&mut self, path: &[(NodeId, TurnId)], leaf: NodeId, value: f64) {
        self.squared_values.add(value * value);
        self.nodes[leaf].values.add(value);
        let mut is_proven = self.nodes[leaf].proven.is_some();
        for &(id, turn) in path.iter().rev() {
            is_proven = is_proven && self.try_to_prove(id);
            let node = &mut self.nodes[id];
            let advantage = value - node.values.mean();
            node.values.add(value);
            for key in Seat::BOTH.into_iter().filter_map(|seat| Some((seat, turn[seat]?))) {
                node.moves.entry(key).or_default().add(value);
                self.history.entry(key).or_default().add(advantage);
            }
        }
    }

    /// A node is proven once its one mover has a proven win, or all its moves are proven.
    pub(super) fn try_to_prove(&mut self, node: NodeId) -> bool {
        let Some((seat, moves)) = self.nodes[node].options.as_ref().and_then(sole_mover) else { return false };
        let values: Vec<f64> = moves.iter().filter_map(|&id| self.proven_for(node, seat, id)).collect();
        let best = values.iter().copied().fold(-WIN, f64::max);
        let is_proven = best == WIN || values.len() == moves.len();
        self.nodes[node].proven = is_proven.then(|| self.as_seen_by(seat, best));
        is_proven
    }

    /// The searcher's move at the root: a proven win, or else the most tried of those that are not proven to lose.
    pub(super) fn best(&self, moves: &[MoveId]) -> Option<MoveId> {
        let merit = |id| {
            let proven = self.proven_for(ROOT, self.searcher, id).unwrap_or(0.0);
            (proven, self.tally(ROOT, self.searcher, id).count, self.expected(ROOT, self.searcher, id))
        };
        moves.iter().copied().max_by(|&a, &b| merit(a).partial_cmp(&merit(b)).expect("values are finite"))
    }

    fn tally(&self, node: NodeId, seat: Seat, id: MoveId) -> Tally {
        self.nodes[node].moves.get(&(seat, id)).copied().unwrap_or_default()
    }

    fn expected(&self, node: NodeId, seat: Seat, id: MoveId) -> f64 {
        let advantage = self.history.get(&(seat, id)).map_or(0.0, |history| history.mean_with(0.0, HISTORY_DOUBT));
        let prior = self.nodes[node].values.mean() + advantage;
        self.as_seen_by(seat, self.tally(node, seat, id).mean_with(prior, PRIOR_VISITS))
    }

    /// What the move is proven to be worth to `seat`, if it moves alone.
    fn proven_for(&self, node: NodeId, seat: Seat, id: MoveId) -> Option<f64> {
        let &child = self.nodes[node].children.get(&alone(seat, id))?;
        self.nodes[child].proven.map(|value| self.as_seen_by(seat, value))
    }

    /// The standard deviation of all values so far. Exploration is scaled by it, so that it suits both the wins and
    /// losses of playouts and an `evaluate` that stays near 0.
    fn spread(&self) -> f64 {
        (self.squared_values.mean() - self.nodes[ROOT].values.mean().powi(2)).max(LEAST_SPREAD.powi(2)).sqrt()
    }

    fn as_seen_by(&self, seat: Seat, value: f64) -> f64 {
        if seat == self.searcher { value } else { -value }
    }
}

/// The seat that is awaited and its moves, unless both are.
pub(super) fn sole_mover(options: &Options) -> Option<(Seat, &[MoveId])> {
    Seat::BOTH.into_iter().find(|seat| options[seat.other()].is_empty()).map(|seat| (seat, &options[seat][..]))
}

/// The turn on which only `seat` moves.
pub(super) fn alone(seat: Seat, id: MoveId) -> TurnId {
    Seat::BOTH.map(|each| (each == seat).then_some(id))
}
