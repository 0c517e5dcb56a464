//! The site's files, built by Vite while this crate compiles. `docs/web.md` describes the build.

#![warn(missing_docs)]

/// One file of the site.
#[non_exhaustive]
pub struct File {
    /// As in a URL, with the leading slash.
    pub path: &'static str,
    /// The value for the `Content-Type` header.
    pub content_type: &'static str,
    /// The file's contents.
    pub bytes: &'static [u8],
    /// The same contents, compressed with gzip at build time.
    pub gzipped: &'static [u8],
}

/// Why the site was left out of this build and how to get it. [`PAGE`] then says the same.
pub const LEFT_OUT: Option<&str> = option_env!("BOARDWIRE_SITE_LEFT_OUT");

/// The path of the one HTML page, which is always present.
pub const PAGE: &str = "/index.html";

static FILES: &[File] = &include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The file at `path`, if the site has one.
///
/// ```
/// let page = boardwire_web::file(boardwire_web::PAGE).expect("the page is always present");
/// assert!(page.content_type.starts_with("text/html"));
/// ```
pub fn file(path: &str) -> Option<&'static File> {
    FILES.iter().find(|file| file.path == path)
}
