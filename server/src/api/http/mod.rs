//! The HTTP server: its listener, middleware and routes.

mod accounts;
mod admission;
mod answers;
mod body;
mod bots;
mod code_body;
mod conduct;
mod discovery;
mod error;
mod export;
mod extract;
mod health;
mod imports;
mod ladders;
mod listener;
mod openapi;
mod paging;
mod plain_game;
mod players;
mod records;
mod reviews;
mod service;
mod site;
mod tournaments;
mod views;
mod workers;

use std::sync::Arc;

use axum::Router;
use axum::http::{HeaderValue, header};
use axum::middleware::from_fn_with_state;
use axum::routing::get;
use metrics_exporter_prometheus::PrometheusHandle;
use tower_http::cors::{AllowHeaders, AllowMethods, Any, CorsLayer};
use tower_http::set_header::SetResponseHeaderLayer;
use utoipa_axum::router::OpenApiRouter;

pub(crate) use listener::Listener;

use super::websocket::{self, Sockets};
use crate::accounts::Accounts;
use crate::accounts::my_bots::MyBots;
use crate::bots::review::Reviews;
use crate::ladders::Ladders;
use crate::net::limits::Limits;
use crate::sessions::Services;
use crate::support::token::TokenHash;
use crate::tournaments::Tournaments;

type App = Arc<AppState>;

pub(crate) struct AppState {
    services: Arc<Services>,
    limits: Arc<Limits>,
    accounts: Accounts,
    plain_games: plain_game::PlainGames,
    reviews: Reviews,
    my_bots: MyBots,
    tournaments: Arc<Tournaments>,
    ladders: Arc<Ladders>,
    reads: admission::ReadLimit,
    uploads: imports::Uploads,
    code_budget: code_body::CodeBudget,
    answer_budget: answers::AnswerBudget,
    workers: workers::Workers,
    exports: export::Exports,
    service_key: Option<TokenHash>,
}

impl AppState {
    pub(crate) fn new(
        services: Arc<Services>,
        limits: Arc<Limits>,
        accounts: Accounts,
        tournaments: Arc<Tournaments>,
        ladders: Arc<Ladders>,
        service_key: Option<&str>,
    ) -> App {
        Arc::new(AppState {
            plain_games: plain_game::PlainGames::new(&services.store),
            accounts,
            reviews: Reviews::new(&limits),
            my_bots: MyBots::new(services.clone()),
            tournaments,
            ladders,
            reads: admission::ReadLimit::new(&limits),
            uploads: imports::Uploads::new(&limits),
            code_budget: code_body::CodeBudget::new(&limits),
            answer_budget: answers::AnswerBudget::new(&limits),
            workers: workers::Workers::new(&limits),
            exports: export::Exports::new(&limits),
            service_key: service_key.map(TokenHash::of),
            services,
            limits,
        })
    }

    /// Only what supervisors and monitoring need.
    pub(crate) fn monitoring_router(self: &App, metrics: PrometheusHandle) -> Router {
        Router::from(health::routes(Some(metrics))).with_state(self.clone())
    }

    pub(crate) fn router(self: &App, sockets: Arc<Sockets>, metrics: Option<PrometheusHandle>) -> Router {
        let documented = OpenApiRouter::new()
            .merge(accounts::routes())
            .merge(discovery::routes())
            .merge(records::routes())
            .merge(export::routes())
            .merge(imports::routes())
            .merge(reviews::routes())
            .merge(players::routes())
            .merge(conduct::routes())
            .merge(bots::routes())
            .merge(tournaments::routes())
            .merge(ladders::routes())
            .merge(service::routes())
            .merge(plain_game::routes())
            .merge(health::routes(metrics));
        // Any page may call the API: tokens are never cookies, so a browser adds no authority to its requests.
        let cors = CorsLayer::new()
            .allow_origin(Any)
            .allow_methods(AllowMethods::mirror_request())
            .allow_headers(AllowHeaders::mirror_request())
            .expose_headers([header::RETRY_AFTER, header::CONTENT_DISPOSITION]);
        let by_default = |name, value| SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value));

        openapi::serve_with_description(documented)
            .fallback(site::serve)
            .method_not_allowed_fallback(error::wrong_method)
            .layer(from_fn_with_state(self.clone(), admission::admit))
            .layer(from_fn_with_state(self.clone(), answers::deliver))
            .layer(cors)
            .layer(by_default(header::CACHE_CONTROL, "no-store"))
            .layer(by_default(header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
            .route("/ws", get(websocket::upgrade).with_state(sockets))
            .with_state(self.clone())
    }
}
