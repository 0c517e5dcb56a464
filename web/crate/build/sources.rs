//! A copy of the site's sources, so that npm and Vite write nothing in the source tree.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use walkdir::WalkDir;

const SOURCES: [&str; 8] =
    [".npmrc", "package.json", "package-lock.json", "tsconfig.json", "vite.config.ts", "index.html", "public", "src"];

pub(crate) fn copy_to(project: &Path) -> Result<()> {
    fs::create_dir_all(project)?;
    for source in SOURCES {
        println!("cargo::rerun-if-changed={source}");
        for entry in WalkDir::new(source) {
            let entry = entry?;
            let copy = project.join(entry.path());
            if entry.file_type().is_dir() {
                crate::empty_folder(&copy)?;
            } else if entry.path().exists() {
                // Not `fs::copy`, which would make the copy of a read-only source read-only. Editors' lock files are
                // links to nothing, hence the test above.
                let bytes = fs::read(entry.path()).with_context(|| format!("cannot read {:?}", entry.path()))?;
                fs::write(copy, bytes)?;
            }
        }
    }
    Ok(())
}
