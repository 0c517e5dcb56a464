use std::time::{Duration, Instant};

/// How much a search may still do.
pub(crate) struct Limit {
    deadline: Option<Instant>,
    nodes_left: u64,
}

/// The limit was reached, so the search that was under way has no result.
pub(crate) struct Exhausted;

impl Limit {
    pub(crate) fn time(budget: Duration) -> Limit {
        Limit { deadline: Instant::now().checked_add(budget), nodes_left: u64::MAX }
    }

    /// A limit that gives the same moves on any machine.
    #[cfg(test)]
    pub(crate) fn nodes(nodes: u64) -> Limit {
        Limit { deadline: None, nodes_left: nodes }
    }

    pub(crate) fn with_nodes(self, nodes: u64) -> Limit {
        Limit { nodes_left: nodes, ..self }
    }

    pub(crate) fn spend_node(&mut self) -> Result<(), Exhausted> {
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(Exhausted)?;
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) { Err(Exhausted) } else { Ok(()) }
    }
}
