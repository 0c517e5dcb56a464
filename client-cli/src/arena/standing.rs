//! How A did against one opponent, or against all of them together.

use std::fmt;

use serde::Serialize;

use super::elo::Elo;
use super::series::Series;
use super::sprt::Sprt;
use super::tally::Tally;

#[derive(Serialize)]
pub(super) struct Standing {
    wins: u32,
    draws: u32,
    losses: u32,
    score: f64,
    pub distinct_games: u32,
    /// `None` if the trials are single games.
    pentanomial: Option<[u32; 5]>,
    elo: Elo,
    normalized_elo: Option<Elo>,
    los: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    sprt: Option<Sprt>,
}

impl Standing {
    /// `all` is not empty.
    pub(super) fn new(all: &[Series]) -> Standing {
        let games = || all.iter().flat_map(Series::games);
        let [losses, draws, wins] =
            [0, 1, 2].map(|half_points| games().filter(|game| game.half_points() == half_points).count() as u32);
        let played = wins + draws + losses;
        let mut tally = Tally::new(all[0].sample().games_per_trial);
        for trial in all.iter().flat_map(Series::trials) {
            tally.add(&trial);
        }
        let Tally { sample, pairs, .. } = tally;
        Standing {
            wins,
            draws,
            losses,
            score: f64::from(2 * wins + draws) / f64::from(2 * played),
            distinct_games: sample.distinct_games,
            pentanomial: (sample.games_per_trial == 2).then_some(pairs),
            elo: sample.elo(),
            normalized_elo: sample.normalized_elo(),
            los: sample.los(),
            sprt: all[0].sprt().filter(|_| all.len() == 1),
        }
    }

    pub(super) fn games(&self) -> u32 {
        self.wins + self.draws + self.losses
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Standing { wins, draws, losses, distinct_games, elo, .. } = self;
        let (games, points) = (self.games(), f64::from(2 * wins + draws) / 2.0);
        if games == 0 {
            return writeln!(f, "No game has finished");
        }
        let percent = self.score * 100.0;
        writeln!(f, "A's score: {points} of {games}, or {percent:.1}% ({wins} won, {draws} drawn, {losses} lost)")?;
        writeln!(f, "Distinct games: {distinct_games} of {games}")?;
        if let Some(counts) = self.pentanomial {
            writeln!(f, "Pairs in which A scored 0, 0.5, 1, 1.5 and 2: {counts:?}")?;
        }
        writeln!(f, "Elo difference: {elo}")?;
        if let Some(normalized) = &self.normalized_elo {
            writeln!(f, "Normalised Elo: {normalized}")?;
        }
        writeln!(f, "Likelihood that A is stronger: {:.1}%", self.los * 100.0)?;
        self.sprt.map_or(Ok(()), |sprt| writeln!(f, "{sprt}"))
    }
}
