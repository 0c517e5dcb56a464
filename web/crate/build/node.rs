//! Node, npm and Vite. What the machine lacks is a [`Lack`]; a fault in the sources is an error.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
/// npm's codes for a broken `package.json` and for a lock that does not match it.
const OUR_FAULTS: [&str; 2] = ["code EJSONPARSE", "code EUSAGE"];

#[derive(Clone, Copy)]
pub(crate) enum Lack {
    Node,
    RecentNode,
    Npm,
    Packages,
}

impl Lack {
    pub(crate) fn advice(self) -> String {
        let install = "Install Node.js 22.12 or later (20.19 also works) with npm";
        let (cause, remedy) = match self {
            Lack::Node => ("Node.js was not found", install),
            Lack::RecentNode => ("Node.js is too old or does not run", install),
            Lack::Npm => ("npm, which comes with Node.js, was not found", install),
            Lack::Packages => ("Node.js is there, but npm could not install the site's packages", "Check the network"),
        };
        format!("{cause}. {remedy}, then build the server again: cargo run --release")
    }

    /// Each rerun recompiles the server, so where the remedy can be watched for, it is.
    pub(crate) fn rerun_when_remedied(self) {
        println!("cargo::rerun-if-env-changed=PATH");
        let folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
        // Cargo scans a watched folder to its full depth, on every build.
        if matches!(self, Lack::Node | Lack::Npm) && folders.iter().all(|folder| is_flat(folder)) {
            folders.iter().for_each(|folder| println!("cargo::rerun-if-changed={}", folder.display()));
        } else {
            println!("cargo::rerun-if-changed=a-missing-file-is-always-stale");
        }
    }
}

fn is_flat(folder: &Path) -> bool {
    let is_folder = |entry: fs::DirEntry| entry.file_type().is_ok_and(|kind| kind.is_dir());
    fs::read_dir(folder).is_ok_and(|entries| !entries.flatten().any(is_folder))
}

/// Installs what the build needs, unless the last install was from the same manifest and lock.
pub(crate) fn install_packages(project: &Path) -> Result<Result<(), Lack>> {
    match Command::new("node").arg("--version").output() {
        Err(_) => return Ok(Err(Lack::Node)),
        Ok(version) if !runs_vite(&String::from_utf8_lossy(&version.stdout)) => return Ok(Err(Lack::RecentNode)),
        Ok(_) => {}
    }
    let wanted = [fs::read(project.join("package.json"))?, fs::read(project.join("package-lock.json"))?].concat();
    let stamp = project.join("node_modules/.installed-from");
    if fs::read(&stamp).is_ok_and(|installed| installed == wanted) {
        return Ok(Ok(()));
    }
    let flags = ["--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline", "--fetch-retries=1"];
    let Ok(npm) = Command::new(NPM).arg("ci").args(flags).current_dir(project).output() else {
        return Ok(Err(Lack::Npm));
    };
    if !npm.status.success() {
        let complaint = String::from_utf8_lossy(&npm.stderr);
        ensure!(!OUR_FAULTS.iter().any(|code| complaint.contains(code)), "`npm ci` failed:\n{complaint}");
        complaint.lines().take(5).for_each(|line| println!("cargo::warning={line}"));
        return Ok(Err(Lack::Packages));
    }
    fs::write(stamp, wanted)?;
    Ok(Ok(()))
}

/// The same range as `engines` in `package.json`.
fn runs_vite(version: &str) -> bool {
    let mut numbers = version.trim_start_matches('v').split('.').map_while(|number| number.parse::<u32>().ok());
    matches!(numbers.next().zip(numbers.next()), Some((20, 19..) | (22, 12..) | (23.., _)))
}

pub(crate) fn run_vite(project: &Path, site: &Path) -> Result<()> {
    let vite = Command::new("node")
        .args(["node_modules/vite/bin/vite.js", "build", "--logLevel=warn", "--emptyOutDir", "--outDir"])
        .arg(site)
        .env("NODE_ENV", "production")
        .current_dir(project)
        .status()
        .context("cannot run Vite")?;
    ensure!(vite.success(), "Vite could not build the site");
    Ok(())
}
