//! The standing ladders, on one server or, with `BOARDWIRE_TEST_NODES`, on several.

use boardwire_tests::{
    Account, FIRST_MOVER, GameFolder, HIGH_CARD, NIM, PASSWORD, Server, assert_includes, assert_ladder_adds_up, nim_of,
    wait_until,
};
use serde_json::Value::{self, Null};
use serde_json::json;

use crate::operator::operate;

const CRASHES: &str = "function move() { console.log('my secret'); throw new Error('oops') }";
const TIC_TAC_TOE: &str = "/api/ladders/tictactoe";

fn save(owner: &Account, server: &Server, bot: &str, code: &str) {
    owner.call(server, &format!("POST /api/bots/{bot}/versions"), json!({"language": "javascript", "code": code}));
}

fn hosted(ladder: &Value) -> Vec<&Value> {
    ladder["entries"].as_array().unwrap().iter().filter(|entry| entry["level"].is_null()).collect()
}

fn games_of_first(ladder: &Value) -> u64 {
    hosted(ladder).first().map_or(0, |entry| entry["games"].as_u64().unwrap())
}

#[test]
fn a_better_version_rises_and_the_losses_of_the_worse_replay_with_logs_for_its_owner_only() {
    let server = Server::start();
    let [ada, eve] = ["Ada", "Eve"].map(|name| Account::new(&server, name));
    assert_includes!(server.get(TIC_TAC_TOE), {"status": "settled", "games": 0, "cpu_ms": 1000, "entries": [
        {"name": "Hard bot", "version": null}, {"name": "Medium bot"}, {"name": "Easy bot", "rating": 1000},
    ]});
    let bot = ada.ladder_bot(&server, "tictactoe", "One", CRASHES);
    assert_includes!(ada.call(&server, &format!("PUT /api/bots/{bot}/ladder"), Null), {"ladder": true});
    let ladder =
        ada.until(&server, TIC_TAC_TOE, |ladder| hosted(ladder).iter().any(|entry| entry["status"] == "settled"));
    let crasher = &ladder["entries"][3];
    assert_includes!(crasher, {"name": "Ada/One", "version": 1, "losses": crasher["games"], "forfeits": crasher["games"]});

    let path = format!("{TIC_TAC_TOE}/bots/{bot}");
    let lost = server.get(&format!("{path}/games?result=lost"))["games"][0].take();
    let replay = format!("GET {TIC_TAC_TOE}/games/{}", lost["id"]);
    let own = ada.call(&server, &replay, Null);
    assert_includes!(own, {"forfeit_code": "crash", "logs": [{"version": 1, "failure": {"line": 1}}]});
    assert!(own["logs"][0]["turns"][0]["output"].as_str().unwrap().starts_with("my secret"));
    assert_includes!(eve.call(&server, &replay, Null), {"forfeit_code": "crash", "logs": []});
    assert_includes!(server.get(&replay[4..]), {"logs": []});

    save(&ada, &server, &bot, FIRST_MOVER);
    let detail = ada.until(&server, &path, |it| {
        it["versions"][0]["comparisons"][0]["verdict"] == "better"
            && it["versions"][1]["entry"]["games"].as_u64() >= Some(12)
    });
    assert_includes!(detail, {"versions": [{"entry": {"version": 2, "newest": true}}, {"rank": 5, "comparisons": []}]});
    assert_ladder_adds_up(&server.get(TIC_TAC_TOE));
    let kept =
        |result| server.get(&format!("{path}/games?version=1&result={result}"))["games"].as_array().unwrap().len();
    assert_eq!(["lost", "won"].map(kept), [12, 0]);

    assert_includes!(server.get("/api/rooms"), {"rooms": []});
    assert_includes!(ada.call(&server, "GET /api/records", Null), {"records": []});
    assert_includes!(server.get("/api/rankings/tictactoe"), {"rankings": []});
    assert_includes!(ada.call(&server, &format!("POST /api/bots/{bot}/try"), Null), {"log": {"version": 2}});
}

#[test]
fn the_games_of_a_pair_share_an_opening_and_swap_the_seats() {
    let server = Server::with_line("--rate-limits off --ladder-move-time 10ms");
    let ada = Account::new(&server, "Ada");
    let bot = ada.ladder_bot(&server, "renju", "One", CRASHES);
    let path = format!("/api/ladders/renju/bots/{bot}/games");
    ada.until(&server, "/api/ladders/renju", |ladder| games_of_first(ladder) >= 2);
    let games = server.get(&path)["games"].take();
    let [second, first] = [0, 1].map(|index| server.get(&format!("/api/ladders/renju/games/{}", games[index]["id"])));
    assert_includes!(second, {"players": [first["players"][1], first["players"][0]], "opening_turns": 5});
    assert_eq!(first["history"].as_array().unwrap()[..5], second["history"].as_array().unwrap()[..5]);
    assert!(first["forbidden_by_turn"].is_array());
}

#[test]
fn withdrawing_renaming_banning_and_deleting_show_in_the_table() {
    let server = Server::start();
    let [ada, eve] = ["Ada", "Eve"].map(|name| Account::new(&server, name));
    let bot = ada.ladder_bot(&server, "tictactoe", "One", CRASHES);
    let played = games_of_first(&ada.until(&server, TIC_TAC_TOE, |ladder| games_of_first(ladder) > 0));
    let is_settled_without_bots = |ladder: &Value| hosted(ladder).is_empty() && ladder["status"] == "settled";
    for _ in 0..2 {
        assert_includes!(ada.call(&server, &format!("DELETE /api/bots/{bot}/ladder"), Null), {"ladder": false});
    }
    ada.until(&server, TIC_TAC_TOE, is_settled_without_bots);

    ada.call(&server, &format!("PATCH /api/bots/{bot}"), json!({"title": "Uno"}));
    (2..=3).for_each(|number| save(&ada, &server, &bot, &format!("{CRASHES} // {number}")));
    ada.call(&server, &format!("PUT /api/bots/{bot}/ladder"), Null);
    let path = format!("{TIC_TAC_TOE}/bots/{bot}");
    wait_until(|| (0..3).all(|_| server.http("GET", &path, None, None).status == 200));
    let versions = server.get(&path)["versions"].take();
    assert_includes!(versions, [{"entry": {"name": "Ada/Uno", "version": 3}}, {"entry": {"version": 1}}]);
    assert!(versions[1]["entry"]["games"].as_u64().unwrap() >= played);

    operate(&server, "admin ban Ada");
    eve.until(&server, TIC_TAC_TOE, is_settled_without_bots);
    operate(&server, "admin unban Ada");
    eve.until(&server, TIC_TAC_TOE, |ladder| hosted(ladder).len() == 2);
    let session = server.http("POST", "/api/sessions", None, Some(json!({"name": "Ada", "password": PASSWORD})));
    let ada = Account { token: session.json()["token"].as_str().unwrap().into() };
    ada.call(&server, "DELETE /api/accounts/current", json!({"password": PASSWORD}));
    assert_ladder_adds_up(&eve.until(&server, TIC_TAC_TOE, is_settled_without_bots));
}

#[test]
fn mistakes_are_refused_and_a_share_of_zero_turns_ladders_off() {
    let server = Server::with_line("--rate-limits off --ladder-share 0");
    let [ada, eve] = ["Ada", "Eve"].map(|name| Account::new(&server, name));
    let bot = ada.bot(&server, "tictactoe", "One", FIRST_MOVER);
    assert_includes!(server.get(TIC_TAC_TOE), {"status": "off"});
    assert_eq!(ada.refusal(&server, &format!("PUT /api/bots/{bot}/ladder"), Null), "403 not_allowed");
    for (request, refusal) in [
        ("PUT /api/bots/@/ladder", "404 not_found"),
        ("DELETE /api/bots/@/ladder", "404 not_found"),
        ("GET /api/ladders/chess", "404 unknown_game"),
        ("GET /api/ladders/tictactoe/bots/@", "404 not_found"),
        ("GET /api/ladders/tictactoe/bots/nonsense/games", "404 not_found"),
        ("GET /api/ladders/tictactoe/bots/@/games?result=tied", "400 bad_message"),
        ("GET /api/ladders/tictactoe/bots/@/games?version=-1", "400 bad_message"),
        ("GET /api/ladders/tictactoe/games/99999999999999999999", "404 not_found"),
        ("GET /api/ladders/tictactoe/games/1?seat=2", "400 bad_message"),
    ] {
        assert_eq!(eve.refusal(&server, &request.replace('@', &bot), Null), refusal, "{request}");
    }
}

#[test]
fn a_ladder_carries_on_after_a_kill_and_then_goes_quiet() {
    // The seat that moves first wins at once, so every pair of this game is the same.
    let folder = GameFolder::with(&[("nim.js", &nim_of(1))]);
    let mut server = Server::with_line(&format!("{} --ladder-move-time 200ms", folder.flags()));
    let ada = Account::new(&server, "Ada");
    server.wait_for_game("nim", Some("Nim 1"));
    let bot = ada.ladder_bot(&server, "nim", "One", FIRST_MOVER);
    ada.until(&server, "/api/ladders/nim", |ladder| games_of_first(ladder) > 0);
    server.restart();
    server.wait_for_game("nim", Some("Nim 1"));
    let ladder = ada.until(&server, "/api/ladders/nim", |ladder| ladder["status"] == "settled");
    assert_ladder_adds_up(&ladder);
    let four_pairs = json!({"wins": 4, "draws": 0, "losses": 4, "repeated": true});
    ada.until(&server, &format!("/api/ladders/nim/bots/{bot}"), |it| it["versions"][0]["entry"]["status"] == "settled");
    assert_includes!(server.get(&format!("/api/ladders/nim/bots/{bot}")), {"versions": [{
        "entry": {"games": 24}, "opponents": [four_pairs, four_pairs, four_pairs],
    }]});
}

#[test]
fn a_game_file_has_its_own_levels_and_views_and_a_new_version_starts_its_ladder_again() {
    const LADDER: &str = "/api/ladders/high-card";
    let folder = GameFolder::with(&[("high-card.js", HIGH_CARD), ("nim.js", NIM)]);
    let server = Server::with_line(&format!("{} --watch", folder.flags()));
    let ada = Account::new(&server, "Ada");
    server.wait_for_game("high-card", Some("High card"));
    let bot = ada.ladder_bot(&server, "high-card", "One", FIRST_MOVER);
    let ladder = ada.until(&server, LADDER, |ladder| games_of_first(ladder) >= 2);
    assert_eq!(ladder["entries"].as_array().unwrap().len(), 2);
    // The cards are dealt by seat, so each side wins one game of a pair.
    assert_eq!(hosted(&ladder)[0]["wins"], hosted(&ladder)[0]["losses"]);
    wait_until(|| {
        let newest = &server.get(&format!("{LADDER}/bots/{bot}/games"))["games"][0];
        let (status, replay) = ada.send(&server, &format!("GET {LADDER}/games/{}", newest["id"]), Null);
        status == 200 && replay["views"][4]["view"]["card"].is_number() && replay["seat"] == replay["logs"][0]["seat"]
    });

    folder.save("high-card.js", &HIGH_CARD.replace("...state", "...nothing.at.all"));
    let ladder = ada.until(&server, LADDER, |ladder| hosted(ladder)[0]["status"] == "blocked");
    assert_includes!(ladder, {"games": 0, "status": "settled"});
    assert!(hosted(&ladder)[0]["problem"].as_str().unwrap().starts_with("the game file failed: high-card.js:"));

    folder.save("high-card.js", &format!("{HIGH_CARD}// mended"));
    ada.until(&server, LADDER, |ladder| games_of_first(ladder) >= 2 && hosted(ladder)[0]["problem"].is_null());
    folder.remove("high-card.js");
    server.wait_for_game("high-card", None);
    assert_eq!(ada.refusal(&server, &format!("GET {LADDER}"), Null), "404 unknown_game");
    assert_includes!(ada.call(&server, &format!("DELETE /api/bots/{bot}/ladder"), Null), {"ladder": false});
}

#[test]
fn a_bot_that_never_answers_loses_and_holds_up_no_other() {
    let server = Server::with_line("--rate-limits off --ladder-move-time 100ms");
    let [ada, eve] = ["Ada", "Eve"].map(|name| Account::new(&server, name));
    eve.ladder_bot(&server, "tictactoe", "Loop", "function move() { for (;;); }");
    ada.ladder_bot(&server, "tictactoe", "One", FIRST_MOVER);
    let have_played = |ladder: &Value| hosted(ladder).iter().filter(|it| it["games"].as_u64() >= Some(6)).count() == 2;
    let ladder = ada.until(&server, TIC_TAC_TOE, have_played);
    let stuck = hosted(&ladder).into_iter().find(|entry| entry["name"] == "Eve/Loop").unwrap();
    assert_eq!(stuck["forfeits"], stuck["games"]);
}

#[test]
fn a_slow_version_holds_up_neither_the_next_nor_a_withdrawal() {
    // No pair of this game with the slow bot in it ends while the test runs.
    const SLOW: &str = "function move({ legal_moves }) {
        for (const began = Date.now(); Date.now() - began < 500; );
        return legal_moves[0];
    }";
    const LONG: &str =
        "export default { name: 'Long', rules: 'Wait or stop.', setup: () => ({ turns: 0, stopped: false }),
        toMove: () => [0, 1], moves: () => ['wait', 'stop'],
        play(state, moves) { state.turns++; state.stopped = moves.every((move) => move === 'stop') },
        result: ({ turns, stopped }) => (stopped || turns === 200 ? { winner: null } : null) }";
    let folder = GameFolder::with(&[("long.js", LONG)]);
    let server = Server::with_line(&folder.flags());
    let ada = Account::new(&server, "Ada");
    server.wait_for_game("long", Some("Long"));
    let bot = ada.ladder_bot(&server, "long", "One", SLOW);
    wait_until(|| server.metric("ladder_work_seconds_count") >= 5.0);
    save(&ada, &server, &bot, CRASHES);
    ada.until(&server, "/api/ladders/long", |ladder| {
        hosted(ladder).iter().any(|it| it["forfeits"].as_u64() >= Some(2))
    });

    ada.call(&server, &format!("DELETE /api/bots/{bot}/ladder"), Null);
    wait_until(|| server.metric(r#"ladder_pairs_total{outcome="interrupted"}"#) >= 1.0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_bot_that_sleeps_does_not_spend_the_share() {
    // This game has only the easy level, so one pair is played at a time.
    let folder = GameFolder::with(&[("high-card.js", HIGH_CARD)]);
    let server = Server::with_line(&format!("{} --ladder-move-time 10ms", folder.flags()));
    let (ada, began) = (Account::new(&server, "Ada"), std::time::Instant::now());
    server.wait_for_game("high-card", Some("High card"));
    let code = "import time\ndef move(state):\n    time.sleep(600)\n";
    let new = json!({"game": "high-card", "title": "Sleeper", "language": "python", "code": code});
    let bot = ada.call(&server, "POST /api/bots", new)["player"]["id"].take();
    ada.call(&server, &format!("PUT /api/bots/{}/ladder", bot.as_str().unwrap()), Null);
    ada.until(&server, "/api/ladders/high-card", |ladder| games_of_first(ladder) >= 2);
    // It slept for over a second in each game.
    assert!(server.metric("ladder_work_seconds_sum") < began.elapsed().as_secs_f64() - 1.0);
}
