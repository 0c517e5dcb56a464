//! Landlock: which files the child may open.

use std::fs;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus, Scope,
    path_beneath_rules,
};

use super::Result;
use crate::ipc::PythonPaths;

/// An older kernel enforces what it knows of this. The seccomp filter refuses all that later versions added.
const NEWEST: ABI = ABI::V6;
const LOADER_CACHE: &str = "/etc/ld.so.cache";
/// These are the machine's own, though they sit in the standard library's folder.
const NOT_STANDARD: [&str; 3] = ["site-packages", "dist-packages", "sitecustomize.py"];

/// Forbids every file, except for reading those that `python` needs.
pub(super) fn restrict(python: Option<&PythonPaths>) -> Result<()> {
    let mut rules = Ruleset::default()
        .handle_access(AccessFs::from_all(NEWEST))?
        .handle_access(AccessNet::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()?;
    if let Some(PythonPaths { executable, libraries, folders }) = python {
        let programs = libraries.iter().chain([executable]);
        rules = rules
            .add_rules(path_beneath_rules(programs, AccessFs::ReadFile | AccessFs::Execute))?
            .add_rules(path_beneath_rules([LOADER_CACHE], AccessFs::ReadFile))?
            .add_rules(path_beneath_rules(folders, AccessFs::ReadDir))?;
        for folder in folders {
            rules = rules.add_rules(path_beneath_rules(standard_entries(folder)?, AccessFs::ReadFile))?;
        }
    }
    match rules.restrict_self()?.ruleset {
        RulesetStatus::NotEnforced => Err("it needs Linux 5.13 or later, with Landlock enabled".into()),
        _ => Ok(()),
    }
}

fn standard_entries(folder: &Path) -> Result<impl Iterator<Item = PathBuf>> {
    let paths = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    Ok(paths.filter(|path| !NOT_STANDARD.iter().any(|name| path.ends_with(name))))
}
