//! Blocking calls of Boardwire's HTTP API. A `path` is what follows `/api/`.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::process::{ServerProcess, agent};

pub(crate) fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

pub(crate) fn text(value: &Value) -> Result<&str> {
    value.as_str().with_context(|| format!("expected a string, not {value}"))
}

pub(crate) fn get(server: &ServerProcess, path: &str) -> Result<Value> {
    let response = agent().get(format!("http://{}/api/{path}", server.address)).call();
    Ok(serde_json::from_str(&response.with_context(|| format!("GET {path}"))?.body_mut().read_to_string()?)?)
}

pub(crate) fn post(server: &ServerProcess, path: &str, token: Option<&str>, body: &Value) -> Result<Value> {
    let mut request = agent().post(format!("http://{}/api/{path}", server.address)).content_type("application/json");
    if let Some(token) = token {
        request = request.header("authorization", format!("Bearer {token}"));
    }
    let mut response = request.config().http_status_as_error(false).build().send(body.to_string())?;
    let answer = response.body_mut().read_to_string()?;
    ensure!(response.status().is_success(), "POST {path}: {answer}");
    Ok(serde_json::from_str(&answer)?)
}

pub(crate) fn put(server: &ServerProcess, path: &str, token: &str) -> Result<()> {
    let request = agent().put(format!("http://{}/api/{path}", server.address));
    request.header("authorization", format!("Bearer {token}")).send_empty().with_context(|| format!("PUT {path}"))?;
    Ok(())
}

/// Returns the account's token.
pub(crate) fn register(server: &ServerProcess, name: &str) -> Result<String> {
    let session = post(server, "accounts", None, &json!({"name": name, "password": "a benchmark's password"}))?;
    Ok(text(&session["token"])?.into())
}
