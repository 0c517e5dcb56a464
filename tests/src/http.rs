use serde_json::Value;
use ureq::http::{HeaderMap, Request};

use crate::PATIENCE;

pub struct Response {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Response {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap_or_else(|_| panic!("not JSON: {:?}", self.text))
    }
}

pub fn fetch(method: &str, url: &str, headers: &[(&str, &str)], body: &str) -> Response {
    let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false).max_redirects(0);
    let agent = config.timeout_global(Some(PATIENCE)).build().new_agent();
    let request = Request::builder().method(method).uri(url);
    let request = headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
    let response =
        if body.is_empty() { agent.run(request.body(()).unwrap()) } else { agent.run(request.body(body).unwrap()) };
    let (head, mut body) = response.unwrap().into_parts();
    Response { status: head.status.as_u16(), headers: head.headers, text: body.read_to_string().unwrap() }
}
