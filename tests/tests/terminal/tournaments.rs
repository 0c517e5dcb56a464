//! `boardwire tournament`, and `boardwire bot --tournament`.

use crate::hosted_bots::{FIRST_FREE, THROWS, push};
use crate::support::{User, assert_has};

/// Ada, and the id of her tic-tac-toe tournament.
fn organise(options: &str) -> (User, String) {
    let user = User::new();
    user.register("Ada");
    let id = user.run(&format!("tournament create tictactoe Cup {options} --json")).json()["id"].take();
    (user, id.as_str().unwrap().into())
}

#[test]
fn a_contest_of_hosted_bots_is_followed_through_a_restart_and_exported() {
    let (mut user, id) = organise("--format double --entries 3 --share-source --cpu 1s");
    let link = format!("http://{}/tournament/{id}", user.server.address());
    for (title, code) in [("one", FIRST_FREE), ("two", FIRST_FREE), ("broken", THROWS)] {
        push(&user, title, code);
        assert_has(&user.run(&format!("tournament enter {id} {title}")).fail(), "to agree, add --share-source");
        user.run(&format!("tournament enter {link} {title} --share-source")).finish();
    }
    let mut follower = user.run_without_server(&format!("tournament follow {link}"));
    follower.read_after("Open for entries: 3 of 64");
    user.server.restart();
    assert_has(&user.run(&format!("tournament start {id}")).finish(), "Started Cup.");
    let output = follower.finish();
    assert_eq!(output.matches(") against ").count(), 6, "{output}");
    assert_eq!(output.matches("won by forfeit: the bot crashed.").count(), 4, "{output}");
    assert_has(&output, "3  Ada/broken (bot v1)     0.0    0      0     4");
    assert_has(&output, "3  Ada/broken      0 0 -");

    assert_has(&user.run("tournament list").finish(), &format!("{id}  finished  tictactoe  double round robin  3"));
    assert_eq!(user.run(&format!("tournament show {id} --games")).finish().matches(" won").count(), 6);
    assert_eq!(user.run(&format!("tournament csv {id}")).finish().lines().count(), 4);
    assert_eq!(user.run(&format!("tournament csv {id} --games")).finish().lines().count(), 7);
    assert_eq!(user.run(&format!("tournament source {id} ada/broken")).finish().trim(), THROWS);
}

#[test]
fn a_person_and_a_remote_bot_play_each_game_as_it_comes() {
    let (user, id) = organise("--format double --entries 2");
    user.register("Robo --bot");
    let (play, bot) = (format!("tournament play {id}"), format!("bot tictactoe --level hard --tournament {id}"));
    assert_has(
        &user.run(&play).fail(),
        &format!("Ada is not an entrant of Cup; run `boardwire tournament enter {id}`"),
    );
    push(&user, "one", FIRST_FREE);
    for entrant in ["", "--bot", "one"] {
        user.run(&format!("tournament enter {id} {entrant}")).finish();
    }
    assert_has(&user.run(&bot.replace("tictactoe", "snake")).fail(), "that tournament's game is tictactoe");
    let mut players = [user.run_with_input(&play, &"resign\n".repeat(4)), user.run(&bot)];
    for player in &mut players {
        player.read_after("Waiting for your next game");
    }
    user.run(&format!("tournament start {id}")).finish();
    let [ada, robo] = players.map(|player| player.finish());
    assert_eq!(ada.matches("you resigned").count(), 4, "{ada}");
    assert_has(&ada, "Cup is over. Ada is number 3 of 3, scoring 0.");
    assert_has(&robo, "Game 4 (");
    assert_has(&robo, "Cup is over. Robo is number 1 of 3, scoring 4.");
}

#[test]
fn entries_are_withdrawn_and_only_the_organiser_starts_or_cancels() {
    let (user, id) = organise("--format swiss --private --entries 2");
    let bob = format!("--token {}", user.server.register("Bob"));
    let run = |command: &str, rest: &str| user.run(&format!("tournament {command} {id} {rest}"));
    push(&user, "one", FIRST_FREE);
    for entrant in ["", "one", &bob] {
        run("enter", entrant).finish();
    }
    assert_has(&user.run("tournament list --guest").finish(), "No tournaments found.");
    assert_has(&run("start", &bob).fail(), "organiser");
    assert_has(&run("withdraw", "").fail(), "say which entry to withdraw: Ada, Ada/one");
    assert_has(&run("withdraw", "Eve").fail(), "Cup has no entrant Eve");
    assert_has(&run("withdraw", "one").finish(), "Withdrew Ada/one from Cup.");
    let mut waiting = ["", &bob].map(|who| run("play", who));
    waiting.iter_mut().for_each(|player| drop(player.read_after("Waiting for your next game")));
    let [ada, removed] = waiting;
    run("withdraw", "bob").finish();
    assert_has(&removed.finish(), "The organiser removed Bob from Cup.");
    assert_has(&run("enter", &bob).fail(), "the organiser removed you");
    assert_has(&run("readmit", "bob").finish(), "Bob may enter Cup again.");
    run("enter", &bob).finish();
    run("cancel", "").finish();
    assert_has(&ada.finish(), "Cup was cancelled.");
    assert_has(&run("play", "").fail(), "Cup is over");
    for (args, cause) in [
        ("show Cup", "a tournament is named by its id"),
        ("create snake Cup --rounds 3", "--rounds is only for --format swiss"),
        ("create snake Cup --format knockout", "the formats are"),
        ("create snake Cup --guest", "this needs an account"),
    ] {
        assert_has(&user.run(&format!("tournament {args}")).fail(), cause);
    }
}

#[test]
fn someone_who_quits_another_game_is_told_how_to_reach_the_one_that_is_due() {
    let (user, id) = organise("--entries 2 --cpu 1s");
    push(&user, "one", FIRST_FREE);
    for entrant in ["", "one"] {
        user.run(&format!("tournament enter {id} {entrant}")).finish();
    }
    let mut player = user.run("play gomoku --bot easy --seat x");
    player.read_after("Your move");
    user.run(&format!("tournament start {id}")).finish();
    player.read_after("is due");
    player.type_lines("quit\n");
    assert_has(&player.finish(), &format!("Run `boardwire tournament play {id}` now."));
}

#[test]
fn someone_who_passes_the_time_with_another_game_is_called_to_theirs() {
    for pastime in ["play gomoku --bot easy --seat x", "play gomoku"] {
        let (user, id) = organise("--entries 2 --cpu 1s");
        push(&user, "one", FIRST_FREE);
        for entrant in ["", "one"] {
            user.run(&format!("tournament enter {id} {entrant}")).finish();
        }
        let (mut player, is_busy) = (user.run(pastime), pastime.contains("--bot"));
        player.read_after(if is_busy { "Your move" } else { "Waiting for an opponent" });
        user.run(&format!("tournament start {id}")).finish();
        if is_busy {
            player.read_after("Cup: your game against Ada/one is due, and you forfeit it in ");
            let shown = user.run(&format!("tournament show {id}")).finish();
            assert_has(&shown, "Round 1 is waiting for Ada, who is in another game. They forfeit at ");
            player.type_lines("resign\n");
        }
        player.read_after("O is Ada/one");
        player.type_lines("resign\n");
        player.finish();
        assert_has(&user.run(&format!("tournament follow {id}")).finish(), "Finished after round 1. Ada/one wins.");
    }
}
