//! Builds the site under `OUT_DIR` and embeds it, or else embeds a page that says how to get it.

mod embed;
mod node;
mod sources;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::node::Lack;

fn main() -> ExitCode {
    build().inspect_err(|error| eprintln!("{error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn build() -> Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").context("Cargo sets OUT_DIR")?);
    let (project, site) = (out.join("project"), out.join("site"));
    sources::copy_to(&project)?;
    empty_folder(&site)?;
    match node::install_packages(&project)? {
        Ok(()) => node::run_vite(&project, &site)?,
        Err(lack) => leave_out(lack, &site)?,
    }
    embed::write_table(&site, &out)
}

fn leave_out(lack: Lack, site: &Path) -> Result<()> {
    let advice = format!("the browser site is not in this build: {}", lack.advice());
    println!("cargo::warning={advice}");
    println!("cargo::rustc-env=BOARDWIRE_SITE_LEFT_OUT={advice}");
    lack.rerun_when_remedied();
    Ok(fs::write(site.join("index.html"), include_str!("left_out.html").replace("{advice}", &lack.advice()))?)
}

fn empty_folder(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(fs::create_dir_all(folder)?)
}
