//! The table of files that `lib.rs` includes.

use std::fmt::Write as _;
use std::fs;
use std::io::Write as _;
use std::path::Path;

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use walkdir::WalkDir;

pub(crate) fn write_table(site: &Path, out: &Path) -> Result<()> {
    let gzipped_folder = out.join("gzipped");
    crate::empty_folder(&gzipped_folder)?;
    let mut rows = String::new();
    for (index, entry) in WalkDir::new(site).sort_by_file_name().into_iter().enumerate() {
        let file = entry?.into_path();
        if file.is_dir() {
            continue;
        }
        let path = format!("/{}", file.strip_prefix(site)?.display()).replace('\\', "/");
        let content_type = content_type(&file);
        let gzipped = gzipped_folder.join(index.to_string());
        fs::write(&gzipped, gzip(&fs::read(&file)?)?)?;
        writeln!(
            rows,
            "File {{ path: {path:?}, content_type: {content_type:?}, \
             bytes: include_bytes!({file:?}), gzipped: include_bytes!({gzipped:?}) }},"
        )?;
    }
    Ok(fs::write(out.join("files.rs"), format!("[\n{rows}]"))?)
}

fn content_type(file: &Path) -> String {
    let mime = mime_guess::from_path(file).first_or_octet_stream();
    if mime.type_() == "text" { format!("{mime}; charset=utf-8") } else { mime.to_string() }
}

fn gzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}
