//! How A did against one opponent, or against all of them together.

use std::collections::HashSet;
use std::fmt;

use serde::Serialize;

use super::elo::{Elo, Sample};
use super::series::Series;
use super::sprt::Sprt;

#[derive(Serialize)]
pub(super) struct Standing {
    wins: u32,
    draws: u32,
    losses: u32,
    score: f64,
    pub distinct_games: u32,
    /// Pairs that were played before, or single games if those are the trials.
    repeats: u32,
    /// Games in no trial, because their partner or an earlier game is missing.
    uncounted_games: u32,
    /// `None` if the trials are single games.
    pentanomial: Option<[u32; 5]>,
    elo: Elo,
    normalized_elo: Option<Elo>,
    los: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    sprt: Option<Sprt>,
    #[serde(skip)]
    sample: Sample,
}

impl Standing {
    /// `all` is not empty.
    pub(super) fn new(all: &[Series]) -> Standing {
        let games = || all.iter().flat_map(Series::games);
        let [losses, draws, wins] =
            [0, 1, 2].map(|half_points| games().filter(|game| game.half_points() == half_points).count() as u32);
        let played = wins + draws + losses;
        let counts = std::array::from_fn(|score| all.iter().map(|series| series.sample().counts[score]).sum());
        let sample = Sample { counts, ..all[0].sample() };
        let counted: u32 = all.iter().map(Series::counted_games).sum();
        Standing {
            wins,
            draws,
            losses,
            score: f64::from(2 * wins + draws) / f64::from(2 * played),
            distinct_games: games().map(|game| game.fingerprint).collect::<HashSet<_>>().len() as u32,
            repeats: counted / sample.games_per_trial - sample.trials(),
            uncounted_games: played - counted,
            pentanomial: (sample.games_per_trial == 2).then_some(counts),
            elo: sample.elo(),
            normalized_elo: sample.normalized_elo(),
            los: sample.los(),
            sprt: all[0].sprt().filter(|_| all.len() == 1),
            sample,
        }
    }

    pub(super) fn games(&self) -> u32 {
        self.wins + self.draws + self.losses
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Standing { wins, draws, losses, distinct_games, repeats, uncounted_games, elo, .. } = self;
        let (games, points) = (self.games(), f64::from(2 * wins + draws) / 2.0);
        if games == 0 {
            return writeln!(f, "No game has finished");
        }
        let percent = self.score * 100.0;
        writeln!(f, "A's score: {points} of {games}, or {percent:.1}% ({wins} won, {draws} drawn, {losses} lost)")?;
        writeln!(f, "Distinct games: {distinct_games} of {games}")?;
        if let Some(counts) = self.pentanomial {
            writeln!(f, "Distinct pairs in which A scored 0, 0.5, 1, 1.5 and 2: {counts:?}")?;
        }
        if *repeats > 0 {
            let trials = if self.pentanomial.is_some() { "pairs" } else { "games" };
            writeln!(f, "Repeated {trials}, which the figures below leave out: {repeats}")?;
        }
        if *uncounted_games > 0 {
            writeln!(f, "Games left out below, as their partner or an earlier game is missing: {uncounted_games}")?;
        }
        if self.sample.trials() == 0 {
            writeln!(f, "Elo difference: not known yet")?;
        } else {
            writeln!(f, "Elo difference: {elo}")?;
            if let Some(normalized) = &self.normalized_elo {
                writeln!(f, "Normalised Elo: {normalized}")?;
            }
            writeln!(f, "Likelihood that A is stronger: {:.1}%", self.los * 100.0)?;
        }
        self.sprt.map_or(Ok(()), |sprt| writeln!(f, "{sprt}"))
    }
}
