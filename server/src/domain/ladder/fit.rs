//! Ratings as one Bradley-Terry fit over all of a ladder's games, by Newton's method.
//!
//! An entry whose strength is `d` above its opponent's expects `1 / (1 + e^-d)` points a game. The covariance of the
//! strengths is the inverse of the curvature at the best fit.

use std::collections::BTreeMap;
use std::f64::consts::{LN_10, SQRT_2};

use boardwire_games::Level;

use super::matrix::Cholesky;
use super::{Entry, EntryId, Matchup, Matchups};

const ELO_PER_STRENGTH: f64 = 400.0 / LN_10;
const EASY_RATING: f64 = 1_000.0;
/// Before any game, a strength is taken to be within about 1,500 Elo of its first guess.
const PRIOR_PRECISION: f64 = (ELO_PER_STRENGTH / 1_500.0) * (ELO_PER_STRENGTH / 1_500.0);
/// Each entry is given this many drawn games, spread over its opponents, which keeps a perfect score's rating finite.
/// A stronger pull towards one centre would do that too, but would squeeze a long ladder from both ends.
const PRIOR_DRAWS: f64 = 1.0;
/// How many standard deviations either way hold 95% of a normal distribution.
pub(super) const Z_95: f64 = 1.96;
/// That of an entry about which next to nothing is known.
const WIDEST_MARGIN: f64 = 1_500.0;

const MOST_STEPS: usize = 100;
/// A longer step of Newton's method can overshoot where the scores are lopsided.
const LONGEST_STEP: f64 = 1.5;
const SHORTEST_STEP: f64 = 1e-3;

pub(crate) struct Fit {
    ids: Vec<EntryId>,
    /// For each entry: its opponents, and its totals against each with itself as side 0.
    pub(super) met: Vec<BTreeMap<usize, Matchup>>,
    strengths: Vec<f64>,
    covariance: Vec<Vec<f64>>,
    /// For each entry: how much its games say. An even game adds a quarter, and a lopsided one less.
    pub(super) information: Vec<f64>,
    /// For each entry: the variance of its strength beside those of its opponents.
    variances: Vec<f64>,
}

/// A matchup as the fit sees it. `high` is the greater index, and scored the `points`.
struct Link {
    high: usize,
    low: usize,
    games: f64,
    points: f64,
}

impl Fit {
    /// The first entry is the easy level. Starting from an `earlier` fit only saves time.
    pub(crate) fn new(entries: &[Entry], matchups: &Matchups, earlier: Option<&Fit>) -> Fit {
        let ids = Vec::from_iter(entries.iter().map(|entry| entry.id));
        let met = by_entry(&ids, matchups);
        let guesses = Vec::from_iter(entries.iter().map(first_guess));
        let known: BTreeMap<_, _> = earlier.iter().flat_map(|fit| fit.ids.iter().zip(&fit.strengths)).collect();
        let start = ids.iter().zip(&guesses).map(|(id, guess)| **known.get(id).unwrap_or(&guess));
        let (strengths, curvature) = maximise(&links(&met), &guesses, start.collect());

        let mut fit =
            Fit { ids, met, strengths, covariance: curvature.inverse(), information: vec![], variances: vec![] };
        let dispersion = fit.dispersion();
        fit.covariance.iter_mut().flatten().for_each(|value| *value *= dispersion);
        fit.information = Vec::from_iter((0..entries.len()).map(|entry| fit.information_of(entry) / dispersion));
        fit.variances = Vec::from_iter((0..entries.len()).map(|entry| fit.variance_of(entry)));
        fit
    }

    pub(crate) fn is_of(&self, entries: &[Entry]) -> bool {
        self.ids.iter().eq(entries.iter().map(|entry| &entry.id))
    }

    pub(super) fn rating(&self, entry: usize) -> f64 {
        EASY_RATING + ELO_PER_STRENGTH * (self.strengths[entry] - self.strengths[0])
    }

    /// How far from the rating a second entry of the same code may end, 19 times in 20. Both have an error, hence `√2`.
    pub(super) fn margin(&self, entry: usize) -> f64 {
        (Z_95 * SQRT_2 * ELO_PER_STRENGTH * self.variances[entry].sqrt()).min(WIDEST_MARGIN)
    }

    /// The rating of `a` minus that of `b`, and its standard deviation.
    pub(super) fn difference(&self, a: usize, b: usize) -> (f64, f64) {
        let variance = self.covariance[a][a] + self.covariance[b][b] - 2.0 * self.covariance[a][b];
        (self.rating(a) - self.rating(b), ELO_PER_STRENGTH * variance.sqrt())
    }

    /// The information that one game between the two gives.
    pub(super) fn evenness(&self, a: usize, b: usize) -> f64 {
        let expected = expected_score(self.strengths[a] - self.strengths[b]);
        expected * (1.0 - expected)
    }

    pub(super) fn matchup(&self, a: usize, b: usize) -> Matchup {
        self.met[a].get(&b).copied().unwrap_or_default()
    }

    pub(super) fn total(&self, entry: usize, of: impl Fn(&Matchup) -> u32) -> u32 {
        self.met[entry].values().map(of).sum()
    }

    fn information_of(&self, entry: usize) -> f64 {
        self.met[entry].iter().map(|(&other, matchup)| matchup.counted_games() * self.evenness(entry, other)).sum()
    }

    /// How much more the scores of pairs vary than those of two independent games would. It is above 1 where a start
    /// suits one bot in both seats, or where bots beat each other in a circle. Less than 1 is not trusted.
    fn dispersion(&self) -> f64 {
        // As if ten even pairs had varied just as expected, so that a few results cannot decide it.
        let (mut seen, mut expected) = (5.0, 5.0);
        for (entry, opponents) in self.met.iter().enumerate() {
            for (&other, matchup) in opponents.iter().filter(|&(&other, _)| other < entry) {
                let mean = 2.0 * expected_score(self.strengths[entry] - self.strengths[other]);
                seen += matchup.evidence().map(|(score, pairs)| pairs * (score - mean).powi(2)).sum::<f64>();
                expected += matchup.counted_games() * self.evenness(entry, other);
            }
        }
        (seen / expected).max(1.0)
    }

    /// The variance of the entry's strength beside the mean of its opponents', weighted by what each has told about it.
    /// Measuring from the easy level would add the error of every step in between, which a twin of the entry would share.
    fn variance_of(&self, entry: usize) -> f64 {
        let total = self.information_of(entry);
        let weight = |(&other, matchup): (&usize, &Matchup)| {
            (other, -matchup.counted_games() * self.evenness(entry, other) / total)
        };
        let terms = Vec::from_iter(self.met[entry].iter().map(weight).chain([(entry, 1.0)]));
        let with_all = |a: usize| terms.iter().map(|&(b, weight)| weight * self.covariance[a][b]).sum::<f64>();
        terms.iter().map(|&(a, weight)| weight * with_all(a)).sum()
    }
}

pub(super) fn expected_score(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead).exp())
}

/// It puts the levels in order until games do, and a new entry just above the easy one.
fn first_guess(entry: &Entry) -> f64 {
    let elo = match entry.level() {
        Some(Level::Easy) => -400.0,
        Some(Level::Hard) => 400.0,
        Some(_) => 0.0,
        None => -200.0,
    };
    elo / ELO_PER_STRENGTH
}

fn by_entry(ids: &[EntryId], matchups: &Matchups) -> Vec<BTreeMap<usize, Matchup>> {
    let indexes: BTreeMap<_, _> = ids.iter().zip(0..).collect();
    let mut met = vec![BTreeMap::new(); ids.len()];
    for ([first, second], matchup) in matchups {
        if let (Some(&first), Some(&second)) = (indexes.get(first), indexes.get(second)) {
            let first: usize = first;
            met[first].insert(second, *matchup);
            met[second].insert(first, matchup.swapped());
        }
    }
    met
}

fn links(met: &[BTreeMap<usize, Matchup>]) -> Vec<Link> {
    let totals = Vec::from_iter(met.iter().map(|of_one| of_one.values().map(Matchup::counted_games).sum::<f64>()));
    let mut links = Vec::new();
    for (high, opponents) in met.iter().enumerate() {
        for (&low, matchup) in opponents.iter().filter(|&(&low, _)| low < high) {
            let games = matchup.counted_games();
            let draws = PRIOR_DRAWS * (games / totals[high] + games / totals[low]);
            let points: f64 = matchup.evidence().map(|(score, pairs)| score * pairs).sum();
            links.push(Link { high, low, games: games + draws, points: points + draws / 2.0 });
        }
    }
    links
}

/// The most probable strengths, and the curvature there.
fn maximise(links: &[Link], guesses: &[f64], mut strengths: Vec<f64>) -> (Vec<f64>, Cholesky) {
    let mut steps = 0;
    loop {
        let mut slope =
            Vec::from_iter(guesses.iter().zip(&strengths).map(|(guess, it)| PRIOR_PRECISION * (guess - it)));
        let mut curvature =
            Vec::from_iter((0..strengths.len()).map(|row| [vec![0.0; row], vec![PRIOR_PRECISION]].concat()));
        for &Link { high, low, games, points } in links {
            let expected = expected_score(strengths[high] - strengths[low]);
            let (surprise, information) = (points - games * expected, games * expected * (1.0 - expected));
            slope[high] += surprise;
            slope[low] -= surprise;
            curvature[high][high] += information;
            curvature[low][low] += information;
            curvature[high][low] -= information;
        }
        let curvature = Cholesky::of(curvature);
        let step = curvature.solve(slope);
        let longest = links.iter().map(|link| (step[link.high] - step[link.low]).abs()).fold(0.0, f64::max);
        let scale = (LONGEST_STEP / longest).min(1.0);
        strengths.iter_mut().zip(&step).for_each(|(strength, step)| *strength += scale * step);
        steps += 1;
        if longest < SHORTEST_STEP || steps == MOST_STEPS {
            return (strengths, curvature);
        }
    }
}
