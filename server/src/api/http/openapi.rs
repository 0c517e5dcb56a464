//! The OpenAPI document and the protocol's JSON Schema, generated from the handlers' attributes and the protocol crate.

use axum::Router;
use axum::body::Bytes;
use axum::http::header;
use axum::routing::get;
use serde_json::{Value, json};
use utoipa_axum::router::OpenApiRouter;

use super::App;

pub(super) fn serve_with_description(routes: OpenApiRouter<App>) -> Router<App> {
    let (router, described) = routes.split_for_parts();
    let mut paths = json!(described.paths);
    let refusal = json!({
        "description": "The request was refused.",
        "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}},
    });
    let api_paths = paths.as_object_mut().into_iter().flatten().filter(|(path, _)| path.starts_with("/api/"));
    for operation in api_paths.filter_map(|(_, item)| item.as_object_mut()).flat_map(|item| item.values_mut()) {
        operation["responses"]["default"] = refusal.clone();
    }
    let description = json!({
        "openapi": "3.1.0",
        "info": {"title": "Boardwire", "version": env!("CARGO_PKG_VERSION"), "license": {"name": "MIT"}},
        "paths": paths,
        "components": {
            "schemas": boardwire_protocol::api::schemas(),
            "securitySchemes": {
                "token": {"type": "http", "scheme": "bearer"},
                "service_key": {"type": "http", "scheme": "bearer", "description": "The server's `--service-key`."},
            },
        },
    });
    let fixed = |document: Value| {
        let encoded = Bytes::from(document.to_string());
        get(async move || ([(header::CONTENT_TYPE, "application/json")], encoded))
    };
    router
        .route("/api/openapi.json", fixed(description))
        .route("/api/protocol.schema.json", fixed(boardwire_protocol::schema()))
}
