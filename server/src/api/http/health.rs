//! Routes for supervisors and monitoring.

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::App;
use super::error::{ApiError, ApiResult};

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(liveness)).routes(routes!(readiness)).routes(routes!(metrics))
}

/// Succeeds while the process serves requests.
#[utoipa::path(get, path = "/healthz", responses((status = 200, description = "Alive.", body = String)))]
async fn liveness() -> &'static str {
    "ok\n"
}

/// Succeeds while games can be played here.
#[utoipa::path(get, path = "/readyz", responses(
    (status = 200, description = "Ready.", body = String),
    (status = 503, description = "Not ready, and why.", body = String)))]
async fn readiness(State(app): State<App>) -> (StatusCode, String) {
    let (in_service, is_writable) = (app.services.coordinator.check_ready(), app.services.store.is_writable());
    match async {
        in_service?;
        is_writable.await.then_some(()).ok_or("cannot write to the database")
    }
    .await
    {
        Ok(()) => (StatusCode::OK, "ok\n".into()),
        Err(why) => (StatusCode::SERVICE_UNAVAILABLE, format!("{why}\n")),
    }
}

/// Reports metrics in Prometheus's text format.
#[utoipa::path(get, path = "/metrics", responses((status = 200, description = "The metrics.", body = String)))]
async fn metrics(State(app): State<App>) -> ApiResult<impl IntoResponse> {
    let metrics = app.metrics.ok_or_else(|| ApiError::not_found("this server's metrics are at another address"))?;
    Ok(([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], metrics.render()))
}
