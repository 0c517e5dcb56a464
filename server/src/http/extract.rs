//! Extractors that refuse in the API's own JSON, where axum's would in plain text.

use std::str::FromStr;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, OptionalFromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{Extensions, StatusCode, header};
use boardwire_protocol::{Error, ErrorCode, Player};
use serde::de::DeserializeOwned;

use super::App;
use super::error::{ApiError, ApiResult};
use crate::accounts::Caller;
use crate::limits::{Address, check_depth};
use crate::metrics::count_limited;
use crate::refusal::{bad_message, unavailable};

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
        parse_object(&read_body(request, app, too_large).await?, settings.max_json_depth).map(Body)
    }
}

/// No body is taken for an empty object, so that a request whose fields are all optional needs none.
pub(super) fn parse_object<T: DeserializeOwned>(bytes: &[u8], max_depth: usize) -> ApiResult<T> {
    check_depth(bytes, max_depth)?;
    let json = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
    let object: serde_json::Map<_, _> = serde_json::from_slice(if json.is_empty() { b"{}" } else { json })
        .map_err(|error| bad_message(format!("the body must be a JSON object: {error}")))?;
    Ok(serde_path_to_error::deserialize(object).map_err(|error| bad_message(error.to_string()))?)
}

/// `too_large` says what the route's limit is.
pub(super) async fn read_body(request: Request, app: &App, too_large: impl Fn() -> String) -> ApiResult<Bytes> {
    let arrival = in_time(app.limits.settings.times.body_timeout, Bytes::from_request(request, app));
    arrival.await?.map_err(|refused| {
        let status = refused.status();
        let cause = if status == StatusCode::PAYLOAD_TOO_LARGE { too_large() } else { refused.body_text() };
        ApiError { status, error: bad_message(cause) }
    })
}

pub(super) async fn in_time<T>(limit: Duration, arrival: impl Future<Output = T>) -> ApiResult<T> {
    tokio::time::timeout(limit, arrival).await.map_err(|_| {
        count_limited("body_timeout");
        let error = bad_message(format!("the body took more than {limit:?} to arrive"));
        ApiError { status: StatusCode::REQUEST_TIMEOUT, error }
    })
}

pub(super) struct Query<T>(pub T);

impl<T: DeserializeOwned> FromRequestParts<App> for Query<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> ApiResult<Query<T>> {
        let query =
            axum::extract::Query::try_from_uri(&parts.uri).map_err(|refused| bad_message(refused.body_text()))?;
        Ok(Query(query.0))
    }
}

pub(super) struct Path<T>(pub T);

impl<T: DeserializeOwned + Send> FromRequestParts<App> for Path<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> ApiResult<Path<T>> {
        let path = <axum::extract::Path<T> as FromRequestParts<App>>::from_request_parts(parts, app).await;
        Ok(Path(path.map_err(|refused| bad_message(refused.body_text()))?.0))
    }
}

/// A query parameter's text, taking a blank one, as forms send, to be absent.
pub(super) fn given(parameter: &Option<String>) -> Option<&str> {
    parameter.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

/// A query parameter's value. `complaint` names it and says what it should be.
pub(super) fn parsed<T: FromStr>(parameter: &Option<String>, complaint: &str) -> Result<Option<T>, Error> {
    given(parameter).map(|text| text.parse().map_err(|_| bad_message(complaint))).transpose()
}

pub(super) fn client(extensions: &Extensions) -> Result<Address, Error> {
    extensions.get().copied().ok_or_else(unavailable)
}

/// Whoever the `Authorization` header names. As an `Option` it may be absent, but still not wrong.
pub(super) struct Bearer(pub Caller);

impl FromRequestParts<App> for Bearer {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> ApiResult<Bearer> {
        match parts.headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' ')) {
            Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => {
                Ok(Bearer(app.accounts.authenticate(token, client(&parts.extensions)?).await?))
            }
            _ => Err(Error::new(ErrorCode::BadToken, "send the header Authorization: Bearer TOKEN").into()),
        }
    }
}

/// The account that the `Authorization` header names. A guest is refused.
pub(super) struct Owner(pub Player);

impl FromRequestParts<App> for Owner {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> ApiResult<Owner> {
        let Bearer(caller) = <Bearer as FromRequestParts<App>>::from_request_parts(parts, app).await?;
        if caller.player.guest {
            return Err(Error::new(ErrorCode::AccountRequired, "bots and tournaments need an account").into());
        }
        Ok(Owner(caller.player))
    }
}

impl OptionalFromRequestParts<App> for Bearer {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> ApiResult<Option<Bearer>> {
        // Another scheme is meant for a proxy in front, which may ask for its own password.
        let header = parts.headers.get(header::AUTHORIZATION).and_then(|value| value.as_bytes().get(..6));
        if !header.is_some_and(|scheme| scheme.eq_ignore_ascii_case(b"bearer")) {
            return Ok(None);
        }
        <Bearer as FromRequestParts<App>>::from_request_parts(parts, app).await.map(Some)
    }
}
