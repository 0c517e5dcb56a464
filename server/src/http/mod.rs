//! Everything served on the one port.

use std::sync::Arc;

use axum::Router;
use axum::routing::get;

use crate::hub::Hub;
use crate::socket;

pub(crate) fn router(hub: Arc<Hub>) -> Router {
    Router::new().route("/ws", get(socket::upgrade)).with_state(hub)
}
