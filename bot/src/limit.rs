use std::time::{Duration, Instant};

/// How much a search may still do.
pub(crate) struct Limit {
    deadline: Option<Instant>,
    nodes_left: u64,
}

/// The limit was reached, so the search that was under way has no result.
pub(crate) struct Exhausted;

/// Roughly how many nodes a search visits in `time`.
pub(crate) fn nodes_in(time: Duration) -> u64 {
    const NODES_A_SECOND: f64 = 2e6;
    (time.as_secs_f64() * NODES_A_SECOND) as u64
}

impl Limit {
    pub(crate) fn time(budget: Duration) -> Limit {
        Limit { deadline: Instant::now().checked_add(budget), nodes_left: u64::MAX }
    }

    /// A limit that gives the same moves on any machine.
    #[cfg(any(test, feature = "tuning"))]
    pub(crate) fn nodes(nodes: u64) -> Limit {
        Limit { deadline: None, nodes_left: nodes }
    }

    pub(crate) fn with_nodes(self, nodes: u64) -> Limit {
        Limit { nodes_left: nodes, ..self }
    }

    pub(crate) fn at_most(self, nodes: u64) -> Limit {
        Limit { nodes_left: self.nodes_left.min(nodes), ..self }
    }

    /// A limit for a first stage, of one part in `parts`. Time that the stage leaves unused stays with `self`.
    pub(crate) fn split_off(&mut self, parts: u32) -> Limit {
        let mut nodes_left = self.nodes_left;
        if nodes_left != u64::MAX {
            nodes_left /= u64::from(parts);
            self.nodes_left -= nodes_left;
        }
        Limit { deadline: self.time_left().and_then(|left| Instant::now().checked_add(left / parts)), nodes_left }
    }

    /// Regains the nodes that a stage which was split off has left unused.
    pub(crate) fn take_back(&mut self, stage: &Limit) {
        self.nodes_left = self.nodes_left.saturating_add(stage.nodes_left);
    }

    /// Roughly how many nodes the limit allows. A cap on nodes is returned as it is, whatever the time left, to keep
    /// the search repeatable.
    pub(crate) fn expected_nodes(&self) -> u64 {
        match self.time_left() {
            Some(left) if self.nodes_left == u64::MAX => nodes_in(left),
            _ => self.nodes_left,
        }
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub(crate) fn spend_node(&mut self) -> Result<(), Exhausted> {
        self.spend_nodes(1)
    }

    pub(crate) fn spend_nodes(&mut self, nodes: u64) -> Result<(), Exhausted> {
        self.nodes_left = self.nodes_left.checked_sub(nodes).ok_or(Exhausted)?;
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) { Err(Exhausted) } else { Ok(()) }
    }
}
