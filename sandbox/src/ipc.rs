//! What the parent and the child say to each other.
//!
//! The child's arguments are [`CHILD_FLAG`] and a [`Setup`]. On stdin it reads the length of the code on a line, the
//! code, and then a line for each turn. On stdout it gives one [`Report`] for each of these steps. Its stderr is the log.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::Fault;

pub(crate) const CHILD_FLAG: &str = "--sandboxed-child";

#[derive(Serialize, Deserialize)]
pub(crate) struct Setup {
    pub parent: u32,
    pub engine: Engine,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Engine {
    JavaScript,
    Python(PythonPaths),
    Wasm,
}

/// The files that a confined Python may read.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PythonPaths {
    /// The interpreter itself, where `python3` may be a shim.
    pub executable: PathBuf,
    /// The loader and shared libraries.
    pub libraries: Vec<PathBuf>,
    /// The standard library.
    pub folders: Vec<PathBuf>,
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
