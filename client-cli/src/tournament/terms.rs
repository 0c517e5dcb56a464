//! A tournament's terms and progress, in sentences.

use boardwire_client::ServerAddress;
use boardwire_games::GameKind;
use boardwire_protocol::api::{Tournament, TournamentFormat, TournamentStatus};
use boardwire_protocol::{Player, printable};
use jiff::tz::TimeZone;

use super::title;
use crate::clock_text;

const MOST_DELAYS_NAMED: usize = 5;

pub(super) fn heading(server: &ServerAddress, tournament: &Tournament) -> String {
    let summary = &tournament.summary;
    let game = summary.game.parse().map_or_else(|_| printable(&summary.game), |game: GameKind| game.name().into());
    let terms = [
        Some(format!("{game}, {}, {}", format(summary.format), clock_text::describe(summary.clock))),
        Some(format!("{} ms of CPU a move for hosted bots", summary.cpu_ms)),
        summary.openings.then(|| "balanced openings".into()),
        summary.opening_rule.map(|rule| rule.name().into()),
        summary.rated.then(|| "rated".into()),
        (!summary.public).then(|| "private".into()),
    ];
    let lines = [
        Some(format!("{}, organised by {}", title(tournament), printable(&summary.organiser.name))),
        Some(format!("Link: {server}/tournament/{}", summary.id)),
        Some(format!("{}.", terms.into_iter().flatten().collect::<Vec<_>>().join(", "))),
        summary.share_source.then(|| "The organiser can read the code of the bots that enter.".into()),
        Some(progress(tournament)),
        (summary.status == TournamentStatus::Open && !tournament.removed.is_empty())
            .then(|| format!("Removed by the organiser: {}.", names(tournament.removed.iter()))),
    ];
    let delays = delays(tournament).map(|(why, forfeit_at)| format!("{why} They forfeit at {forfeit_at}."));
    lines.into_iter().flatten().chain(delays.take(MOST_DELAYS_NAMED)).collect::<Vec<_>>().join("\n")
}

/// For each entrant whom a game is waiting for: a sentence that says so, and the time of day of their forfeit.
pub(super) fn delays(tournament: &Tournament) -> impl Iterator<Item = (String, String)> {
    let seats = tournament.games.iter().flat_map(|game| [(game, 0), (game, 1)]);
    seats.filter_map(|(game, seat)| {
        let delay = game.delay.as_ref().filter(|delay| delay.away[seat] || delay.busy[seat])?;
        let entrant = tournament.standings.iter().find(|entrant| entrant.number == game.entrants[seat])?;
        let (name, why) =
            (printable(&entrant.player.name), if delay.away[seat] { "not connected" } else { "in another game" });
        let forfeit_at = TimeZone::system().to_datetime(delay.forfeit_at.parse().ok()?).strftime("%H:%M:%S");
        Some((format!("Round {} is waiting for {name}, who is {why}.", game.round), forfeit_at.to_string()))
    })
}

fn names<'a>(players: impl Iterator<Item = &'a Player>) -> String {
    players.map(|player| printable(&player.name)).collect::<Vec<_>>().join(", ")
}

/// Nothing, from a server of a release that names no winners.
fn winners(tournament: &Tournament) -> String {
    let Some(numbers) = &tournament.winners else { return String::new() };
    let winners = tournament.standings.iter().filter(|entrant| numbers.contains(&entrant.number));
    let names = names(winners.map(|entrant| &entrant.player));
    match numbers.len() {
        0 => " No winner: no one in first place played a game and stayed to the end.".into(),
        1 => format!(" {names} wins."),
        _ => format!(" {names} share first place."),
    }
}

pub(super) fn progress(tournament: &Tournament) -> String {
    let Tournament { summary, estimate, round, .. } = tournament;
    let decided = tournament.games.iter().filter(|game| game.result.is_some()).count();
    let [least, most] = [estimate.least_seconds, estimate.seconds].map(rough_time);
    let time = if least == most { format!("about {most}") } else { format!("{least} to {most}") };
    match summary.status {
        TournamentStatus::Open => {
            let length = format!(" Rounds: {}. Games: {}, taking {time}.", estimate.rounds, estimate.games);
            let length = if summary.entrant_count < 2 { "" } else { &length };
            let (count, most, each) = (summary.entrant_count, summary.max_entrants, summary.entries_per_owner);
            format!("Open for entries: {count} of {most}, up to {each} an account.{length}")
        }
        TournamentStatus::Running => {
            format!("Round {round} of {}: {decided} of {} games played, {time} to go.", estimate.rounds, estimate.games)
        }
        TournamentStatus::Finished => format!("Finished after round {round}.{}", winners(tournament)),
        TournamentStatus::Cancelled => "Cancelled.".into(),
        _ => "Its status is one that this release does not know.".into(),
    }
}

pub(super) fn is_over(tournament: &Tournament) -> bool {
    matches!(tournament.summary.status, TournamentStatus::Finished | TournamentStatus::Cancelled)
}

pub(super) fn format(format: TournamentFormat) -> &'static str {
    match format {
        TournamentFormat::RoundRobin => "round robin",
        TournamentFormat::DoubleRoundRobin => "double round robin",
        TournamentFormat::Swiss => "Swiss",
        _ => "other",
    }
}

pub(super) fn status(status: TournamentStatus) -> &'static str {
    match status {
        TournamentStatus::Open => "open",
        TournamentStatus::Running => "running",
        TournamentStatus::Finished => "finished",
        TournamentStatus::Cancelled => "cancelled",
        _ => "other",
    }
}

fn rough_time(seconds: u32) -> String {
    match seconds.div_ceil(60) {
        _ if seconds < 90 => format!("{seconds} s"),
        minutes @ ..120 => format!("{minutes} min"),
        minutes => format!("{} h {} min", minutes / 60, minutes % 60),
    }
}
