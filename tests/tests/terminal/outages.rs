//! A server that refuses, closes or bans: the client gets over what passes, and says why it stops at what does not.

use std::collections::HashMap;

use boardwire_tests::assert_includes;
use serde_json::json;

use crate::proxy::{Proxy, Treatment};
use crate::support::{Relay, Run, User, assert_has};

/// Each of these kinds of message gets these treatments in turn, and is passed on after that.
fn proxy(user: &User, kinds: &'static [&str], treatments: &'static [Treatment]) -> Proxy {
    let mut seen = HashMap::<&str, usize>::new();
    Proxy::to(user.server.address(), move |message| {
        let Some(kind) = kinds.iter().find(|&kind| message["type"] == *kind) else { return Treatment::Pass };
        let count = seen.entry(kind).or_default();
        *count += 1;
        treatments.get(*count - 1).copied().unwrap_or(Treatment::Pass)
    })
}

fn through(proxy: &Proxy, user: &User, args: &str) -> Run {
    user.run(&format!("{args} --server {}", proxy.address))
}

const TROUBLES: &[Treatment] = &[
    Treatment::Refuse("unavailable"),
    Treatment::Refuse("rate_limited"),
    Treatment::Close(1012),
    Treatment::Close(1013),
    Treatment::Close(4008),
];

#[test]
fn a_bot_gets_over_every_passing_trouble_with_hello_queue_and_move() {
    let user = User::new();
    let proxy = proxy(&user, &["hello", "queue", "move"], TROUBLES);
    let mut troubled = through(&proxy, &user, "bot tictactoe --level hard --games 1");
    troubled.read_after("Waiting for an opponent");
    let opponent = user.run("bot tictactoe --level hard --games 1");
    assert_has(&troubled.finish(), "on turn 9");
    opponent.finish();
}

#[test]
fn a_person_is_not_asked_again_for_a_move_that_met_trouble() {
    let user = User::new();
    let proxy = proxy(&user, &["hello", "create", "move"], TROUBLES);
    let mut ada = through(&proxy, &user, "play tictactoe --bot easy --seat x");
    ada.type_lines("b2\n");
    ada.read_after("Trying again shortly");
    assert_eq!(ada.read_after("Ada (X) played "), "b2.");
}

#[test]
fn a_room_that_was_refused_but_opened_is_used_and_not_asked_for_again() {
    let user = User::new();
    let proxy = proxy(&user, &["create"], &[Treatment::RefuseAndPass]);
    let mut ada = through(&proxy, &user, "host tictactoe --seat x");
    let room = ada.read_after("Invite code: ");
    let mut bob = user.server.guest("Bob");
    assert_includes!(bob.ask(json!({"type": "join", "room": room})), {"status": "playing"});
    ada.type_lines("b2\n");
    assert_eq!(ada.read_after("Ada (X) played "), "b2.");
    bob.act(json!({"type": "move", "room": room, "turn": 1, "move": {"row": 0, "col": 0}}));
    ada.finish();
}

#[test]
fn a_connection_that_hangs_is_abandoned_for_another() {
    let user = User::new();
    for (args, sign) in [("bot tictactoe", "Waiting for an opponent"), ("records --json", "records")] {
        let relay = Relay::to(user.server.address());
        relay.swallow_new_connections(1);
        user.run(&format!("{args} --server {}", relay.address)).read_after(sign);
    }
}

#[test]
fn a_ban_ends_the_program_with_its_reason() {
    let user = User::new();
    for (kind, treatments, reason) in [
        (&["hello"], &[Treatment::Refuse("banned")][..], "refused as banned"),
        (&["hello"], &[Treatment::Close(4003)], "banned from the server"),
        (&["queue"], &[Treatment::Close(4003)], "banned from the server"),
        (&["hello"], &[Treatment::Pass, Treatment::Refuse("banned")], "refused as banned"),
    ] {
        let inner = proxy(&user, kind, treatments);
        let mut is_first = treatments.len() > 1;
        let outer = Proxy::to(&inner.address.to_string(), move |message| {
            if message["type"] == "queued" && std::mem::take(&mut is_first) {
                Treatment::Close(1012)
            } else {
                Treatment::Pass
            }
        });
        assert_has(&through(&outer, &user, "bot tictactoe").fail(), reason);
    }
}

#[test]
fn a_refused_chat_line_is_shown_with_the_reason() {
    let user = User::new();
    let proxy = proxy(&user, &["chat"], &[Treatment::Refuse("rate_limited"), Treatment::Refuse("not_allowed")]);
    let mut ada = through(&proxy, &user, "play tictactoe --bot easy --seat x");
    for (line, reason) in [("too fast", "rate_limited"), ("muted", "not_allowed"), (&"long ".repeat(101), "500")] {
        ada.type_lines(&format!("say {line}\n"));
        let refusal = ada.read_after("Not sent");
        assert_has(&refusal, reason);
        assert_has(&refusal, line.trim());
    }
}
