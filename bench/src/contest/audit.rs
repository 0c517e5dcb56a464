//! Checks a finished tournament against the server's records, which are stored apart from it.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::class::Student;
use crate::http::{get, items, text};
use crate::process::ServerProcess;

pub(super) fn check(server: &ServerProcess, students: &[Student], before_kill: &Value, end: &Value) -> Result<()> {
    ensure!(end["status"] == "finished", "the tournament is {}", end["status"]);
    let mut records = records_of(server, students)?;
    let mut met = BTreeSet::new();
    for game in items(&end["games"]) {
        let seated = |seat: usize| {
            let entrant = items(&end["standings"]).find(|entrant| entrant["number"] == game["entrants"][seat])?;
            students.iter().find(|student| entrant["player"]["id"] == student.bot)
        };
        let seats: [&Student; 2] =
            seated(0).zip(seated(1)).with_context(|| format!("a stranger played {game}"))?.into();
        ensure!(met.insert(seats.map(|student| &student.bot)), "a pairing was played twice: {game}");
        let record = game["room"].as_str().and_then(|room| records.remove(room));
        check_game(game, seats, &record.with_context(|| format!("no record of its own for {game}"))?)?;
    }
    let due = students.len() * (students.len() - 1);
    ensure!(met.len() == due, "{} of {due} pairings were played", met.len());
    let strays = Vec::from_iter(records.values().filter(|record| !was_called_off_by_the_kill(record, students)));
    ensure!(strays.is_empty(), "the bots played games that the tournament lacks: {strays:?}");
    let points: f64 = items(&end["standings"]).filter_map(|entrant| entrant["points"].as_f64()).sum();
    ensure!(points == due as f64, "the standings have {points} points from {due} games");
    for (then, now) in items(&before_kill["games"]).zip(items(&end["games"])) {
        let is_kept = |field: &str| then[field].is_null() || then[field] == now[field];
        let was_replayed = then["room"].as_str().is_some_and(|room| records.contains_key(room));
        ensure!((is_kept("room") || was_replayed) && is_kept("result"), "the kill turned {then} into {now}");
    }
    Ok(())
}

/// A bot that fails after a restart gave it a new process is not blamed: its game is aborted and played again. The
/// broken bots meet this if the kill falls between their first and second moves.
fn was_called_off_by_the_kill(record: &Value, students: &[Student]) -> bool {
    let is_broken = |player: &Value| students.iter().any(|student| student.is_broken && player["id"] == student.bot);
    record["result"]["reason"] == "aborted" && items(&record["players"]).any(is_broken)
}

fn check_game(game: &Value, seats: [&Student; 2], record: &Value) -> Result<()> {
    let same_players = (0..2).all(|seat| record["players"][seat]["id"] == seats[seat].bot);
    let same_result = ["winner", "reason"].iter().all(|&field| record["result"][field] == game["result"][field]);
    ensure!(same_players && same_result, "{game} differs from its record {record}");
    let result = &game["result"];
    match seats.iter().position(|student| student.is_broken) {
        Some(seat) => {
            let was_forfeited = result["winner"] == 1 - seat && game["forfeit_cause"].is_string();
            ensure!(was_forfeited, "a broken bot did not forfeit {game}");
        }
        None => ensure!(result["reason"] == "line" || result["reason"] == "board_full", "{game} was not played out"),
    }
    Ok(())
}

/// By room.
fn records_of(server: &ServerProcess, students: &[Student]) -> Result<BTreeMap<String, Value>> {
    let mut records = BTreeMap::new();
    for student in students {
        // A page holds more games than the largest round robin gives one bot.
        let page = get(server, &format!("records?player={}&limit=200", student.bot))?;
        ensure!(page["next"].is_null(), "the bot {} has too many records", student.bot);
        for record in items(&page["records"]) {
            records.insert(text(&record["room"])?.into(), record.clone());
        }
    }
    Ok(records)
}
