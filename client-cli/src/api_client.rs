//! A server's HTTP API as one account or an anonymous user sees it, with errors that say what to do.

use std::time::Duration;

use anyhow::{Result, ensure};
use boardwire_client::{Invite, ServerAddress};
use serde::Serialize;
use serde::de::DeserializeOwned;
use ureq::http::Method;

use crate::api::{Api, Query};
use crate::args::Options;
use crate::errors::{GET_AN_ACCOUNT, explain};

pub(crate) struct ApiClient {
    pub server: ServerAddress,
    pub api: Api,
}

impl ApiClient {
    pub(crate) fn new(server: ServerAddress, token: Option<String>) -> ApiClient {
        ApiClient { api: Api::new(&server, token), server }
    }

    /// As the saved person, or with `bot` as the saved bot.
    pub(crate) fn logged_in(options: &Options, link: Option<&Invite>, bot: bool) -> Result<ApiClient> {
        let server = options.server(link);
        let token = options.token(&server, bot)?;
        let advice = if bot { "run `boardwire register --bot` first, or give its --token" } else { GET_AN_ACCOUNT };
        ensure!(token.is_some(), "this needs an account at {server}; {advice}");
        Ok(ApiClient::new(server, token))
    }

    pub(crate) fn with_timeout(self, time_limit: Duration) -> ApiClient {
        ApiClient { api: self.api.with_timeout(time_limit), ..self }
    }

    pub(crate) fn get<T: DeserializeOwned>(&self, path: &str, query: &Query) -> Result<T> {
        self.api.get(path, query).map_err(|error| explain(&self.server, error))
    }

    pub(crate) fn get_text(&self, path: &str, query: &Query) -> Result<String> {
        let bytes = self.api.get_bytes(path, query).map_err(|error| explain(&self.server, error))?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }

    pub(crate) fn send<T: DeserializeOwned>(&self, method: Method, path: &str, body: &impl Serialize) -> Result<T> {
        self.api.send(method, path, body).map_err(|error| explain(&self.server, error))
    }

    /// A request with no body.
    pub(crate) fn act<T: DeserializeOwned>(&self, method: Method, path: &str) -> Result<T> {
        self.api.act(method, path).map_err(|error| explain(&self.server, error))
    }
}
