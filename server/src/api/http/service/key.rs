//! The key that a site's back end shows to use the service API.

use axum::http::HeaderMap;
use boardwire_protocol::{Error, ErrorCode};
use subtle::ConstantTimeEq;

use crate::api::http::App;
use crate::api::http::extract::bearer_token;
use crate::net::limits::Address;
use crate::support::token::TokenHash;

/// The account that wrong keys are counted against. No real one has a NUL in its name.
const LOGIN_NAME: &str = "\0service";

pub(in crate::api::http) fn check_key(app: &App, headers: &HeaderMap, address: Address) -> Result<(), Error> {
    let off = || Error::new(ErrorCode::NotFound, "the service API is off, since this server has no service key");
    let missing = || Error::new(ErrorCode::BadToken, "send the service key in the header Authorization: Bearer KEY");
    let (key, given) = (app.service_key.ok_or_else(off)?, bearer_token(headers).ok_or_else(missing)?);
    let (logins, attempt) = (&app.limits.logins, app.limits.logins.attempt(address, LOGIN_NAME));
    let locked_out = |mut error: Error| {
        let seconds = error.retry_after_ms.unwrap_or(0).div_ceil(1000);
        error.message = format!("too many wrong service keys or logins from your address; try again in {seconds} s");
        error
    };
    if key.0.ct_eq(&TokenHash::of(given).0).into() {
        return logins.check_account(attempt).map_err(locked_out);
    }
    logins.note_wrong_password(attempt).map_err(locked_out)?;
    tracing::info!(%address, "wrong service key");
    Err(Error::new(ErrorCode::BadToken, "that is not this server's service key"))
}
