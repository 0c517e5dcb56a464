//! The commands that make and end logins.

use std::fs;

use boardwire_tests::{PASSWORD, Server};
use serde_json::json;

use crate::support::{User, assert_has};

fn is_valid(user: &User, token: &str) -> bool {
    user.server.http("GET", "/api/accounts/current", Some(token), None).status == 200
}

#[test]
fn a_login_is_saved_privately_for_one_server_and_logout_revokes_it() {
    let user = User::new();
    let output = user.run_with_input("register", &format!("\u{FEFF}小明\r\n{PASSWORD}\r\n")).finish();
    let token = user.saved_token();
    assert!(output.contains("Registered 小明") && !output.contains(&token) && is_valid(&user, &token), "{output}");
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&user.saved_file("login.json").metadata().unwrap()) & 0o777, 0o600);
    let other = Server::start();
    assert_has(&user.run(&format!("logout --server {}", other.address())).fail(), "not logged in");

    assert_has(&user.run("logout").finish(), "Logged out");
    assert!(!is_valid(&user, &token) && !user.saved_file("login.json").exists());
    assert_has(&user.run_with_input("login --name 小明", PASSWORD).finish(), "Logged in as 小明");
    assert!(is_valid(&user, &user.saved_token()));
}

#[test]
fn a_refusal_names_its_cause_and_keeps_the_saved_login() {
    let user = User::new();
    user.register("Ada");
    let token = user.saved_token();
    for (args, input, cause) in [
        ("register ADA", PASSWORD, "is taken"),
        ("register Bob", "short\n", "8 to 256"),
        ("register Bob", "", "the input ended before the new password"),
        ("login", "\n", "visible character"),
        ("login Ada", "not my password\n", "wrong name or password"),
        ("delete-account", "not my password\n", "wrong password"),
        ("records --token 明", "", "no token has"),
    ] {
        assert_has(&user.run_with_input(args, input).fail(), cause);
    }
    assert_eq!(user.saved_token(), token);
}

#[test]
fn a_password_is_changed_and_an_account_deleted() {
    let user = User::new();
    let elsewhere = user.server.register("Ada");
    user.run_with_input("login ada", PASSWORD).finish();
    user.run_with_input("passwd", &format!("{PASSWORD}\n spaces count \n")).finish();
    assert!(!is_valid(&user, &elsewhere));
    assert_has(&user.run_with_input("delete-account", "spaces count\n").fail(), "wrong password");
    assert_has(&user.run_with_input("delete-account", " spaces count \n").finish(), "Deleted Ada.");
    assert!(!user.saved_file("login.json").exists());
    assert_eq!(user.server.http("GET", "/api/players/Ada", None, None).status, 404);
}

#[test]
fn logging_out_everywhere_revokes_the_other_tokens_too() {
    let user = User::new();
    let elsewhere = user.server.register("Ada");
    user.run_with_input("login Ada", PASSWORD).finish();
    user.run("logout --everywhere").finish();
    assert!(!is_valid(&user, &elsewhere));
}

#[test]
fn logout_forgets_the_saved_token_even_with_the_server_down_but_not_for_a_given_one() {
    let mut user = User::new();
    user.register("Ada");
    user.run(&format!("logout --token {}", user.server.register("Bob"))).finish();
    assert!(is_valid(&user, &user.saved_token()));
    user.server.kill();
    assert_has(&user.run("logout").fail(), "did not revoke it");
    assert!(!user.saved_file("login.json").exists());
}

#[test]
fn a_revoked_or_spoilt_login_says_what_to_do() {
    let user = User::new();
    user.register("Ada");
    let mut waiting = user.run("play gomoku");
    waiting.read_after("Waiting for an opponent");
    user.server.http("DELETE", "/api/sessions", Some(&user.saved_token()), None);
    for run in [waiting, user.run("play gomoku"), user.run("records"), user.run("passwd")] {
        assert_has(&run.fail(), "has expired or was revoked. Run `boardwire login` again");
    }
    fs::write(user.saved_file("login.json"), b"{\xFF").unwrap();
    assert_has(&user.run("play gomoku").fail(), "run `boardwire login` again or add --guest");
    user.run_with_input("login Ada", PASSWORD).finish();
    assert!(is_valid(&user, &user.saved_token()));
}

#[test]
fn loopback_does_not_go_through_a_proxy() {
    let (user, not_a_proxy) = (User::new(), Server::start());
    let proxy = format!("http://{}", not_a_proxy.address());
    let run = user.run_with_variables("rankings", &[("ALL_PROXY", &proxy), ("http_proxy", &proxy)]);
    assert_has(&run.finish(), "Nobody is ranked yet.");
}

#[test]
fn a_registration_code_is_a_flag_or_the_line_after_the_password() {
    let user = User::of(Server::with_flags(&["--registration-code", "class-4b"]));
    assert_has(&user.run_with_input("register Ada", PASSWORD).fail(), "--code");
    assert_has(&user.run_with_input("register Ada --code wrong", PASSWORD).fail(), "code");
    assert_has(&user.register("Ada --code class-4b"), "Registered Ada");
    assert_has(&user.run_with_input("register Bob", &format!("{PASSWORD}\r\n class-4b \r\n")).finish(), "Registered");
}

#[test]
fn closed_registration_is_told_before_anything_is_asked() {
    let user = User::of(Server::with_flags(&["--registration", "closed"]));
    assert_has(&user.run("register").fail(), "takes no new accounts");
}

#[test]
fn registering_keeps_every_game_played_as_a_guest() {
    let user = User::new();
    for _ in 0..2 {
        let (mut ada, mut bob, room) = user.play_against_socket("");
        bob.act(json!({"type": "resign", "room": room}));
        ada.read_after("aborted");
        ada.finish();
    }
    assert!(!user.register("Newcomer --guest").contains("as the guest"));
    assert_has(&user.register("Cora"), "The games that you played as the guest Ada are this account's now.");
    let records = user.server.http("GET", "/api/records?player=Cora", Some(&user.saved_token()), None).json();
    assert_eq!(records["records"].as_array().unwrap().len(), 2);
    assert_eq!(fs::read_to_string(user.saved_file("guest-1.json")).unwrap(), "");
}

#[test]
fn a_command_that_would_cut_a_game_off_warns_first() {
    let user = User::new();
    user.register("Ada");
    user.server.register("Cora");
    let (token, (_ada, _bob, room)) = (user.saved_token(), user.play_against_socket(""));
    let warning = format!("Ada is in a game, in room {room}");
    assert_has(&user.run_with_input("passwd", &format!("{PASSWORD}\nsomething else\n")).warnings(), &warning);
    assert_has(&user.run_with_input("login Cora", PASSWORD).warnings(), &warning);
    assert_eq!(user.run("logout").warnings(), "");
    assert_has(&user.run(&format!("logout --token {token}")).warnings(), &warning);
    assert!(!is_valid(&user, &token));
}
