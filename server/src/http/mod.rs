//! Everything served on the one port.

mod accounts;
mod bots;
mod code_body;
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
mod tournaments;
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
use crate::my_bots::MyBots;
use crate::review::Reviews;
use crate::service::Service;
use crate::socket;
use crate::tournament::Tournaments;

const MAX_BODY_BYTES: usize = 16 * 1024;

#[derive(Clone)]
struct App {
    service: Arc<Service>,
    accounts: Arc<Accounts>,
    plain_games: Arc<plain_game::PlainGames>,
    reviews: Arc<Reviews>,
    my_bots: Arc<MyBots>,
    tournaments: Arc<Tournaments>,
    uploads: upload::Uploads,
    code_budget: code_body::CodeBudget,
    metrics: PrometheusHandle,
}

impl FromRef<App> for Arc<Service> {
    fn from_ref(app: &App) -> Arc<Service> {
        app.service.clone()
    }
}

pub(crate) fn router(service: Arc<Service>, tournaments: Arc<Tournaments>, metrics: PrometheusHandle) -> Router {
    let documented = OpenApiRouter::new()
        .merge(accounts::routes())
        .merge(lobby::routes())
        .merge(records::routes())
        .merge(imports::routes())
        .merge(reviews::routes())
        .merge(players::routes())
        .merge(bots::routes())
        .merge(tournaments::routes())
        .merge(plain_game::routes())
        .merge(operations::routes());
    // Any page may call the API: tokens are never cookies, so a browser adds no authority to its requests.
    let cors = CorsLayer::new()
        .allow_origin(Any)
        .allow_methods(AllowMethods::mirror_request())
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([header::RETRY_AFTER, header::CONTENT_DISPOSITION]);
    let by_default = |name, value| SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value));
    let accounts = Arc::new(Accounts::new(service.clone()));
    let (reviews, uploads) = (Arc::new(Reviews::new()), upload::Uploads::new());
    let (my_bots, code_budget) = (Arc::new(MyBots::new(service.clone())), code_body::CodeBudget::new());

    openapi::serve_with_description(documented)
        .fallback(site::serve)
        .method_not_allowed_fallback(error::wrong_method)
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(cors)
        .layer(by_default(header::CACHE_CONTROL, "no-store"))
        .layer(by_default(header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        .route("/ws", get(socket::upgrade))
        .with_state(App {
            service,
            accounts,
            plain_games: Arc::default(),
            reviews,
            my_bots,
            tournaments,
            uploads,
            code_budget,
            metrics,
        })
}
