//! The service API, for the back end of a site that has its own users. `admission` checks the key for all of its routes.

mod key;
mod players;
mod results;
mod rooms;

use utoipa_axum::router::OpenApiRouter;

pub(super) use key::check_key;

use super::App;

pub(super) const PREFIX: &str = "/api/service/";

pub(super) fn routes() -> OpenApiRouter<App> {
    players::routes().merge(rooms::routes()).merge(results::routes())
}
