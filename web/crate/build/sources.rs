//! A copy of the site's sources, so that npm and Vite write nothing in the source tree.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use walkdir::WalkDir;

const SOURCES: [&str; 8] =
    [".npmrc", "package.json", "package-lock.json", "tsconfig.json", "vite.config.ts", "index.html", "public", "src"];

/// Where the site expects the JavaScript package's sources, relative to itself.
const SDK: &str = "../sdk/js/src";
/// A link to those, which `cargo package` follows. A checkout on Windows may have a plain file in its place.
const PACKAGED_SDK: &str = "crate/sdk";

pub(crate) fn copy_to(project: &Path) -> Result<()> {
    fs::create_dir_all(project)?;
    for source in SOURCES {
        copy(source, &project.join(source))?;
    }
    copy(if Path::new(PACKAGED_SDK).is_dir() { PACKAGED_SDK } else { SDK }, &project.join(SDK))
}

fn copy(source: &str, target: &Path) -> Result<()> {
    println!("cargo::rerun-if-changed={source}");
    for entry in WalkDir::new(source) {
        let entry = entry?;
        let copy = if entry.depth() == 0 { target.to_owned() } else { target.join(entry.path().strip_prefix(source)?) };
        if entry.path().is_dir() {
            crate::empty_folder(&copy)?;
        } else if entry.path().exists() {
            // Not `fs::copy`, which would make the copy of a read-only source read-only. Editors' lock files are
            // links to nothing, hence the test above.
            let bytes = fs::read(entry.path()).with_context(|| format!("cannot read {:?}", entry.path()))?;
            fs::write(copy, bytes)?;
        }
    }
    Ok(())
}
