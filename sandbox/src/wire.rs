//! What the parent and the child say to each other.
//!
//! The child's arguments are [`CHILD_FLAG`] and a [`Setup`]. On stdin it reads the length of the code on a line, the
//! code, and then a line for each turn. On stdout it gives one [`Report`] for each of these steps. Its stderr is the log.

use serde::{Deserialize, Serialize};

use crate::Fault;
use crate::python::Python;

pub(crate) const CHILD_FLAG: &str = "--sandboxed-child";

#[derive(Serialize, Deserialize)]
pub(crate) struct Setup {
    pub parent: u32,
    pub engine: Engine,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Engine {
    JavaScript,
    Python(Python),
    Wasm,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Report {
    /// It is waiting for the code.
    Confined,
    /// It is waiting for the first turn.
    Loaded,
    Answer(String),
    Fault(Fault),
}
