//! A tournament's changes as they happen, through any restart of its server.

use std::collections::HashSet;
use std::io::{self, IsTerminal};
use std::thread::sleep;
use std::time::Duration;

use anyhow::Result;
use boardwire_protocol::api::{Tournament, TournamentStatus};
use boardwire_protocol::{RoomId, printable};
use crossterm::cursor::MoveTo;
use crossterm::terminal::{Clear, ClearType};

use super::{fetch, path, tables, terms};
use crate::api_client::ApiClient;
use crate::errors::explain;
use crate::plain::{print_line, warn};

const RETRY_PAUSE: Duration = Duration::from_secs(1);

pub(super) fn run(client: ApiClient, id: RoomId, plain: bool) -> Result<()> {
    let mut tournament = fetch(&client, id)?;
    let redraws = !plain && io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
    let wipe = if redraws { format!("{}{}", Clear(ClearType::All), MoveTo(0, 0)) } else { String::new() };
    let mut told = HashSet::new();
    loop {
        if !redraws {
            news(&tournament).filter(|line| told.insert(line.clone())).try_for_each(|line| print_line(&line))?;
        }
        if terms::is_over(&tournament) {
            if tournament.from_round.is_some() {
                tournament = fetch(&client, id)?;
            }
            return print_line(&format!("{wipe}\n{}", tables::report(&client.server, &tournament, false)));
        } else if redraws {
            print_line(&format!("{wipe}{}", fit_to_screen(&tables::overview(&client.server, &tournament))))?;
        }
        tournament =
            next(&client, &tournament, |cause| warn(&format!("connection lost: {cause}. Trying to get back.")))?;
    }
}

/// The next revision, or after a while the same one, which may lack its crosstable.
/// `on_outage` is told once that the server has gone.
pub(super) fn next(client: &ApiClient, known: &Tournament, on_outage: impl Fn(&str)) -> Result<Tournament> {
    let (mut after, round) = (Some(known.revision.to_string()), known.round.to_string());
    loop {
        let (path, query) = (path(known.summary.id, ""), [("after", after.as_deref()), ("from_round", Some(&round))]);
        match if after.is_some() {
            client.api.long_poll::<Tournament>(&path, &query)
        } else {
            client.api.get(&path, &[])
        } {
            Err(error) if error.is_passing() => {
                after.take().inspect(|_| on_outage(&error.to_string()));
                sleep(RETRY_PAUSE);
            }
            Err(error) => return Err(explain(&client.server, error)),
            Ok(mut next) => {
                let from_round = next.from_round.unwrap_or_default();
                next.games.splice(..0, known.games.iter().filter(|game| game.round < from_round).cloned());
                return Ok(next);
            }
        }
    }
}

/// Everything that has happened, a line each.
fn news(tournament: &Tournament) -> impl Iterator<Item = String> {
    let is_open = tournament.summary.status == TournamentStatus::Open;
    let decided = tournament.games.iter().zip(1..).filter(|(game, _)| game.result.is_some());
    let results = decided.map(|(game, number)| {
        let [round, x, o, room, result] = tables::game_row(tournament, game);
        let room = if room.is_empty() { room } else { format!(" ({room})") };
        printable(&format!("Round {round}, game {number}{room}: {x} (X) against {o} (O): {result}."))
    });
    is_open
        .then(|| terms::progress(tournament))
        .into_iter()
        .chain(results)
        .chain(terms::delays(tournament).map(|(why, _)| why))
}

/// The leaders are at the top, which must not scroll away.
fn fit_to_screen(text: &str) -> String {
    let rows = crossterm::terminal::size().map_or(usize::MAX, |(_, rows)| usize::from(rows).saturating_sub(3).max(8));
    let hidden = text.lines().count().saturating_sub(rows);
    let more = (hidden > 0).then(|| format!("and {hidden} more"));
    text.lines().take(rows).chain(more.as_deref()).collect::<Vec<_>>().join("\n")
}
