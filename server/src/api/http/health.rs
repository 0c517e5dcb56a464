//! Routes for supervisors and monitoring.

use axum::Extension;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use metrics_exporter_prometheus::PrometheusHandle;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::App;
use super::error::{ApiError, ApiResult};

/// `handle` is `None` on a port that does not serve the metrics.
pub(super) fn routes(handle: Option<PrometheusHandle>) -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(liveness))
        .routes(routes!(readiness))
        .routes(routes!(metrics))
        .layer(Extension(handle))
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
    match app.services.coordinator.check_ready() {
        Ok(()) if app.services.store.is_writable().await => (StatusCode::OK, "ok\n".into()),
        Ok(()) => (StatusCode::SERVICE_UNAVAILABLE, "cannot write to the database\n".into()),
        Err(why) => (StatusCode::SERVICE_UNAVAILABLE, format!("{why}\n")),
    }
}

/// Reports metrics in Prometheus's text format.
#[utoipa::path(get, path = "/metrics", responses((status = 200, description = "The metrics.", body = String)))]
async fn metrics(Extension(handle): Extension<Option<PrometheusHandle>>) -> ApiResult<impl IntoResponse> {
    let metrics = handle.ok_or_else(|| ApiError::not_found("this server's metrics are at another address"))?;
    Ok(([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], metrics.render()))
}
