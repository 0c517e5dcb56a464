//! The browser site, served at every address that no route claims.

use axum::http::{HeaderMap, Method, Uri, header};
use axum::response::{AppendHeaders, IntoResponse, Response};
use boardwire_web::File;

use super::error::no_such_route;
use crate::support::gzip;

const CONTENT_SECURITY_POLICY: &str =
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";
/// Vite puts a hash of each file's content into the names in this folder.
const HASHED_FOLDER: &str = "assets";

pub(super) async fn serve(method: Method, uri: Uri, headers: HeaderMap) -> Response {
    match find(uri.path()) {
        Some(file) if matches!(method, Method::GET | Method::HEAD) => respond(file, gzip::is_accepted(&headers)),
        _ => no_such_route().await.into_response(),
    }
}

/// An unknown path gets the single page, whose own router handles it, so that a deep link survives a reload.
fn find(path: &str) -> Option<&'static File> {
    let may_be_a_page = !is_in("api", path) && !is_in(HASHED_FOLDER, path);
    boardwire_web::file(path).or_else(|| boardwire_web::file(boardwire_web::PAGE).filter(|_| may_be_a_page))
}

fn is_in(folder: &str, path: &str) -> bool {
    path.split('/').nth(1) == Some(folder)
}

fn respond(file: &'static File, gzip_accepted: bool) -> Response {
    let caching = if is_in(HASHED_FOLDER, file.path) { "public, max-age=31536000, immutable" } else { "no-cache" };
    let headers = [
        (header::CONTENT_TYPE, file.content_type),
        (header::CACHE_CONTROL, caching),
        (header::VARY, "accept-encoding"),
        (header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY),
        // Anyone with a room's URL can enter it, so it must not leak to other sites.
        (header::REFERRER_POLICY, "same-origin"),
    ];
    let gzip = gzip_accepted && file.gzipped.len() < file.bytes.len();
    let encoding = AppendHeaders(gzip.then_some((header::CONTENT_ENCODING, "gzip")));
    (headers, encoding, if gzip { file.gzipped } else { file.bytes }).into_response()
}
