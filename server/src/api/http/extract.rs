//! Extractors whose rejections are the API's JSON errors, where axum's would be plain text.

use std::str::FromStr;

use axum::extract::{FromRequestParts, OptionalFromRequestParts};
use axum::http::request::Parts;
use axum::http::{Extensions, HeaderMap, header};
use boardwire_games::GameId;
use boardwire_protocol::{Error, ErrorCode, Player};
use serde::de::DeserializeOwned;

use super::App;
use super::error::{ApiError, ApiResult};
use crate::accounts::Caller;
use crate::net::limits::Address;
use crate::support::errors::{bad_message, unavailable};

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

/// The game that a list is narrowed to. One whose file was removed still has rooms and records.
pub(super) async fn game_filter(app: &App, parameter: &Option<String>) -> Result<Option<GameId>, Error> {
    let Some(id) = given(parameter) else { return Ok(None) };
    app.services.games.known(id).await.map(Some)
}

pub(super) fn client(extensions: &Extensions) -> Result<Address, Error> {
    extensions.get().copied().ok_or_else(unavailable)
}

pub(super) fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token)
}

/// The caller whose token is in the `Authorization` header. As an `Option`, a bad token is still refused.
pub(super) struct Bearer(pub Caller);

impl FromRequestParts<App> for Bearer {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> ApiResult<Bearer> {
        let missing = || Error::new(ErrorCode::BadToken, "send the header Authorization: Bearer TOKEN");
        let token = bearer_token(&parts.headers).ok_or_else(missing)?;
        let caller = app.accounts.authenticate(token, client(&parts.extensions)?).await?;
        // For `body::read` to check again.
        parts.extensions.insert(caller.clone());
        Ok(Bearer(caller))
    }
}

/// The account that the `Authorization` header names. A guest is refused.
pub(super) struct Owner(pub Player);

impl FromRequestParts<App> for Owner {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> ApiResult<Owner> {
        let Bearer(caller) = <Bearer as FromRequestParts<App>>::from_request_parts(parts, app).await?;
        Ok(Owner(require_account(caller)?.player))
    }
}

pub(super) fn require_account(caller: Caller) -> Result<Caller, Error> {
    if caller.player.guest {
        return Err(Error::new(ErrorCode::AccountRequired, "bots and tournaments need an account"));
    }
    Ok(caller)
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
