//! Tournaments as tables.

use boardwire_client::ServerAddress;
use boardwire_protocol::api::{Entrant, Tournament, TournamentGame, TournamentStatus, TournamentSummary, Tournaments};
use boardwire_protocol::printable;

use super::terms;
use crate::listing::Align::{Left, Right};
use crate::listing::{label, lay_out, outcome};

pub(super) fn list(page: &Tournaments) -> String {
    if page.tournaments.is_empty() {
        return "No tournaments found. `boardwire tournament create` opens one.".into();
    }
    let row = |summary: &TournamentSummary| {
        [
            summary.id.to_string(),
            terms::status(summary.status).into(),
            summary.game.clone(),
            terms::format(summary.format).into(),
            summary.entrant_count.to_string(),
            summary.organiser.name.clone(),
            summary.title.clone(),
        ]
    };
    let heading = ["Id", "Status", "Game", "Format", "Entrants", "Organiser", "Title"].map(|title| (title, Left));
    let more = page.next.as_ref().map(|next| format!("\nFor older ones, add --before {}", printable(next)));
    format!("{}{}", lay_out(heading, page.tournaments.iter().map(row)), more.unwrap_or_default())
}

/// Without `all_games`, only those in play are listed.
pub(super) fn report(server: &ServerAddress, tournament: &Tournament, all_games: bool) -> String {
    let is_listed = |game: &&TournamentGame| all_games || (game.room.is_some() && game.result.is_none());
    let games: Vec<_> = tournament.games.iter().filter(is_listed).map(|game| game_row(tournament, game)).collect();
    let heading = [("Round", Right), ("X", Left), ("O", Left), ("Id", Left), ("Result", Left)];
    let games = (!games.is_empty()).then(|| lay_out(heading, games.into_iter()));
    let parts = [Some(overview(server, tournament)), crosstable(tournament), games];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}

/// The terms, and the entrants or their standings.
pub(super) fn overview(server: &ServerAddress, tournament: &Tournament) -> String {
    let heading = terms::heading(server, tournament);
    match tournament.summary.status {
        _ if tournament.standings.is_empty() => heading,
        TournamentStatus::Open => {
            let entrants = tournament.standings.iter().map(|entrant| [name(entrant)]);
            format!("{heading}\n\n{}", lay_out([("Entrant", Left)], entrants))
        }
        _ => format!("{heading}\n\n{}", standings(tournament)),
    }
}

fn standings(tournament: &Tournament) -> String {
    let row = |entrant: &Entrant| {
        let tie_breaks = entrant.buchholz.into_iter().chain([entrant.sonneborn_berger]);
        [
            entrant.rank.to_string(),
            name(entrant),
            format!("{:.1}", entrant.points),
            entrant.wins.to_string(),
            entrant.draws.to_string(),
            entrant.losses.to_string(),
            entrant.byes.len().to_string(),
            tie_breaks.map(|sum| format!("{sum:>8.2}")).collect(),
        ]
    };
    let is_swiss = tournament.standings.iter().any(|entrant| entrant.buchholz.is_some());
    let tie_breaks = if is_swiss { "Buchholz     S-B" } else { "S-B" };
    let titles = ["#", "Entrant", "Points", "Won", "Drawn", "Lost", "Byes", tie_breaks];
    let heading = titles.map(|title| (title, if title == "Entrant" { Left } else { Right }));
    lay_out(heading, tournament.standings.iter().map(row))
}

/// A row has the points that its entrant took from the one with each number.
fn crosstable(tournament: &Tournament) -> Option<String> {
    let longest = tournament.crosstable.iter().flatten().flatten().map(|&taken| points(taken).chars().count()).max()?;
    let count = tournament.standings.len();
    let width = longest.max(count.to_string().len());
    let line = |cells: Vec<String>| cells.iter().map(|cell| format!("{cell:>width$}")).collect::<Vec<_>>().join(" ");
    let row = |(index, (entrant, taken)): (usize, (&Entrant, &Vec<Option<f32>>))| {
        let cell = |(other, taken): (usize, &Option<f32>)| match taken {
            _ if other == index => "-".into(),
            Some(taken) => points(*taken),
            None => ".".into(),
        };
        [(index + 1).to_string(), entrant.player.name.clone(), line(taken.iter().enumerate().map(cell).collect())]
    };
    let numbers = line((1..=count).map(|number| number.to_string()).collect());
    let rows = tournament.standings.iter().zip(&tournament.crosstable).enumerate().map(row);
    Some(lay_out([("", Right), ("Points against", Left), (&numbers, Left)], rows))
}

/// The round, the names by seat, the room and the result. It is not yet safe to print.
pub(super) fn game_row(tournament: &Tournament, game: &TournamentGame) -> [String; 5] {
    let [x, o] = game.entrants.map(|number| {
        let entrant = tournament.standings.iter().find(|entrant| entrant.number == number);
        entrant.map(|entrant| entrant.player.name.clone()).unwrap_or_default()
    });
    let result = match (&game.result, game.room) {
        (Some(_), None) if game.points == Some([0.0; 2]) => "no winner".into(),
        (Some(result), _) => outcome(result),
        (None, Some(_)) => "playing".into(),
        (None, None) => "waiting".into(),
    };
    let cause = game.forfeit_cause.as_ref().map(|cause| format!(": {cause}")).unwrap_or_default();
    [game.round.to_string(), x, o, game.room.map(|room| room.to_string()).unwrap_or_default(), result + &cause]
}

fn name(entrant: &Entrant) -> String {
    format!("{}{}", label(&entrant.player), if entrant.withdrawn { ", withdrawn" } else { "" })
}

fn points(points: f32) -> String {
    match (points.trunc(), points.fract() > 0.0) {
        (0.0, true) => "½".into(),
        (whole, true) => format!("{whole}½"),
        (whole, false) => whole.to_string(),
    }
}
