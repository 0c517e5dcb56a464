//! A tournament's terms and progress, in sentences.

use boardwire_client::ServerAddress;
use boardwire_games::GameKind;
use boardwire_protocol::api::{Tournament, TournamentFormat, TournamentStatus};
use boardwire_protocol::printable;

use super::title;
use crate::clock_text;

pub(super) fn heading(server: &ServerAddress, tournament: &Tournament) -> String {
    let summary = &tournament.summary;
    let game = summary.game.parse().map_or_else(|_| printable(&summary.game), |game: GameKind| game.name().into());
    let terms = [
        Some(format!("{game}, {}, {}", format(summary.format), clock_text::describe(summary.clock))),
        Some(format!("{} ms of CPU a move for hosted bots", summary.cpu_ms)),
        summary.openings.then(|| "balanced openings".into()),
        summary.rated.then(|| "rated".into()),
        (!summary.public).then(|| "private".into()),
    ];
    let lines = [
        Some(format!("{}, organised by {}", title(tournament), printable(&summary.organiser.name))),
        Some(format!("Link: {server}/tournament/{}", summary.id)),
        Some(format!("{}.", terms.into_iter().flatten().collect::<Vec<_>>().join(", "))),
        summary.share_source.then(|| "The organiser can read the code of the bots that enter.".into()),
        Some(progress(tournament)),
    ];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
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
        TournamentStatus::Finished => format!("Finished after round {round}."),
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
