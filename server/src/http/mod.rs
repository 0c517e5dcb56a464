//! Everything served on the one port.

mod accounts;
mod error;
mod extract;
mod imports;
mod lobby;
mod openapi;
mod operations;
mod paging;
mod plain_game;
mod players;
mod records;
mod reviews;
mod site;
mod upload;

use std::sync::Arc;

use axum::Router;
use axum::extract::{DefaultBodyLimit, FromRef};
use axum::http::{HeaderValue, header};
use axum::routing::get;
use metrics_exporter_prometheus::PrometheusHandle;
use tower_http::cors::{AllowHeaders, AllowMethods, Any, CorsLayer};
use tower_http::set_header::SetResponseHeaderLayer;
use utoipa_axum::router::OpenApiRouter;

use crate::accounts::Accounts;
use crate::hub::Hub;
use crate::review::Reviews;
use crate::socket;

const MAX_BODY_BYTES: usize = 16 * 1024;

#[derive(Clone)]
struct App {
    hub: Arc<Hub>,
    accounts: Arc<Accounts>,
    plain_games: Arc<plain_game::PlainGames>,
    reviews: Arc<Reviews>,
    uploads: upload::Uploads,
    metrics: PrometheusHandle,
}

impl FromRef<App> for Arc<Hub> {
    fn from_ref(app: &App) -> Arc<Hub> {
        app.hub.clone()
    }
}

pub(crate) fn router(hub: Arc<Hub>, metrics: PrometheusHandle) -> Router {
    let documented = OpenApiRouter::new()
        .merge(accounts::routes())
        .merge(lobby::routes())
        .merge(records::routes())
        .merge(imports::routes())
        .merge(reviews::routes())
        .merge(players::routes())
        .merge(plain_game::routes())
        .merge(operations::routes());
    // Any page may call the API: tokens are never cookies, so a browser adds no authority to its requests.
    let cors = CorsLayer::new()
        .allow_origin(Any)
        .allow_methods(AllowMethods::mirror_request())
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([header::RETRY_AFTER, header::CONTENT_DISPOSITION]);
    let by_default = |name, value| SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value));
    let accounts = Arc::new(Accounts::new(hub.clone()));
    let (reviews, uploads) = (Arc::new(Reviews::new()), upload::Uploads::new());

    openapi::serve_with_description(documented)
        .fallback(site::serve)
        .method_not_allowed_fallback(error::wrong_method)
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(cors)
        .layer(by_default(header::CACHE_CONTROL, "no-store"))
        .layer(by_default(header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        .route("/ws", get(socket::upgrade))
        .with_state(App { hub, accounts, plain_games: Arc::default(), reviews, uploads, metrics })
}
