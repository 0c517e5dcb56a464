//! Reading and parsing request bodies, in memory of the order of their size.

use std::fmt::Display;
use std::io::Write;
use std::time::Duration;

use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use boardwire_protocol::Error;
use futures::TryStreamExt;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::App;
use super::error::{ApiError, ApiResult};
use crate::accounts::Caller;
use crate::net::limits::check_depth;
use crate::support::errors::bad_message;
use crate::support::metrics::count_limited;
use crate::support::time::timeout;

const MAX_COMPLAINT_BYTES: usize = 500;

/// A JSON body under any `Content-Type`, since `curl -d` sends another and no cookie can make a forged one harmful.
pub(super) struct Body<T>(pub T);

impl<T: DeserializeOwned> FromRequest<App> for Body<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, app: &App) -> ApiResult<Body<T>> {
        let settings = &app.limits.settings;
        let too_large = || {
            count_limited("max_body_size");
            format!("the body is larger than the limit of {} bytes", settings.max_body_size)
        };
        let bytes = read(request, app, settings.max_body_size, settings.times.body_timeout, too_large).await?;
        Ok(Body(parse_object(&bytes, settings.max_json_depth)?))
    }
}

/// A body may take a while, so a token that an earlier extractor accepted is checked again once it has arrived.
pub(super) async fn read(
    request: Request,
    app: &App,
    max_bytes: usize,
    time_limit: Duration,
    too_large: impl Fn() -> String,
) -> ApiResult<Vec<u8>> {
    let (head, body) = request.into_parts();
    let (mut pieces, mut bytes) = (body.into_data_stream(), Vec::new());
    let arrival = async {
        while let Some(piece) = pieces.try_next().await.map_err(|_| bad_message("the body is cut short or garbled"))? {
            if bytes.len() + piece.len() > max_bytes {
                return Err(ApiError { status: StatusCode::PAYLOAD_TOO_LARGE, error: bad_message(too_large()) });
            }
            // Copied at once, since even a one-byte piece keeps its whole read buffer alive.
            bytes.extend_from_slice(&piece);
        }
        Ok(())
    };
    timeout(time_limit, arrival).await.map_err(|_| {
        count_limited("body_timeout");
        let error = bad_message(format!("the body took more than {time_limit:?} to arrive"));
        ApiError { status: StatusCode::REQUEST_TIMEOUT, error }
    })??;
    if let Some(caller) = head.extensions.get::<Caller>() {
        app.accounts.check_again(caller).await?;
    }
    Ok(bytes)
}

/// Unknown fields are skipped and never built. No body is taken for an empty object, so that a request whose fields are
/// all optional needs none.
pub(super) fn parse_object<T: DeserializeOwned>(bytes: &[u8], max_depth: usize) -> Result<T, Error> {
    check_depth(bytes, max_depth)?;
    let json = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
    let json = if json.is_empty() { b"{}" } else { json };
    // serde would also fill a struct from an array.
    if !json.trim_ascii_start().starts_with(b"{") {
        return Err(bad_message("the body must be a JSON object"));
    }
    // Checked first, since serde_json also reports a syntax error where a number is given for an enum.
    serde_json::from_slice::<IgnoredAny>(json)
        .map_err(|error| bad_message(format!("the body must be a JSON object: {error}")))?;
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_slice(json)).map_err(|error| {
        let field = error.path();
        if error.inner().is_data() {
            complaint(&error)
        } else {
            complaint(format_args!("{field}: invalid type or text"))
        }
    })
}

/// Truncates the message, since serde quotes a value of the wrong type in full.
fn complaint(cause: impl Display) -> Error {
    let mut start = [0; MAX_COMPLAINT_BYTES];
    let mut unused = &mut start[..];
    let ending = if write!(unused, "{cause}").is_ok() { "" } else { "…" };
    let length = MAX_COMPLAINT_BYTES - unused.len();
    bad_message(String::from_utf8_lossy(&start[..length]) + ending)
}
