//! The ports, and everything that is served on them.

mod accounts;
mod admission;
mod answers;
mod body;
mod bots;
mod code_body;
mod error;
mod extract;
mod health;
mod imports;
mod listener;
mod lobby;
mod openapi;
mod paging;
mod plain_game;
mod players;
mod records;
mod reviews;
mod site;
mod tournaments;
mod upload;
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
use crate::net::limits::Limits;
use crate::sessions::Services;
use crate::tournaments::Tournaments;

#[derive(Clone)]
pub(crate) struct App {
    services: Arc<Services>,
    limits: Arc<Limits>,
    accounts: Arc<Accounts>,
    plain_games: Arc<plain_game::PlainGames>,
    reviews: Arc<Reviews>,
    my_bots: Arc<MyBots>,
    tournaments: Arc<Tournaments>,
    admission: Arc<admission::Admission>,
    uploads: upload::Uploads,
    code_budget: code_body::CodeBudget,
    answer_budget: answers::AnswerBudget,
    workers: workers::Workers,
    /// `None` where they are not served.
    metrics: Option<PrometheusHandle>,
}

impl App {
    pub(crate) fn new(
        services: Arc<Services>,
        limits: Arc<Limits>,
        accounts: Accounts,
        tournaments: Arc<Tournaments>,
    ) -> App {
        App {
            plain_games: Arc::new(plain_game::PlainGames::new(&services.store)),
            accounts: Arc::new(accounts),
            reviews: Arc::new(Reviews::new(&limits)),
            my_bots: Arc::new(MyBots::new(services.clone())),
            tournaments,
            admission: Arc::new(admission::Admission::new(limits.clone())),
            uploads: upload::Uploads::new(&limits),
            code_budget: code_body::CodeBudget::new(&limits),
            answer_budget: answers::AnswerBudget::new(&limits),
            workers: workers::Workers::new(&limits),
            metrics: None,
            services,
            limits,
        }
    }

    /// Only what supervisors and monitoring need.
    pub(crate) fn monitoring_router(&self, metrics: PrometheusHandle) -> Router {
        Router::from(health::routes()).with_state(App { metrics: Some(metrics), ..self.clone() })
    }

    pub(crate) fn router(&self, sockets: Arc<Sockets>, metrics: Option<PrometheusHandle>) -> Router {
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
            .merge(health::routes());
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
            .layer(from_fn_with_state(self.admission.clone(), admission::admit))
            .layer(from_fn_with_state(self.clone(), answers::deliver))
            .layer(cors)
            .layer(by_default(header::CACHE_CONTROL, "no-store"))
            .layer(by_default(header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
            .route("/ws", get(websocket::upgrade).with_state(sockets))
            .with_state(App { metrics, ..self.clone() })
    }
}
