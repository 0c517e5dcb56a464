//! Refusals as HTTP responses.

use axum::Json;
use axum::http::{Method, StatusCode, header};
use axum::response::{AppendHeaders, IntoResponse, Response};
use boardwire_protocol::{Error, ErrorCode};

use crate::support::errors::bad_message;
use crate::support::metrics::count_error;

pub(super) type ApiResult<T> = Result<T, ApiError>;

pub(super) struct ApiError {
    pub status: StatusCode,
    pub error: Error,
}

impl ApiError {
    pub(super) fn not_found(message: impl Into<String>) -> ApiError {
        Error::new(ErrorCode::NotFound, message).into()
    }

    pub(super) fn respond_with(&self, body: impl IntoResponse) -> Response {
        count_error(serde_json::json!(self.error.code).as_str().unwrap_or_default(), "http");
        let challenge = (self.status == StatusCode::UNAUTHORIZED).then_some((header::WWW_AUTHENTICATE, "Bearer"));
        let wait = self.error.retry_after_ms.map(|ms| (header::RETRY_AFTER, ms.div_ceil(1000)));
        (self.status, AppendHeaders(challenge), AppendHeaders(wait), body).into_response()
    }
}

impl<E: Into<Error>> From<E> for ApiError {
    fn from(error: E) -> ApiError {
        use ErrorCode::*;
        let error = error.into();
        let status = match error.code {
            BadToken | WrongPassword => StatusCode::UNAUTHORIZED,
            AccountRequired | Banned | NotAllowed | RegistrationClosed | WrongRegistrationCode => StatusCode::FORBIDDEN,
            NotFound | NoSuchRoom => StatusCode::NOT_FOUND,
            NameTaken | CellTaken | GameOver | NotYourTurn | AlreadyPlaying | LimitReached | WrongStage => {
                StatusCode::CONFLICT
            }
            RateLimited => StatusCode::TOO_MANY_REQUESTS,
            Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::BAD_REQUEST,
        };
        ApiError { status, error }
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        self.respond_with(Json(&self.error))
    }
}

/// An error for the routes that people read directly, in a browser or with `curl`.
pub(super) fn plain_text(error: impl Into<ApiError>) -> Response {
    let error = error.into();
    error.respond_with(format!("{}\n", error.error))
}

pub(super) async fn no_such_route() -> ApiError {
    ApiError::not_found("there is nothing at this address; /api/openapi.json lists the routes")
}

pub(super) async fn wrong_method(method: Method) -> ApiError {
    ApiError {
        status: StatusCode::METHOD_NOT_ALLOWED,
        error: bad_message(format!("this address does not take {method}")),
    }
}
