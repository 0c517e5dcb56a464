//! A tournament as the API shows it.

use boardwire_games::Outcome;
use boardwire_protocol::api::{
    self, GameDelay, Tournament, TournamentFormat, TournamentGame, TournamentStatus, TournamentSummary,
};

use super::rules::Format;
use super::standings::Placing;
use super::{Attendance, Game, Header, Stage, TournamentState};
use crate::domain::room::Cause;
use crate::support::time::UnixMs;

impl Header {
    pub(crate) fn summary(&self, entrants: usize) -> TournamentSummary {
        let rules = &self.rules;
        let format = match rules.format {
            Format::RoundRobin { cycles: 1 } => TournamentFormat::RoundRobin,
            Format::RoundRobin { .. } => TournamentFormat::DoubleRoundRobin,
            Format::Swiss { .. } => TournamentFormat::Swiss,
        };
        let status = match self.stage {
            Stage::Open => TournamentStatus::Open,
            Stage::Running => TournamentStatus::Running,
            Stage::Finished => TournamentStatus::Finished,
            Stage::Cancelled => TournamentStatus::Cancelled,
        };
        let (title, organiser, game) = (rules.title.clone(), self.organiser.clone(), rules.game.to_string());
        let mut summary = TournamentSummary::new(self.id, title, organiser, game, rules.clock, format, status);
        summary.public = rules.public;
        summary.rated = rules.rated;
        summary.entries_per_owner = rules.entries_per_owner;
        summary.cpu_ms = rules.cpu_ms;
        summary.share_source = rules.share_source;
        summary.openings = rules.openings;
        summary.opening_rule = rules.opening_rule;
        summary.entrant_count = entrants as u32;
        summary.max_entrants = rules.max_entrants() as u32;
        summary.created_at = self.created_at.rfc3339();
        summary.started_at = self.started_at.map(UnixMs::rfc3339);
        summary.ended_at = self.ended_at.map(UnixMs::rfc3339);
        summary
    }
}

impl TournamentState {
    pub(crate) fn view(&self, workers: usize) -> Tournament {
        let (summary, placings) = (self.header.summary(self.entrants.len()), self.standings());
        let mut view = Tournament::new(summary, self.revision(), self.rounds.len() as u32, self.estimate(workers));
        let crosstable_row = |placing: &Placing| {
            let mut halves = vec![None; placings.len()];
            placing.tally.taken.iter().for_each(|&(opponent, taken)| *halves[opponent].get_or_insert(0) += taken);
            placings.iter().map(|column| halves[column.entrant].map(points)).collect()
        };
        view.crosstable = placings.iter().map(crosstable_row).collect();
        view.standings = placings.iter().map(|placing| self.row(placing)).collect();
        view.games = self.games.iter().map(game).collect();
        for delay in self.delays.iter().filter(|_| self.header.stage == Stage::Running) {
            if let Some(game) = view.games.get_mut(delay.game).filter(|it| it.room.is_none() && it.result.is_none()) {
                let seats = |wanted| delay.attendance.map(|attendance| attendance == wanted);
                game.delay =
                    Some(GameDelay::new(seats(Attendance::Away), seats(Attendance::Busy), delay.forfeit_at.rfc3339()));
            }
        }
        let winners = placings.iter().filter(|placing| placing.is_winner()).map(|placing| number(placing.entrant));
        view.winners = (self.header.stage == Stage::Finished).then(|| winners.collect());
        view.removed.clone_from(&self.removed);
        view
    }

    fn row(&self, placing: &Placing) -> api::Entrant {
        let (entrant, tally) = (&self.entrants[placing.entrant], &placing.tally);
        let mut row = api::Entrant::new(number(placing.entrant), entrant.player.clone());
        row.withdrawn = entrant.withdrawn;
        row.rank = placing.rank;
        row.points = points(tally.half_points);
        (row.wins, row.draws, row.losses) = (tally.wins, tally.draws, tally.losses);
        row.byes = tally.byes.iter().copied().map(number).collect();
        row.buchholz = placing.buchholz_halves.map(points);
        row.sonneborn_berger = points(placing.berger_quarters) / 2.0;
        row
    }
}

fn game(game: &Game) -> TournamentGame {
    let mut view = TournamentGame::new(number(game.round), game.seats.map(number));
    view.room = game.room;
    if let Some(verdict) = game.verdict {
        view.result = Some(Outcome::new(verdict.winner, verdict.reason));
        view.points = verdict.half_points().map(|halves| halves.map(points));
        view.forfeit_cause = verdict.cause.map(Cause::text);
        view.forfeit_code = verdict.cause;
    }
    view
}

fn number(index: usize) -> u32 {
    index as u32 + 1
}

fn points(halves: u32) -> f32 {
    halves as f32 / 2.0
}
