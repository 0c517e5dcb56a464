//! A server's HTTP API. Every call blocks.

use std::sync::Arc;
use std::time::{Duration, Instant};

use boardwire_client::{Error, ServerAddress};
use boardwire_protocol::printable;
use serde::Serialize;
use serde::de::DeserializeOwned;
use ureq::http::{Method, Response, StatusCode, header};
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::typestate::{WithBody, WithoutBody};
use ureq::{Agent, Body, RequestBuilder};

const TIMEOUT: Duration = Duration::from_secs(20);
/// How long a `GET` may go unanswered before it is sent again. Each further attempt gets a second more.
const FIRST_WAIT: Duration = Duration::from_secs(3);
/// The server answers a long poll within 25 s even if nothing has changed.
const POLL_TIMEOUT: Duration = Duration::from_secs(30);
/// The largest is a bot's module in base 64.
const MAX_BODY_BYTES: u64 = 12 << 20;

/// Parameters without a value are left out.
pub(crate) type Query<'a> = [(&'a str, Option<&'a str>)];

pub(crate) struct Api {
    agent: Agent,
    server: ServerAddress,
    token: Option<String>,
    time_limit: Duration,
}

impl Api {
    pub(crate) fn new(server: &ServerAddress, token: Option<String>) -> Api {
        let proxy = ureq::Proxy::try_from_env().filter(|_| !server.is_loopback());
        // A redirect is not followed, since it could lead a password or a token anywhere.
        let config = Agent::config_builder().proxy(proxy).max_redirects(0).http_status_as_error(false);
        let agent = config.tls_config(system_trust()).build().new_agent();
        Api { agent, server: server.clone(), token, time_limit: TIMEOUT }
    }

    pub(crate) fn with_timeout(self, time_limit: Duration) -> Api {
        Api { time_limit, ..self }
    }

    pub(crate) fn get<T: DeserializeOwned>(&self, path: &str, query: &Query) -> Result<T, Error> {
        decode(&self.get_bytes(path, query)?)
    }

    /// A request that hangs is repeated on a new connection, which is safe only for a `GET`.
    pub(crate) fn get_bytes(&self, path: &str, query: &Query) -> Result<Vec<u8>, Error> {
        let (began, mut wait) = (Instant::now(), FIRST_WAIT);
        loop {
            let left = self.time_limit.saturating_sub(began.elapsed());
            let config = self.get_request(path, query).config().timeout_global(Some(left));
            match config.timeout_connect(Some(wait)).timeout_recv_response(Some(wait)).build().call() {
                Err(ureq::Error::Timeout(_)) if began.elapsed() < self.time_limit => wait += Duration::from_secs(1),
                response => return read(response, self.time_limit),
            }
        }
    }

    /// A `GET` that the server answers only once it has news.
    pub(crate) fn long_poll<T: DeserializeOwned>(&self, path: &str, query: &Query) -> Result<T, Error> {
        let request = self.get_request(path, query).config().timeout_global(Some(POLL_TIMEOUT)).build();
        decode(&read(request.call(), POLL_TIMEOUT)?)
    }

    pub(crate) fn send<T: DeserializeOwned>(
        &self,
        method: Method,
        path: &str,
        body: &impl Serialize,
    ) -> Result<T, Error> {
        let json = serde_json::to_vec(body).expect("bodies have only string keys");
        decode(&read(self.request(method, path).content_type("application/json").send(json), self.time_limit)?)
    }

    /// A request with no body.
    pub(crate) fn act<T: DeserializeOwned>(&self, method: Method, path: &str) -> Result<T, Error> {
        decode(&read(self.request(method, path).send(&[]), self.time_limit)?)
    }

    fn get_request(&self, path: &str, query: &Query) -> RequestBuilder<WithoutBody> {
        let given = query.iter().filter_map(|&(key, value)| Some((key, value?)));
        self.prepared(self.agent.get(self.url(path))).query_pairs(given)
    }

    fn request(&self, method: Method, path: &str) -> RequestBuilder<WithBody> {
        self.prepared(match method {
            Method::PUT => self.agent.put(self.url(path)),
            Method::PATCH => self.agent.patch(self.url(path)),
            Method::DELETE => self.agent.delete(self.url(path)).force_send_body(),
            _ => self.agent.post(self.url(path)),
        })
    }

    fn url(&self, path: &str) -> String {
        format!("{}/api/{path}", self.server)
    }

    fn prepared<B>(&self, request: RequestBuilder<B>) -> RequestBuilder<B> {
        let request = request.config().timeout_global(Some(self.time_limit)).build();
        match &self.token {
            Some(token) => request.header(header::AUTHORIZATION, format!("Bearer {token}")),
            None => request,
        }
    }
}

/// A name as one segment of a path.
pub(crate) fn path_segment(text: &str) -> String {
    percent_encoding::utf8_percent_encode(text, percent_encoding::NON_ALPHANUMERIC).to_string()
}

fn read(response: Result<Response<Body>, ureq::Error>, time_limit: Duration) -> Result<Vec<u8>, Error> {
    let classify = |error| classify(error, time_limit);
    let (head, body) = response.map_err(classify)?.into_parts();
    let body = body.into_with_config().limit(MAX_BODY_BYTES).read_to_vec().map_err(classify)?;
    if head.status.is_success() {
        return Ok(if head.status == StatusCode::NO_CONTENT { b"null".into() } else { body });
    }
    let location = head.headers.get(header::LOCATION).and_then(|location| location.to_str().ok());
    Err(match (serde_json::from_slice(&body), location) {
        (Ok(refusal), _) => Error::Refused(refusal),
        (_, Some(location)) => Error::NotBoardwire(format!("it redirects to {}", printable(location))),
        _ if head.status.is_server_error() => Error::Network(format!("HTTP {}", head.status)),
        _ => Error::NotBoardwire(format!("HTTP {}", head.status)),
    })
}

/// The same certificates and cryptography as the socket has.
fn system_trust() -> TlsConfig {
    let roots = rustls_native_certs::load_native_certs().certs;
    let roots = RootCerts::from(roots.iter().map(|root| Certificate::from_der(root).to_owned()));
    #[allow(deprecated, reason = "ring builds far faster than aws-lc")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    TlsConfig::builder().root_certs(roots).unversioned_rustls_crypto_provider(provider).build()
}

fn decode<T: DeserializeOwned>(json: &[u8]) -> Result<T, Error> {
    serde_json::from_slice(json).map_err(|error| Error::NotBoardwire(printable(&error.to_string())))
}

fn classify(error: ureq::Error, time_limit: Duration) -> Error {
    let cause = printable(&error.to_string());
    match error {
        ureq::Error::Io(error) if error.get_ref().is_some_and(|cause| cause.is::<rustls::Error>()) => {
            Error::Tls(printable(&error.to_string()))
        }
        ureq::Error::Io(error) => Error::Network(error.to_string()),
        ureq::Error::Timeout(_) => Error::Network(format!("no answer in {} seconds", time_limit.as_secs())),
        ureq::Error::Tls(_) | ureq::Error::Rustls(_) => Error::Tls(cause),
        ureq::Error::Protocol(_) | ureq::Error::BodyExceedsLimit(_) => Error::NotBoardwire(cause),
        _ => Error::Network(cause),
    }
}
