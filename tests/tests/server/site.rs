//! Serving the browser site. These tests pass whether or not Node was there to build it.

use boardwire_tests::{Response, Server};

fn get(server: &Server, path: &str) -> Response {
    server.raw_http("GET", path, &[], "")
}

#[test]
fn every_deep_link_gets_the_page() {
    let server = Server::start();
    let home = get(&server, "/").text;
    assert!(home.starts_with("<!doctype html>"), "{home}");
    for path in ["/", "/pk/", "/room/k3x9qm2d7t", "/record/?game=snake", "/user/J.R.js", "/apiary", "/no/such/page"] {
        let page = get(&server, path);
        assert_eq!((page.status, &page.text), (200, &home), "{path}");
        assert_eq!(page.headers["content-type"], "text/html; charset=utf-8");
        assert_eq!(page.headers["cache-control"], "no-cache");
    }
}

#[test]
fn what_cannot_be_a_page_is_a_json_404() {
    let server = Server::start();
    for (method, path) in [("GET", "/api"), ("GET", "/api/pk/"), ("GET", "/assets/gone.js"), ("POST", "/pk/")] {
        let response = server.raw_http(method, path, &[], "");
        assert_eq!(response.status, 404, "{method} {path}");
        assert_eq!(response.json()["code"], "not_found");
        assert_eq!(response.headers["cache-control"], "no-store");
    }
}

#[test]
fn the_page_allows_no_inline_script_no_other_host_and_no_framing() {
    let headers = get(&Server::start(), "/").headers;
    let policy = headers["content-security-policy"].to_str().unwrap();
    assert!(policy.contains("default-src 'self';") && policy.contains("frame-ancestors 'none'"), "{policy}");
    assert!(!policy.contains("unsafe") && !policy.contains('*'), "{policy}");
    assert_eq!(headers["x-content-type-options"], "nosniff");
}

#[test]
fn gzip_is_sent_only_to_those_who_accept_it() {
    let server = Server::start();
    let plain_length = get(&server, "/").text.len();
    for (accepted, gzip) in [("gzip", true), ("br, GZIP;q=0.5", true), ("br", false), ("br, gzip; q=0", false)] {
        let head = server.raw_http("HEAD", "/", &[("accept-encoding", accepted)], "");
        let length: usize = head.headers["content-length"].to_str().unwrap().parse().unwrap();
        assert_eq!(head.headers.get("content-encoding").is_some_and(|it| it == "gzip"), gzip, "{accepted}");
        assert!(if gzip { length < plain_length } else { length == plain_length }, "{accepted}: {length}");
        assert!(head.headers.get_all("vary").iter().any(|it| it == "accept-encoding"));
    }
}

#[test]
fn either_the_assets_are_served_or_the_page_and_the_log_say_how_to_get_them() {
    let server = Server::start();
    let page = get(&server, "/").text;
    let assets: Vec<_> = page.split('"').filter(|quoted| quoted.starts_with("/assets/")).collect();
    for told in [&page, &server.log()] {
        assert_eq!(told.contains("Node.js") && told.contains("build the server again"), assets.is_empty(), "{told}");
    }
    for path in assets {
        let asset = get(&server, path);
        let kind = if path.ends_with(".css") { "css" } else { "javascript" };
        assert_eq!(asset.headers["content-type"], format!("text/{kind}; charset=utf-8"), "{path}");
        assert_eq!(asset.headers["cache-control"], "public, max-age=31536000, immutable");
    }
}
