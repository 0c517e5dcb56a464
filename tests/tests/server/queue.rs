use boardwire_tests::{Server, Table, assert_includes};
use serde_json::{Value, json};

fn queue(game: &str) -> Value {
    json!({"type": "queue", "game": game})
}

#[test]
fn a_ticket_is_shared_by_tabs_replaced_by_another_and_withdrawn_by_a_seat() {
    let server = Server::start();
    let mut ada = server.guest("Ada");
    ada.ask(queue("gomoku"));
    let mut tab = server.resume(&ada.token());
    assert_includes!(tab.welcome, {"ticket": {"game": "gomoku", "clock": {"initial_ms": 300_000}, "rated": false}});
    tab.ask(queue("gomoku"));
    tab.ask(queue("snake"));
    tab.ask(json!({"type": "create", "game": "tictactoe"}));
    ada.take(json!({"type": "state", "status": "waiting"}));
    assert_includes!(json!(ada.drain()), [{"type": "queued"}, {"type": "queued"}, {"type": "unqueued", "game": "snake"}]);
    assert_eq!(ada.refusal(queue("snake")), "already_playing");
}

#[test]
fn no_game_comes_from_a_withdrawn_or_abandoned_ticket() {
    let server = Server::start();
    let [mut withdrawn, mut gone] = ["Withdrawn", "Gone"].map(|name| server.guest(name));
    withdrawn.ask(queue("gomoku"));
    withdrawn.act(json!({"type": "unqueue"}));
    withdrawn.act(json!({"type": "unqueue"}));
    gone.ask(queue("gomoku"));
    gone.send_frame(tokio_tungstenite::tungstenite::Message::Close(None)).unwrap();
    gone.close_code();
    let table = Table::queue([server.guest("Ada"), server.guest("Grace")], json!({"game": "gomoku"}));
    assert_includes!(table.state, {"players": [{"name": "Ada"}, {"name": "Grace"}]});
}

#[test]
fn an_unqueue_that_races_the_match_has_one_outcome() {
    let server = Server::start();
    for _ in 0..30 {
        let [mut ada, mut grace] = ["Ada", "Grace"].map(|name| server.guest(name));
        ada.ask(queue("gomoku"));
        grace.send(queue("gomoku"));
        let answer = ada.ask(json!({"type": "unqueue"}));
        let too_late = answer["code"] == "already_playing";
        assert_eq!(grace.ask(json!({"type": "unqueue"}))["code"] == "already_playing", too_late);
        assert_includes!(json!(ada.drain()), [{"type": if too_late { "state" } else { "unqueued" }}]);
    }
}

#[test]
fn a_bot_may_have_sixteen_rooms() {
    let server = Server::start();
    let mut bot = server.connect().hello(json!({"name": "Robot", "bot": true}));
    let create = json!({"type": "create", "game": "tictactoe"});
    (0..16).for_each(|_| assert_includes!(bot.ask(create.clone()), {"type": "state"}));
    assert_eq!(bot.refusal(create), "already_playing");
    assert_eq!(bot.refusal(queue("gomoku")), "already_playing");
}

#[test]
fn seats_alternate_over_a_players_games() {
    let server = Server::start();
    let mut clients = [server.guest("Ada"), server.guest("Grace")];
    let mut first_seats = Vec::new();
    for _ in 0..4 {
        let mut table = Table::queue(clients, json!({"game": "gomoku"}));
        table.play(&[(0, 0), (1, 1)]);
        table.act(0, |table| table.request("resign"));
        first_seats.push(table.state["players"][0]["name"].clone());
        clients = table.seats;
    }
    assert_eq!(first_seats.iter().filter(|name| *name == "Ada").count(), 2, "{first_seats:?}");
}

#[test]
fn someone_who_keeps_aborting_has_to_wait() {
    let server = Server::with_flags(&[]);
    let mut clients = [server.guest("Quitter"), server.guest("Patient")];
    for _ in 0..3 {
        let mut table = Table::queue(clients, json!({"game": "gomoku"}));
        let quitter = usize::from(table.state["players"][1]["name"] == "Quitter");
        table.act(quitter, |table| table.request("resign"));
        table.seats.rotate_left(quitter);
        clients = table.seats;
    }
    let refusal = server.resume(&clients[0].token()).ask(queue("gomoku"));
    assert_includes!(refusal, {"code": "rate_limited"});
    assert!(refusal["retry_after_ms"].as_u64().is_some_and(|ms| ms <= 30_000));
    assert_includes!(clients[1].ask(queue("gomoku")), {"type": "queued"});
}
