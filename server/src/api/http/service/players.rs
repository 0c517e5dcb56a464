use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use boardwire_protocol::api::{ServicePlayer, Session};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::api::http::App;
use crate::api::http::body::Body;
use crate::api::http::error::ApiResult;
use crate::api::http::extract::Path;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(sign_in_service_player)).routes(routes!(delete_service_player))
}

/// Signs one of the site's users in. One `external_id` is always the same account, which has no password.
#[utoipa::path(post, path = "/api/service/players", security(("service_key" = [])),
    request_body = ref("#/components/schemas/ServicePlayer"),
    responses((status = 200, description = "The player, and a new token.", body = ref("#/components/schemas/Session"))))]
async fn sign_in_service_player(State(app): State<App>, Body(user): Body<ServicePlayer>) -> ApiResult<Json<Session>> {
    Ok(Json(app.accounts.sign_in(user).await?))
}

/// Deletes an account that the service API made. Its games stay, made anonymous, and its invitations are declined.
#[utoipa::path(delete, path = "/api/service/players/{id}", security(("service_key" = [])),
    params(("id" = String, Path, description = "The player's id.")), responses((status = 204, description = "Deleted.")))]
async fn delete_service_player(State(app): State<App>, Path(id): Path<String>) -> ApiResult<StatusCode> {
    app.accounts.delete_external(id.parse().ok()).await?;
    Ok(StatusCode::NO_CONTENT)
}
