use boardwire_tests::{Response, Server};

fn get(server: &Server, path: &str) -> Response {
    server.http("GET", path, None, None)
}

#[test]
fn a_game_is_played_to_its_end_from_bare_urls() {
    let server = Server::start();
    assert_eq!(get(&server, "/move?row=0&col=0").status, 404);
    assert!(
        get(&server, "/start").text.starts_with("  |   |  \n---------\n  |   |  \n---------\n  |   |  \n\nYour move")
    );
    for (query, status, reply) in [
        ("row=0&col=0", 200, "X |   |  \n---------\n  | O |  \n"),
        ("row=1&col=1", 409, "row 1, col 1 is already taken"),
        ("row=3&col=0", 400, "row must be 0, 1 or 2"),
        ("row=0", 400, "col must be 0, 1 or 2"),
        ("row=0&col=1", 200, "X | X | O\n"),
        ("row=2&col=2", 200, "O wins"),
        ("row=1&col=0", 409, "the game is over"),
    ] {
        let response = get(&server, &format!("/move?{query}"));
        assert_eq!(response.status, status, "{query}");
        assert!(response.text.contains(reply), "{query}: {}", response.text);
    }
}

#[test]
fn callers_do_not_share_a_board() {
    let server = Server::start();
    let [by_id, by_cookie, _by_address] = [(); 3].map(|()| get(&server, "/start"));
    let id = &by_id.text.split("game=").nth(1).unwrap()[..10];
    let cookie =
        format!("theme=dark; {}", by_cookie.headers["set-cookie"].to_str().unwrap().split(';').next().unwrap());
    let corner =
        |query: &str, headers: &[_]| server.raw_http("GET", &format!("/move?row=0&col=0{query}"), headers, "").status;
    for status in [200, 409] {
        assert_eq!(corner(&format!("&game={id}"), &[("cookie", &cookie)]), status);
        assert_eq!(corner("", &[("cookie", &cookie)]), status);
        assert_eq!(corner("", &[]), status);
    }
    assert_eq!(corner("&game=0000000000", &[]), 404);
}
