//! The example game files, on a server that the client learns them from.

use boardwire_tests::Server;
use serde_json::{Value, json};

use crate::load::{metric, wait_until};
use crate::support::{User, assert_has};

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/games");

fn user() -> User {
    User::of(Server::with_flags(&["--games", EXAMPLES]))
}

#[test]
fn the_games_come_from_the_server() {
    let user = user();
    assert_has(&user.run("games").finish(), "Liar's dice");
    assert!(user.run("rankings --json").json()["reversi"].is_object());
    assert_has(
        &user.run_with_input("", "1\nconnect four\nAda\n").read_after("Waiting for an opponent"),
        "Connect Four",
    );
    for command in ["play chess", "load --game chess"] {
        assert_has(&user.run(command).fail(), "connect-four");
    }
    assert_has(&user.run("local reversi").fail(), "reversi.js");
    assert_has(&user.run("bot reversi --level hard").fail(), "only easy");
}

#[test]
fn friends_play_before_a_spectator_and_each_seats_secrets_show_only_in_the_replay() {
    let user = user();
    let mut ada = user.run("host liars-dice --seat x");
    let room = ada.read_after("Invite code: ");
    let mut bob = user.run(&format!("join {room} --name Bob"));
    bob.read_after("Liar's dice, 30 s a move. You each roll five dice");
    let mut spectator = user.run(&format!("watch {room}"));
    spectator.read_after("no bid yet");
    ada.type_lines("11x1\n2X3\n4x4\n");
    bob.type_lines("3x3\nresign\n");
    ada.read_after("You win: Bob resigned.");
    let [ada, bob, watched] = [ada, bob, spectator].map(|run| run.finish());
    let hidden_hands = |output: &str| ["X", "O"].map(|seat| output.contains(&format!("|{seat}| |?| |?| |?| |?| |?|")));
    assert_eq!(
        [hidden_hands(&ada), hidden_hands(&bob), hidden_hands(&watched)],
        [[false, true], [true, false], [true, true]],
        "{ada}"
    );
    assert_has(&ada, "not a legal move");
    assert_has(&bob, "Ada (X) played 2x3.");

    let replay = user.run_with_input(&format!("replay {room}"), "o\nend\n").finish();
    assert_eq!(hidden_hands(replay.split_once("As Bob (O) saw it.").unwrap().1), [true, false], "{replay}");
    assert_has(&user.run(&format!("analyze {room}")).fail(), "is a game file");
}

#[cfg(unix)]
#[test]
fn levels_and_programs_play_a_game_file() {
    let user = user();
    let first_legal = r#"require('readline').createInterface({input: process.stdin}).on('line', (line) => {
        const {view, legal_moves} = JSON.parse(line);
        console.log(view.columns && legal_moves[0].action);
    });"#;
    std::fs::write(user.file("first.js"), first_legal).unwrap();
    let file = format!("{EXAMPLES}/connect-four.js");
    for opponent in [&["--exec", "node first.js"][..], &[]] {
        let hard = user.run_programs("bot --level hard --move-time 20ms --games 1", &[&file]);
        let outputs = [hard, user.run_programs("bot connect-four --games 1", opponent)].map(|bot| bot.finish());
        assert!(outputs.iter().all(|output| output.contains("Game 1") && !output.contains("resigned")), "{outputs:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_hosted_bot_starts_from_the_starter_and_its_trial_can_be_replayed() {
    let user = user();
    user.register("Ada");
    let run = |args| user.run_programs(args, &[]);
    for args in ["bots starter reversi mine.js", "bots push mine.js --game reversi", "bots try mine --save game.json"] {
        run(args).finish();
    }
    let mut replay = run("replay game.json");
    replay.type_lines("end\n");
    assert_has(&replay.finish(), " discs to ");
}

#[cfg(unix)]
#[test]
fn load_plays_and_audits_a_game_with_secrets_while_connections_drop() {
    let user = user();
    let run =
        user.run("load --json --game liars-dice --games 3 --duration 60 --spectators 2 --churn 120 --verify-records");
    wait_until(|| metric(&user.server, "games_total") >= 4.0);
    let summary: Value = serde_json::from_str(&run.interrupt()).unwrap();
    assert_eq!((&summary["failures"], &summary["errors"]), (&json!([]), &json!(0)), "{summary}");
    assert!(summary["records_checked"].as_u64() >= Some(4), "{summary}");
}
