use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::{Extension, Json};
use boardwire_protocol::api::{Confirmation, Credentials, CurrentPlayer, PasswordChange, Session};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::App;
use super::body::Body;
use super::error::ApiResult;
use super::extract::{Bearer, bearer_token};
use crate::net::limits::Address;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(register))
        .routes(routes!(current_player, delete_account))
        .routes(routes!(change_password))
        .routes(routes!(log_in, log_out_everywhere))
        .routes(routes!(log_out))
}

/// Registers an account and logs it in. With a guest's token, that player becomes the account and keeps their games.
#[utoipa::path(post, path = "/api/accounts", security((), ("token" = [])),
    request_body = ref("#/components/schemas/Credentials"),
    responses((status = 201, description = "The new account.", body = ref("#/components/schemas/Session"))))]
async fn register(
    State(app): State<App>,
    Extension(client): Extension<Address>,
    headers: HeaderMap,
    Body(credentials): Body<Credentials>,
) -> ApiResult<(StatusCode, Json<Session>)> {
    Ok((StatusCode::CREATED, Json(app.accounts.register(credentials, bearer_token(&headers), client).await?)))
}

/// Says whose token this is.
#[utoipa::path(get, path = "/api/accounts/current", security(("token" = [])),
    responses((status = 200, description = "The token's owner.", body = ref("#/components/schemas/CurrentPlayer"))))]
async fn current_player(State(app): State<App>, Bearer(caller): Bearer) -> ApiResult<Json<CurrentPlayer>> {
    let is_external = app.services.store.is_external(caller.player.id).await?;
    Ok(Json(CurrentPlayer::new(caller.player, is_external.then_some(true))))
}

/// Deletes the account. Its games stay, made anonymous, with the ratings that they were played at.
#[utoipa::path(delete, path = "/api/accounts/current", security(("token" = [])),
    request_body = ref("#/components/schemas/Confirmation"), responses((status = 204, description = "Deleted.")))]
async fn delete_account(
    State(app): State<App>,
    Bearer(caller): Bearer,
    Body(body): Body<Confirmation>,
) -> ApiResult<StatusCode> {
    app.accounts.delete(caller, &body.password).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Changes the password, and revokes the account's other tokens.
#[utoipa::path(put, path = "/api/accounts/current/password", security(("token" = [])),
    request_body = ref("#/components/schemas/PasswordChange"), responses((status = 204, description = "Changed.")))]
async fn change_password(
    State(app): State<App>,
    Bearer(caller): Bearer,
    Body(body): Body<PasswordChange>,
) -> ApiResult<StatusCode> {
    app.accounts.change_password(caller, &body.password, &body.new_password).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Logs in.
#[utoipa::path(post, path = "/api/sessions", request_body = ref("#/components/schemas/Credentials"),
    responses((status = 200, description = "A new token.", body = ref("#/components/schemas/Session"))))]
async fn log_in(
    State(app): State<App>,
    Extension(client): Extension<Address>,
    Body(credentials): Body<Credentials>,
) -> ApiResult<Json<Session>> {
    Ok(Json(app.accounts.log_in(credentials, client).await?))
}

/// Revokes all of the player's tokens and closes their sockets.
#[utoipa::path(delete, path = "/api/sessions", security(("token" = [])), responses((status = 204, description = "Revoked.")))]
async fn log_out_everywhere(State(app): State<App>, Bearer(caller): Bearer) -> ApiResult<StatusCode> {
    app.accounts.log_out_everywhere(caller).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Revokes this token and closes its sockets.
#[utoipa::path(delete, path = "/api/sessions/current", security(("token" = [])),
    responses((status = 204, description = "Revoked.")))]
async fn log_out(State(app): State<App>, Bearer(caller): Bearer) -> ApiResult<StatusCode> {
    app.accounts.log_out(caller).await?;
    Ok(StatusCode::NO_CONTENT)
}
